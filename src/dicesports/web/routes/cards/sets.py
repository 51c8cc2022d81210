"""The sets of cards: listing, importing and deleting them."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports import limits
from dicesports.cards import importing, library
from dicesports.cards.reading.sources import from_bytes
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS
from dicesports.text import printable, quoted
from dicesports.views.card_sets import summary, teams_report
from dicesports.web.access import require_owner
from dicesports.web.pages import address, redirect, render
from dicesports.web.routes.cards.picking import set_named, sets_for


def index(request: Request) -> Response:
    sets, problems = sets_for(request)
    broken = set(library.own_sets()) - {each.name for each in sets} if problems else ()
    return render(
        request,
        "cards/sets.html",
        sets=list(map(summary, sets)),
        problems=problems,
        broken=sorted(broken),
        sources={sport: Cards.of(sport).sources for sport in SPORTS if Cards.of(sport).game},
        limits=limits,
    )


def one_set(request: Request) -> Response:
    card_set = set_named(request, request.path_params["set"])
    about = {"card_set": card_set, "about": summary(card_set), "teams": teams_report(card_set)}
    return render(request, "cards/set.html", **about)


def bring_in(request: Request) -> Response:
    require_owner(request)
    given, replace = request.query_params, "replace" in request.query_params
    details = {key: given.get(key, "") for key in ("season", "team", "sport")}
    try:
        name = library.free_name(given.get("name", ""), replace=replace)
        file = printable(given.get("file", "")[:200]) or "The file"
        made = importing.make_set(from_bytes(request.state.upload.read(), file), name, **details)
        library.save(made, replace=replace)
    except library.NameTaken:
        taken = f"You already have a set called {quoted(library.spelt(given['name']))}."
        raise HTTPException(409, taken) from None
    except DiceSportsError as error:
        raise DiceSportsError(str(error).replace("with --sport", "under Sport")) from error
    return JSONResponse({"url": address(request, f"/cards/{name}?made")})


def delete(request: Request) -> Response:
    """A second tap finds the set gone, which is what was wanted."""
    require_owner(request)
    if (name := request.path_params["set"]) in library.all_sets():
        library.delete(name)
    return redirect(request, "/cards")


routes = [
    Route("/cards", index),
    Route("/cards/import", bring_in, methods=["POST"]),
    Route("/cards/{set}", one_set),
    Route("/cards/{set}/delete", delete, methods=["POST"]),
]
