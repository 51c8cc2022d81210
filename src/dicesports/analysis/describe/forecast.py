"""What a game is like before a die is rolled: its totals, its length, and how often it is level."""

from typing import NamedTuple

import numpy as np

from dicesports.analysis.exact.budget import OverBudget
from dicesports.analysis.exact.chances import exact
from dicesports.analysis.exact.leads import Leads
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.exact.means import mean_rolls
from dicesports.analysis.exact.runs import mean_and_spread
from dicesports.analysis.simulate import sampling
from dicesports.core.position import start
from dicesports.core.rules import Rules


class Forecast(NamedTuple):
    # The chance of each number of runs in one whole turn, with no target.
    distribution: Floats
    mean: float
    # The standard deviation.
    spread: float
    # The chance of level scores when the scheduled play ends.
    level: float
    rolls_a_game: float
    # The innings played to find these, and the 95% errors. All 0 when they are exact.
    simulated: int = 0
    mean_error: float = 0.0
    level_error: float = 0.0


def forecast(rules: Rules, effort: int = sampling.QUICK) -> Forecast:
    """Never waits for the solver: games with decisions are simulated, by rules of thumb."""
    if rules.has_decisions:
        return _simulated(rules, effort)
    try:
        solved = exact(rules)
        rolls = mean_rolls(solved)
    except OverBudget:
        return _simulated(rules, effort)
    level = solved.split(start(rules)).level
    return Forecast(solved.innings, *mean_and_spread(solved.innings), level, rolls)


def _simulated(rules: Rules, effort: int) -> Forecast:
    distribution, mean, games = sampling.totals(rules, effort)
    level = sampling.chances(rules, start(rules), effort).level
    spread, rolls = mean_and_spread(distribution)[1], sampling.rolls_a_game(rules, effort)
    return Forecast(
        distribution, mean.value, spread, level.value, rolls, games, mean.error, level.error
    )


def added_up(distribution: Floats, innings: int) -> Floats:
    """The chance of each total over several whole innings."""
    total = Leads.certain()
    for _ in range(innings):
        total = total.after(0, distribution)
    return np.concatenate([np.zeros(total.lowest), total.chances])


def percentile(distribution: Floats, share: float) -> int:
    """The lowest total that at least this share of innings do not pass."""
    return int(np.searchsorted(np.cumsum(distribution), share * distribution.sum() - 1e-12))
