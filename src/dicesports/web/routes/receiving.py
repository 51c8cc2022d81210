"""Opening a link that was followed or pasted. The home page posts it here as a form."""

from contextlib import suppress
from dataclasses import replace
from typing import get_args
from urllib.parse import quote, urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicesports import limits
from dicesports.core.transcript import Away
from dicesports.errors import DiceSportsError
from dicesports.export.copies import How, IsAFixture, take_game
from dicesports.export.game_file import SentGame
from dicesports.export.link import SentRules, TooBigForALink, game_fragment, read_link
from dicesports.rulefile.catalogue import own_games, shipped_games
from dicesports.web.access import guest_of, is_owner, organised_game, seat_at, store_of
from dicesports.web.forms import form, whole_number
from dicesports.web.host import host_of
from dicesports.web.pages import redirect, render
from dicesports.wording.how_to_play import guide
from dicesports.wording.narrator import headline


def open_link(request: Request) -> Response:
    """`answer` is empty until the user has been asked something about the link."""
    given = form(request)
    link, answer = given.get("link", ""), given.get("answer", "")
    try:
        sent = read_link(link)
    except DiceSportsError as error:
        return render(request, "paste.html", 400, fault=str(error))
    if isinstance(sent, SentGame):
        return _open_game(request, sent, link, answer)
    return _open_rules(request, sent, link, answer)


def _open_game(request: Request, sent: SentGame, link: str, answer: str) -> Response:
    store = store_of(request)
    try:
        arrival = take_game(store, sent, guest_of(request), answer == "count")
    except IsAFixture as asked:
        about = {"game": store.listed(asked.game_id), "headline": headline(sent.game)}
        return render(request, "sent_fixture.html", link=link, **about)
    game_id, how, seen, other, taken_back = arrival
    host_of(request).announce(game_id)
    sender = sent.transcript.away
    own = sender and store.listed(game_id).away not in (None, sender.team)
    rare = {"other": other, "taken-back": taken_back, "own": own, "note": sent.note}
    query = urlencode({"how": how, "seen": seen} | {key: rare[key] for key in rare if rare[key]})
    return redirect(request, f"/games/{game_id}/arrived?{query}")


def _open_rules(request: Request, sent: SentRules, link: str, answer: str) -> Response:
    # Writing a rules file needs tomlkit, which a game's link shouldn't have to wait for.
    from dicesports.export import house_rules
    from dicesports.rulefile.revising import extending

    own = own_games() if is_owner(request) else {}
    known = house_rules.found_among(sent, own | shipped_games())
    if is_owner(request) and answer in get_args(house_rules.IfTaken):
        with request.app.state.saving_rules, suppress(house_rules.NameTaken):
            kept = house_rules.keep_rules(sent, answer)  # type: ignore[arg-type]
            return redirect(request, f"/rules/{quote(kept.name, safe='')}?kept")
    if known:
        return redirect(request, f"/rules/{quote(known, safe='')}?known")
    name = house_rules.name_here(sent)
    about = {"taken": name in own, "resting": extending(own[name]) if name in own else []}
    return render(request, "sent_rules.html", link=link, name=name, how=guide(sent.rules), **about)


def arrived(request: Request) -> Response:
    """What a link did to this game, and the ways on from there."""
    seat = seat_at(request, game_id := request.path_params["id"])
    given, store = request.query_params, store_of(request)
    seen = whole_number(given.get("seen", 0), "The move")
    saved, other, fragment = store.load(game_id), None, ""
    with suppress(HTTPException):
        seat_at(request, other_id := whole_number(given.get("other", 0), "The game"))
        other = store.listed(other_id)
    # The link for another app on this device must come from the other side, as this one did.
    side = saved.transcript.away_side
    here = None if side is None else Away(saved.game.teams[1 - side].name)
    with suppress(TooBigForALink):
        fragment = game_fragment(replace(saved.transcript, away=here))
    return render(
        request,
        "arrived.html",
        game=store.listed(game_id),
        seat=seat,
        how=given["how"] if given.get("how") in get_args(How) else "known",
        seen=seen,
        rolls=sum(not isinstance(move, str) for move in saved.game.log[seen:]),
        taken_back=whole_number(given.get("taken-back", 0), "The number of rolls"),
        other=other,
        here=here and here.team,
        own="own" in given,
        note=given.get("note", "")[: limits.NOTE],
        fragment=fragment,
    )


def choose_side(request: Request) -> Response:
    """`away` names the team that someone far away plays. Without one, this device plays both."""
    game_id, store, team = organised_game(request), store_of(request), form(request).get("away")
    transcript = store.transcript(game_id)
    if team and (any(transcript.computers) or team not in (t.name for t in transcript.teams)):
        raise DiceSportsError("That side can't be played from far away.")
    away = transcript.away or Away("")
    store.set_away(game_id, away._replace(team=team) if team else None)
    host_of(request).announce(game_id)
    return redirect(request, f"/games/{game_id}")


routes = [
    Route("/links", lambda request: render(request, "paste.html", fault="")),
    Route("/links", open_link, methods=["POST"]),
    Route("/games/{id:int}/arrived", arrived),
    Route("/games/{id:int}/away", choose_side, methods=["POST"]),
]
