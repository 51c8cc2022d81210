"""Charts with a second roll, against a half-inning worked out here without the engine."""

from collections import Counter, defaultdict

import pytest

from dicesports.rulefile.loading import load

# Major League Baseball in 2024, for each team and game, in which 37.4 batters came up.
A_GAME = {"singles": 5.33, "doubles": 1.6, "triples": 0.14, "home_runs": 1.12, "walks": 3.07}
A_GAME |= {"strikeouts": 8.48, "double_plays": 0.76}
MLB = {key: count / 37.4 for key, count in A_GAME.items()} | {"runs_in_nine": 4.46}
# The bases that the batter and the runners take.
HITS = {"single": (1, 1), "long single": (1, 2), "double": (2, 2), "long double": (2, 3)}
HITS |= {"triple": (3, 3), "home run": (4, 4)}


def chances(rules, table="chart"):
    found = Counter()
    for cell in rules.tables[table].cells.values():
        name = cell.play.name
        ends = chances(rules, name.removeprefix("roll ")) if name.startswith("roll ") else {name: 1}
        for end, chance in ends.items():
            found[end] += chance * cell.weight / rules.tables[table].cup.ways
    return found


def outcome(play, on):
    """The outs made, and the base that each runner reaches."""
    if play in HITS:
        return 0, [HITS[play][0], *(base + HITS[play][1] for base in on)]
    if play in ("walk", "error"):
        return 0, [*on, min({1, 2, 3, 4} - on)]
    if play == "double play" and 1 in on:
        return 2, [*(on - {1})]
    if play == "slow grounder":
        return 1, [base + 1 for base in on]
    return 1, [base + (play == "sacrifice fly" and base == 3) for base in on]


def counted(rules, outs_a_half=3):
    plays, counts, now = chances(rules), Counter(), {(0, frozenset()): 1.0}
    while sum(now.values()) > 1e-12:
        following = defaultdict(float)
        for (outs, on), reached in now.items():
            for play, share in plays.items():
                chance, (made, bases) = reached * share, outcome(play, on)
                counts["turns"] += chance
                if play != "double play" or (made == 2 and outs + 2 <= outs_a_half):
                    counts[play.removeprefix("long ").replace(" ", "_") + "s"] += chance
                if outs + made < outs_a_half:
                    counts["runs"] += chance * sum(base > 3 for base in bases)
                    following[outs + made, frozenset(base for base in bases if base < 4)] += chance
        now = following
    rates = {key: counts[key] / counts["turns"] for key in (*A_GAME, "errors")}
    return rates | {"runs_in_nine": 9 * counts["runs"]}


def is_like_the_majors(rules, reported):
    rates = counted(rules)
    assert {key: reported[key] for key in rates} == pytest.approx(rates)
    assert 0.004 < rates.pop("errors") < 0.01
    assert rates == pytest.approx(MLB, rel=0.1)


def test_the_chart_that_ships_is_within_a_tenth_of_every_real_rate(run):
    is_like_the_majors(load("baseball-real"), run("check baseball-real --json").json["rates"])


def test_the_manuals_command_makes_such_a_chart_with_one_roll_in_36_rolled_again(run):
    report = run(
        "tune baseball --like mlb --read in-order --second-roll --set advance=bases"
        ' --lock "1/1-6=sacrifice fly" -o real.toml --json'
    ).json
    rules = load("real.toml")
    is_like_the_majors(rules, {goal["figure"]: goal["result"] for goal in report["goals"]})
    assert report["on_target"]
    assert [row.weight for row in rules.chart.rows if row.result == "roll rare"] == [1]
    assert not run("check real.toml").err


def test_tuning_again_keeps_the_second_roll_and_adds_no_other(run):
    run("tune cricket-t20 --second-roll -o once.toml")
    ran = run("tune once.toml --second-roll --mean 180 -o twice.toml")
    rules = load("twice.toml")
    assert list(rules.tables) == ["chart", "rare"] and "Rare plays" in ran.out
    assert "roll rare" in [row.result for row in rules.chart.rows]
    assert run("odds twice.toml --json").json["innings_mean"] == pytest.approx(180, rel=0.03)
