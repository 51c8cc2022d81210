"""A move is a roll, or a decision. A decision is the option that a side takes at a choice."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from dicesports.core.dice import Roll, face_of, written

# A decision is a word, spelt as in written rolls.
Move = Roll | str

# The first option of any choice about a roll: the roll stands.
KEEP = "keep"
# The side batting may give up the game at any time.
CONCEDE = "concede"


class Choice(NamedTuple):
    """A decision that is due before play goes on. `Rules.options` lists what may be chosen."""

    # What it is about, in the sport's own word.
    kind: str
    by_fielding: bool = False
    # The roll that it could undo. None for a choice made before the dice are rolled.
    rolled: Roll | None = None

    @property
    def chooser(self) -> str:
        return "fielding side" if self.by_fielding else "batting side"


@lru_cache(maxsize=1_024)
def move_word(move: Move) -> str:
    """A move as the log spells it."""
    return move if isinstance(move, str) else written(move)


def word_move(word: str, decisions: Collection[str]) -> Move:
    """The move that the log spells so. `decisions` are the rules' `words`."""
    name, equals, _ = word.partition("=")
    if word in (KEEP, CONCEDE) or name + equals in decisions:
        return word
    return tuple(face_of(face) for face in word.split("/"))
