"""Who is winning, from any position of any game."""

from typing import NamedTuple

from dicesports.analysis import sampling
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.exact import decided, exact
from dicesports.match import flow
from dicesports.match.position import Position, options
from dicesports.rules.model import Rules


class Chance(NamedTuple):
    """Side 0's chance of winning, a tie that stands counting half."""

    first: float
    # 0 when exact. When simulated, the reach of its 95% confidence interval.
    error: float = 0.0

    def of(self, side: int) -> float:
        return 1 - self.first if side else self.first


def win_chance(rules: Rules, position: Position) -> Chance | None:
    """Never waits for the solver: it starts it, and gives None until it is done."""
    if rules.has_decisions and not position.result:
        from dicesports.analysis import solver

        try:
            if solver.ready(rules) is None:
                solver.begin(rules)
                return None
        except solver.TooBig:
            return _simulated(rules, position)
    return wait_for_chance(rules, position)


def wait_for_chance(rules: Rules, position: Position) -> Chance:
    """The same, waiting for the solver if it must."""
    if position.result:
        return Chance(decided(position.result).first)
    if rules.has_decisions:
        from dicesports.analysis import solver

        try:
            return Chance(solver.solve(rules).value(position))
        except solver.TooBig:
            return _simulated(rules, position)
    try:
        return Chance(exact(rules).split(position).first)
    except OverBudget:
        return _simulated(rules, position)


def hint(rules: Rules, position: Position) -> dict[str, float]:
    """Each open option's chance of winning for the side that moves. Waits for the solver.

    They are simulated where `win_chance` is, with the error that it gives.
    """
    return {
        option: wait_for_chance(rules, flow.step(rules, position, option)[0]).of(position.mover)
        for option in options(rules, position)
    }


def _simulated(rules: Rules, position: Position) -> Chance:
    first = sampling.chances(rules, position).first
    return Chance(first.value, first.error)
