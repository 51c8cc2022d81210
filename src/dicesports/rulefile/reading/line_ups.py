"""Reading the groups of players that a rules file lists by their places in the batting order."""

from collections.abc import Collection, Iterator, Mapping

from dicesports import limits
from dicesports.core.tables import CHART
from dicesports.rulefile.reading.conditions import parts, span
from dicesports.rulefile.reading.nodes import Node
from dicesports.rulefile.reading.tables import play_name
from dicesports.text import quoted, suggestion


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
