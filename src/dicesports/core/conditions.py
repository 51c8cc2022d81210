"""When a table is rolled or an option is offered, as a rules file's `when` says it."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from dicesports.core.settings import Value

# What a sport says of a situation, by name: the over, say, or the outs.
Facts = Mapping[str, Value]


class When(NamedTuple):
    """All of these must hold. With none, it always does."""

    # Each fact's name, with the values that it may have.
    facts: tuple[tuple[str, frozenset[Value]], ...] = ()
    # For each earlier choice that it names, the options of which one must be in force.
    chosen: tuple[frozenset[str], ...] = ()

    def holds(self, facts: Facts, chosen: Collection[str]) -> bool:
        # Plain loops are twice as quick as `all` here, and this runs several times a ball.
        for name, values in self.facts:
            if facts[name] not in values:
                return False
        for words in self.chosen:  # noqa: SIM110
            if words.isdisjoint(chosen):
                return False
        return True


ALWAYS = When()


class Switch(NamedTuple):
    """A table that takes the chart's place whenever its conditions hold."""

    table: str
    when: When


def first_alike(asked: Collection[frozenset[Value]], numbers: Iterable[int]) -> dict[int, int]:
    """For each number, such as an inning, the first one that no condition tells it from."""
    firsts: dict[tuple[bool, ...], int] = {}
    return {
        number: firsts.setdefault(tuple(number in values for values in asked), number)
        for number in numbers
    }
