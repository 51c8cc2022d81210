"""The `cards` section of a game's rules, which carries both teams' cards and line-ups."""

from collections.abc import Mapping, Sequence
from typing import Any

from dicesports import limits
from dicesports.cards.sets import Side
from dicesports.cards.sport import Cards
from dicesports.core.teams import CARDS, CardSide
from dicesports.errors import DiceSportsError, RulesError
from dicesports.rulefile.nodes import Node
from dicesports.rulefile.rulebook import Rulebook

VERSION = 1
# What to do about a side that has been damaged.
MEND = 'Name the teams instead, with teams = ["SET/TEAM", "SET/TEAM"].'


def heading_of(side: Side) -> CardSide:
    order = [side.team.by_id[each].name for each in side.line_up.batters]
    return CardSide(side.address, side.team.name, side.card_set.season, order)


def side_document(side: Side) -> dict[str, Any]:
    own = Cards.of(side.card_set.sport).side_document(side)
    assert not own.keys() & set(CardSide._fields)
    return heading_of(side)._asdict() | own


def section_of(sides: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    return {"version": VERSION, "sides": list(sides)}


def read_sides(given: Mapping[str, Node], sport: str) -> list[Node]:
    """For a sport's `read_sections`: each side as its `side_document` wrote it, still unchecked.

    It is empty if the rules have no cards. Teams that a file only names are written out in
    `given`, which the rules' document is made from, so that a saved game carries their cards.
    """
    if (node := given.get(CARDS)) is None:
        return []
    problems = node.source.problems
    before = len(problems.found)
    if (version := node.fields().get("version")) and version.number(1, 1_000_000) > VERSION:
        newer = f"Its cards are of version {version.value}, and this dicesports reads {VERSION}."
        raise refusal(version, newer, "Upgrade dicesports.")
    fields = node.fields(["version", "teams", "sides"])
    listed = fields.get("sides") or fields.get("teams")
    if len(fields.keys() - {"version"}) != 1 or not listed or len(listed.each()) != 2:
        raise refusal(node, "[cards] takes two teams.", 'Write teams = ["SET/TEAM", "SET/TEAM"].')
    written = [_named(each, sport) if "teams" in fields else each for each in listed.each()]
    sides = [_checked(each, sport) for each in written]
    if len(problems.found) > before:
        raise problems.error()
    assert isinstance(given, dict)
    given[CARDS] = node._replace(value=section_of([a._asdict() | b.value for a, b in sides]))
    return [own for _, own in sides]


def fields_of(node: Node, needed: Sequence[str], **defaults: object) -> dict[str, Node]:
    """For a sport: the fields of one part of a side. It raises if any that is needed is missing."""
    fields = node.fields([*needed, *defaults])
    _require(node, fields, needed)
    return {
        key: Node(value, (*node.path, key), node.source) for key, value in defaults.items()
    } | fields


def _require(node: Node, fields: Mapping[str, Node], needed: Sequence[str]) -> None:
    if missing := [key for key in needed if key not in fields]:
        raise refusal(node, f"A part of [cards] has no {missing[0]}.")


def refusal(node: Node, message: str, mend: str = MEND) -> RulesError:
    """For a fault past which the cards can't be read. It has all the file's faults so far."""
    node.fault(message, mend)
    return node.source.problems.error()


def _named(node: Node, sport: str) -> Node:
    from dicesports.cards.library import find_team, usual_side

    try:
        return node._replace(value=side_document(usual_side(*find_team(node.text(200), sport))))
    except DiceSportsError as error:
        raise refusal(node, str(error), "") from None


def _checked(node: Node, sport: str) -> tuple[CardSide, Node]:
    fields = node.fields()
    _require(node, fields, CardSide._fields)
    team, name, season, order = (fields.pop(key) for key in CardSide._fields)
    names = [each.text(limits.NAME) for each in order.each()]
    heading = CardSide(team.text(200), name.text(limits.NAME), season.text(limits.SEASON), names)
    if len(names) > (most := Rulebook.class_for(sport).engine.players):
        order.fault(f"A side has {most} batters, not {len(names)}.", "Delete some.")
    if not heading.name or len(heading.team.partition("/")[0]) > limits.SET_NAME:
        name.fault("A side of [cards] needs a name, and its team as SET/TEAM.")
    return heading, node._replace(value={key: each.value for key, each in fields.items()})
