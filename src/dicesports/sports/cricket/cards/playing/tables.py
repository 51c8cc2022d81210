"""A card as a table that the engine can roll on."""

from collections.abc import Sequence
from functools import lru_cache

from dicesports.core.dice import Cup, ordinary
from dicesports.core.tables import Cell, Play, RollAgain, Row, Table
from dicesports.sports.cricket.cards import charts
from dicesports.sports.cricket.cards.charts import ROLLS, Counts
from dicesports.sports.cricket.engine.choices import PLAIN
from dicesports.sports.cricket.engine.plays import scoring
from dicesports.sports.cricket.engine.rules import ANY_BOWLER
from dicesports.sports.cricket.rulefile.vocabulary import PLAYS

_CUP = Cup((ordinary(6),) * 3, "in-order")
_PLAYS: dict[str, Play] = {
    **PLAYS,
    **{row: scoring(runs) for row, runs in charts.RUNS.items()},
    charts.BOWLERS_CARD: RollAgain(f"roll {ANY_BOWLER}", ANY_BOWLER),
}


@lru_cache(maxsize=512)
def table_of(
    name: str, title: str, rows: Sequence[str], counts: Counts, shot: str = PLAIN
) -> Table:
    """It has the printed card's rows, with what the shot makes of each."""
    card = charts.card_of(rows, counts)
    spans = {row: rolls for rolls, row in card.items()}
    printed = charts.results(rows, counts)
    landing = list(zip(printed, charts.results(rows, counts, shot), strict=True))
    kinds = sorted(set(landing), key=lambda kind: (rows.index(kind[0]), kind[0] == kind[1]))
    lines: list[Row] = []
    cells = {}
    for row, result in kinds:
        rolls = spans[row]
        if row == charts.DOT != result:
            # Attacking takes some rolls out of the dot balls' row, and they are listed one by one.
            taken = (roll for roll, at in zip(ROLLS, landing, strict=True) if at == (row, result))
            rolls = ", ".join("".join(map(str, roll)) for roll in taken)
        cells[row, result] = Cell(1, len(lines), _PLAYS[result])
        lines.append(Row(rolls, _PLAYS[result].name, landing.count((row, result))))
    return Table(
        name,
        title,
        _CUP,
        tuple(lines),
        dict(zip(ROLLS, map(cells.__getitem__, landing), strict=True)),
    )
