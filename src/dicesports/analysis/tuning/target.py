"""What a chart is tuned to, and how far a game is from it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicesports.analysis.describe.describing import (
    SECONDS_A_ROLL,
    Description,
    runs_words,
    score_words,
)
from dicesports.analysis.describe.rates import RATES, Competition, Rate
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.text import listed

# A figure is on target within this share of it, and a share within one cell of the chart.
TOLERANCE = 0.03
_FINEST_CELL = 0.005
_LARGEST = 100_000
# The other rates of a real competition count for less, and runs a wicket follows from two of these.
_MAIN = (
    *("runs_an_over", "balls_a_wicket", "dots", "fours", "sixes"),
    *("runs_in_nine", "hits", "home_runs", "walks", "strikeouts"),
)
_RUN_RATES = ("runs_an_over", "runs_in_nine")


class Target(NamedTuple):
    like: Competition | None = None
    # The mean score, as a `Description` has it.
    mean: float | None = None
    rolls: float | None = None

    def words(self, rules: Rules) -> str:
        parts = [f"the rates of {self.like.title}"] if self.like else []
        if self.mean:
            parts.append(f"a mean of {self.mean:,g} for {score_words(rules)}")
        if self.rolls:
            parts.append(f"{self.rolls:,.0f} rolls a game")
        return listed(parts) or "the chart as it was"


def target_from(
    like: Competition | None, mean: float | None, rolls: float | None, minutes: float | None
) -> Target:
    for what, number in (("mean score", mean), ("number of rolls", rolls), ("time", minutes)):
        if number is not None and not 0.01 <= number <= _LARGEST:
            raise DiceSportsError(f"The {what} must be from 0.01 to {_LARGEST:,}, not {number:g}.")
    if rolls and minutes:
        raise DiceSportsError("Give the length of a game in rolls or in minutes, not both.")
    return Target(like, mean, minutes * 60 / SECONDS_A_ROLL if minutes else rolls)


class Goal(NamedTuple):
    """One figure to aim at."""

    key: str
    label: str
    wanted: float
    # How far off is still on target: a share of `wanted`, or for a share the difference itself.
    tolerance: float = TOLERANCE
    main: bool = True
    rate: Rate | None = None

    @property
    def is_share(self) -> bool:
        return self.rate is not None and self.rate.is_share

    def met(self, value: float | None) -> bool:
        room = self.tolerance * (1 if self.is_share else self.wanted)
        return value is not None and abs(value - self.wanted) <= room

    def words(self, value: float | None) -> str:
        if self.rate or value is None:
            return self.rate.words(value) if self.rate else "–"
        return f"{value:,.0f}" if self.key == "rolls" else runs_words(value)


def goals(target: Target, rules: Rules, cell: float) -> list[Goal]:
    """`cell` is the chance of the chart's rarest cell."""
    found = [Goal("mean", "Mean score", target.mean)] if target.mean else []
    found += [Goal("rolls", "Rolls a game", target.rolls)] if target.rolls else []
    if target.like:
        # A mean or a length that was asked for takes the place of the rate that would fix it.
        spared = ["runs_a_wicket", *(_RUN_RATES if target.mean else ())]
        spared += ["balls_a_wicket"] if target.rolls else []
        for rate in RATES[rules.sport]:
            if rate.key not in spared:
                room = max(cell, _FINEST_CELL) if rate.is_share else TOLERANCE
                wanted = target.like.rates[rate.key]
                found.append(Goal(rate.key, rate.label, wanted, room, rate.key in _MAIN, rate))
    return found


def measured(found: Description) -> dict[str, float | None]:
    return {"mean": found.mean, "rolls": found.rolls, **found.rates}


def shortfall(aims: Sequence[Goal], figures: Mapping[str, Floats]) -> Floats:
    """Each chart's squared misses in tolerances, added up. Missing a main goal costs more."""
    total = np.zeros(len(figures["mean"]))
    with np.errstate(all="ignore"):
        for goal in aims:
            value = figures[goal.key]
            off = value - goal.wanted if goal.is_share else np.log(value / goal.wanted)
            miss = np.nan_to_num(np.abs(off) / goal.tolerance, nan=1e4, posinf=1e4)
            if goal.main:
                total += (1 if goal.is_share else 4) * miss**2 + 20 * np.maximum(miss - 0.95, 0)
            else:
                total += 0.4 * miss**2
    return total
