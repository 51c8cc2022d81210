"""Dice, names and columns, drawn in characters."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from dicesports.cli.output import width
from dicesports.core.dice import Cup, Die, Face, Roll, ordinary
from dicesports.wording.charts import face_words

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_WIDEST = 22
_NAME_ROOM = 16


def small_dice(roll: Roll) -> str:
    return "".join(f"[{face_words(face)}]" for face in roll)


def big_dice(cup: Cup, roll: Roll | None) -> list[str]:
    """Five lines, blank dice before the first roll, or no lines if the dice would not fit."""
    faces = roll or ("",) * len(cup.dice)
    drawn = [_die(die, face) for die, face in zip(cup.dice, faces, strict=True)]
    lines = ["".join(parts) for parts in zip(*drawn, strict=True)]
    return lines if len(lines[0]) <= _WIDEST else []


def _die(die: Die, face: Face) -> list[str]:
    if die.faces == ordinary(6).faces and isinstance(face, int):
        inside, room = list(_PIPS[face]), 5
    else:
        word = face_words(face).upper()
        room = max(5, *(cell_len(str(each).upper()) for each in (*die.faces, word)))
        spare = room - cell_len(word)
        inside = [" " * room, " " * (spare // 2) + word + " " * (spare - spare // 2), " " * room]
    edge = "─" * (room + 2)
    return [f"┌{edge}┐", *(f"│ {row} │" for row in inside), f"└{edge}┘"]


def short(name: str) -> str:
    return name if cell_len(name) <= _NAME_ROOM else set_cell_size(name, _NAME_ROOM - 1) + "…"


def side_by_side(columns: Sequence[Sequence[str]]) -> list[str]:
    columns = [column for column in columns if column]
    widths = [max(map(cell_len, column)) for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    lines = ("   ".join(map(set_cell_size, row, widths)) for row in rows)
    return [set_cell_size(line, width()).rstrip() for line in lines]
