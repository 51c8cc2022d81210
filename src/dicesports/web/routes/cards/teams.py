"""One team of a set: its cards on a page and on paper, and its line-up."""

from collections.abc import Sequence
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dicesports.cards.line_ups import Changes, changed
from dicesports.cards.sets import BATTING, CardSet, CardTeam, Player, Side
from dicesports.cards.sport import Cards
from dicesports.export.paper.sizes import usual_paper
from dicesports.text import quoted
from dicesports.views.card_faces import faces
from dicesports.views.card_paper import file_name, team_cards
from dicesports.views.card_sets import shown_cards, summary, usual_line_up
from dicesports.web.pages import download, render
from dicesports.web.routes.cards.picking import set_named


def _team(request: Request) -> tuple[CardSet, CardTeam]:
    """An id may have any character in it, so it is in the query."""
    card_set = set_named(request, request.path_params["set"])
    asked = request.query_params.get("team", "")
    if team := next((each for each in card_set.teams if each.id == asked), None):
        return card_set, team
    raise HTTPException(404, f"{card_set.name} has no team {quoted(asked)}.")


def _paper(request: Request) -> str:
    language = request.headers.get("accept-language", "")
    return request.query_params.get("paper") or usual_paper(language)


def cards_page(request: Request, warnings: Sequence[str] = ()) -> Response:
    card_set, team = _team(request)
    line_up, fault = usual_line_up(card_set, team)
    return render(
        request,
        "cards/team.html",
        card_set=card_set,
        about=summary(card_set),
        team=team,
        faces=faces(Side(card_set, team, line_up)),
        how=Cards.of(card_set.sport).how_to_play,
        fault=fault,
        paper=_paper(request),
        warnings=warnings,
    )


def print_cards(request: Request) -> Response:
    card_set, team = _team(request)
    everyone = request.query_params.get("players") == "all"
    pdf, warnings = team_cards(card_set, team, _paper(request), everyone)
    if warnings and "anyway" not in request.query_params:
        return cards_page(request, warnings)
    return download(pdf, file_name(card_set, team), "application/pdf", inline=True)


def line_up(request: Request) -> Response:
    """The legal line-up that an `order` and a `defence` make, with `first` then put on to start."""
    (card_set, team), given = _team(request), request.query_params
    cards = Cards.of(card_set.sport)
    side = Side(card_set, team, cards.usual_line_up(card_set, team))
    side = changed(side, Changes(given.getlist("order"), given.getlist("defence")))
    if first := given.get("first"):
        others = side.line_up.defence if cards.batters_defend else ()
        side = changed(side, Changes(defence=list(dict.fromkeys((first, *others)))))
    batters, defence, _ = side.line_up
    able = [team.by_id[each] for each in batters] if cards.batters_defend else team.players
    return JSONResponse(
        {
            "order": batters,
            "defence": defence if cards.batters_defend else defence[:1],
            "batters": [_offer(card_set, p, BATTING) for p in team.players if BATTING in p.cards],
            "defenders": [
                _offer(card_set, each, cards.defence_card)
                for each in able
                if cards.batters_defend or cards.defence_card in each.cards
            ],
            "defender": cards.defender,
            "batters_defend": cards.batters_defend,
        }
    )


def _offer(card_set: CardSet, player: Player, kind: str) -> dict[str, Any]:
    card = next((each for each in shown_cards(card_set.sport, player) if each.kind == kind), None)
    figures = [f"{head} {value}" for head, value in card.figures[:4]] if card else []
    about = " · ".join(filter(None, (player.role, *figures)))
    return {"id": player.id, "name": player.name, "about": about}


routes = [
    Route("/cards/{set}/team", cards_page),
    Route("/cards/{set}/print", print_cards),
    Route("/cards/{set}/line-up", line_up),
]
