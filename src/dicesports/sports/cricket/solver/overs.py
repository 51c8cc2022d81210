"""Working out the balls inside an over again, from the checkpoints at the start of the next."""

from typing import NamedTuple

from dicesports.sports.cricket.solver.backwards import Checkpoints
from dicesports.sports.cricket.solver.balls import blank_over, solve_over
from dicesports.sports.cricket.solver.lead_chances import Chances, unpack
from dicesports.sports.cricket.solver.plan import Plan


class Solved(NamedTuple):
    plan: Plan
    checkpoints: Checkpoints


class SolvedOver:
    """One over of one innings, for the leads from `low` to `high`.

    A chance is the same to the last bit, whichever range of leads it is asked for in.
    """

    def __init__(self, solved: Solved, turn: int, over: int, low: int, high: int) -> None:
        self._plan, checkpoints = solved
        self.bowling = self._plan.bowling_states.overs[over]
        starts = checkpoints.starts[turn]
        if self._plan.unlimited:
            self._later = starts[0]
        else:
            self._later = (
                starts[over + 1] if over + 1 < len(starts) else [checkpoints.endings[turn]]
            )
        ending = unpack(checkpoints.endings[turn])
        won = ending.low + ending.chances.shape[1]
        self.low = min(low, won - 1)
        # The first column of the margin: every lead from there on is won.
        self.width = min(high + 1 + self._plan.horizon, won) - self.low
        self._built: dict[int, Chances] = {}

    @property
    def bytes(self) -> int:
        return sum(balls.nbytes for balls in list(self._built.values()))

    def balls(self, state: int) -> Chances:
        """The batting side's chances in this bowling state, by ball, row and lead less `low`."""
        if (balls := self._built.get(state)) is None:
            layout = self._plan.layout
            next_start, spent = self.bowling.states[state]
            after_life = None if spent is None else self.balls(spent)
            balls = blank_over(layout, self.width)
            solve_over(layout, balls, self.low, unpack(self._later[next_start]), after_life)
            self._built[state] = balls
        return balls

    def chance(self, state: int, ball: int, row: int, lead: int) -> float:
        return float(self.balls(state)[ball, row, min(lead - self.low, self.width)])

    def forget(self) -> None:
        self._built = {}
