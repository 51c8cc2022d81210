"""A sport with no club folder still gets teams, competitions and records."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

pytestmark = pytest.mark.usefixtures("skittles")


def scores(run):
    """Each game's totals by team, read from the history."""
    games = run("history --json").json["games"]
    return [dict(zip(game["teams"], game["totals"], strict=True)) for game in games]


def rows(run, line):
    return {each["title"]: each["rows"] for each in run(f"records {line} --json").json["records"]}


def test_a_saved_team_has_a_side_of_the_sports_size(run):
    made = run("team new Owls --sport skittles --players Ann --json").json
    assert (len(made["players"]), len(made["made_up"])) == (4, 3)
    assert "5  Eve (reserve)" in run("team edit Owls --add Eve").out


@pytest.mark.parametrize("game", ["skittles", "skittles-handicap", "skittles-bold"])
def test_a_league_is_ranked_by_points_and_then_run_difference(run, game):
    run(f"league new L {game} A B C D --double --set tie=stands")
    assert run("league play L --all --seed 1").status == 0
    points, difference = Counter(), Counter()
    for totals in scores(run):
        for team, runs in totals.items():
            lead = 2 * runs - sum(totals.values())
            points[team] += 2 if lead > 0 else lead == 0
            difference[team] += lead
    table = run("league table L --json").json["table"]
    assert [row["points"] for row in table] == [points[row["team"]] for row in table]
    merits = [(points[row["team"]], difference[row["team"]]) for row in table]
    assert merits == sorted(merits, reverse=True)
    assert [row["title_chance"] for row in table] == [1, 0, 0, 0]


def test_a_knockout_finds_one_champion(run):
    run("league new Cup skittles --knockout --invent 5")
    over = run("league play Cup --all --seed 1 --json").json
    assert (len(over["games"]), len(over["champions"])) == (4, 1)


def test_the_chance_of_the_title_follows_each_sides_own_table(run, tmp_path):
    def turn(faces):
        """The chance of each score in three throws, where None is a foul."""
        found = Counter()
        for throws in product(faces, repeat=3):
            found[sum(throws[: (*throws, None).index(None)])] += Fraction(1, 216)
        return found

    home, away = turn([None, 0, 1, 1, 2, 5]), turn([0, 1, 2, 2, 2, 5])
    wins = sum(home[a] * away[b] * (1 if a > b else (a == b) / 2) for a in home for b in away)
    (tmp_path / "mine.toml").write_text('extends = "skittles-handicap"\nfirst = "home"\n')
    run("league new S mine.toml A B --best-of 1 --set innings=1 --set tie=stands")
    table = run("league table S --json").json["table"]
    assert table[0]["title_chance"] == pytest.approx(wins, abs=0.015)


def test_the_records_are_the_plain_ones(run):
    run("league new L skittles A B C D")
    run("league play L --all --seed 1")
    played, book = scores(run), rows(run, "book")
    assert list(book) == ["Highest score", "Biggest comeback", "Biggest win"]
    assert book["Highest score"][0]["figure"] == f"{max(max(g.values()) for g in played)} runs"
    widest = max(max(game.values()) - min(game.values()) for game in played)
    assert book["Biggest win"][0]["figure"] == f"{widest} runs"
    for row in rows(run, "teams")["Teams"]:
        assert row["runs_for"] == sum(game.get(row["team"], 0) for game in played)
    assert [row["games"] for row in rows(run, "batting")["Batting"]] == [3] * 16
    assert len(rows(run, "--team A --player 1")["Latest games"]) == 3
    assert "Nobody has done anything" in run("records bowling").out


def test_a_backup_restores_it_all(run, monkeypatch, tmp_path):
    run("league new L skittles A B C")
    run("league play L --all --seed 1")
    before = run("league table L").out, rows(run, "book")
    run("backup -o all.json")
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "elsewhere"))
    run("import all.json")
    assert (run("league table L").out, rows(run, "book")) == before


def test_rules_with_a_choice_leave_no_comeback_waiting(run):
    run("league new L skittles-bold A B C")
    run("league play L --all --seed 1")
    book = run("records").out
    assert "Highest score" in book and "Still to be measured" not in book
