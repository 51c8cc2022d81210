"""On-screen dice. A roll depends only on the seed and its number, so a resumed game is the same."""

import os
from hashlib import blake2b

from dicesports.core.dice import Cup, Roll
from dicesports.core.game import Game
from dicesports.core.position import table_in_play


def fresh_seed() -> str:
    return os.urandom(16).hex()


def draw(seed: str, label: object, ways: int) -> int:
    """A fair number below `ways`."""
    digest = blake2b(f"{seed}:{label}".encode(), digest_size=16).digest()
    return int.from_bytes(digest) % ways


def roll(cup: Cup, seed: str, number: int) -> Roll:
    return cup.throw(draw(seed, number, cup.ways))


def next_roll(game: Game, seed: str) -> Roll:
    return roll(table_in_play(game.rules, game.position).cup, seed, game.rolls)
