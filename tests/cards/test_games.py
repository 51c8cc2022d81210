"""Real teams in games: their line-ups, and cards that stay with their team."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from cards.clubs import save_club

from dicesports.cards.games import Changes, set_up
from dicesports.club.competitions.competitions import play_out
from dicesports.core.teams import card_sides
from dicesports.errors import RulesError
from dicesports.jobs import finish
from dicesports.play import new_game
from dicesports.rulefile.loading import from_json, from_mapping, load

PAIRS = {
    "baseball-cards": ("mlb-1927/NYA", "mlb-1927/BOS"),
    "cricket-cards": ("wt20-2023/India", "wt20-2023/Ireland"),
}
SHORT = {"baseball-cards": {"innings": 2}, "cricket-cards": {"overs": 5}}


def orders(run, flags):
    text = run(f"rules baseball-cards --toml --team mlb-1927/NYA --team mlb-1927/BOS {flags}").out
    sides = tomllib.loads(text)["cards"]["sides"]
    return [[name.split()[-1] for name in side["order"]] for side in sides]


def test_changing_the_order(run):
    usual, theirs = orders(run, "")
    assert orders(run, "--order 3,2") == [[usual[2], usual[1], usual[0], *usual[3:]], theirs]
    assert orders(run, "--order Paschal")[0] == ["Paschal", *usual[:8]]
    rested = ["Paschal" if name == "Ruth" else name for name in usual]
    assert orders(run, "--swap Ruth=Paschal") == [rested, theirs]


@pytest.mark.parametrize(
    ("game", "flags", "first"),
    [
        ("baseball-cards", "--order Ruth --starter Pennock", ["Babe Ruth", "Herb Pennock"]),
        ("cricket-cards", "--order Kaur --attack 'DB Sharma'", ["H Kaur", "DB Sharma"]),
    ],
)
def test_the_rules_show_who_plays(game, flags, first, run):
    command = f"rules {game} --team {PAIRS[game][0]} --team {PAIRS[game][1]} {flags}"
    ours, theirs = run(f"{command} --json").json["teams"]
    assert [ours["order"][0], ours["defence"][0]] == first
    assert (ours["team"], theirs["team"]) == PAIRS[game]
    assert re.search(rf"1 +{first[0]} +{first[1]}", run(command).out)


def test_a_flag_goes_to_the_side_that_has_the_player(run):
    usual, _ = orders(run, "")
    ours, theirs = orders(run, "--starter Ruffing")
    assert (ours, theirs[-1]) == (usual, "Ruffing")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rules baseball-cards --team ipl-2025/MI", "is a set for cricket"),
        ("rules baseball-cards --team mlb-1927", "Say which team"),
        ("rules baseball-cards --team mlb-1927/NYA --starter Gehrig", "no pitching card"),
        ("rules baseball-cards --team mlb-1927/NYA --order Ruth,ruth", "named twice"),
        ("rules baseball-cards --team mlb-1927/NYA --swap Paschal=Ruth", "not in the batting"),
        ("rules baseball-cards --swap Ruth", "OUT=IN"),
        ("score baseball --starter Ruth", "such as baseball-cards"),
        ("simulate cricket --team Lions", "such as cricket-cards"),
        ("league new L baseball-cards mlb-1927/NYA mlb-1927/yankees", "entered twice"),
        ("league new L baseball-cards --invent 4", "has no cards"),
    ],
)
def test_what_is_refused(line, message, run):
    ran = run(line)
    assert (ran.status, message in ran.err) == (2, True), ran.err


def test_in_a_game_without_cards_a_team_is_still_only_a_name(run):
    ran = run("score baseball --team mlb-1927/NYA --team Cubs")
    assert "mlb-1927/NYA 0, Cubs 0" in ran.out and "baseball-cards" in ran.err


@pytest.mark.parametrize(
    ("teams", "names"),
    [
        (["mlb-1927/NYA", "mlb-1927/BOS"], ["New York Yankees", "Boston Red Sox"]),
        (["mlb-1927/NYA", "mlb-2025/NYA"], ["1927 New York Yankees", "2025 New York Yankees"]),
        (["mlb-1927/NYA", "mlb-1927/NYA"], ["New York Yankees", "New York Yankees (2)"]),
    ],
)
def test_the_sides_names(teams, names):
    assert [team.name for team in set_up(load("baseball-cards"), teams)[1]] == names


def test_a_team_named_alone_does_not_meet_itself():
    rules = load("cricket-cards")
    first, second = (side.team for side in card_sides(rules))
    assert [side.team for side in card_sides(set_up(rules, [second])[0])] == [second, first]


@pytest.mark.parametrize("game", PAIRS)
def test_turning_the_sides_is_the_same_as_naming_them_the_other_way(game):
    rules, changes = load(game, SHORT[game]), [Changes(order=["4"]), Changes()]
    turned = new_game.new_transcript(*set_up(rules, PAIRS[game], changes), seed=1).turned()
    other = new_game.new_transcript(*set_up(rules, PAIRS[game][::-1], changes[::-1]), seed=1)
    assert (turned.rules.text, turned.teams) == (other.rules.text, other.teams)
    played, expected = (finish(play_out(each))[0] for each in (turned, other))
    assert (played.log, played.position.totals) == (expected.log, expected.position.totals)


def test_a_game_and_its_rematch_file_and_link_need_no_set(run, store, tmp_path, monkeypatch):
    save_club()
    teams = "--team club/Lions --team club/Bears --set overs=5"
    played = run(f"play cricket-cards {teams} --computer both --seed 1 --json").json
    run("cards delete club")
    from_json.cache_clear()
    again = store.transcript(new_game.begin_rematch(store, 1))
    for team, side in zip(again.teams, card_sides(again.rules), strict=True):
        assert (team.name, list(team.players)) == (side.name, side.order)
    assert store.teams.line_ups(2) == store.teams.line_ups(1)
    run("export 1 --format json -o game.json")
    Path("link.txt").write_text(run("export 1 --format link").out, "utf-8")
    for file in ("game.json", "link.txt"):
        monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / f"home-{file}"))
        assert run(f"import {file}").status == 0
        assert run("show 1 --json").json["innings"] == played["innings"]


def test_house_rules_may_name_their_teams(run):
    text = 'extends = "baseball-cards"\n[cards]\nteams = ["mlb-1927/NYA", "mlb-1927/%s"]\n'
    Path("series.toml").write_text(text % "PIT", "utf-8")
    assert "New York Yankees 0, Pittsburgh Pirates 0" in run("score series.toml").out
    Path("series.toml").write_text(text % "XYZ", "utf-8")
    assert "line 3: mlb-1927 has no team 'XYZ'" in run("score series.toml").err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda cards: cards.update(version=2), "Upgrade dicesports"),
        (lambda cards: cards["sides"].pop(), "two teams"),
        (lambda cards: cards["sides"][0].pop("order"), "has no order"),
        (lambda cards: cards["sides"][0].update(name=7), "must be text"),
    ],
)
def test_cards_that_are_newer_or_misshapen_are_refused(change, message):
    document = json.loads(load("cricket-cards").text)
    change(document["cards"])
    with pytest.raises(RulesError, match=message):
        from_mapping(document)
