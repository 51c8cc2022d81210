"""Real teams in competitions, records and backups."""

import numpy as np
import pytest
from cards.clubs import save_club, write_table

from dicesports.analysis.simulate import sampling
from dicesports.cards import library
from dicesports.cards.games import side_for, with_sides
from dicesports.cards.sport import Cards
from dicesports.club.competitions import title_simulation
from dicesports.core.teams import card_sides
from dicesports.rulefile.loading import load

SERIES = "league new Cup cricket-cards club --best-of 3 --set overs=5"


def test_a_competition_keeps_the_cards_that_it_began_with(run, store):
    save_club()
    run(SERIES)
    run("league play Cup --auto --seed 1 --json")
    write_table(Lions=90, Bears=300)
    assert run("cards import club.csv --name club --force").status == 0
    run("cards delete club")
    assert run("league play Cup --auto --seed 1 --json").status == 0
    first, second = (store.transcript(game).rules.document["cards"]["sides"] for game in (1, 2))
    assert first in (second, second[::-1])


def test_two_seasons_of_a_club_meet_and_their_starters_take_turns(run, store):
    run("league new Cup baseball-cards mlb-1927/NYA mlb-2025/NYA --double --set innings=3")
    run("league play Cup --all --seed 1 --json")
    sides = [s for game in (1, 2) for s in card_sides(store.transcript(game).rules)]
    # In 1927 the pitcher bats last.
    assert len({side.order[-1] for side in sides if side.season == "1927"}) == 2
    for team, star in (("1927", "Babe Ruth"), ("2025", "Aaron Judge")):
        found = run("records batting --json --team", f"{team} New York Yankees").json
        assert {r["player"]: r["games"] for r in found["records"][0]["rows"]}[star] == 2
    assert "'1927 New York Yankees' or '2025" in run("records --team yankees").err


def test_a_fixtures_line_up_can_be_changed(run, store):
    save_club()
    run(SERIES)
    run("league play Cup --json --order 'Kai Bear'", typed="q\n")
    assert {team.players[0] for team in store.transcript(1).teams} == {"Asha Lion", "Kai Bear"}
    assert "has begun" in run("league play Cup --fixture 1 --order 2").err


def test_a_substitute_has_figures_of_their_own(run):
    teams = "--team mlb-1927/NYA --team mlb-1927/BOS"
    book = run(f"play baseball-cards {teams} --computer both --seed 3 --json").json
    kept = run("records batting --json --team '1927 Boston Red Sox'").json["records"][0]["rows"]
    batted = {b["name"]: b["at_bats"] for b in book["batters"][1] if b["at_bats"]}
    assert len(batted) > 9
    assert {row["player"]: row["at_bats"] for row in kept if row["at_bats"]} == batted


def test_a_series_title_chance_is_that_of_winning_two_games_in_three(run):
    save_club(Lions=230, Bears=160)
    run(SERIES)
    both = ("--team club/Lions --team club/Bears", "--team club/Bears --team club/Lions")
    first, second = (
        run(f"simulate cricket-cards {teams} --set overs=5 -n 3000 --seed 1 --cores 1 --json").json
        for teams in both
    )
    game = (first["chance"][0] + second["chance"][1]) / 2
    table = run("league table Cup --json").json
    assert game > 0.6 and "estimate" in table["notes"][-1]
    lions = next(row for row in table["table"] if row["team"] == "Lions")
    assert lions["title_chance"] == pytest.approx(game**2 * (3 - 2 * game), abs=0.03)


def test_leaning_draws_gives_each_fixture_its_own_odds():
    every = np.arange(1 << 16, dtype=np.uint16)[:, None]
    moved = title_simulation._leaning(every, np.array([0.0, 0.25, 1.0]), 0.2) / (1 << 16)
    assert np.mean(moved < 0.4, axis=0) == pytest.approx([0, 0.2, 0.8], abs=1e-3)
    assert np.mean(moved >= 0.6, axis=0) == pytest.approx([0.8, 0.6, 0], abs=1e-3)


def test_a_backup_brings_sets_and_competitions_and_replaces_nothing(run, tmp_path, monkeypatch):
    save_club()
    run(SERIES)
    run("league play Cup --auto --seed 1 --json")
    run("backup -o cards.json")
    ours = library.load("club").teams

    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "elsewhere"))
    save_club(Lions=90, Bears=300)
    theirs = library.load("club").teams
    run("play cricket-cards --team club/Lions --team club/Bears --set overs=5 --computer both")
    assert "'club-2'" in run("import cards.json").out
    assert (library.load("club").teams, library.load("club-2").teams) == (theirs, ours)
    assert "Nothing in that backup is new" in run("import cards.json").out
    assert run("league play Cup --auto --seed 1 --json").json["played"] == 2
    batters = run("records batting --team Lions --json").json["records"][0]["rows"]
    assert [row["games"] for row in batters if row["player"] == "Asha Lion"] == [3]


def test_a_damaged_set_in_a_backup_costs_only_that_set(run, home, tmp_path, monkeypatch):
    save_club()
    (home / "cards/torn.json.gz").write_bytes((home / "cards/club.json.gz").read_bytes()[:99])
    run("backup -o cards.json")
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "elsewhere"))
    found = run("import cards.json --json").json
    assert (found["card_sets"], list(library.own_sets())) == (1, ["club"])
    assert "'torn' was not restored" in found["problems"][0]


def test_playing_baseballs_pairings_together_ranks_them_as_managed_games_do():
    rules, rng = load("baseball-cards", {"innings": 5}), np.random.default_rng(0)
    teams = [("1927/NYA", "1927/BOS"), ("2025/COL", "2025/LAN"), ("1927/PIT", "2025/NYA")]
    pairings = [[side_for(rules, f"mlb-{team}") for team in pair] for pair in teams]
    together = Cards.of("baseball").play_pairings(rules, pairings, 3000, rng)
    managed = [
        sampling.play(with_sides(rules, *sides), sampling.BOTH_MEDIUM, 3000, rng).winners
        for sides in pairings
    ]
    assert together.mean(axis=1) == pytest.approx(np.mean(managed, axis=1), abs=0.04)


def test_a_real_team_does_not_play_itself(run):
    both = "--team mlb-1927/NYA --team mlb-1927/yankees"
    assert "can't play themselves" in run(f"play baseball-cards {both} --computer both").err
