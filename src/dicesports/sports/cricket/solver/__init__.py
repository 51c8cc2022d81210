"""Best play in games with lives, solved for the win. docs/solver.md has the method."""

from dicesports.analysis.best_play.sport import Solution
from dicesports.analysis.best_play.sport import Unsolvable as TooBig
from dicesports.analysis.best_play.sport import best_play as _best_play
from dicesports.core.rules import Rules

__all__ = ["Solution", "TooBig", "begin", "progress", "ready", "solve"]


def ready(rules: Rules) -> Solution | None:
    return _best_play(rules).ready()


def progress(rules: Rules) -> float:
    from dicesports.hosts.threads import in_background

    share = _best_play(rules).start(in_background)
    return 1.0 if share is None else share


begin = progress


def solve(rules: Rules) -> Solution:
    return _best_play(rules).solve()
