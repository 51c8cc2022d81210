"""Letting other devices in: to the whole table, or to one seat at one game."""

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicesports.club.storage.passes import issue, passes_to, withdraw
from dicesports.errors import DiceSportsError
from dicesports.web.access import require_owner, seat_at, store_of, whole_number
from dicesports.web.pages import form, redirect, render
from dicesports.web.routes.history import require_host


def qr_code(url: str) -> Markup:
    drawn = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3, title="QR code")
    return Markup(drawn)


def share(request: Request) -> Response:
    require_owner(request)
    return render(request, "share.html", network=request.app.state.network, qr_code=qr_code)


async def set_sharing(request: Request) -> Response:
    require_owner(request)
    given, network = form(request), request.app.state.network
    if given.get("share") == "on":
        network.share(request.app)
    elif "address" in given:
        network.prefer(given["address"])
    else:
        await network.stop_sharing(request.app.state.tables.wake_all)
    if game := given.get("game"):
        return redirect(request, f"/games/{whole_number(game, 'The game')}/invite")
    return redirect(request, "/share")


def invite(request: Request) -> Response:
    require_host(seat_at(request, game_id := request.path_params["id"]))
    store, urls = store_of(request), request.app.state.network.urls
    transcript = store.transcript(game_id)
    # A guest's own way in is one that works from the other phones too.
    here = f"{request.url.scheme}://{request.url.netloc}"
    base = here if here in urls or not urls else urls[0]
    links = {player: f"{base}/games/{game_id}?pass={t}" for t, player in passes_to(store, game_id)}
    seats: list[tuple[int | None, str]] = [
        (player, transcript.teams[transcript.side_of(player)].name)
        for player in (0, 1)
        if not transcript.computers[transcript.side_of(player)]
    ]
    return render(
        request,
        "invite.html",
        game_id=game_id,
        shared=bool(urls),
        network=request.app.state.network,
        seats=sorted([*seats, (None, "")], key=lambda seat: seat[0] not in links),
        links=links,
        qr_code=qr_code,
    )


def change_invitation(request: Request) -> Response:
    require_host(seat_at(request, game_id := request.path_params["id"]))
    given, players = form(request), {"0": 0, "1": 1, "watch": None}
    seat = given.get("give") or given.get("withdraw")
    if seat not in players:
        raise DiceSportsError("There is no such seat.")
    (issue if "give" in given else withdraw)(store_of(request), game_id, players[seat])
    request.app.state.tables.announce(game_id)
    return redirect(request, f"/games/{game_id}/invite")


routes = [
    Route("/share", share),
    Route("/share", set_sharing, methods=["POST"]),
    Route("/games/{id:int}/invite", invite),
    Route("/games/{id:int}/invite", change_invitation, methods=["POST"]),
]
