"""Waiting for the solver in the terminal."""

from contextlib import suppress

from dicesports.analysis.best_play.sport import Solution, Unsolvable, best_play
from dicesports.cli.output import console
from dicesports.core.rules import Rules


def wait_for_solver(rules: Rules) -> Solution | None:
    """Solve if need be. Gives None at once if the game has no decisions, or can't be solved."""
    if rules.has_decisions:
        with suppress(Unsolvable):
            return best_play(rules).ready() or solve_with_bar(rules)
    return None


def solve_with_bar(rules: Rules) -> Solution:
    """Solve, with a progress bar on standard error when that is a terminal."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    screen = console(stderr=True)
    if not screen.is_terminal:
        return best_play(rules).solve()
    columns = ("Working out best play", BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1, completed=0)
        return best_play(rules).solve(lambda share: bar.update(task, completed=share))
