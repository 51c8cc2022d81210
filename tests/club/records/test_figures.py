"""Averages, leaders and records, against games scored by hand."""

import pytest

OUT = "1/6 "
# One wicket a side, and a die with both a dot and a six.
SIMPLE = """
extends = "cricket"
[settings]
wickets = 1
[chart]
dice = 1
1 = "1 run"
2 = "2 runs"
3 = "dot"
4 = "4 runs"
5 = "out"
6 = "6 runs"
"""


@pytest.fixture
def score(run, tmp_path):
    (tmp_path / "simple.toml").write_text(SIMPLE)

    def save(rolls, rules="simple.toml", teams="AB"):
        line = f"score {rules} --save --json --team {teams[0]} --team {teams[1]}"
        assert run(line, typed=rolls).json["finished"]

    return save


def reports(run, asked=""):
    return {each["title"]: each["rows"] for each in run(f"records {asked} --json").json["records"]}


def pick(rows, keys):
    return [tuple(row[key] for key in keys.split()) for row in rows]


def opener(run, team="A"):
    return reports(run, f"--team {team} --player 'No. 1'")


@pytest.mark.parametrize(
    ("runs", "fifties", "hundreds"), [(10, 0, 0), (49, 0, 0), (50, 1, 0), (99, 1, 0), (100, 0, 1)]
)
def test_a_fifty_is_50_to_99_and_a_hundred_is_more(run, score, runs, fifties, hundreds):
    # A single off the last ball of each over keeps the strike.
    overs, rest = divmod(runs, 11)
    score("2 2 2 2 2 1 " * overs + "2 " * (rest // 2) + "1 " * (rest % 2) + "5 5")
    assert pick(opener(run)["Batting"][-1:], "runs fifties hundreds") == [(runs, fifties, hundreds)]


def test_a_batters_average_counts_dismissals_and_the_best_score_may_be_not_out(run, score):
    score("4 6 3 2 5  5")
    score("4 4 5  3 5")
    score("6 5  6 6", teams="BA")
    (career,) = (row for row in opener(run)["Batting"] if row["season"] == "Career")
    keys = "games innings not_outs runs balls highest average fours sixes"
    assert pick([career], keys) == [(3, 3, 1, 32, 10, "12*", 16, 3, 3)]
    assert career["strike_rate"] == 320
    games = pick(opener(run)["Latest games"], "game_id against outcome score balls")
    assert games == [(3, "B", "Won", "12*", 2), (2, "B", "Won", "8", 3), (1, "B", "Won", "12", 5)]
    keys = "team played won lost runs_for runs_against wickets_lost wickets_taken run_rate economy"
    assert pick(reports(run, "teams")["Teams"], keys)[0] == ("A", 3, 3, 0, 32, 6, 2, 3, 19.2, 7.2)


def test_crickets_record_book(run, score):
    score("4 6 5  2 5")
    score("6 5  4 4", teams="BA")
    score("4 5  1 5", teams="CB")
    score("2 2 6 5  4 2 2 1 5", teams="CA")
    book = {title: pick(rows, "figure who game_id") for title, rows in reports(run).items()}
    assert book["Highest score"] == [
        ("10", "No. 1, A", 1),
        ("10", "No. 1, C", 4),
        ("9*", "No. 1, A", 4),
    ]
    assert book["Highest total"] == [("10", "A", 1), ("10", "C", 4), ("9", "A", 4)]
    assert book["Lowest total, all out"] == [("1", "B", 3), ("2", "B", 1), ("4", "C", 3)]
    assert book["Highest winning chase"] == [("8/0", "A", 2)]
    assert book["Biggest win by runs"] == [
        ("8 runs", "A", 1),
        ("3 runs", "C", 3),
        ("1 run", "C", 4),
    ]
    assert pick(reports(run, "--team B")["Highest score"], "figure against")[0] == ("6", "A")


def test_a_partnership_is_the_runs_between_two_wickets(run, score):
    score("2 5 4 4 5 1 5  5 5 4 4 4", "simple.toml --set wickets=3")
    found = pick(reports(run)["Highest partnership"], "figure who detail")
    assert found == [("12*", "B", "wicket 3"), ("8", "A", "wicket 2"), ("2", "A", "wicket 1")]


def test_a_bowlers_figures_and_the_best_of_them(run, score):
    rules, wicket = "owzthat --set overs=1", "owzthat bowled "
    score(f"{wicket * 2} 4 4 1 1  {wicket} 1 1 1 1 1", rules)
    score(f"{wicket * 2} 1 1 1 1  {wicket * 6}", rules)
    bowling = reports(run, "bowling")["Bowling"]
    keys = "team bowled maidens conceded wickets best_bowling economy"
    assert pick(bowling, keys) == [("A", 12, 1, 5, 7, "6/0", 2.5), ("B", 12, 0, 14, 4, "2/4", 7)]
    assert [row["bowling_average"] for row in bowling] == [5 / 7, 3.5]
    best = pick(reports(run)["Best bowling"], "figure team game_id")
    assert best == [("6/0", "A", 2), ("2/4", "B", 2), ("2/10", "B", 1)]
    leaders = reports(run, "leaders")
    assert (
        pick(leaders["Economy"], "team")
        == pick(leaders["Most wickets"], "team")
        == [("A",), ("B",)]
    )
    games = reports(run, f"--team B --player '{bowling[1]['player']}'")["Latest games"]
    assert pick(games, "outcome bowled bowling score") == [
        ("Lost", 6, "2/4", None),
        ("Lost", 6, "2/10", None),
    ]


def test_to_lead_in_a_rate_takes_a_third_of_the_most_balls(run, score):
    score("2 2 2 2 2 3 1 5  6 6")
    score("6 6 6 5  4 3 3 5", teams="CD")
    leaders = reports(run, "leaders")
    assert pick(leaders["Strike rate"], "team balls") == [("C", 4), ("A", 7), ("D", 4)]
    assert pick(leaders["Most runs"], "team runs")[:4] == [
        ("C", 18),
        ("B", 12),
        ("A", 10),
        ("D", 4),
    ]
    assert pick(leaders["Batting average"], "team") == [("C",), ("A",), ("D",)]
    assert pick(leaders["Most sixes"], "team sixes") == [("C", 3), ("B", 2)]


@pytest.fixture
def ballgames(score):
    """A's first batter hits a home run, a double, a triple and a single, walks, and strikes out."""
    for first in ("1/2", "6/6", "1/3", "4/4"):
        score(f"{first} {OUT * 3} 1/1", "baseball --set innings=1")
    score(f"{OUT * 6} {OUT * 3} 1/3 1/1", "baseball --set innings=1")
    score(f"1/1 5/5 1/3 1/1 {OUT * 6}", "baseball --set innings=1")


def test_baseballs_averages(run, ballgames):
    keys = "games at_bats runs hits doubles triples home_runs rbi walks strikeouts"
    career = opener(run)["Batting"][-1]
    assert pick([career], keys) == [(6, 5, 1, 4, 1, 1, 1, 1, 1, 1)]
    assert pick([career], "average on_base slugging") == [(4 / 5, 5 / 6, 10 / 5)]


def test_a_sacrifice_fly_lowers_on_base_percentage_and_not_the_average(run, score):
    rules = "baseball-major --set innings=1"
    score("6/5 4/2 1/2 1/2  1/2 1/2 1/2", rules)
    score("1/2 5/5 1/2 1/2  6/6", rules)
    career = reports(run, "--team A --player 'No. 2'")["Batting"][-1]
    assert pick([career], "at_bats rbi average on_base") == [(1, 1, 1, 0.5)]


def test_baseballs_record_book(run, ballgames):
    book = {title: pick(rows, "figure who game_id")[0] for title, rows in reports(run).items()}
    for title in ("Highest score", "Biggest win", "Most runs in an inning"):
        assert book[title] == ("4 runs", "A", 6)
    assert book["Longest game"] == ("2 innings", "B", 5)
    assert book["Most runs batted in"] == ("3", "No. 4, A", 6)
    assert book["Most home runs in a game"] == ("1", "No. 1, B", 1)
    assert "No-hitters" not in book


def test_bowling_in_baseball_is_each_teams_pitching(run, ballgames):
    # The runner who reached on an error scored a run that was not earned.
    keys = "team games outs_pitched hits home_runs earned_runs earned_run_average"
    found = pick(reports(run, "bowling --sport baseball")["Pitching"], keys)
    assert found == [("B", 6, 21, 6, 2, 3, 27 / 7), ("A", 6, 6, 6, 5, 6, 27)]
    assert "kept by team" in run("records bowling --sport baseball").out


def test_a_perfect_game_heads_the_no_hitters(run, score):
    score("1/1 " + OUT * 3 + "4/4 " + OUT * 51, "baseball")
    score("1/1 " + OUT * 54, "baseball")
    found = pick(reports(run)["No-hitters"], "who detail game_id")
    assert found == [("A", "perfect game", 2), ("A", "", 1)]


def test_the_biggest_comeback_is_from_the_lowest_chance(run, score):
    for lead in (1, 3, 2):
        score("1/1 " * lead + OUT * 5 + "1/1 " * (lead + 1), "baseball --set innings=1")
    found = pick(reports(run)["Biggest comeback"], "who game_id detail")
    assert found == [("B", n, f"0-{by}, bottom of the 1st") for n, by in ((2, 3), (3, 2), (1, 1))]


def test_an_empty_list_says_why(run, score):
    assert "no records yet" in run("records").out
    score("4 5 5")
    assert "No bowler is named" in run("records bowling").out
    assert "No baseball game is finished" in run("records bowling --sport baseball").out


def test_records_and_fixtures_have_todays_names(run):
    run("league new L baseball Lions 'Lions 2'")
    run("league play L --seed 1")
    said = run("league fixtures L --json").json["fixtures"][0]["result"]
    best = reports(run)["Most hits in a game"][0]
    run(f"team edit '{best['team']}' --rename Kings --player '{best['player']}=Zoe'")
    run(f"team edit '{best['against']}' --rename Queens")
    assert pick(reports(run)["Most hits in a game"], "who against")[0] == ("Zoe, Kings", "Queens")
    winner = reports(run)["Biggest win"][0]
    result = run("league fixtures L --json").json["fixtures"][0]["result"]
    assert result.startswith(f"{winner['who']} beat {winner['against']} {winner['detail']}")
    assert run("show 1 --json").json["result"] == said


def test_the_terminal_reaches_every_game_of_a_team_and_a_player(run, score):
    for _ in range(27):
        score("4 5 5")
    score("4 5 5", teams="BC")
    assert "--player NAME" in run("records leaders").out
    for asked in ("games --team A", "--team B --against A", "--team A --player 'No. 1'"):
        assert "And 2 more: --all" in run(f"records {asked}").out
        assert run(f"records {asked} --all").out.count("on ") >= 27
        assert pick(reports(run, asked)["Latest games"], "game_id") == [
            (n,) for n in range(27, 0, -1)
        ]
    assert "--team" in run("records games").err
