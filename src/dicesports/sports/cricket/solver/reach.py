# mypy: ignore-errors
"""Bounds on how many runs can still come, which say how far along the runs axis to solve.

They are Chernoff bounds. A life changes at most one delivery, so each is allowed for as one more
ball, one more wicket and the biggest score.
"""

from collections.abc import Callable
from math import ceil, log

import numpy as np
from numpy.typing import NDArray

from dicesports.core.linked_tables import settle
from dicesports.core.rules import Rules
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.solver.budget import TooBig

_TILTS = np.geomspace(1e-5, 20, 160)


class Reach:
    """Each answer is passed with a chance below `slip`, however the batters play."""

    def __init__(self, rules: Rules, slip: float) -> None:
        self._rules = rules
        self._surprise = -log(slip)
        batting = rules.batters[: rules.wickets + 1]
        self._lives = sum(batter.lives for batter in batting)
        settled = settle(rules.tables)
        self._tables = [
            {p: chance for p, chance in settled[name].plays.items() if isinstance(p, CricketPlay)}
            for name in {batter.table for batter in batting}
        ]
        self._biggest = max(play.total for plays in self._tables for play in plays)
        self._a_ball = self._growth(lambda play: play.total, lambda play: play.legal)
        self._a_wicket = self._growth(lambda play: play.total, lambda play: play.wickets > 0)

    def runs(self, overs: int | None) -> int:
        """The most runs from this many overs, or from a whole innings with no limit on them."""
        most = self._bound(self._a_wicket, self._rules.wickets + self._lives)
        if overs is not None:
            most = min(most, self._bound(self._a_ball, 6 * overs + self._lives))
        return _whole(most) + self._lives * self._biggest

    def overs(self) -> int:
        """The most overs that ten wickets, or however many there are, can last."""
        lives = self._lives + sum(bowler.lives for bowler in self._rules.bowlers)
        growth = self._growth(lambda play: play.legal, lambda play: play.wickets > 0)
        return _whole(self._bound(growth, self._rules.wickets + lives) / 6) + 1

    def _growth(
        self, counted: Callable[[CricketPlay], int], stops: Callable[[CricketPlay], bool]
    ) -> NDArray[np.float64]:
        """The log of the mean of exp(tilt × count) up to the first play that stops the count."""
        worst = np.zeros_like(_TILTS)
        for plays in self._tables:
            stopping = np.array([stops(play) for play in plays])
            with np.errstate(all="ignore"):
                terms = np.exp(np.outer(_TILTS, [counted(play) for play in plays]))
                terms *= list(plays.values())
                ending, going = terms[:, stopping].sum(axis=1), terms[:, ~stopping].sum(axis=1)
                growth = np.where((going < 1) & (ending > 0), np.log(ending / (1 - going)), np.inf)
            worst = np.maximum(worst, growth)
        return worst

    def _bound(self, growth: NDArray[np.float64], times: int) -> float:
        return float(((times * growth + self._surprise) / _TILTS).min())


def _whole(bound: float) -> int:
    if not np.isfinite(bound):
        raise TooBig("an innings has no practical limit")
    return ceil(bound)
