"""The plan for a solve: its states, bounds on the runs to come, and whether it is within budget.

They are Chernoff bounds. For any number t above 0, called a tilt, the chance that a total X
reaches x is at most mean(exp(t X)) / exp(t x). Many tilts are tried, and the least x is kept.
A life changes at most one delivery, so each is allowed for as one more ball, one more wicket and
one more of the biggest score.
"""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import sha256
from math import ceil, inf, log, sqrt

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.cache import cached_by_rules
from dicesports.sports.cricket.engine.events import CricketPlay
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.bowling_states import BowlingStates
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.layout import BattingStates, Branch, Layout, weighted_effects
from dicesports.sports.cricket.solver.rules_of_thumb import final_plays

_TILTS = np.geomspace(1e-5, 20, 160)


class Bounds:
    """Each bound is exceeded with a chance below `tolerance`, however the batters play."""

    def __init__(self, rules: CricketRules, tolerance: float) -> None:
        self._rules = rules
        self._surprise = -log(tolerance)
        self._lives = sum(batter.lives for batter in rules.batting_order)
        plays = final_plays(rules)
        self._tables = [plays[name] for name in {batter.table for batter in rules.batting_order}]
        self._biggest = max(play.total for plays in self._tables for play in plays)
        self._a_ball = self._growth(lambda play: play.total, lambda play: play.legal)
        self._a_wicket = self._growth(lambda play: play.total, lambda play: play.wickets > 0)

    def runs(self, overs: int | None) -> int:
        """The most runs from this many overs, or from a whole innings with no limit on them."""
        most = self._bound(self._a_wicket, self._rules.wickets + self._lives)
        if self._rules.free_hits:
            # A wicket that is rolled may not fall, so only the overs limit the runs.
            most = inf
        if overs is not None:
            most = min(
                most, self._bound(self._a_ball, self._rules.balls_an_over * overs + self._lives)
            )
        return _whole(most) + self._lives * self._biggest

    def overs(self) -> int:
        """The most overs that can pass before the side is all out."""
        lives = self._lives + sum(bowler.lives for bowler in self._rules.bowlers)
        growth = self._growth(lambda play: play.legal, lambda play: play.wickets > 0)
        return (
            _whole(self._bound(growth, self._rules.wickets + lives) / self._rules.balls_an_over) + 1
        )

    def _growth(
        self, counted: Callable[[CricketPlay], int], stops: Callable[[CricketPlay], bool]
    ) -> Floats:
        """For each tilt, log(mean(exp(tilt × X))), where X sums `counted` until a play `stops`."""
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

    def _bound(self, growth: Floats, times: int) -> float:
        """The bound on the sum of this many such totals."""
        return float(((times * growth + self._surprise) / _TILTS).min())


def _whole(bound: float) -> int:
    if not np.isfinite(bound):
        raise TooBig("an innings has no practical limit")
    return ceil(bound)


# Raise it with any change to how states are numbered or packed: older files are then left alone.
FORMAT = 1
# The error allowed in a whole match from leaving out far-off leads. As much is allowed for sweeps.
_TOLERANCE = 2e-6
# A call into NumPy costs about as much as this many sums.
_CALL = 6_000


class Plan:
    """One plan serves all rules that differ only in head starts, the tie setting or names."""

    def __init__(self, rules: CricketRules) -> None:
        self.key = key_of(rules)
        self.balls_an_over = rules.balls_an_over
        self.order = rules.schedule.order
        self.turns = len(self.order)
        self.tolerance = _TOLERANCE / self.turns
        bounds = Bounds(rules, self.tolerance)
        # With no limit on overs, all are alike. So one is solved again and again from its own
        # result, for as many overs as an innings can last.
        self.unlimited = rules.overs is None
        self.repeats = bounds.overs() if self.unlimited else 1
        self.bowling_states = BowlingStates(rules)
        overs = len(self.bowling_states.overs)
        # The most runs still to come, from the start of each over.
        self.runs_to_come = [bounds.runs(rules.overs and overs - over) for over in range(overs)]
        self.batting_states = BattingStates(rules, budget.BATTING_STATES)
        balls = self.balls_an_over * overs * self.repeats * self.turns
        self.layout = Layout(rules, self.batting_states, _TOLERANCE / balls)
        lives = max((bowler.lives for bowler in rules.bowlers), default=0)
        # Leads more than this much higher can't affect a chance within one over, even by a bit.
        self.horizon = self.layout.margin + self.balls_an_over * (
            self.layout.margin + (lives + 1) * self._loop_runs()
        )
        self._start_counts = [len(over.starts) for over in self.bowling_states.overs]
        self.checkpoints = self.turns * (1 + sum(self._start_counts))
        self._count_cost(lives)

    def starts(self, turn: int, over: int) -> range:
        """The places of this over's starts among a solve's checkpoints."""
        counts = self._start_counts
        first = self.turns + turn * sum(counts) + sum(counts[:over])
        return range(first, first + counts[over])

    def over(self, balls: int) -> int:
        return balls // self.balls_an_over % len(self.bowling_states.overs)

    def _loop_runs(self) -> int:
        """The most runs that the sweeps of one ball can add without using it up."""

        def most(branches: Sequence[Branch]) -> int:
            scores = (runs for each in branches if not each.uses_ball for runs, _ in each.scores)
            return max(scores, default=0)

        return sum(
            most(block.known) + group.sweeps * most(block.looping)
            for group in self.layout.groups
            for block in group.blocks
        )

    def _count_cost(self, lives: int) -> None:
        self._sums = self._calls = 0
        for group in self.layout.groups:
            for block in group.blocks:
                known = sum(1 + 3 * len(branch.scores) for branch in block.known)
                looping = sum(1 + 3 * len(branch.scores) for branch in block.looping)
                steps = self.balls_an_over * (known + group.sweeps * (looping + 2))
                self._calls += steps
                self._sums += steps * (block.rows.stop - block.rows.start)
        starts = self._start_counts
        self.work = kept = 0
        for turn in range(self.turns):
            for over, count in enumerate(starts):
                self.work += self.repeats * self.cost(turn, over)
                kept += count * self.layout.first_rows * self._width(turn, over)
        rows = 2 * max(starts) * self.layout.first_rows
        rows += (self.balls_an_over + 1) * (lives + 2) * self.layout.size
        memory = 4 * rows * max(self._width(0, 0), self.horizon)
        if memory > budget.WORKING_MEMORY or kept > budget.CHANCES_KEPT:
            raise TooBig("it would take too much memory")
        if self.work > budget.WORK:
            raise TooBig("it would take too long")

    def cost(self, turn: int, over: int) -> int:
        """About how many sums it takes to solve this over, in all its bowling states."""
        states = len(self.bowling_states.overs[over].worth_solving)
        return states * (self._sums * self._width(turn, over) + self._calls * _CALL)

    def _width(self, turn: int, over: int) -> int:
        """About how many leads are in doubt. Each later innings adds more, as variances add."""
        spread = self.runs_to_come[0] * sqrt(self.turns - 1 - turn)
        return self.runs_to_come[over] + int(spread) + self.layout.margin


@lru_cache(maxsize=64)
def key_of(rules: CricketRules) -> str:
    """A name that is the same for all the rules that one solve serves."""
    order = rules.schedule.order
    # The usual order is given as a number of innings, which is how cached solves are named.
    turns = rules.innings if order == (0, 1) * rules.innings else order
    content = [
        FORMAT,
        [rules.overs, rules.wickets, turns],
        {name: _effects_named(rules, name) for name in sorted(rules.tables)},
        [(batter.table, batter.lives) for batter in rules.batting_order],
        sorted(bowler.lives for bowler in rules.bowlers),
    ]
    # The usual length of an over is left out, for the same reason.
    if rules.balls_an_over != rules.usual_settings["balls"].default:
        content.append(rules.balls_an_over)
    return sha256(json.dumps(content).encode()).hexdigest()[:32]


def _effects_named(rules: CricketRules, table: str) -> list[object]:
    """Without free hits, a kind of delivery is named by its first three fields."""
    kept = None if rules.free_hits else 3
    return [
        ((to if isinstance(to, str) else to[:kept], runs), ways)
        for (to, runs), ways in weighted_effects(rules, table)
    ]


@cached_by_rules(most=8, key=key_of)
def plan_for(rules: CricketRules) -> Plan:
    """Raises TooBig for rules that are past the budget."""
    return Plan(rules)
