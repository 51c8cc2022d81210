"""Waiting for the solver in the terminal."""

from contextlib import suppress

from dicesports.analysis.best_play.sport import Solution, Unsolvable, best_play, uses_solver
from dicesports.cli.output import progress_bar
from dicesports.core.rules import Rules


def wait_for_solver(rules: Rules) -> Solution | None:
    """Solve if need be. Gives None at once if the game needs no solver, or can't be solved."""
    if uses_solver(rules):
        with suppress(Unsolvable):
            return best_play(rules).ready() or solve_with_bar(rules)
    return None


def solve_with_bar(rules: Rules) -> Solution:
    with progress_bar(
        f"Working out {'best play' if rules.has_decisions else 'the chances'}", 1
    ) as advance:
        return best_play(rules).solve(advance)
