"""What is said and kept of steals, bunts, walks and the rare settings."""

import csv
import io

import pytest
from seeded import play, rules_of

from dicesports.analysis.describing import unused_parts
from dicesports.core.game import Game
from dicesports.core.notation import steps
from dicesports.export.exporter import play_rows
from dicesports.export.spreadsheet import to_csv
from dicesports.rulefile.loading import from_text
from dicesports.sports.baseball.export.exporter import filled_cards
from dicesports.sports.baseball.export.retrosheet_plays import event
from dicesports.views.frames import board
from dicesports.wording.book import WrittenBook
from dicesports.wording.how_to_play import guide
from dicesports.wording.narrator import call
from dicesports.wording.scorer import Scorer, grids
from dicesports.wording.why import why

K = "1/6 "
EXTRAS = {"innings": 1, "extra_runner": "yes"}


def told(rolls, name="baseball-manager", **settings):
    """The game, and the commentary and the answer to Why? for its last step."""
    game, said = Game(rules_of(name, **settings)), ("", "")
    for step in steps(game, rolls):
        last = call(game, step)
        said = " ".join([last.text, *last.after]), " ".join(why(game, last))
    return game, *said


@pytest.mark.parametrize(
    ("rolls", "settings", "commentary", "reason"),
    [
        ("1/3 steal", {}, "Reds chose to steal.", "Reds chose to steal."),
        ("1/3 steal 6/6", {}, "No. 1 steals second.", "same batter is still up"),
        (
            "1/3 steal 1/1",
            {},
            "No. 1 is caught stealing second. Catcher to shortstop. One out.",
            "No. 2 is still up",
        ),
        (
            "1/3 steal 1/1",
            {"outs": 1},
            "End of the top",
            "bats first next time. That makes one out,",
        ),
        ("1/3 bunt 6", {}, "No. 2 pops up a bunt", "soft tap"),
        ("1/2 walk", {}, "No. 2 is walked on purpose", "walk the batter. That needs no roll"),
        (K * 6, EXTRAS, "No. 3 starts on second", "starts with a runner on second"),
        (K * 3 + "1/1", {"innings": 2, "mercy": 1}, "in 1 inning by the mercy rule", "mercy rule"),
        (K * 5, {"outs": 6}, "Five out", "strikeout"),
    ],
)
def test_commentary_and_why(rolls, settings, commentary, reason):
    _, said, because = told(rolls, **settings)
    assert commentary in said and reason in because


@pytest.mark.parametrize(("name", "outs"), [("everything-managed", 1), ("baseball-manager", 6)])
def test_every_step_can_be_told_and_the_box_score_proves(name, outs):
    rules = rules_of(name, outs=outs, **EXTRAS)
    for seed in range(8):
        game = Game(rules)
        for move in play(rules, seed, keep_book=False).log:
            assert why(game, call(game, game.play(move)))
        assert Scorer.about(game).play_by_play()
        # Rule 9.03(c): everyone who batted, or was put on second, scored, was left on or was out.
        for at, (side, box) in enumerate(zip(game.book.sides, grids(game)[1:], strict=False)):
            came_up = sum(
                each.at_bats
                + each.walks
                + each.hit_by_pitch
                + each.sacrifice_flies
                + each.sacrifice_bunts
                for each in side.batters
            )
            assert came_up + len(side.halves) - 1 == side.runs + side.left_on + side.outs
            assert list(filled_cards(WrittenBook.about(game).page(at), box))


def test_the_scoreboard_has_the_extra_runner_before_the_first_roll():
    shown = board(told(K * 10, outs=5, **EXTRAS)[0])
    assert shown["runners"] == [{"base": 2, "number": 5, "name": "No. 5"}]
    assert (shown["outs"], shown["outs_left"]) == (0, 5)


def test_the_line_score_stops_where_the_mercy_rule_did():
    line = grids(told(K * 3 + "1/1 1/1 " + K * 6, innings=4, mercy=2)[0])[0]
    assert [row[:4] for row in (line.head, *line.cells)] == [
        ("Team", "1", "2", "R"),
        ("Reds", "0", "0", "0"),
        ("Blues", "2", "X", "2"),
    ]


def test_rows_and_retrosheet_events_for_a_managed_inning():
    game = told("1/3 steal 6/6 walk bunt 1 1/1 1/3 steal 1/1 1/3 bunt 6")[0]
    rows = list(csv.DictReader(io.StringIO(to_csv(play_rows(game)).decode("utf-8-sig"))))
    assert [(row["play"], row["dice"], row["choices"]) for row in rows[1:3]] == [
        ("stolen base", "steal 6+6", "pitch steal"),
        ("intentional walk", "walk", "walk"),
    ]
    (half,) = game.book.sides[0].halves
    assert [event(entry, half) for entry in half.entries] == [
        *("S", "SB2", "IW", "S/BG.2-3;1-2", "HR.3-H;2-H;1-H", "S", "CS2(26)", "S", "5/BP")
    ]


def test_the_guide_has_each_setting():
    sections = guide(rules_of("baseball-manager", outs=4, mercy=10, extra_runner="yes")).sections
    text = " ".join(point.text for section in sections for point in section.points)
    for words in ("four outs", "fourth out", "fewer than three out", "from the 5th inning on"):
        assert words in text
    assert "starts with a runner on second" in text and "third out" not in text


def test_steals_and_innings_add_up_across_games_with_different_outs(run):
    for outs in (1, 3, 6):
        rolls = "1/3 steal 6/6 1/1 1/3 steal 1/1 " + K * (2 * outs - 1)
        line = f"score baseball-manager --set innings=1 --set outs={outs} --save --json"
        assert run(f"{line} --team A --team B", typed=rolls).json["finished"]
    best = run("records batting --team A --json").json["records"][0]["rows"]
    steals = {row["player"]: (row["stolen_bases"], row["caught_stealing"]) for row in best}
    assert (steals["No. 1"], steals["No. 3"]) == ((3, 0), (0, 3))
    (_, beaten) = run("records bowling --sport baseball --json").json["records"][0]["rows"]
    assert (beaten["outs_pitched"], beaten["earned_run_average"]) == (9, 18)


def test_odds_lists_every_number_of_outs(run):
    states = run("odds baseball --set outs=4 --set mercy=3 --set innings=1 --json").json[
        "run_expectancy"
    ]
    assert {each["outs"] for each in states} == {0, 1, 2, 3}


CLUTCH = """
extends = "baseball"
[tables.clutch]
when = { on = "second", outs = 2 }
dice = 1
rest = "strikeout"
"""


def test_odds_and_why_follow_a_table_for_some_runners(run, tmp_path):
    (tmp_path / "clutch.toml").write_text(CLUTCH)
    states = run("odds clutch.toml --set innings=1 --json").json["run_expectancy"]
    assert [each["runs"] for each in states if (each["outs"], each["bases"]) == (2, [2])] == [0]
    game = Game(from_text(CLUTCH))
    *_, last = steps(game, "1/2 1/6 1/6 4")
    (reason,) = (each for each in why(game, call(game, last)) if "takes the place" in each)
    assert "two out" in reason and "second" in reason


def test_a_batters_own_table_is_not_called_unused():
    text = CLUTCH.replace('when = { on = "second", outs = 2 }', "")
    assert list(unused_parts(from_text(text)))
    assert not list(unused_parts(from_text(f'{text}[[batters]]\npositions = 9\ntable = "clutch"')))
