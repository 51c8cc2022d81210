"""A cache for what is worked out from a game's rules, bounded by size as well as by count."""

from collections.abc import Callable
from threading import Condition
from typing import Any, Generic, TypeVar, cast

from cachetools import LRUCache, cached

from dicesports.analysis.exact import budget

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
_ROOM = budget.CELLS // 4


def cached_by_rules(
    cells: Callable[[Any], int] = lambda _: 0, most: int = 64
) -> Callable[[Function], Function]:
    """Keep the latest results of `function(rules, *more)`, given the numbers that each one holds.

    Threads that want the same result wait for one of them to make it. The key is the rules' text,
    which both sides share, so pass a side as one of `more` and never pass `rules.for_side(side)`.
    """
    # A result that is bigger than the whole cache is kept alone.
    results = LRUCache[Any, Any](_ROOM, lambda found: min(max(cells(found), _ROOM // most), _ROOM))
    keep = cached(results, lambda rules, *more: (rules.text, *more), condition=Condition())
    return cast(Callable[[Function], Function], keep)


class Shelf(Generic[Item]):
    """Use `cached_by_rules` instead."""

    def __init__(self, weigh: Callable[[Item], int], most: int = 64) -> None:
        self._items = LRUCache[str, Item](
            _ROOM, lambda found: min(max(weigh(found), _ROOM // most), _ROOM)
        )
        self.get = cached(self._items, lambda key, _: key, condition=Condition())(self._make)

    def _make(self, key: str, make: Callable[[], Item]) -> Item:
        return make()
