"""Many tables for one die, set side by side so that they can be compared at a glance."""

from collections import defaultdict
from typing import NamedTuple

from dicesports.core.dice import Cup, ordinary
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, RollAgain, Table
from dicesports.wording.charts import result_words

_FEWEST = 3
_DIE = ordinary(6)


class GridRow(NamedTuple):
    name: str
    title: str
    # One for each face. A second roll is shown by the title of its table.
    results: list[str]


class ChartGrid(NamedTuple):
    title: str
    how: str
    faces: list[int]
    rows: list[GridRow]


def chart_grids(rules: Rules) -> list[ChartGrid]:
    """The first rolls, and then those that they lead to. Other tables are shown one by one."""
    if not rules.conditions:
        return []
    second = {
        outcome.play.table
        for table in rules.tables.values()
        for outcome in table.outcomes
        if isinstance(outcome.play, RollAgain)
    } - {CHART}
    groups: dict[bool, list[Table]] = defaultdict(list)
    for table in rules.tables.values():
        if _is_one_die(table.cup):
            groups[table.name in second].append(table)
    faces = list(range(1, len(_DIE.faces) + 1))
    return [
        ChartGrid(
            "Second rolls" if again else "The tables",
            "Roll one die again, on the line that the first roll named."
            if again
            else "Find the line, and roll one die."
            + " If that names a table, roll again on it." * bool(second),
            faces,
            [_row(rules, table, faces) for table in tables],
        )
        for again, tables in sorted(groups.items())
        if len(tables) >= _FEWEST
    ]


def _is_one_die(cup: Cup) -> bool:
    return tuple(cup.dice) == (_DIE,)


def _row(rules: Rules, table: Table, faces: list[int]) -> GridRow:
    plays = (table.cells[(face,)].play for face in faces)
    results = [
        rules.tables[play.table].title if isinstance(play, RollAgain) else result_words(rules, play)
        for play in plays
    ]
    return GridRow(table.name, table.title, results)
