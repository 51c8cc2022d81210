"""Things to take away: sheets to print, a game as a file, games and rules as links, and backups."""

import io
import zipfile
from collections.abc import Callable, Sequence
from datetime import date

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports import limits
from dicesports.analysis.strategy_card import card_job
from dicesports.analysis.winning import evaluator
from dicesports.export.backup import Backup, back_up
from dicesports.export.formats import format_for, formats_of
from dicesports.export.house_rules import text_to_send
from dicesports.export.link import TooBigForALink, game_fragment, rules_fragment
from dicesports.export.paper.outing import outing
from dicesports.export.paper.scorecard import estimate_job
from dicesports.export.paper.sheet import sheet
from dicesports.export.restoring import Imported, bring_in
from dicesports.jobs import Job, Steps
from dicesports.rulefile.loading import with_settings
from dicesports.text import quoted
from dicesports.web.access import (
    USUAL_GAME,
    OwnersRoute,
    games_for,
    is_owner,
    rules_named,
    seat_at,
    store_of,
)
from dicesports.web.forms import (
    is_page,
    json_body,
    paper_for,
    rules_in,
    settings_in,
    sides_in,
    teams_picked,
)
from dicesports.web.host import host_of
from dicesports.web.pages import address, download, render, shared_address
from dicesports.web.routes.jobs import answer_when_done, progress_page, share_solving
from dicesports.web.routes.starting import MAKING_A_CARD
from dicesports.wording.how_to_play import has_strategy_card

# The bytes that the largest QR code holds.
_QR_BYTES = 2_953


def print_page(request: Request, warnings: list[str] | None = None) -> Response:
    given = request.query_params
    name = given.get("game", USUAL_GAME)
    return render(
        request,
        "print.html",
        name=name,
        rules=rules_in(request, name, given),
        picked=teams_picked(given),
        games=games_for(request),
        given=given,
        paper=paper_for(request),
        warnings=warnings or [],
    )


def print_sheet(request: Request) -> Response:
    given = request.query_params
    rules = rules_in(request, given.get("game", USUAL_GAME), given)
    rules = with_settings(rules, settings_in(given, rules))
    # A browser is shown the progress of the strategy card. Anything else waits for it.
    job = card_job(rules) if has_strategy_card(rules) else None
    if "strategy" in given:
        return share_solving(request, job)
    if job and is_page(request) and (wait := progress_page(request, job, MAKING_A_CARD)):
        return wait
    pdf, warnings = sheet(rules, sides_in(request, given, rules.sport), paper_for(request))
    if warnings and "anyway" not in given:
        return print_page(request, warnings)
    return download(pdf, f"{rules.name}.pdf", "application/pdf", inline=True)


def print_outing(request: Request) -> Response:
    given = request.query_params
    sport = rules_in(request, given.get("game", USUAL_GAME), given).sport
    pdf, warnings = outing(sport, sides_in(request, given, sport), paper_for(request))
    if warnings and "anyway" not in given:
        return print_page(request, warnings)
    return download(pdf, f"real-{sport}.pdf", "application/pdf", inline=True)


def downloads(request: Request, warnings: Sequence[str] = ()) -> Response:
    seat = seat_at(request, game_id := request.path_params["id"])
    game = store_of(request).load(game_id).game
    return render(
        request,
        "downloads.html",
        game=game,
        seat=seat,
        formats=formats_of(game.rules.sport),
        solving=evaluator(game.rules).start(host_of(request).jobs).solving is not None,
        warnings=warnings,
    )


def download_game(request: Request) -> Response:
    seat_at(request, game_id := request.path_params["id"])
    saved = store_of(request).load(game_id)
    chosen = format_for(saved.game, request.path_params["format"])
    job = estimate_job(saved.game) if chosen.ending == ".pdf" and is_page(request) else None
    if job and (wait := progress_page(request, job, "Working out the scorecard's graph.")):
        return wait
    content, warnings = chosen.write(store_of(request), saved, paper_for(request))
    if warnings and "anyway" not in request.query_params:
        return downloads(request, warnings)
    name = f"{' v '.join(team.name for team in saved.game.teams)} {game_id}{chosen.ending}"
    if isinstance(content, bytes):
        return download(content, name, chosen.media_type)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as folder:
        for file, data in content.items():
            folder.writestr(file, data)
    return download(packed.getvalue(), f"{name}.zip", "application/zip")


def download_backup(request: Request) -> Response:
    store = store_of(request)
    return answer_when_done(request, Job(lambda: back_up(store)), "Making a backup.", _backed_up)


def _backed_up(request: Request, backup: Backup) -> Response:
    """After a wait, or with games left out, a page says so before the file is saved."""
    waited = "job" in request.path_params
    if (waited or backup.problems) and "anyway" not in request.query_params:
        ready = f"{request.url.path}?anyway"
        return render(request, "backup.html", ready=ready, problems=backup.problems)
    return download(backup.content, f"dicesports-{date.today()}.json", "application/json")


def import_file(request: Request) -> Response:
    name = quoted(request.query_params.get("name", "the file"))

    def importing() -> Steps[Imported]:
        imported = yield from bring_in(store_of(request), request.state.upload, name)
        for game_id in imported.changed:
            host_of(request).announce(game_id)
        return imported

    return answer_when_done(request, Job(importing), f"Importing {name}.", _imported)


def _imported(request: Request, imported: Imported) -> Response:
    url = address(request, f"/games/{imported.game_id}" if imported.game_id else "/history")
    said = {"words": imported.words, "problems": imported.problems, "notes": imported.notes}
    return JSONResponse({**said, "url": url})


def _link_page(request: Request, fragment_of: Callable[[], str], **about: object) -> Response:
    try:
        fragment = fragment_of()
    except TooBigForALink:
        fragment = ""
    shared = shared_address(request, "/")
    link = fragment and (shared or address(request, "/")) + fragment
    return render(request, "send.html", link=link, shared=shared, **about)


def send_game(request: Request) -> Response:
    seat = seat_at(request, game_id := request.path_params["id"])
    store = store_of(request)
    with store.reading():
        transcript, game = store.transcript(game_id), store.listed(game_id)
    store.keep(game_id)
    about = {"title": " v ".join(game.teams), "game": game, "seat": seat, "stage": transcript.stage}
    return _link_page(request, lambda: game_fragment(transcript), longest=limits.NOTE, **about)


def write_link(request: Request) -> Response:
    """The link with a `note` in it. With `sent`, the game at that stage is on its way."""
    seat = seat_at(request, game_id := request.path_params["id"])
    store, asked = store_of(request), json_body(request)
    transcript = store.transcript(game_id)
    if transcript.away and seat.players and asked.get("sent") == transcript.stage:
        store.set_away(game_id, transcript.away._replace(shared=transcript.stage))
        host_of(request).announce(game_id)
    fragment = game_fragment(transcript, str(asked.get("note", "")))
    return JSONResponse({"fragment": fragment, "stage": transcript.stage})


def send_rules(request: Request) -> Response:
    rules = rules_named(request, name := request.path_params["game"])
    # A guest may play the owner's rules, and not read the notes in their file.
    text = text_to_send(name, rules) if is_owner(request) else ""
    about = {"title": rules.title, "game": None, "name": name}
    return _link_page(request, lambda: rules_fragment(name, rules, text), **about)


def qr_code(request: Request) -> Response:
    """A picture of the link, or null if no QR code can hold it."""
    link = str(json_body(request).get("link")).encode(errors="replace")
    if len(link) > _QR_BYTES:
        return JSONResponse({"picture": None})
    # Packed data looks random under any mask, and trying all eight takes seconds on a phone.
    code = segno.make_qr(link, error="L", mask=2)
    return JSONResponse({"picture": code.svg_data_uri(omitsize=True, light="#fff")})


routes = [
    Route("/print", print_page),
    Route("/print/sheet", print_sheet),
    Route("/print/real-game", print_outing),
    Route("/games/{id:int}/downloads", downloads),
    Route("/games/{id:int}/downloads/{format}", download_game),
    OwnersRoute("/backup", lambda request: render(request, "backup.html", ready="", problems=())),
    OwnersRoute("/backup/download", download_backup),
    OwnersRoute("/import", import_file, methods=["POST"]),
    Route("/games/{id:int}/send", send_game),
    Route("/games/{id:int}/send", write_link, methods=["POST"]),
    Route("/rules/{game}/send", send_rules),
    Route("/links/qr", qr_code, methods=["POST"]),
]
