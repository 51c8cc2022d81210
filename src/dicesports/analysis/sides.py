"""Each side may have tables of its own. Where both have the same, the work is done once."""

from collections.abc import Callable
from typing import TypeVar

from dicesports.core.rules import Rules

Item = TypeVar("Item")


def sides_alike(rules: Rules) -> bool:
    return rules.for_side(0) is rules.for_side(1)


def for_each_side(rules: Rules, make: Callable[[int], Item]) -> tuple[Item, Item]:
    first = make(0)
    return first, first if sides_alike(rules) else make(1)
