"""Rebuilding the balls inside an over from the kept chances at the start of the next."""

from typing import NamedTuple

from dicesports.sports.cricket.solver.backwards import Tables
from dicesports.sports.cricket.solver.balls import Chances, blank_over, solve_over
from dicesports.sports.cricket.solver.packing import unpack
from dicesports.sports.cricket.solver.plan import Plan


class Solved(NamedTuple):
    plan: Plan
    tables: Tables


class Window:
    """One over of one innings, for the leads from `low` to `high`.

    A chance is the same to the last bit whichever window it is read from.
    """

    def __init__(self, solved: Solved, turn: int, over: int, low: int, high: int) -> None:
        self._plan, tables = solved
        self.over = self._plan.attacks.overs[over]
        starts = tables.starts[turn]
        if self._plan.endless:
            self._later = starts[0]
        else:
            self._later = starts[over + 1] if over + 1 < len(starts) else [tables.endings[turn]]
        ending = unpack(tables.endings[turn])
        won = ending.low + ending.chances.shape[1]
        self.low = min(low, won - 1)
        # The first column of the margin: every lead from there on is won.
        self.width = min(high + 1 + self._plan.horizon, won) - self.low
        self._built: dict[int, Chances] = {}

    @property
    def bytes(self) -> int:
        return sum(balls.nbytes for balls in list(self._built.values()))

    def balls(self, spell: int) -> Chances:
        """The batting side's chances by ball, row and lead less `low`. Ball 6 is the over's end."""
        if (balls := self._built.get(spell)) is None:
            layout = self._plan.layout
            then, poorer = self.over.spells[spell]
            balls = blank_over(layout, self.width)
            unpack(self._later[then]).spread(self.low, balls[6, : layout.entries])
            solve_over(layout, balls, None if poorer is None else self.balls(poorer))
            self._built[spell] = balls
        return balls

    def chance(self, spell: int, ball: int, row: int, lead: int) -> float:
        return float(self.balls(spell)[ball, row, min(lead - self.low, self.width)])

    def forget(self) -> None:
        self._built = {}
