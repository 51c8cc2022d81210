"""Cricket's choices: spending a life to roll again, and picking each over's bowler."""

from enum import Enum

from dicesports.core.dice import face_of
from dicesports.core.moves import Move

LIFE = "life"
BOWLER_LIFE = "bowler-life"
PICK = "bowler="


class Actor(Enum):
    """Who moves next."""

    DICE = "dice"
    STRIKER = "striker"
    BOWLER = "bowler"
    CAPTAIN = "captain"


def pick(position: int) -> str:
    return f"{PICK}{position}"


def picked(move: Move) -> int | None:
    """The bowler that a move picks, if it picks one."""
    if isinstance(move, str) and move.startswith(PICK):
        position = face_of(move.removeprefix(PICK))
        return position if isinstance(position, int) else None
    return None
