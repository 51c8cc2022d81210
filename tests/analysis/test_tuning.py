"""The tuner's figures, against rates counted here from the chart alone."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from dicesports.analysis.sport import Analysis, measures_of
from dicesports.rulefile.loading import from_text, load

# Major League Baseball in 2024, as shares of turns at bat.
MLB = {"hits": 0.219, "home_runs": 0.030, "walks": 0.082, "strikeouts": 0.226}
PITCHES = """extends = "baseball"
settings.advance = "bases"
[chart]
read = "in-order"
"1/1-6, 2/1-6" = "ball"
"3/1-6, 4/1-3" = "strike"
"4/4-6" = "foul"
"5/1-3" = "single"
"5/4" = "home run"
"5/5" = "walk"
rest = "ground out"
"""


def shares(rules):
    found = Counter()
    for cell in rules.chart.cells.values():
        found[cell.play.name] += cell.weight / rules.chart.cup.ways
    return found


def turn_rates(rules):
    """Follows a turn at bat through every count."""
    chart = shares(rules)
    ball, strike, foul = (chart.pop(pitch, 0) for pitch in ("ball", "strike", "foul"))

    @cache
    def chance(end, balls=0, strikes=0):
        if balls == 4 or strikes == 3:
            return end == ("walk" if balls == 4 else "strikeout")
        found = chart[end] + chart[f"long {end}"] + ball * chance(end, balls + 1, strikes)
        if strikes == 2:
            return (found + strike * chance(end, balls, 3)) / (1 - foul)
        return found + (strike + foul) * chance(end, balls, strikes + 1)

    return {
        "hits": sum(map(chance, ("single", "double", "triple", "home run"))),
        "home_runs": chance("home run"),
        "walks": chance("walk"),
        "strikeouts": chance("strikeout"),
    }


def estimated(rules, keys):
    outcomes = rules.chart.outcomes
    chances = np.array([[each.weight / rules.chart.cup.ways for each in outcomes]])
    found = (
        Analysis.of(rules.sport)
        .tuning_model()(measures_of(rules), [each.play for each in outcomes])
        .estimate(chances)
    )
    return {key: found[key][0] for key in keys}


@pytest.mark.parametrize("text", [PITCHES, "extends = 'baseball-major'"], ids=["pitches", "turns"])
def test_baseballs_estimates_are_the_charts_rates(text):
    rules = from_text(text)
    assert estimated(rules, MLB) == pytest.approx(turn_rates(rules))


def test_crickets_estimates_are_the_charts_rates():
    rows = '"1-2" = 4\n3 = 6\n4 = "out"\n5 = "no-ball"\n"6-8" = 1\nrest = "dot"'
    text = f'extends = "cricket"\n[chart]\ndice = "d10"\n{rows}'
    # Ten throws are nine balls and 18 runs, with the no-ball's one.
    rates = {"runs_an_over": 12, "balls_a_wicket": 9, "dots": 3 / 9, "fours": 2 / 9, "sixes": 1 / 9}
    rates |= {"no_balls": 1 / 9, "mean": 180, "rolls": 200}
    assert estimated(from_text(text), rates) == pytest.approx(rates)
    one_over = from_text(text, changes={"overs": 1, "wickets": 1})
    assert estimated(one_over, ["mean"])["mean"] == pytest.approx(18 * (1 - (8 / 9) ** 6))


def test_a_tuned_chart_has_the_rates_aimed_at_and_reported(run, tmp_path):
    (tmp_path / "pitches.toml").write_text(PITCHES)
    report = run(
        "tune pitches.toml --like mlb --lock 1/1-6 --lock 2/1-6 --lock 3/1-6 -o ours.toml --json"
    ).json
    counted = turn_rates(load("ours.toml"))
    assert counted == pytest.approx(MLB, abs=1 / 36)
    goals = {goal["figure"]: goal for goal in report["goals"]}
    before = turn_rates(from_text(PITCHES))
    for column, rates in (("before", before), ("target", MLB), ("result", counted)):
        assert {key: goals[key][column] for key in MLB} == pytest.approx(rates, rel=1e-3)
