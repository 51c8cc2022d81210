"""Taking a real team through a league's season."""

from collections import Counter
from itertools import islice, pairwise
from statistics import correlation

import numpy as np
import pytest
from cards.clubs import save_club

from dicesports.analysis.simulate import sampling
from dicesports.cards import library
from dicesports.cards.games import with_sides
from dicesports.cards.sport import Cards
from dicesports.club.competitions import card_entrants
from dicesports.club.season import Format, pairings
from dicesports.rulefile.loading import load

FOUR = "mlb-1927/NYA mlb-1927/BOS mlb-1927/DET mlb-1927/CLE --set innings=2"


def season_of(name, team, games):
    card_set = library.load(name)
    team = library.team_in(card_set, team)
    sides = islice(Cards.of(card_set.sport).season_sides(card_set, team), games)
    return team, [each() for each in sides]


def rows(run, asked):
    return [row for each in run(f"records {asked} --json").json["records"] for row in each["rows"]]


@pytest.mark.parametrize(("teams", "legs"), [(8, 22), (5, 3), (2, 7), (6, 1)])
def test_every_pair_meets_as_often_and_shares_the_home_games(teams, legs):
    met = Counter(each[1:] for each in pairings(Format(legs=legs), teams))
    assert {met[a, b] + met[b, a] for a in range(teams) for b in range(a)} == {legs}
    assert {abs(met[a, b] - met[b, a]) for a, b in met} == {legs % 2}
    at_home = Counter(home for home, _ in met.elements()).values()
    assert max(at_home) - min(at_home) <= 1


def test_a_sets_leagues_have_about_their_real_length():
    found = card_entrants.real_leagues(library.load("mlb-1927"))
    games = {each.name: each.meetings * (len(each.teams) - 1) for each in found}
    assert (games["1927 NL"], games["1927 AL"]) == (154, 154)


@pytest.mark.parametrize(
    ("asked", "fault"),
    [
        ("--meetings 0", "at least once"),
        ("--meetings 2000", "limit of 5,000"),
        ("--meetings 3 --double", "not both"),
        ("--points 3", "WIN,TIE"),
        ("--points 1,2", "a tie fewer"),
        ("--points 3,1 --knockout", "not decided by points"),
        ("--mine Loins", "Did you mean 'Lions'"),
        ("--level hard", "no level"),
    ],
)
def test_bad_terms_are_refused(run, store, asked, fault):
    ran = run(f"league new L cricket Lions Tigers Bears {asked}")
    assert (ran.status, fault in ran.err, store.competitions.index()) == (2, True, [])


@pytest.mark.parametrize("game", ["cricket --set wickets=1", "baseball --set innings=1"])
def test_a_leagues_own_points_and_level(run, store, game):
    run(f"league new L {game} A B C --meetings 4 --points 7,3 --level easy")
    run("league play L --all --seed 1 --json")
    table = run("league table L --json").json["table"]
    points = [7 * row["won"] + 3 * row["tied"] for row in table]
    assert [row["points"] for row in table] == points == sorted(points, reverse=True)
    assert store.transcript(1).computers == ("easy", "easy")


def test_play_goes_on_to_my_next_game_and_the_computer_takes_a_game_or_a_week(run, store):
    run(f"league new L baseball-cards {FOUR} --meetings 4 --mine tigers")
    run("league play L --json --real-dice", typed="q\n")
    season = store.competitions.load(1)
    (begun,) = season.in_progress
    assert (begun.number, season.played, 2 in begun.seeds) == (2, 1, True)
    game = store.transcript(begun.game.id)
    assert game.teams[game.computers.index(None)].name == "Detroit Tigers"
    for flag, played in (("--auto", 1), ("--week", 8), ("--week", 12)):
        assert run(f"league play L {flag} --json").status == 0
        standings = store.competitions.load(1).standings
        assert next(row.played for row in standings if row.seed == 2) == played


@pytest.mark.parametrize(("name", "team"), [("mlb-1927", "PIT"), ("mlb-2025", "ATL")])
def test_a_season_uses_the_bench_and_rests_every_pitcher(name, team):
    team, sides = season_of(name, team, 154)
    batted = Counter(each for side in sides for each in side.line_up.batters)
    real = [each.figures["plate_appearances"] for each in team.players]
    assert correlation(real, [batted[each.id] for each in team.players]) > 0.98
    starters = [side.line_up.defence[0] for side in sides]
    for each in team.players:
        assert abs(starters.count(each.id) - each.figures.get("starts", 0)) <= 3
    assert all(len(set(starters[at : at + 4])) == 4 for at in range(150))
    pens = [set(side.line_up.defence[1:]) for side in sides]
    assert all(pens) and not any(a & b & c for (a, b), (_, c) in pairwise(pairwise(pens)))
    for side in sides:
        document = Cards.of("baseball").side_document(side)
        for who, card in zip(side.line_up.batters, document["batters"], strict=False):
            assert card["role"] in ("P", "DH", *team.by_id[who].details.get("plays", ()))


def test_the_1927_national_league_scores_as_it_did():
    teams = [each for each in library.load("mlb-1927").teams if each.league == "NL"]
    sides = [season_of("mlb-1927", each.id, 21)[1] for each in teams]
    rules, dice = load("baseball-cards"), np.random.default_rng(1)
    runs = [
        sampling.play(paired, sampling.BOTH_MEDIUM, 200, dice).totals
        for day, *seeds in pairings(Format(), 8)
        if (paired := with_sides(rules, *(sides[seed][3 * day - 1] for seed in seeds)))
    ]
    # The eight teams scored 5,651 runs in 1,234 games.
    assert np.mean(runs) == pytest.approx(5651 / 1234, rel=0.04)


def test_a_cricket_squad_rotates_by_matches_played():
    team, sides = season_of("ipl-2025", "Rajasthan Royals", 14)
    played = Counter(each for side in sides for each in side.line_up.batters)
    total = sum(each.figures["matches"] for each in team.players)
    for each in team.players:
        assert abs(played[each.id] - each.figures["matches"] * 11 * 14 / total) < 2
    assert all(len(set(side.line_up.defence)) >= 5 for side in sides)


def test_real_figures_stand_beside_the_leagues(run):
    run(f"league new L baseball-cards {FOUR}")
    run("league play L --all --seed 1 --json")
    table = {row["team"]: row for row in run("league table L --json").json["table"]}
    yankees = table["1927 New York Yankees"]
    assert (yankees["real_won"], yankees["real_lost"]) == (110, 44)
    ruth = next(r for r in rows(run, "batting --league L") if r["player"] == "Babe Ruth")
    assert (ruth["real_home_runs"], ruth["real_at_bats"]) == (60, 540)
    hoyt = next(r for r in rows(run, "bowling --league L") if r["player"] == "Waite Hoyt")
    assert (hoyt["real_outs_pitched"], round(hoyt["real_earned_run_average"], 2)) == (769, 2.63)
    assert "Real AVG" in run("records leaders --league L").out
    assert "Real" not in run("records leaders").out
    shown = run("cards show mlb-1927/NYA").out
    assert ".356" in shown and "0.356" not in shown


def test_a_renamed_player_keeps_their_career_in_a_league_a_friendly_and_a_backup(
    run, tmp_path, monkeypatch
):
    save_club()
    friendly = "play cricket-cards --team club/Lions --team club/Bears --set overs=5"
    run("league new Cup cricket-cards club --best-of 5 --set overs=5")
    run("league play Cup --auto --json")
    assert "already have a player" in run("cards rename club/Lions Asha 'ben lion'").err
    assert "can't be changed" in run("cards rename mlb-1927/NYA Ruth George").err
    assert run("cards rename club/Lions Asha 'Asha Khan'").status == 0
    run("league play Cup --auto --json")
    run(f"{friendly} --computer both --json")
    run("backup -o all.json")
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "elsewhere"))
    run("import all.json")
    run("league play Cup --auto --json")
    found = {row["player"]: row for row in rows(run, "batting --team Lions")}
    assert found["Asha Khan"]["games"] == 4 and "Asha Lion" not in found
    found = {row["player"]: row for row in rows(run, "batting --team Lions --league Cup")}
    assert found["Asha Khan"]["real_runs"] == 200


def test_a_club_with_only_a_table_of_averages_plays_a_league(run):
    save_club()
    run("league new L cricket-cards club --meetings 12 --set overs=1")
    assert run("league play L --all --seed 1 --json").json["played"] == 12
    assert len({row["player"] for row in rows(run, "leaders --team Lions")}) > 3
    _, sides = season_of("club", "Lions", 12)
    assert set(Counter(e for side in sides for e in side.line_up.batters).values()) == {11}


@pytest.mark.parametrize("name", library.shipped_sets())
def test_a_league_from_any_shipped_set_goes_on_from_a_backup(run, name, tmp_path, monkeypatch):
    card_set = library.load(name)
    teams = [f"'{name}/{each.id}'" for each in card_set.teams[:2]]
    game = Cards.of(card_set.sport).game
    run(f"league new L {game} {' '.join(teams)} --meetings 3 --mine {teams[1]}")
    run("league play L --json")
    run("backup -o all.json")
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "elsewhere"))
    assert run("import all.json --json").json["problems"] == []
    found = run("league play L --json").json
    assert (found["played"], found["mine"]) == (2, found["teams"][1])


@pytest.mark.parametrize("when", ["before any game", "after a game"])
@pytest.mark.parametrize(("sender", "kept"), [("new", "Asha Lion"), ("old", "Asha Khan")])
def test_a_player_renamed_on_one_device_has_one_career_after_a_merge(
    run, tmp_path, monkeypatch, when, sender, kept
):
    def on(device, *commands):
        monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / device))
        ran = [run(each) for each in commands]
        assert [each.err for each in ran if each.status] == []
        return ran

    def career():
        found = rows(run, "batting --team Lions")
        return {row["player"]: row["games"] for row in found if "Asha" in row["player"]}

    friendly = "play cricket-cards --team club/Lions --team club/Bears --set overs=1"
    friendly += " --computer both --json"
    early = [friendly] * (when == "after a game")
    on("old")
    save_club()
    on("old", *early, "backup -o first.json")
    on("new", "import first.json", "cards rename club/Lions Asha 'Asha Khan'")
    for device in ("old", "new"):
        league = f"league new {device} cricket-cards club --best-of 5 --set overs=1"
        on(device, league, f"league play {device} --auto --json", f"backup -o {device}.json")
    merged, again = on({"old": "new", "new": "old"}[sender], *[f"import {sender}.json --json"] * 2)
    assert merged.json["problems"] == again.json["problems"] == []
    assert all(name in merged.json["notes"][0] for name in ("Asha Lion", "Asha Khan"))
    assert career() == {kept: len(early) + 2} and list(library.own_sets()) == ["club"]
    for each in ("league play old --auto --json", "league play new --auto --json", friendly):
        run(each)
    assert career() == {kept: len(early) + 5}
    found = {row["player"]: row for row in rows(run, f"batting --team Lions --league {sender}")}
    assert found[kept]["real_runs"] == 200


@pytest.mark.parametrize(("innings", "turns", "outs"), [(9, 19, 18), (3, 6, 6)])
def test_a_title_needs_the_sports_qualification(run, innings, turns, outs):
    """In six games of nine innings, that is 18.6 plate appearances and six innings."""
    run(f"league new L baseball-cards mlb-2025/ATL mlb-2025/NYA --meetings 6 --set {innings=}")
    run("league play L --all --seed 1 --json")
    boards = {
        e["title"]: e["rows"] for e in run("records leaders --league L --json").json["records"]
    }
    for title, page, rate, behind, least, sign in (
        ("Batting average", "batting", "average", "plate_appearances", turns, -1),
        ("Earned run average", "bowling", "earned_run_average", "outs_pitched", outs, 1),
    ):
        everyone = sorted(
            rows(run, f"{page} --league L"), key=lambda r: (sign * (r[rate] or 0), r["player"])
        )
        able = [r["player"] for r in everyone if r[behind] >= least and (r[rate] or sign > 0)]
        assert [row["player"] for row in boards[title]] == able[:10] != []


def test_a_pitcher_who_relieved_once_is_seldom_in_a_small_staffs_bullpen():
    team, sides = season_of("mlb-1927", "HBG", 66)
    (hackett,) = (each for each in team.players if each.name.endswith("Hackett"))
    assert (hackett.figures["games_pitched"], team.record["games"]) == (1, 67)
    assert 1 <= sum(hackett.id in side.line_up.defence for side in sides) <= 8
