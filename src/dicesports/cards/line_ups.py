"""Changing a side's usual line-up."""

from collections.abc import Sequence
from typing import NamedTuple

from dicesports.cards.finding import player_in
from dicesports.cards.sets import BATTING, LineUp, Side
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError


class Changes(NamedTuple):
    """A player is an id, enough of a name, or a number in the usual batting order."""

    # These go to the top of the order. For each who wasn't in it, the last batter drops out.
    order: Sequence[str] = ()
    # Those who are to pitch or bowl, the first to start.
    defence: Sequence[str] = ()
    # Who drops out, and who bats in that place. These are made first.
    swaps: Sequence[tuple[str, str]] = ()


def changed(side: Side, changes: Changes) -> Side:
    if not any(changes):
        return side
    team, usual = side.team, side.line_up
    numbers = {str(place): each for place, each in enumerate(usual.batters, 1)}

    def who(typed: str) -> str:
        return numbers.get(typed.strip()) or player_in(team, typed).id

    def each_once(typed: Sequence[str]) -> list[str]:
        ids = [who(each) for each in typed if each.strip()]
        if twice := next((each for each in ids if ids.count(each) > 1), None):
            raise DiceSportsError(f"{team.by_id[twice].name} is named twice.")
        return ids

    batters = list(usual.batters)
    for leaving, coming in ((who(one), who(other)) for one, other in changes.swaps):
        if leaving not in batters:
            raise DiceSportsError(f"{team.by_id[leaving].name} is not in the batting order.")
        batters = [{leaving: coming, coming: leaving}.get(each, each) for each in batters]
    top = each_once(changes.order)
    if len(top) > len(batters):
        raise DiceSportsError(f"{team.name} bat {len(batters)} players, not {len(top)}.")
    batters = [*top, *(each for each in batters if each not in top)][: len(batters)]
    for each in batters:
        if each not in usual.batters and BATTING not in team.by_id[each].cards:
            raise DiceSportsError(f"{team.by_id[each].name} has no batting card.")
    bench = (each for each in (*usual.batters, *usual.bench) if each not in batters)
    asked = side._replace(line_up=LineUp(tuple(batters), usual.defence, tuple(bench)))
    cards = Cards.of(side.card_set.sport)
    return side._replace(line_up=cards.settled(asked, tuple(each_once(changes.defence))))
