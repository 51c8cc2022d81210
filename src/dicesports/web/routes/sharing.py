"""Letting other devices in: to the whole app, or to one seat at one game."""

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicesports.club.storage.passes import issue, passes_to, withdraw
from dicesports.errors import DiceSportsError
from dicesports.web.access import OwnersRoute, organised_game, store_of
from dicesports.web.forms import form, whole_number
from dicesports.web.host import host_of
from dicesports.web.pages import redirect, render, shared_address


def qr_code(url: str) -> Markup:
    drawn = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3, title="QR code")
    return Markup(drawn)


def share(request: Request, fault: str = "") -> Response:
    page = {"network": host_of(request).sharing, "qr_code": qr_code, "fault": fault}
    return render(request, "share.html", 400 if fault else 200, **page)


async def set_sharing(request: Request) -> Response:
    given, network = form(request), host_of(request).sharing
    assert network, "The app has these routes only if its host can share."
    if given.get("share") == "on" or "address" in given:
        try:
            network.start(request.app, given.get("address"))
        except DiceSportsError as error:
            return share(request, str(error))
    else:
        await network.stop()
    if game := given.get("game"):
        return redirect(request, f"/games/{whole_number(game, 'The game')}/invite")
    if group := given.get("class"):
        return redirect(request, f"/classes/{whole_number(group, 'The class')}")
    return redirect(request, "/share")


def invite(request: Request) -> Response:
    game_id = organised_game(request)
    store, shared = store_of(request), shared_address(request, f"/games/{game_id}")
    page = shared or str(request.url.replace(query="")).removesuffix("/invite")
    transcript = store.transcript(game_id)
    links = {player: f"{page}?pass={token}" for token, player in passes_to(store, game_id)}
    seats: list[tuple[int | None, str]] = [
        (player, transcript.teams[transcript.side_of(player)].name)
        for player in (0, 1)
        if not transcript.computers[transcript.side_of(player)]
    ]
    return render(
        request,
        "invite.html",
        game_id=game_id,
        shared=shared,
        network=host_of(request).sharing,
        seats=sorted([*seats, (None, "")], key=lambda seat: seat[0] not in links),
        links=links,
        qr_code=qr_code,
    )


def change_invitation(request: Request) -> Response:
    game_id = organised_game(request)
    given, players = form(request), {"0": 0, "1": 1, "watch": None}
    seat = given.get("give") or given.get("withdraw")
    if seat not in players:
        raise DiceSportsError("There is no such seat.")
    (issue if "give" in given else withdraw)(store_of(request), game_id, players[seat])
    host_of(request).announce(game_id)
    return redirect(request, f"/games/{game_id}/invite")


routes = [
    OwnersRoute("/share", share),
    OwnersRoute("/share", set_sharing, methods=["POST"]),
    Route("/games/{id:int}/invite", invite),
    Route("/games/{id:int}/invite", change_invitation, methods=["POST"]),
]
