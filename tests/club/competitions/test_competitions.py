import subprocess
import sys
from collections import Counter, defaultdict

import pytest

from dicesports.club.statistician import Outcome, rank
from dicesports.play import fixtures
from dicesports.play.active_game import ActiveGame
from dicesports.sports.baseball.statistician import Percentage
from dicesports.wording.narrator import call


def by_hand(store, number, rolls):
    active = ActiveGame(store, fixtures.start(store, 1, number, real_dice=True), call)
    if active.due.kind == "toss":
        active.decide("field" if active.due.side else "bat")
    active.enter(rolls)
    return active


def table(run):
    return {row["team"]: row for row in run("league table L --json").json["table"]}


def books(run):
    return [run(f"show {each['id']} --json").json for each in run("history --json").json["games"]]


def listed(run, part):
    (report,) = run(f"records {part} --league L --json").json["records"]
    return {(row["team"], row["player"]): row for row in report["rows"]}


def test_a_cricket_seasons_figures_are_the_sum_of_its_scorecards(run):
    run("league new L owzthat A B C D E --double --set overs=5")
    run("league play L --all --seed 3")
    sums, results = defaultdict(Counter), defaultdict(Counter)
    for book in books(run):
        for innings in book["innings"]:
            side = innings["side"]
            team, other = book["teams"][side], book["teams"][1 - side]
            for each in innings["batters"]:
                sums[team, each["name"]].update({k: each[k] for k in ("runs", "balls", "sixes")})
                sums[team, each["name"]].update(outs=int(each["out"]), innings=int(each["batted"]))
            for each in innings["bowlers"]:
                sums[other, each["name"]].update(wickets=each["wickets"], conceded=each["runs"])
            charged = 30 if innings["wickets"] == 10 else innings["balls"]
            results[team].update(runs_for=innings["runs"], faced=charged, played=1)
            results[team]["points"] += {side: 2, None: 1}.get(book["winner"], 0)
            results[other].update(runs_against=innings["runs"], bowled=charged)
    found = listed(run, "batting") | listed(run, "bowling")
    assert found.keys() >= {who for who, added in sums.items() if +added}
    for who, row in found.items():
        assert {key: row[key] for key in sums[who]} == sums[who]
    for team, row in table(run).items():
        own = results[team]
        assert all(row[key] == own[key] for key in ("played", "points", "runs_for", "runs_against"))
        rate = 6 * (own["runs_for"] / own["faced"] - own["runs_against"] / own["bowled"])
        assert row["net_run_rate"] == pytest.approx(rate)


def test_a_baseball_seasons_figures_are_the_sum_of_its_scorecards_after_a_deletion_too(run):
    run("league new L baseball A B C D --double")
    run("league play L --all --seed 3")
    best = run("records --json").json["records"][0]["rows"][0]["game_id"]
    run(f"delete {best}")
    sums, columns = defaultdict(Counter), ("at_bats", "runs", "hits", "rbi", "walks", "home_runs")
    for book in books(run):
        for team, batters in zip(book["teams"], book["batters"], strict=True):
            for each in batters:
                sums[team, each["name"]].update({key: each[key] for key in columns})
    assert {
        who: {k: row[k] for k in columns} for who, row in listed(run, "batting").items()
    } == sums
    top = run("records --json").json["records"][0]["rows"][0]
    assert top["figure"] == f"{max(max(book['totals']) for book in books(run))} runs"
    assert top["game_id"] != best
    assert sum(row["played"] for row in table(run).values()) == 22


def test_a_side_bowled_out_is_charged_its_full_overs(run, store):
    run("league new L cricket A B --set overs=50")
    by_hand(store, 1, "1 " * 78 + "6 " * 60 + "5 " * 10 + "4 " * 20)
    rates = sorted(row["net_run_rate"] for row in table(run).values())
    assert rates == pytest.approx([1.56 - 24, 24 - 1.56])


def test_with_no_limit_on_overs_the_quotient_decides_and_nothing_to_divide_by_is_a_dash(run, store):
    run("league new L cricket A B C")
    by_hand(store, 1, "4 4 " + "5 " * 10 + "5 5 4 4 4")
    assert [row["quotient"] for row in table(run).values()] == [7.5, None, pytest.approx(1 / 7.5)]
    assert "  -  " in run("league table L").out


def test_baseball_ties_go_to_the_games_between_those_level():
    def won(winner, loser, runs):
        return Outcome((winner, loser), winner, (runs, 0), (0, 0))

    rows = rank(4, [won(1, 0, 1), won(0, 2, 20), won(3, 1, 1)], Percentage())
    assert [row.seed for row in rows] == [3, 1, 0, 2]
    assert [Percentage().figures(row, rows)["games_behind"] for row in rows] == [0, 0.5, 0.5, 1]


def test_an_undo_takes_a_result_out_of_the_table_the_records_and_the_next_round(run, store):
    run("league new L cricket A B C --knockout --set wickets=1")
    active = by_hand(store, 1, "4 5 5")
    assert store.competitions.load(1).ready[0].label == "Final"
    active.undo()
    assert not store.competitions.load(1).ready
    assert {row["played"] for row in table(run).values()} == {0}
    assert run("records --json").json["records"] == []


def test_a_knockout_finds_a_winner_where_ties_would_stand(run, store):
    run("league new L cricket A B --knockout --set wickets=1 --set tie=stands")
    by_hand(store, 1, "5 5 " + "4 " * 6 + "1 " * 6)
    assert run("league table L --json").json["champions"] == ["A"]


def test_a_series_stops_once_it_is_won_and_its_chance_is_simulated(run, store):
    run("league new L cricket A B --best-of 3 --set wickets=1")
    by_hand(store, 1, "4 5 5")
    assert table(run)["A"]["title_chance"] == pytest.approx(0.75, abs=0.02)
    assert "simulated" in run("league table L").out
    by_hand(store, 2, "5 4")
    assert "A won the series 2-0" in run("league play L --all").out
    assert store.count() == 2


def test_a_competition_keeps_its_rules_and_a_game_keeps_its_names(run, tmp_path):
    (file := tmp_path / "ours.toml").write_text('extends = "cricket"\n[settings]\novers = 1')
    run("league new L ours.toml A B C")
    file.unlink()
    run("league play L --seed 1")
    before = run("show 1 --json").json
    run(f"team edit {before['teams'][0]} --rename Z --player 1=Zoe")
    run(f"team delete {before['teams'][1]}")
    assert run("league play L --all --json").json["remaining"] == 0
    assert run("show 1 --json").json == before
    assert table(run)["Z"]["played"] == 2
    assert {book["settings"]["overs"] for book in books(run)} == {1}


def test_killing_play_all_leaves_whole_fixtures_and_the_rest_follow_once(run):
    run("league new L baseball --invent 20 --double --set innings=1")
    line = [sys.executable, "-u", "-m", "dicesports", "league", "play", "L", "--all"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as playing:
        playing.stdout.readline()
        playing.kill()
    games = run("history --json").json["games"]
    assert games and all(each["finished"] for each in games)
    run("league play L --all")
    assert {row["played"] for row in table(run).values()} == {38}
    assert run("history -n 1 --json").json["total"] == 380


def test_head_to_head_a_no_hitter_and_a_comeback_lead_to_their_games(run):
    out = "1/6 " * 3
    run("score baseball --save --team A --team B", typed="1/1 " + out * 18)
    run(
        "score baseball --save --team B --team A --set innings=1",
        typed=f"1/1 {out} 1/6 1/6 1/1 1/1",
    )
    book = {each["title"]: each["rows"] for each in run("records --json").json["records"]}
    assert [(row["who"], row["game_id"]) for row in book["No-hitters"]] == [("A", 1)]
    assert book["Biggest comeback"][0]["game_id"] == 2
    (row,), games = (e["rows"] for e in run("records --team A --against B --json").json["records"])
    assert (row["won"], row["runs_for"], row["runs_against"], len(games)) == (2, 3, 1, 2)


def test_a_table_as_csv_keeps_a_formula_as_text(run, tmp_path):
    run("league new L cricket =1+1 'B, C'")
    run("league table L --csv t.csv")
    lines = (tmp_path / "t.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[1].startswith('"\'=1+1",0,0') and lines[2].startswith('"B, C",0')


def test_no_competition_takes_a_name_that_looks_like_anothers(run):
    run("league new Cup cricket A B")
    for twin in ("CUP", "\uff23up", "Cup."):
        assert "already a competition called 'Cup'" in run(f"league new {twin} cricket A B").err
