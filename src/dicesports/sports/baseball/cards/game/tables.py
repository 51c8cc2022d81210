"""Cards as the tables that the engine rolls on."""

from collections.abc import Iterable, Mapping

from dicesports.core.dice import Cup, ordinary
from dicesports.core.tables import Cell, Play, RollAgain, Row, Table
from dicesports.sports.baseball.cards.squads import (
    BATTING_ROWS,
    DRIVE_ROWS,
    LONG_DRIVE,
    PITCHERS_CARD,
    PITCHING_ROWS,
    STEAL_NUMBERS,
    THROWS,
    Counts,
    Squad,
    spans,
)

# The file's table that each runner's own takes the place of.
STEAL = "steal"
# Where a batter's card sends the roll. It stands for the card of whoever is pitching.
PITCHER = "pitcher"
_THREE_DICE, _TWO_DICE = Cup((ordinary(6),) * 3, "in-order"), Cup((ordinary(6),) * 2, "sum")


def batter(number: int) -> str:
    return f"batter {number}"


def drive(number: int) -> str:
    return f"drive {number}"


def pitcher(number: int) -> str:
    return f"pitcher {number}"


def steal(number: int) -> str:
    return f"steal {number}"


def of_squads(batting: Squad, fielding: Squad, plays: Mapping[str, Play]) -> dict[str, Table]:
    found = [_steal(number, plays) for number in STEAL_NUMBERS]
    for number, each in enumerate(batting.batters, 1):
        onward = {
            **plays,
            LONG_DRIVE: RollAgain(LONG_DRIVE, drive(number)),
            PITCHERS_CARD: RollAgain(PITCHERS_CARD, PITCHER),
        }
        found += [
            _card(batter(number), f"{each.name}'s card", BATTING_ROWS, each.batting, onward),
            _card(drive(number), f"{each.name}'s long drive", DRIVE_ROWS, each.drive, plays),
        ]
    found += [
        _card(pitcher(number), f"{each.name}'s card", PITCHING_ROWS, each.pitching, plays)
        for number, each in enumerate(fielding.staff, 1)
    ]
    starter = fielding.staff[0].pitching
    found.append(_card(PITCHER, "the pitcher's card", PITCHING_ROWS, starter, plays))
    return {table.name: table for table in found}


def _card(
    name: str, title: str, results: tuple[str, ...], counts: Counts, plays: Mapping[str, Play]
) -> Table:
    found = spans(results, counts)
    rows = tuple(Row(rolls, result, len(throws)) for rolls, result, throws in found)
    cells: list[Cell] = []
    for at, row in enumerate(rows):
        cells += [Cell(1, at, plays[row.result])] * row.weight
    return Table(name, title, _THREE_DICE, rows, dict(zip(THROWS, cells, strict=True)))


def _steal(number: int, plays: Mapping[str, Play]) -> Table:
    results = "caught stealing", "stolen base"
    cells = {}
    for roll, weight in _TWO_DICE.weights.items():
        safe = int((_TWO_DICE.value(roll) or 0) >= number)
        cells[roll] = Cell(weight, safe, plays[results[safe]])
    rows = tuple(
        Row(rolls, results[at], _weight(each for each in cells.values() if each.row == at))
        for at, rolls in enumerate((f"2-{number - 1}", f"{number}-12"))
    )
    return Table(steal(number), "Steal", _TWO_DICE, rows, cells)


def _weight(cells: Iterable[Cell]) -> int:
    return sum(cell.weight for cell in cells)
