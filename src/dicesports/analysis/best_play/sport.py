"""What shared code asks a sport about its choices."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from dicesports.core.position import Position, options
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.registry import Part

SportRules = TypeVar("SportRules", bound=Rules)
# A host's way to get work done while play goes on. It is given short steps, to run to their end.
Background = Callable[[Iterator[object]], None]


class Unsolvable(DiceSportsError):
    """Best play can't be worked out for these rules, so their chances are simulated."""

    @property
    def why(self) -> str:
        """The reason alone, without any advice that the message adds."""
        return str(self)


class Solution(Protocol):
    """Side 0's chances when both sides play their best. A tie that stands counts half."""

    def value(self, position: Position) -> float:
        """The chance from this position."""

    def option_values(self, position: Position) -> dict[str, float]:
        """The chance after each option that is open, in their usual order."""


class BestPlay(Part, Generic[SportRules]):
    """How to decide under one set of rules. By default a sport has no solver."""

    module = "solver.best_play"

    def __init__(self, rules: SportRules) -> None:
        self.rules = rules

    def rule_of_thumb(self, position: Position, level: str) -> str:
        """The decision of the easy or the medium level, made without solving."""
        return options(self.rules, position)[0]

    def worth_asking(self, position: Position) -> bool:
        """Whether to stop a person for the choice that is due."""
        return position.choice is not None

    def ready(self) -> Solution | None:
        """The solution, if it can be had with no wait. It may raise Unsolvable."""
        return self.solve()

    def solve(self, on_progress: Callable[[float], None] | None = None) -> Solution:
        """Wait for the solution, reporting the share done, or raise Unsolvable at once."""
        raise Unsolvable("This sport has no solver, so its chances are simulated.")

    def start(self, background: Background) -> float | None:
        """Solve in the background. Gives the share done, or None once the solution is ready."""
        return None

    def file(self) -> Path | None:
        """Where the solution is cached, if it is."""
        return None


def best_play(rules: Rules) -> BestPlay[Rules]:
    return BestPlay[Rules].of(rules.sport, rules)
