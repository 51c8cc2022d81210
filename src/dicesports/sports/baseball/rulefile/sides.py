"""Reading a baseball side's batters and pitchers."""

from collections.abc import Collection

from dicesports import limits
from dicesports.rulefile.reading.line_ups import groups, own_table, role
from dicesports.rulefile.reading.nodes import Node
from dicesports.sports.baseball.engine.plays import PLAYERS
from dicesports.sports.baseball.engine.rules import MOST_PITCHERS, Batter, Pitcher


def read_batters(node: Node | None, tables: Collection[str]) -> tuple[Batter, ...]:
    batters = [Batter()] * PLAYERS
    for place, fields in groups(node, PLAYERS, ["table"]):
        batters[place - 1] = Batter(role(fields), own_table(fields, tables))
    return tuple(batters)


def read_pitchers(node: Node | None) -> tuple[Pitcher, ...]:
    listed = node.each() if node else []
    if node and len(listed) > MOST_PITCHERS:
        node.fault(f"This passes the limit of {MOST_PITCHERS} pitchers.", "Delete some.")
        return ()
    pitchers = []
    for number, each in enumerate(listed, 1):
        fields = each.fields(["role", "innings"])
        limit = fields.get("innings")
        if limit and number == len(listed):
            limit.fault(
                "The last pitcher must be able to finish the game.",
                "Delete this line, or add a pitcher with no limit.",
            )
            limit = None
        pitchers.append(Pitcher(role(fields), limit.number(1, limits.INNINGS) if limit else None))
    return tuple(pitchers)
