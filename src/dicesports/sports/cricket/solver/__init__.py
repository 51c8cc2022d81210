"""Best play in games with lives, solved for the win. docs/solver.md has the method.

Every function here raises `TooBig` at once for rules that are past the budget.
"""

from collections.abc import Callable

from dicesports.core.rules import Rules
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.jobs import JOBS
from dicesports.sports.cricket.solver.plan import plan_for
from dicesports.sports.cricket.solver.solution import Solution

__all__ = ["Solution", "TooBig", "begin", "progress", "ready", "solve"]


def ready(rules: Rules) -> Solution | None:
    """The solution if it is in memory or on disk. It never solves."""
    solved = JOBS.ready(plan_for(rules))
    return Solution(rules, solved) if solved else None


def begin(rules: Rules) -> None:
    """Start solving in the background, if need be. Only the last few asked for stay queued."""
    JOBS.begin(plan_for(rules))


def progress(rules: Rules) -> float:
    """The share solved, which is 1 only when the solution is ready."""
    return JOBS.progress(plan_for(rules))


def solve(rules: Rules, on_progress: Callable[[float], None] | None = None) -> Solution:
    """Wait for the solution. If that takes a while, `on_progress` is told the share done."""
    return Solution(rules, JOBS.wait(plan_for(rules), on_progress))
