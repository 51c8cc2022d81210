"""What the web app needs from whatever runs it: a computer's server, or a phone's browser."""

import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol, TypeVar

from jinja2 import Environment
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from starlette.types import ASGIApp

from dicesports.jobs import Job, Queue

Result = TypeVar("Result")


class Viewer(NamedTuple):
    """Somebody who follows a game."""

    game_id: int
    # Requests that have the same credentials are shown the same.
    credentials: Hashable
    # Gives the game's state, with the frames since a revision, as this viewer may see it now.
    look: Callable[[int | None], dict[str, Any]]


class Sharing(Protocol):
    """Letting other devices on the local network in."""

    # Empty unless shared. The first is the one that links and QR codes carry.
    addresses: list[str]

    @property
    def urls(self) -> list[str]: ...
    @property
    def others(self) -> dict[str, str]: ...
    def start(self, app: ASGIApp, address: str | None = None) -> None: ...
    async def stop(self) -> None: ...


class Host:
    """The defaults suit one person, with no threads and no network."""

    # What every address starts with: empty, or a prefix such as "/play/dice".
    root = ""
    # Without it, the pages for sharing and invitations are left out.
    sharing: Sharing | None = None
    middleware: Sequence[Middleware] = ()
    # The host's own routes, under the prefix. It must serve `app.static_folders()` in some way.
    routes: Sequence[BaseRoute] = ()
    # Whether pages learn of a game's changes on a BroadcastChannel, and not by `follow`.
    hears_broadcasts = False
    # How long a request's body may take to arrive. Pyodide can't cancel a timer, so it sets none.
    body_seconds: float | None = None
    # The background, where slow work goes on while requests are answered.
    jobs: Queue
    # With this, a host may add host-head.html, for every page's head, and host-home.html.
    prepare_templates: Callable[[Environment], None] | None = None

    def guest(self, request: Request) -> str:
        """Who is asking: a name for another device, or an empty string for the owner."""
        return ""

    async def run(self, handler: Callable[..., Result], request: Request, *more: Any) -> Result:
        """Call a plain function, which may be slow."""
        return handler(request, *more)

    def finishes_within(self, job: Job[Any], seconds: float) -> bool:
        """Work at a job for about this long, and say whether it is done."""
        deadline = time.monotonic() + seconds
        job.ask()
        while not job.done and time.monotonic() < deadline:
            job.step()
        return job.done

    def new_lock(self) -> AbstractContextManager[object]:
        """A re-entrant lock, for a host that runs several handlers at once."""
        return nullcontext()

    def announce(self, game_id: int) -> None:
        """Tell everyone who follows a game that it has changed."""
        return

    def announce_move(self, mover: Viewer, view: dict[str, Any], answer: Response) -> None:
        """The same after a move. The mover's own stream may send the `answer` again."""
        self.announce(mover.game_id)

    def follow(self, request: Request, viewer: Viewer, since: int | None) -> Response:
        """Send a game's changes as they happen. With no stream, the page asks at intervals."""
        return Response(status_code=204)


def host_of(request: Request) -> Host:
    host: Host = request.app.state.host
    return host
