"""Answering a request with a page, a download, a redirect or a fault."""

import re
import secrets
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from cachetools import cached
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from dicesports.club.storage.database import NotFound, StorageError
from dicesports.club.storage.store import NoSuchGame
from dicesports.errors import DiceSportsError
from dicesports.export.spreadsheet import reports_csv
from dicesports.play.screen import Screen
from dicesports.registry import SPORTS, folder
from dicesports.reports import Report
from dicesports.text import listed, ordinal, percent, plural, sentence
from dicesports.web.access import is_owner
from dicesports.web.forms import is_page
from dicesports.web.host import Host, host_of

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self' data:; font-src 'self'; connect-src 'self'; manifest-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_LONGEST_WORD = 18
_TITLES = {
    403: "Members only",
    404: "Lost ball",
    500: "Rain stopped play",
    503: "Rain stopped play",
}


@lru_cache(maxsize=1_024)
def _words(text: str) -> Markup:
    """Users' words for a table's cell. Only a word too long for any column may be broken."""
    wraps = any(len(word) > _LONGEST_WORD for word in text.split())
    return Markup('<bdi class="wraps">{}</bdi>' if wraps else "<bdi>{}</bdi>").format(text)


@cached({}, key=lambda host: (host.root, host.prepare_templates, *SPORTS))
def templates_for(host: Host) -> Environment:
    """The shared templates, and each sport's own as `SPORT/name`.

    A host that prepares them has its own, so the phone's rehearsal opens every file that it needs.
    """
    own = {sport: FileSystemLoader(folder(sport) / "web" / "templates") for sport in SPORTS}
    shared = FileSystemLoader(Path(__file__).parent / "templates")
    templates = Environment(
        loader=ChoiceLoader([shared, PrefixLoader(own)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(root=host.root, game_menu=Screen.of, fresh_mark=secrets.token_urlsafe)
    templates.filters.update(
        plural=plural, ordinal=ordinal, listed=listed, sentence=sentence, percent=percent
    )
    templates.filters["words"] = _words
    templates.filters["segment"] = lambda name: quote(name, safe="", errors="replace")
    if host.prepare_templates:
        host.prepare_templates(templates)
    return templates


def render(request: Request, template: str, status: int = 200, /, **context: object) -> Response:
    """Every template also gets `root`, `request`, `owner` and `can_share`."""
    host = host_of(request)
    given = {"request": request, "owner": is_owner(request), "can_share": bool(host.sharing)}
    page = templates_for(host).get_template(template).render(context | given)
    return HTMLResponse(page.encode(errors="replace"), status)


def address(request: Request, path: str) -> str:
    """A path of the app, such as "/history", under the prefix that the app is served at."""
    return f"{host_of(request).root}{path}"


def shared_address(request: Request, path: str) -> str:
    """The whole address at which another device finds a path. Empty unless the app is shared."""
    sharing, here = host_of(request).sharing, f"{request.url.scheme}://{request.url.netloc}"
    if not (sharing and sharing.urls):
        return ""
    # The address that a guest came by is known to work from other phones too.
    return (here if here in sharing.urls else sharing.urls[0]) + address(request, path)


def redirect(request: Request, path: str) -> Response:
    """The answer to a form, so that a reload doesn't send it again."""
    return RedirectResponse(address(request, path), 303)


def download(content: bytes, name: str, kind: str, inline: bool = False) -> Response:
    """A file's name may hold anything that a team's does, so it is encoded."""
    name = re.sub(r'[\\/:*?"<>|]', "-", name)
    how = f"{'inline' if inline else 'attachment'}; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=kind, headers={"content-disposition": how})


def reports_page(
    request: Request, template: str, title: str, reports: Sequence[Report], **context: object
) -> Response:
    """A page of reports or, with `?csv`, the same for a spreadsheet."""
    if "csv" in request.query_params:
        return download(reports_csv(reports), f"{title}.csv", "text/csv")
    return render(request, template, title=title, reports=reports, **context)


def show_fault(request: Request, fault: Exception) -> Response:
    """A page for a browser that asked for one, and otherwise `{"error": message}`."""
    if isinstance(fault, HTTPException):
        status = fault.status_code
        message = "There is no such page." if fault.detail == "Not Found" else fault.detail
    elif isinstance(fault, DiceSportsError):
        missing = isinstance(fault, NoSuchGame)
        gone = missing or isinstance(fault, NotFound)
        status = 404 if gone else 503 if isinstance(fault, StorageError) else 400
        message = "There is no such game here." if missing else str(fault)
        # The owner's message names a file.
        if status == 503 and not is_owner(request):
            message = "The computer can't save just now. Tell whoever runs it."
    else:
        status, message = 500, "Something went wrong here. Everything played so far is saved."
    message = message.encode(errors="replace").decode()
    if not is_page(request):
        return JSONResponse({"error": message}, status)
    title = _TITLES.get(status, "No ball!")
    return render(request, "fault.html", status, title=title, lines=message.splitlines())
