"""Server-sent events, which keep every device that has a game open in step."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.web.host import Look

_HEARTBEAT_SECONDS = 15
_POLL_SECONDS = 0.7


class Streams:
    """The open event streams. Only `announce` may be called from outside the event loop."""

    def __init__(self) -> None:
        self.closed = False
        # The event that wakes each stream, and the game that the stream follows.
        self._listeners: dict[asyncio.Event, int] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    async def events(
        self, game_id: int, since: int | None, look: Look, allowed: Callable[[], bool]
    ) -> AsyncIterator[str]:
        """One message for each change, and `null` as a heartbeat."""
        changed, sent = asyncio.Event(), None
        self._listeners[changed] = game_id
        try:
            while allowed() and not self.closed:
                changed.clear()
                view = await run_in_threadpool(look, since)
                yield "data: null\n\n" if view["state"] == sent else f"data: {json.dumps(view)}\n\n"
                since, sent = view["state"]["revision"], view["state"]
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
        except (DiceSportsError, HTTPException):
            # The game has been deleted, or this viewer's link withdrawn.
            return
        finally:
            del self._listeners[changed]

    def announce(self, game_id: int) -> None:
        if self._loop and self._listeners:
            self._loop.call_soon_threadsafe(self.wake, game_id)

    def wake(self, game_id: int | None = None) -> None:
        """Make one game's streams, or all of them, look again."""
        for changed, followed in self._listeners.items():
            if game_id in (None, followed):
                changed.set()

    async def watch_for_moves(self, store: Store) -> None:
        """Notice moves made by another program, such as a terminal."""
        self._loop, seen = asyncio.get_running_loop(), None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(DiceSportsError):
                if self._listeners and (now := await asyncio.to_thread(store.data_version)) != seen:
                    seen = now
                    self.wake()
