"""Games that are open in a browser: one sitting each, and everyone who is watching it."""

import asyncio
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from dicesports.club.storage.store import Stale, Store
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.errors import DiceSportsError
from dicesports.play.active_game import ActiveGame, Sides
from dicesports.views.frames import frame
from dicesports.views.game_state import state
from dicesports.views.scoreboard import Json
from dicesports.web.access import Seat

Action = Callable[[ActiveGame[Json], Sides], list[Json] | None]

_KEPT_OPEN = 256
_CHANGES_KEPT = 4
_FRAMES_KEPT = 60
_LOOK_SECONDS = 0.7


class Live:
    def __init__(self, store: Store, game_id: int) -> None:
        self.active = ActiveGame(store, game_id, self._frame)
        self.lock = threading.RLock()
        self._whole = True
        # The frames that led to each of the last few revisions.
        self._changes: deque[tuple[int, list[Json]]] = deque(maxlen=_CHANGES_KEPT)

    @contextmanager
    def current(self) -> Iterator[ActiveGame[Json]]:
        with self.lock:
            self.active.refresh()
            yield self.active

    def sides(self, seat: Seat) -> list[int]:
        return [self.active.transcript.side_of(player) for player in seat.players]

    def view(self, seat: Seat, since: int | None = None) -> Json:
        """The state, with the frames since that revision if they are all to hand."""
        with self.current() as active:
            changes = [each for each in self._changes if since is not None and each[0] > since]
            whole = since is not None and len(changes) == active.revision - since
            frames = [each | {"revision": at} for at, told in changes for each in told]
            return {
                "since": since if whole else None,
                "frames": frames if whole else [],
                "state": state(active, self.sides(seat)),
            }

    def act(self, seat: Seat, revision: int, action: Action, skipping: bool = False) -> bool:
        """Act unless the game has moved on from this revision, and say whether it did."""
        with self.current() as active, suppress(Stale):
            if active.revision == revision:
                self._whole = not skipping
                frames = action(active, self.sides(seat))
                # An undo has no frames, so whoever watches takes the new state as it is.
                if frames is not None and active.revision != revision:
                    self._changes.append((active.revision, frames[-_FRAMES_KEPT:]))
                return True
        return False

    def _frame(self, game: Game, step: Step) -> Json:
        return frame(game, step, self._whole)


class Tables:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.closed = False
        self._lock = threading.Lock()
        self._open: OrderedDict[int, Live] = OrderedDict()
        # These belong to the event loop.
        self._listeners: dict[int, set[asyncio.Event]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def get(self, game_id: int) -> Live:
        live = self._open.get(game_id) or Live(self.store, game_id)
        with self._lock:
            live = self._open.setdefault(game_id, live)
            self._open.move_to_end(game_id)
            if len(self._open) > _KEPT_OPEN:
                self._open.popitem(last=False)
        return live

    @contextmanager
    def listening(self, game_id: int) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self._listeners.setdefault(game_id, set()).add(changed)
        try:
            yield changed
        finally:
            self._listeners[game_id].discard(changed)
            if not self._listeners[game_id]:
                del self._listeners[game_id]

    def announce(self, game_id: int) -> None:
        """Tell everyone watching that something has changed. Any thread may call it."""
        if self._loop and game_id in self._listeners:
            self._loop.call_soon_threadsafe(self._wake, game_id)

    async def watch_for_moves(self) -> None:
        """Notice moves made by another program, such as a terminal."""
        self._loop, seen = asyncio.get_running_loop(), None
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            with suppress(DiceSportsError):
                if self._listeners and (now := await asyncio.to_thread(self._writes)) != seen:
                    seen = now
                    self.wake_all()

    def close(self) -> None:
        """End every stream."""
        self.closed = True
        self.wake_all()

    def wake_all(self) -> None:
        """Make every stream look again at whether it may go on. Call it on the event loop."""
        for game_id in self._listeners:
            self._wake(game_id)

    def _wake(self, game_id: int) -> None:
        for changed in self._listeners.get(game_id, ()):
            changed.set()

    def _writes(self) -> int:
        """A number that changes when another connection has written."""
        with self.store.database.reading() as db:
            return int(db.execute("PRAGMA data_version").fetchone()[0])
