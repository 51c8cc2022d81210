"""Cricket's own choices: a life to roll again, each over's bowler, declaring and the follow-on."""

from enum import Enum

from dicesports.core.dice import face_of
from dicesports.core.moves import Choice, Move

LIFE = "life"
BOWLER_LIFE = "bowler-life"
PICK = "bowler="
BAT_ON, DECLARE = "bat-on", "declare"
FOLLOW_ON, BAT_AGAIN = "follow-on", "bat-again"
# The shots of a game with cards. The first plays the card as it is printed.
SHOTS = PLAIN, BLOCK, ATTACK = "normal", "block", "attack"
DECLARATION = Choice("declaration")
# It is put to the side that leads, which would otherwise be the next to bat.
ENFORCING = Choice("follow-on")


class Actor(Enum):
    """Who moves next."""

    DICE = "dice"
    STRIKER = "striker"
    BOWLER = "bowler"
    # The fielding captain, picking a bowler.
    CAPTAIN = "captain"
    # The side that the situation's `asked` names.
    CHOOSER = "chooser"


def pick(position: int) -> str:
    return f"{PICK}{position}"


def picked(move: Move) -> int | None:
    """The bowler that a move picks, if it picks one."""
    if isinstance(move, str) and move.startswith(PICK):
        position = face_of(move.removeprefix(PICK))
        return position if isinstance(position, int) else None
    return None
