"""The web application, built from a store and a host."""

import inspect
import pkgutil
from collections.abc import Sequence
from functools import partial
from importlib import import_module, resources
from pathlib import Path

from cachetools import LRUCache, cached
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route

from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS, folder
from dicesports.web import routes as subjects
from dicesports.web.access import OwnersRoute, is_owner
from dicesports.web.forms import read_body
from dicesports.web.host import Host, host_of
from dicesports.web.open_games import OpenGame
from dicesports.web.pages import show_fault

# The games that are kept in memory, so that a move needs no replay.
_KEPT_OPEN = 1_024
# The modules of routes that lead to a first roll. A phone has them in its first packs.
FIRST_ROUTES = ("playing", "starting", "receiving", "jobs")
# These too load without NumPy. A phone imports them in turn until one has the route that it wants.
LIGHT_ROUTES = ("book", "history", "menu", "people", "learning", "teams", "competitions", "cards")


def route_modules() -> list[str]:
    """In the order that their routes are tried."""
    found = (each.name for each in pkgutil.iter_modules(subjects.__path__))
    return list(dict.fromkeys((*FIRST_ROUTES, *LIGHT_ROUTES, *found)))


def routes_in(module: str, host: Host) -> list[BaseRoute]:
    if module == "sharing" and not host.sharing:
        return []
    routes = import_module(f"{subjects.__name__}.{module}").routes
    return [Route(each.path, partial(_answer, each), methods=each.methods) for each in routes]


def create_app(store: Store, host: Host, only: Sequence[str] | None = None) -> Starlette:
    """`only` names the modules of `routes` to serve, for a host that can't yet import them all."""
    routes = [*host.routes]
    for module in only or route_modules():
        routes += routes_in(module, host)
    faults = (DiceSportsError, HTTPException, Exception)
    app = Starlette(
        routes=[Mount(host.root, routes=routes)] if host.root else routes,
        middleware=host.middleware,
        exception_handlers=dict.fromkeys(faults, partial(host.run, show_fault)),
    )
    app.state.store, app.state.host = store, host
    keeping_open = cached(LRUCache[object, OpenGame](_KEPT_OPEN), lock=host.new_lock())
    app.state.open_game = keeping_open(partial(OpenGame, store, host))
    # It is held from looking at a saved rules file until that has been replaced.
    app.state.saving_rules = host.new_lock()
    app.state.watching = host.new_lock()
    return app


def static_folders() -> dict[str, Path]:
    """The files that pages link to, by their address under the prefix. The first match counts."""
    folders = {f"/static/sports/{sport}": folder(sport) / "web" / "static" for sport in SPORTS}
    folders["/static"] = Path(__file__).parent / "static"
    folders["/fonts"] = Path(str(resources.files("font_fredoka_one") / "files"))
    return {address: path for address, path in folders.items() if path.is_dir()}


async def _answer(route: Route, request: Request) -> Response:
    """The host runs each plain handler. Starlette would give it to a thread."""
    await read_body(request)
    if isinstance(route, OwnersRoute) and not is_owner(request):
        raise HTTPException(403, "This page opens only on the computer that runs dicesports.")
    handler = route.endpoint
    if not inspect.iscoroutinefunction(handler):
        handler = partial(host_of(request).run, handler)
    response: Response = await handler(request)
    return response
