"""Choosing among ways of saying the same thing."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from dicesports.core.game import Game


class Said(NamedTuple):
    text: str
    moment: str = ""
    # Whether it tells what followed from the ball, on a line of its own.
    follows: bool = False


def vary(game: Game, phrases: Sequence[str], turn: int | None = None) -> str:
    """Phrases go round with the rolls, or with `turn`, so that neighbours differ."""
    start = crc32(repr(game.log[:4]).encode())
    return phrases[(start + (game.rolls if turn is None else turn)) % len(phrases)]
