"""Who is winning, from any position of any game."""

from typing import NamedTuple

from dicesports.analysis.exact.budget import OverBudget
from dicesports.analysis.exact.chances import decided, exact
from dicesports.analysis.simulate import sampling
from dicesports.core import match
from dicesports.core.position import Position, options
from dicesports.core.rules import Rules
from dicesports.sports.cricket import solver


class Chance(NamedTuple):
    """Side 0's chance of winning, a tie that stands counting half."""

    first: float
    # 0 when exact. When simulated, the reach of its 95% confidence interval.
    error: float = 0.0

    def of(self, side: int) -> float:
        return 1 - self.first if side else self.first


def win_chance(rules: Rules, position: Position) -> Chance | None:
    """Never waits for the solver: it starts it, and gives None until it is done."""
    if rules.has_decisions and not (position.result or too_big(rules) or solver.ready(rules)):
        solver.begin(rules)
        return None
    return wait_for_chance(rules, position)


def wait_for_chance(rules: Rules, position: Position) -> Chance:
    """The same, waiting for the solver if it must."""
    if position.result:
        return Chance(decided(position.result).first)
    try:
        if rules.has_decisions:
            return Chance(solver.solve(rules).value(position))
        return Chance(exact(rules).split(position).first)
    except (OverBudget, solver.TooBig):
        first = sampling.chances(rules, position).first
        return Chance(first.value, first.error)


def hint(rules: Rules, position: Position) -> dict[str, float]:
    """Each open option's chance of winning for the side that moves. Waits for the solver.

    They are simulated where `win_chance` is, with about the error that it gives.
    """
    if rules.has_decisions and not too_big(rules):
        values = solver.solve(rules).option_values(position)
    else:
        values = {
            option: wait_for_chance(rules, match.step(rules, position, option)[0]).first
            for option in options(rules, position)
        }
    return {option: Chance(first).of(position.mover) for option, first in values.items()}


def too_big(rules: Rules) -> str | None:
    """Why the chances can't be exact, if they can't. Never waits for the solver."""
    try:
        if rules.has_decisions:
            solver.ready(rules)
        else:
            exact(rules)
    except solver.TooBig as refusal:
        return f"These rules are too big to solve for best play: {refusal.reason}."
    except OverBudget as reason:
        return f"These rules are too big to solve: {reason}."
    return None


def is_solved(rules: Rules) -> bool:
    """Whether exact chances can be had with no wait. It doesn't start the solver."""
    return not too_big(rules) and (not rules.has_decisions or solver.ready(rules) is not None)
