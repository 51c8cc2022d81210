"""Small pieces of wording that every sport uses."""

from collections.abc import Sequence
from zlib import crc32

from dicesports.core.game import Game
from dicesports.core.schedule import TIEBREAK_ROLLS

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelt(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    """As `one out` or `three outs`."""
    return f"{spelt(count)} {noun}{'s' * (count != 1)}"


TIEBREAK_LENGTH = f"{spelt(TIEBREAK_ROLLS)} rolls"


def vary(game: Game, phrases: Sequence[str], count: int | None = None) -> str:
    """Take the phrases in rotation, moving on with each roll, or with `count` if it is given."""
    start = crc32(repr(game.log[:4]).encode())
    return phrases[(start + (game.rolls if count is None else count)) % len(phrases)]
