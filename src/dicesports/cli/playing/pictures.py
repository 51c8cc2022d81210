"""Dice and the diamond, drawn in characters."""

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


def small_dice(roll: Roll) -> str:
    return "".join(f"[{face_words(face)}]" for face in roll)


def big_dice(cup: Cup, roll: Roll | None) -> list[str]:
    """Five lines, blank dice before the first roll, or no lines if the dice would not fit."""
    faces = roll or ("",) * len(cup.dice)
    drawn = [_die(die, face) for die, face in zip(cup.dice, faces, strict=True)]
    lines = ["".join(parts) for parts in zip(*drawn, strict=True)]
    return lines if len(lines[0]) <= _WIDEST else []


def _die(die: Die, face: Face) -> list[str]:
    from rich.cells import cell_len

    if die.faces == ordinary(6).faces and isinstance(face, int):
        inside, room = list(_PIPS[face]), 5
    else:
        word = face_words(face).upper()
        room = max(5, *(cell_len(str(each).upper()) for each in (*die.faces, word)))
        spare = room - cell_len(word)
        inside = [" " * room, " " * (spare // 2) + word + " " * (spare - spare // 2), " " * room]
    edge = "─" * (room + 2)
    return [f"┌{edge}┐", *(f"│ {row} │" for row in inside), f"└{edge}┘"]


def diamond(bases: int) -> list[str]:
    first, second, third = ("◆" if bases >> place & 1 else "◇" for place in range(3))
    return [f"    {second}    ", "  /   \\  ", f"{third}       {first}", "  \\   /  ", "    H    "]
