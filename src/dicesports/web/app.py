"""The web application."""

import asyncio
import mimetypes
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.hosts.server.guard import Guard
from dicesports.hosts.server.network import Network
from dicesports.registry import SPORTS, folder
from dicesports.web import routes as subjects
from dicesports.web.live import Tables
from dicesports.web.pages import show_fault

# Windows takes these from its registry, where other programs often leave wrong ones.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


def create_app(store: Store, network: Network, root: str = "") -> Starlette:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    own = {sport: folder(sport) / "web" / "static" for sport in SPORTS}
    routes: list[BaseRoute] = [
        *(
            Mount(f"/static/sports/{sport}", StaticFiles(directory=files))
            for sport, files in own.items()
            if files.is_dir()
        ),
        Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
        Mount("/fonts", StaticFiles(packages=[("font_fredoka_one", "files")])),
    ]
    for found in pkgutil.iter_modules(subjects.__path__):
        routes += import_module(f"{subjects.__name__}.{found.name}").routes
    app = Starlette(
        routes=[Mount(root, routes=routes)] if root else routes,
        middleware=[
            Middleware(Guard, network=network),
            Middleware(GZipMiddleware, minimum_size=2_000, compresslevel=5),
        ],
        exception_handlers=dict.fromkeys((DiceSportsError, HTTPException, Exception), show_fault),
        lifespan=_lifespan,
    )
    app.state.root = root
    app.state.store = store
    app.state.network = network
    app.state.tables = Tables(store)
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    watching = asyncio.create_task(app.state.tables.watch_for_moves())
    try:
        yield
    finally:
        watching.cancel()
