"""A cache that is bounded by size as well as count, and that threads can share."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from dicesports.analysis.exact import budget

Item = TypeVar("Item")


class Shelf(Generic[Item]):
    """Keeps what was last used. A slow item holds up only those who want the same one."""

    def __init__(
        self, weigh: Callable[[Item], int], room: int = budget.CELLS // 4, most: int = 64
    ) -> None:
        self._weigh, self._room, self._most = weigh, room, most
        self._items: OrderedDict[Hashable, Item] = OrderedDict()
        self._making: dict[Hashable, Lock] = {}
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Item]) -> Item:
        with self._lock:
            making = self._making.setdefault(key, Lock())
        with making:
            try:
                with self._lock:
                    if key in self._items:
                        self._items.move_to_end(key)
                        return self._items[key]
                return self._keep(key, make())
            finally:
                with self._lock:
                    self._making.pop(key, None)

    def _keep(self, key: Hashable, item: Item) -> Item:
        with self._lock:
            items = self._items
            items[key] = item
            while len(items) > 1 and (
                len(items) > self._most or sum(map(self._weigh, items.values())) > self._room
            ):
                items.popitem(last=False)
        return item
