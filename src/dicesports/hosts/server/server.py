"""The host on a computer: its threads and event streams, and the server that runs until stopped."""

import asyncio
import gc
import json
import mimetypes
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, NamedTuple

import uvicorn
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.hosts.server.guard import Guard
from dicesports.hosts.server.network import LOOPBACK, Network, PortBusy, configure, listen
from dicesports.hosts.threads import BACKGROUND, foreground
from dicesports.jobs import Job, Stopped, watcher
from dicesports.web.access import is_owner
from dicesports.web.app import create_app, static_folders
from dicesports.web.host import Host, Result, Viewer

_HEARTBEAT_SECONDS = 15
_POLL_SECONDS = 0.7
# Windows takes these from its registry, where other programs often leave wrong ones.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
USUAL_PORT = 6464
_SPARE_PORTS = 20
# The requests that may be worked on at once.
_THREADS = 40
_HURRYING = ThreadPoolExecutor(16, "hurrying")
# The seconds that a request waits for the step under way, once a job's time is up.
_LAST_STEP = 0.3
# The seconds for which a busy job may keep Python from a request. A request waits like this after
# each of its dozens of calls to SQLite and the network, so the usual 5 ms would add up.
_SWITCH_SECONDS = 0.0002


class _Answered(NamedTuple):
    """A move, as its mover was told of it."""

    mover: Viewer
    view: dict[str, Any]
    text: bytes


class _Compressing(GZipMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """What answers a move is too short to be worth the time."""
        app = self.app if scope.get("method") == "POST" else super().__call__
        await app(scope, receive, send)


@contextmanager
def _given_up_when_left(request: Request) -> Iterator[None]:
    """Ends any wait for slow work once the client has gone. A change is always seen through."""

    async def leaving() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    def check(_share: float) -> None:
        if left.done():
            raise Stopped("Nobody is waiting for this any more.")

    if request.method != "GET":
        yield
        return
    left, outer = asyncio.create_task(leaving()), watcher.set(check)
    try:
        yield
    finally:
        watcher.reset(outer)
        left.cancel()


class ServerHost(Host):
    sharing: Network
    body_seconds = 30
    jobs = BACKGROUND

    def __init__(self, port: int, root: str = "") -> None:
        for ending, kind in _TYPES.items():
            mimetypes.add_type(kind, ending)
        self.root, self.closed = root, False
        # Each stream's news, by the game that it follows. None tells it to look for itself.
        self._listeners: dict[int, list[asyncio.Queue[_Answered | None]]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.sharing = Network(port, end_streams=self._wake)
        folders = static_folders().items()
        self.routes = [Mount(at, StaticFiles(directory=path)) for at, path in folders]
        self.middleware = [
            Middleware(Guard, network=self.sharing, root=root),
            Middleware(_Compressing, minimum_size=2_000, compresslevel=5),
        ]

    def guest(self, request: Request) -> str:
        """A request that the guard has not passed is never the owner's."""
        return getattr(request.state, "guest", "unknown")

    async def run(self, handler: Callable[..., Result], request: Request, *more: Any) -> Result:
        with foreground(), _given_up_when_left(request):
            return await asyncio.to_thread(handler, request, *more)

    def finishes_within(self, job: Job[Any], seconds: float) -> bool:
        """One step may take seconds, so it runs on another thread and the answer needn't wait."""
        if not job.done:
            wait([_HURRYING.submit(super().finishes_within, job, seconds)], seconds + _LAST_STEP)
        return job.done

    def new_lock(self) -> AbstractContextManager[object]:
        return threading.RLock()

    def announce(self, game_id: int) -> None:
        if self._loop and self._listeners:
            self._loop.call_soon_threadsafe(self._wake, game_id)

    def announce_move(self, mover: Viewer, view: dict[str, Any], answer: Response) -> None:
        async def tell() -> None:
            self._wake(mover.game_id, _Answered(mover, view, bytes(answer.body)))

        # Waking the event loop from the handler's thread would set the two fighting for Python.
        answer.background = BackgroundTask(tell)

    def follow(self, request: Request, viewer: Viewer, since: int | None) -> Response:
        events = self._events(viewer, since, is_owner(request))
        return StreamingResponse(events, media_type="text/event-stream")

    async def _events(self, viewer: Viewer, since: int | None, owner: bool) -> AsyncIterator[bytes]:
        """One message for each change, and `null` as a heartbeat."""
        news, sent = asyncio.Queue[_Answered | None](1), None
        move: _Answered | None = None
        (others := self._listeners.setdefault(viewer.game_id, [])).append(news)
        try:
            while (owner or self.sharing.addresses) and not self.closed:
                own = move and move.mover.credentials == viewer.credentials
                if move and own and move.view["since"] == since:
                    _, view, text = move
                else:
                    view = await asyncio.to_thread(viewer.look, since)
                    text = b"null" if view["state"] == sent else json.dumps(view).encode()
                yield b"data: %b\n\n" % text
                since, sent, move = view["state"]["revision"], view["state"], None
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        move = await news.get()
        except (DiceSportsError, HTTPException):
            # The game has been deleted, or this viewer's link withdrawn.
            return
        finally:
            others.remove(news)
            if not others:
                del self._listeners[viewer.game_id]

    def _wake(self, game_id: int | None = None, move: _Answered | None = None) -> None:
        """On the event loop, tell one game's streams or all. One with news already must look."""
        for followed in self._listeners if game_id is None else [game_id]:
            for news in self._listeners.get(followed, ()):
                if behind := news.full():
                    news.get_nowait()
                news.put_nowait(None if behind else move)

    async def watch_for_moves(self, store: Store) -> None:
        """Notice moves made by another program, such as a terminal."""
        self._loop, seen = asyncio.get_running_loop(), None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(DiceSportsError):
                if self._listeners and (now := await asyncio.to_thread(store.data_version)) != seen:
                    seen = now
                    self._wake()


def open_port(port: int | None) -> socket.socket:
    """The port asked for or, with none, the first free one from the usual port up."""
    if port is not None:
        return listen(LOOPBACK, port)
    for spare in range(_SPARE_PORTS):
        with suppress(PortBusy):
            return listen(LOOPBACK, USUAL_PORT + spare)
    # Windows reserves ports a hundred at a time, so the system is left to find one.
    return listen(LOOPBACK, 0)


class Server(uvicorn.Server):
    def __init__(
        self,
        store: Store,
        listener: socket.socket,
        share: bool,
        ready: Callable[[Network], None],
        address: str | None = None,
        root: str = "",
    ) -> None:
        self.host = ServerHost(listener.getsockname()[1], root)
        self.network, self.app = self.host.sharing, create_app(store, self.host)
        self._listener, self._share, self._ready = listener, share, ready
        self._address = address
        super().__init__(configure(self.app, main=True))

    def run_until_stopped(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        # A full collection stops every table, and need not look through the program itself.
        gc.freeze()
        self.run([self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        self._watching = asyncio.create_task(self.host.watch_for_moves(self.app.state.store))
        if self._share:
            self.network.start(self.app, self._address)
        await super().startup(sockets)
        self._ready(self.network)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Streams never end by themselves, and would hold the server open.
        self.host.closed = True
        self._watching.cancel()
        await self.network.stop()
        await super().shutdown(sockets)
