"""Reading a cricket side's batters and bowlers."""

from collections.abc import Collection, Iterator

from dicesports import limits
from dicesports.core.tables import CHART
from dicesports.rulefile.reading.nodes import Node
from dicesports.rulefile.reading.patterns import number_span
from dicesports.rulefile.reading.tables import play_name
from dicesports.sports.cricket.engine.rules import MOST_LIVES, Batter, Bowler
from dicesports.sports.cricket.sport import Cricket
from dicesports.text import quoted, suggestion

_SIDE = Cricket.players


def read_batters(node: Node | None, tables: Collection[str]) -> tuple[Batter, ...]:
    batters = [Batter()] * _SIDE
    for place, role, lives, fields in _groups(node, ["table"]):
        table = play_name(fields["table"].value) if "table" in fields else CHART
        if table not in tables and "table" in fields:
            fields["table"].fault(f"There is no table {quoted(table)}.", suggestion(table, tables))
            table = CHART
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
        places = _positions(", ".join(str(item.value) for item in where.each()))
        if places is None:
            where.fault(f"Positions run from 1 to {_SIDE}.", 'Write, say, positions = "1, 3-5".')
        role = fields["role"].text(limits.NAME) if "role" in fields else ""
        lives = fields["lives"].number(0, MOST_LIVES) if "lives" in fields else 0
        for place in places or []:
            if place in seen:
                where.fault(f"Position {place} is given twice.", "Take it out of one group.")
            else:
                seen.add(place)
                yield place, role, lives, fields


def _positions(text: str) -> list[int] | None:
    """The numbers in a list such as `1, 3-5`, if all are places in a cricket side."""
    spans = [number_span(part.strip()) for part in text.split(",")]
    if not all(span and span[0] >= 1 and span[-1] <= _SIDE for span in spans):
        return None
    return [place for span in spans for place in span or ()]
