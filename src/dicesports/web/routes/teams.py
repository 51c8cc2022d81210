"""Saved teams: making, importing, changing and deleting them, and their figures."""

from itertools import zip_longest

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports.club import averages, names, records, rosters, teams
from dicesports.club.averages import Scope
from dicesports.errors import DiceSportsError
from dicesports.files import decode
from dicesports.web.access import require_owner, store_of, whole_number
from dicesports.web.pages import body, form, redirect, render, reports_page
from dicesports.words import listed, quoted


def index(request: Request, fault: str = "") -> Response:
    require_owner(request)
    squads = teams.saved(store_of(request))
    (invented,) = names.team_names(1, (each.name for each in squads))
    status = 400 if fault else 200
    return render(
        request,
        "teams.html",
        status,
        squads=squads,
        invented=invented,
        given=form(request),
        fault=fault,
    )


def create(request: Request) -> Response:
    require_owner(request)
    given, store = form(request), store_of(request)
    name, pasted = given.get("name", "").strip(), given.get("players", "")
    try:
        sport = teams.check_sport(given.get("sport", ""))
        found = rosters.read(pasted) if pasted.strip() else [rosters.Roster("", [])]
        if found[0].team:
            made = rosters.keep(store, found, sport, name)
        else:
            made = [teams.create(store, name or given.get("invented", ""), sport, found[0].players)]
    except DiceSportsError as error:
        return index(request, str(error))
    return redirect(f"/teams/{made[0].id}" if len(made) == 1 else "/teams")


def upload(request: Request) -> Response:
    require_owner(request)
    given = request.query_params
    source, sport = quoted(given.get("file", "The file")), teams.check_sport(given.get("sport", ""))
    found = rosters.read(decode(body(request), source), source)
    made = rosters.keep(store_of(request), found, sport, given.get("name", "").strip())
    url = f"/teams/{made[0].id}" if len(made) == 1 else "/teams"
    return JSONResponse({"words": f"Saved {listed(each.name for each in made)}.", "url": url})


def team(request: Request) -> Response:
    require_owner(request)
    store = store_of(request)
    squad = teams.load(store, request.path_params["id"])
    scope = Scope(squad.sport, team_id=squad.id)
    if against := request.query_params.get("against"):
        other = teams.load(store, whole_number(against, "The team"))
        found, title = records.head_to_head(store, scope, other.id), f"{squad.name} v {other.name}"
    else:
        players = averages.players(store, scope)
        found = [
            averages.team_figures(store, scope)._replace(title="All games"),
            averages.batting(scope, players),
            averages.bowling(scope, players),
            averages.team_figures(store, scope, by_opponent=True),
            records.games_of(store, scope),
        ]
        title = squad.name
    found = [report for report in found if report.rows]
    return reports_page(request, "team.html", title, found, squad=squad, against=against)


def _players_in(request: Request) -> list[tuple[int | None, str]]:
    given = form(request)
    pairs = zip_longest(given.getlist("id"), given.getlist("player"), fillvalue="")
    return [(whole_number(id_, "A player") if id_ else None, name) for id_, name in pairs]


def edit(request: Request, fault: str = "") -> Response:
    require_owner(request)
    squad = teams.load(store_of(request), request.path_params["id"])
    players = _players_in(request) if fault else zip(squad.player_ids, squad.players, strict=True)
    return render(
        request,
        "team_edit.html",
        400 if fault else 200,
        squad=squad,
        given=form(request),
        players=list(players),
        side=teams.SIDE[squad.sport],
        colours=names.COLOURS,
        fault=fault,
    )


def change(request: Request) -> Response:
    require_owner(request)
    given, store, team_id = form(request), store_of(request), request.path_params["id"]
    try:
        with store.database.writing():
            teams.rename(store, team_id, given.get("name", ""))
            teams.recolour(store, team_id, given.get("colour", ""))
            teams.set_squad(store, team_id, [p for p in _players_in(request) if p[1].strip()])
    except DiceSportsError as error:
        return edit(request, str(error))
    return redirect(f"/teams/{team_id}")


def delete(request: Request) -> Response:
    require_owner(request)
    store = store_of(request)
    teams.delete(store, teams.load(store, request.path_params["id"]).id)
    return redirect("/teams")


routes = [
    Route("/teams", index),
    Route("/teams", create, methods=["POST"]),
    Route("/teams/upload", upload, methods=["POST"]),
    Route("/teams/{id:int}", team),
    Route("/teams/{id:int}/edit", edit),
    Route("/teams/{id:int}/edit", change, methods=["POST"]),
    Route("/teams/{id:int}/delete", delete, methods=["POST"]),
]
