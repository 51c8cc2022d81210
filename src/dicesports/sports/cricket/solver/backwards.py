"""Solving a match backwards: the last innings first, and in each the last over first.

A turn is one side's innings. Its ending is what each lead is worth to the batting side when it
ends: for the chase, 0 when behind, ½ when level and 1 when ahead. Working back through the overs
gives the chances before the first ball, and those are the ending of the turn before.
The balls inside an over are worked out again when they are asked for, from the next checkpoint.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from dicesports.jobs import Steps, part
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.balls import (
    Chances,
    LeadChances,
    OverSolver,
    Packed,
    pack,
    unpack,
)
from dicesports.sports.cricket.solver.plan import Plan

# The ending of the chase. Level scores are worth ½ with a tie-break too, as it favours nobody.
LEVEL_IS_HALF = LeadChances(0, np.array([0.5], np.float32))
UNSOLVED = Packed(0, b"")


class Solved(NamedTuple):
    """All that is kept of a solve."""

    plan: Plan
    # The ending of each turn, and then the chances before each over: by turn, over and start.
    # `bowling_states` defines a start.
    checkpoints: list[Packed]

    @property
    def bytes(self) -> int:
        return sum(len(packed.data) for packed in self.checkpoints)


class Progress(NamedTuple):
    """A solve between two overs. Its chances are unrounded, so resuming changes no digit."""

    # The overs solved so far, and their checkpoints. The others are UNSOLVED.
    overs: int
    checkpoints: list[Packed]
    # The chances when this innings ends, and at each start of the over that was solved last.
    ending: LeadChances = LEVEL_IS_HALF
    later: Sequence[LeadChances] = ()


def solve_match(
    plan: Plan, begun: Progress | None, keep: Callable[[Progress], None]
) -> Steps[Solved]:
    """Solve in steps of a few milliseconds. `keep` is given the progress after each over."""
    done, checkpoints, ending, later = begun or Progress(0, [UNSOLVED] * plan.checkpoints)
    overs = list(product(range(plan.turns), range(len(plan.runs_to_come)), range(plan.repeats)))[
        ::-1
    ]
    costs = [plan.cost(turn, over) / plan.work for turn, over, _ in overs]
    shares = [0.0, *accumulate(costs)]
    for turn, over, repeats_left in overs[done:]:
        if not later:
            checkpoints[turn] = pack(LeadChances(ending.low, ending.chances[None]))
            later = [ending] * (len(plan.bowling_states.overs[0].starts) if plan.unlimited else 1)
        leads = range(ending.low - plan.runs_to_come[over], ending.low + len(ending.chances))
        later = yield from part(_solve_starts(plan, over, later, leads), *shares[done : done + 2])
        if not repeats_left:
            for at, start in zip(plan.starts(turn, over), later, strict=True):
                checkpoints[at] = pack(start)
                yield shares[done + 1]
        if not (over or repeats_left):
            ending, later = _ending_before(plan, turn, later[0]), ()
        done += 1
        keep(Progress(done, checkpoints, ending, later))
    return Solved(plan, checkpoints)


def _ending_before(plan: Plan, turn: int, first_over: LeadChances) -> LeadChances:
    """The chances as this turn opens, without the leads that are as good as won or lost."""
    low, chances = first_over.low, first_over.chances[plan.layout.row(plan.batting_states.first)]
    if plan.order[turn - 1] != plan.order[turn]:
        # The other side batted before, and its lead and its chance are the opposite.
        low, chances = 1 - low - len(chances), 1 - chances[::-1]
    start = int((chances > plan.tolerance).argmax())
    stop = len(chances) - int((chances[::-1] < 1 - plan.tolerance).argmax())
    return LeadChances(low + start, chances[start : max(stop, start + 1)])


def _solve_starts(
    plan: Plan, number: int, later: Sequence[LeadChances], leads: range
) -> Steps[list[LeadChances]]:
    """The chances at each start of an over, where the captain picks what is worst for the batters.

    `later` has the chances at each start of the next over.
    """
    over, layout = plan.bowling_states.overs[number], plan.layout
    picked_at = defaultdict(list)
    for start, picks in enumerate(over.starts):
        for state in picks:
            picked_at[state].append(start)
    starts = np.ones((len(over.starts), layout.first_rows, len(leads)), np.float32)
    solvers: list[OverSolver] = []
    # There is one solver for each number of lives left. In this order, the solver for one life
    # fewer still holds the state that a life leads to.
    chains = sorted(over.by_lives_left(state) for state in over.worth_solving)
    for done, chain in enumerate(chains):
        yield done / len(chains)
        lives, state = len(chain) - 1, chain[-1]
        if len(solvers) == lives:
            solvers.append(OverSolver(layout, len(leads), solvers[-1].chances if lives else None))
        balls = solvers[lives].solve(leads.start, later[over.states[state].next_start])
        for start in picked_at[state]:
            np.minimum(
                starts[start], balls[0, : layout.first_rows, : len(leads)], out=starts[start]
            )
    return [LeadChances(leads.start, chances) for chances in starts]


class SolvedOver:
    """One over of one innings, for the leads from `low` to `high`.

    A chance is the same to the last bit, whichever range of leads it is asked for in.
    """

    def __init__(self, solved: Solved, turn: int, over: int, low: int, high: int) -> None:
        self._plan, checkpoints = solved
        self.bowling = self._plan.bowling_states.overs[over]
        following = 0 if self._plan.unlimited else over + 1
        in_innings = following < len(self._plan.bowling_states.overs)
        places = self._plan.starts(turn, following) if in_innings else [turn]
        self._later = [checkpoints[at] for at in places]
        ending = unpack(checkpoints[turn])
        won = ending.low + ending.chances.shape[1]
        self.low = min(low, won - 1)
        # The first column of the margin: every lead from there on is won.
        self.width = min(high + 1 + self._plan.horizon, won) - self.low
        self._built: dict[int, Chances] = {}

    def balls(self, state: int) -> Chances:
        """The batting side's chances in this bowling state, by ball, row and lead less `low`."""
        if (balls := self._built.get(state)) is None:
            if sum(each.nbytes for each in list(self._built.values())) > budget.OVER_HELD:
                self._built = {}
            next_start, spent = self.bowling.states[state]
            after_life = None if spent is None else self.balls(spent)
            solver = OverSolver(self._plan.layout, self.width, after_life)
            balls = self._built[state] = solver.solve(self.low, unpack(self._later[next_start]))
        return balls

    def chance(self, state: int, ball: int, row: int, lead: int) -> float:
        return float(self.balls(state)[ball, row, min(lead - self.low, self.width)])
