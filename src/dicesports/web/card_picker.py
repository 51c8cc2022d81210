"""The sets that a request may use, and the fields with which forms pick their teams."""

from collections.abc import Mapping, Sequence
from typing import Any

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from dicesports.cards import games, library
from dicesports.cards.games import Changes, changed
from dicesports.cards.sets import BATTING, CardSet, Player, Side
from dicesports.cards.sport import Cards
from dicesports.core.rules import Rules
from dicesports.core.teams import card_sides
from dicesports.errors import DiceSportsError
from dicesports.text import quoted
from dicesports.views.cards import face_of
from dicesports.web.access import is_owner


def _may_use(request: Request, name: str) -> bool:
    """The owner's sets are kept from guests, as saved teams are, since they may name children."""
    return name in library.all_sets() and (is_owner(request) or name not in library.own_sets())


def sets_for(request: Request) -> tuple[list[CardSet], list[str]]:
    """The latest seasons first, and a sentence for each set that doesn't open."""
    sets, problems = library.readable_sets()
    sets = [each for each in sets if _may_use(request, each.name)]
    own = library.own_sets()
    sets.sort(key=lambda each: (each.name in own, each.season), reverse=True)
    return sets, problems if is_owner(request) else []


def sets_of(request: Request, sport: str) -> list[CardSet]:
    return [each for each in sets_for(request)[0] if each.sport == sport]


def set_named(request: Request, name: str) -> CardSet:
    if not _may_use(request, name):
        raise HTTPException(404, f"There is no set of cards called {quoted(name)}.")
    return library.load(name)


def changes_in(given: Mapping[str, str], side: int | str) -> Changes:
    """Each field has players' ids, one to a line."""
    order, defence = (given.get(f"cards-{key}-{side}", "") for key in ("order", "defence"))
    return Changes(order.splitlines(), defence.splitlines())


def with_teams(request: Request, rules: Rules, given: Mapping[str, str]) -> Rules:
    teams = [given.get(f"cards-team-{side}", "") for side in (0, 1)]
    for team in filter(None, teams):
        if not _may_use(request, name := team.partition("/")[0]):
            raise DiceSportsError(f"There is no set of cards called {quoted(name)}. Pick again.")
    return games.set_up(rules, teams, [changes_in(given, side) for side in (0, 1)])[0]


def lengths(rules: Rules, sets: Sequence[CardSet]) -> dict[str, dict[str, int]]:
    """By set, the settings that cards/length.js puts in a form when its teams are picked."""
    cards = Cards.of(rules.sport)
    return {each.name: cards.settings(each) for each in sets if rules.name == cards.game}


def picker(request: Request, rules: Rules, given: Mapping[str, str]) -> dict[str, Any]:
    """What cards/picker.html needs. A team that is asked for alone doesn't meet itself."""
    own = [side.team for side in card_sides(rules)]
    asked = [given.get(f"cards-team-{side}", "") for side in (0, 1)]
    if own[0] == asked[1] or own[1] == asked[0]:
        own.reverse()
    sets = sets_of(request, rules.sport)
    offered = {f"{each.name}/{team.id}" for each in sets for team in each.teams}
    chosen = [one if one in offered else usual for one, usual in zip(asked, own, strict=True)]
    # House rules may carry the cards of a team whose set is not here.
    carried = {side.team: side.dated for side in card_sides(rules) if side.team not in offered}
    return {"sets": sets, "lengths": lengths(rules, sets), "chosen": chosen, "carried": carried}


def line_up_answer(side: Side, given: QueryParams) -> Response:
    """The legal line-up that an `order` and a `defence` make, with `first` then put on to start."""
    cards, team = Cards.of(side.card_set.sport), side.team
    side = changed(side, Changes(given.getlist("order"), given.getlist("defence")))
    if first := given.get("first"):
        others = side.line_up.defence if cards.batters_defend else ()
        side = changed(side, Changes(defence=list(dict.fromkeys((first, *others)))))
    batters, defence, _ = side.line_up
    kind, by_id = cards.defence_card, team.by_id
    able = [by_id[each] for each in batters] if cards.batters_defend else team.holders(kind)
    return JSONResponse(
        {
            "order": batters,
            "defence": defence if cards.batters_defend else defence[:1],
            "batters": [_offer(cards, p, BATTING) for p in team.holders(BATTING)],
            "defenders": [_offer(cards, each, kind) for each in able],
            "defender": cards.defender,
            "batters_defend": cards.batters_defend,
        }
    )


def _offer(cards: Cards, player: Player, kind: str) -> dict[str, Any]:
    figures = face_of(cards, player, kind).figures[:4] if kind in player.cards else []
    about = " · ".join(filter(None, (player.role, *map(" ".join, figures))))
    return {"id": player.id, "name": player.name, "about": about}
