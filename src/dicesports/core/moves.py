"""Moves, and who makes them. A move is a roll, or a decision written as in the rolls notation."""

from enum import Enum

from dicesports.core.dice import Roll, face_of, written
from dicesports.core.rules import Cell, Table
from dicesports.errors import IllegalMove
from dicesports.text import listed, plural, quoted

Move = Roll | str

LIFE = "life"
BOWLER_LIFE = "bowler-life"
KEEP = "keep"
CONCEDE = "concede"
_PICK = "bowler="


class Actor(Enum):
    DICE = "dice"
    STRIKER = "striker"
    BOWLER = "bowler"
    CAPTAIN = "captain"


def pick(position: int) -> str:
    return f"{_PICK}{position}"


def picked(move: Move) -> int | None:
    """The bowler that a move picks, if it picks one."""
    if isinstance(move, str) and move.startswith(_PICK):
        position = face_of(move.removeprefix(_PICK))
        return position if isinstance(position, int) else None
    return None


def move_word(move: Move) -> str:
    """A move as the log spells it."""
    return move if isinstance(move, str) else written(move)


def word_move(word: str) -> Move:
    """The move that the log spells so."""
    if word in (LIFE, BOWLER_LIFE, KEEP, CONCEDE) or word.startswith(_PICK):
        return word
    return tuple(face_of(face) for face in word.split("/"))


def look_up(table: Table, move: Move) -> Cell:
    """The cell that a roll lands on."""
    if isinstance(move, str):
        raise IllegalMove(f"{quoted(move)} can't come here: a roll is due.")
    if cell := table.cell(move):
        return cell
    dice = table.cup.dice
    if len(move) != len(dice):
        raise IllegalMove(f"This roll takes {plural(len(dice), 'die', 'dice')}, not {len(move)}.")
    faces = table.cup.faces
    known = f" The faces are {listed(faces)}." if len(faces) <= 20 else ""
    raise IllegalMove(f"{quoted(written(move))} can't be rolled here.{known}")
