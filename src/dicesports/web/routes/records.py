"""The record book, leader boards and averages."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicesports.club import averages, competitions, records, teams
from dicesports.club.averages import Scope
from dicesports.web.access import require_owner, store_of, whole_number
from dicesports.web.pages import reports_page
from dicesports.web.scene.state import solving

_MEASURING_SECONDS = 0.1


def book(request: Request) -> Response:
    require_owner(request)
    store, given = store_of(request), request.query_params
    known, seasons = records.played_under(store), competitions.index(store)
    sport = teams.check_sport(given.get("sport") or (known[0][0] if known else "cricket"))
    season = whole_number(given["season"], "The season") if given.get("season") else None
    scope = Scope(sport, season, given.get("game") or None)
    parts = {k: v for k, v in records.PARTS.items() if sport == "cricket" or k != "bowling"}
    part = given["part"] if given.get("part") in parts else "book"
    return reports_page(
        request,
        "records.html",
        parts[part],
        records.part(store, scope, part, _MEASURING_SECONDS, solving),
        scope=scope,
        part=part,
        parts=parts,
        games=[(name, title) for each, name, title in known if each == sport],
        seasons=[(number, name) for number, name, each in seasons if each == sport],
    )


def player(request: Request) -> Response:
    require_owner(request)
    store, player_id = store_of(request), request.path_params["id"]
    name, squad = teams.player(store, player_id)
    found = [each for each in averages.career(store, squad.sport, player_id) if each.rows]
    return reports_page(request, "player.html", name, found, squad=squad)


routes = [Route("/records", book), Route("/players/{id:int}", player)]
