"""Games that are open in a browser."""

from dicesports.club.store import Store


class Tables:
    def __init__(self, store: Store) -> None:
        self.store = store

    async def watch_for_moves(self) -> None:
        """Notice moves made in a terminal."""

    def close(self) -> None:
        """End every stream."""
