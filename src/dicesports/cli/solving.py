"""Waiting for the solver in the terminal."""

from typing import TYPE_CHECKING

from dicesports.cli.output import console

if TYPE_CHECKING:
    from dicesports.core.rules import Rules
    from dicesports.sports.cricket.solver import Solution


def wait_for_solver(rules: "Rules") -> "Solution | None":
    """Solve if need be, with a progress bar on standard error when that is a terminal.

    Gives None at once if the game has no decisions, or is too big to solve.
    """
    if not rules.has_decisions:
        return None
    from dicesports.sports.cricket import solver

    try:
        return solver.ready(rules) or solve_with_bar(rules)
    except solver.TooBig:
        return None


def solve_with_bar(rules: "Rules") -> "Solution":
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    from dicesports.sports.cricket import solver

    screen = console(stderr=True)
    if not screen.is_terminal:
        return solver.solve(rules)
    columns = ("Working out best play", BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1, completed=0)
        return solver.solve(rules, lambda share: bar.update(task, completed=share))
