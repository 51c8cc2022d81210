"""Reading a cricket side's batters and bowlers."""

from collections.abc import Collection, Iterator

from dicesports import limits
from dicesports.core.rules import CHART, Batter, Bowler
from dicesports.rulefile.reading.nodes import Node
from dicesports.rulefile.reading.patterns import positions
from dicesports.rulefile.reading.tables import play_name
from dicesports.text import quoted, suggestion


def read_batters(node: Node | None, tables: Collection[str]) -> tuple[Batter, ...]:
    batters = [Batter()] * 11
    for place, role, lives, fields in _groups(node, ["table"]):
        table = play_name(fields["table"].value) if "table" in fields else CHART
        if table not in tables and "table" in fields:
            fields["table"].fault(f"There is no table {quoted(table)}.", suggestion(table, tables))
        batters[place - 1] = Batter(role, lives, table)
    return tuple(batters)


def read_bowlers(node: Node | None) -> tuple[Bowler, ...]:
    bowlers = tuple(Bowler(place, role, lives) for place, role, lives, _ in _groups(node, []))
    if node and len(bowlers) == 1:
        node.fault("One bowler can't bowl two overs running.", "Name at least two.")
    return bowlers


def _groups(
    node: Node | None, more_keys: list[str]
) -> Iterator[tuple[int, str, int, dict[str, Node]]]:
    seen = set()
    for group in node.each() if node else []:
        fields = group.fields(["positions", "role", "lives", *more_keys])
        where = fields.get("positions", group)
        places = positions(", ".join(str(item.value) for item in where.each()))
        if places is None:
            where.fault("Positions run from 1 to 11.", 'Write, say, positions = "1, 3-5".')
        role = fields["role"].text(limits.NAME) if "role" in fields else ""
        lives = fields["lives"].number(0, limits.LIVES) if "lives" in fields else 0
        for place in places or []:
            if place in seen:
                where.fault(f"Position {place} is given twice.", "Take it out of one group.")
            else:
                seen.add(place)
                yield place, role, lives, fields
