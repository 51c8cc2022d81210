"""A sport with no export folder still has game files, CSV files and plain PDFs."""

import csv
import subprocess
from pathlib import Path

import pytest

from dicesports.core.game import Game
from dicesports.core.notation import enter
from dicesports.core.transcript import Transcript
from dicesports.export.formats import formats_of
from dicesports.rulefile.loading import load
from dicesports.text import printable

pytestmark = pytest.mark.usefixtures("skittles")

# The Ants score 5 + 2 + 1, the Bees 1 and then 2, and the Ants don't need their last turn.
ROLLS = "6 5 3  3 1  5 1"


def save(store, rolls=ROLLS, name="skittles", **settings):
    game = Game(load(name, settings), ["Ants", "Bees"])
    enter(game, rolls)
    return store.add(Transcript.of(game), game)


def exported(run, game_id, *columns):
    (path,) = run(f"export {game_id} --format csv --json").json["files"]
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return [" ".join(row[each] or "-" for each in columns) for row in csv.DictReader(file)]


def words(path):
    text = subprocess.check_output(["pdftotext", "-layout", path, "-"]).decode()
    return " ".join(printable(text.replace("\n", " ")).split())


def test_the_csv_follows_the_schedule_and_each_sides_own_table(run, store):
    game_id = save(store, name="skittles-handicap", rolls="6 1  1 2 3  6", head_start_second=4)
    assert exported(run, game_id, "turn", "team", "dice", "play", "runs") == [
        "- Bees - head start 4",
        *("1 Ants 6 five 5", "1 Ants 1 foul 0"),
        *("2 Bees 1 miss 0", "2 Bees 2 one 1", "2 Bees 3 two 2"),
        "3 Bees 6 five 5",
    ]


def test_the_csv_has_decisions(run, store):
    game_id = save(store, "bold 4", "skittles-bold")
    assert exported(run, game_id, "dice", "play", "runs") == ["bold - 0", "4 five 5"]


def test_the_csv_keeps_a_tiebreaks_runs_apart(run, store):
    game_id = save(store, "1 1 6", innings=1, tie="tiebreak")
    assert exported(run, game_id, "turn", "team", "runs", "tiebreak_runs")[-1] == "- Ants 0 5"


def test_a_game_file_comes_back(run, store):
    run(f"export {save(store)} -o game.json")
    store.delete(1)
    game = store.load(run("import game.json --json").json["id"]).game
    assert (game.position.totals, game.position.result.winner) == ((8, 3), 0)


def test_the_other_sports_formats_are_refused(run, store):
    assert list(formats_of("skittles")) == ["pdf", "json", "csv"]
    ran = run(f"export {save(store)} --format cricsheet")
    assert (ran.status, ran.err) == (2, "Cricsheet's files are for cricket.\n")


def test_the_sheet_has_the_chart_and_the_rules(run):
    assert run("sheet skittles").status == 0
    text = words("skittles.pdf")
    assert all(each in text for each in ("Skittles", "foul", "miss", "five", "Roll one die"))


def test_the_scorecard_has_the_result_the_graph_and_the_grid(run, store):
    assert run(f"export {save(store)} -o card.pdf").status == 0
    text = words("card.pdf")
    assert all(each in text for each in ("Ants won by 5", "Ants winning", "Bees 1 2 3"))
