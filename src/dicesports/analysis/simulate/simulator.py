"""A sport's own way to simulate games that have decisions, or are too big to explore."""

from dicesports.analysis.simulate.matches import Matches
from dicesports.core.rules import Rules
from dicesports.registry import Part


class Simulator(Matches, Part):
    """Where it doesn't suit the rules, or a sport has none, `Walks` plays them."""

    module = "solver.playouts"

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return False

    @classmethod
    def for_rules(cls, rules: Rules) -> type[Matches] | None:
        """A sport that has more than one simulator chooses among them here."""
        return cls if cls.suits(rules) else None
