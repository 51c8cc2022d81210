"""For a sport's rulebook: reading a condition's numbers, and the players that a file lists."""

import re
from collections.abc import Collection, Iterator, Mapping

from dicesports import limits
from dicesports.core.dice import spelling
from dicesports.core.tables import CHART
from dicesports.rulefile.nodes import Node
from dicesports.rulefile.rows import number_span
from dicesports.rulefile.tables import play_name
from dicesports.text import quoted, suggestion


def parts(node: Node) -> list[str]:
    """The items of a list, or of text with commas."""
    return [part.strip() for item in node.each() for part in str(item.value).split(",")]


def span(text: str, allowed: range) -> range | None:
    """The numbers in `3`, `3-5` or `3+`, if all are allowed."""
    onwards = re.fullmatch(r"(\d{1,9}) ?[+-]", text)
    found = range(int(onwards[1]), allowed.stop) if onwards else number_span(text)
    return found if found and found[0] in allowed and found[-1] in allowed else None


def numbers(node: Node, allowed: range) -> set[int]:
    found: set[int] = set()
    for part in parts(node):
        if not (some := span(part, allowed)):
            low = allowed[0]
            node.fault(
                f"{quoted(node.key)} can't be {quoted(part)}.",
                f'Use numbers from {low} to {allowed[-1]}, as in {low}, "{low}-{low + 1}" or'
                f' "{low + 1}+".',
            )
        found.update(some or ())
    return found


def players(node: Node, roles: Mapping[int, str], section: str) -> set[int]:
    """Those named by their number or their role. `roles` has everyone who could be meant."""
    if not roles:
        node.fault(f"This game has no {section}.", f"List them under [[{section}]].")
        return set()
    found: set[int] = set()
    for part in parts(node):
        numbered = span(part, range(min(roles), max(roles) + 1)) or ()
        named = [at for at, role in roles.items() if part and spelling(role) == spelling(part)]
        if not (meant := {*named, *(at for at in numbered if at in roles)}):
            node.fault(
                f"None of the {section} has the number or role {quoted(part)}.",
                suggestion(part, [*dict.fromkeys(filter(None, roles.values())), *sorted(roles)]),
            )
        found |= meant
    return found


def groups(node: Node | None, side: int, keys: list[str]) -> Iterator[tuple[int, dict[str, Node]]]:
    """Each place that is listed, with its group's keys. `side` is the players in a side."""
    seen = set()
    for group in node.each() if node else []:
        fields = group.fields(["positions", "role", *keys])
        where = fields.get("positions", group)
        spans = [span(part, range(1, side + 1)) for part in parts(where)]
        if not (spans and all(spans)):
            where.fault(f"Positions run from 1 to {side}.", 'Write, say, positions = "1, 3-5".')
            continue
        for place in (place for some in spans for place in some or ()):
            if place in seen:
                where.fault(f"Position {place} is given twice.", "Take it out of one group.")
            else:
                seen.add(place)
                yield place, fields


def role(fields: Mapping[str, Node]) -> str:
    return fields["role"].text(limits.NAME) if "role" in fields else ""


def own_table(fields: Mapping[str, Node], tables: Collection[str]) -> str:
    """The table that a group of batters begins on."""
    table = play_name(fields["table"].value) if "table" in fields else CHART
    if table not in tables and "table" in fields:
        fields["table"].fault(f"There is no table {quoted(table)}.", suggestion(table, tables))
        return CHART
    return table
