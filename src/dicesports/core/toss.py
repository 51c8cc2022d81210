"""The toss: each side rolls a die, level rolls go again, and the higher chooses."""

from typing import Literal, NamedTuple

from dicesports.core.schedule import Pair
from dicesports.core.seeded_dice import draw

BatOrField = Literal["bat", "field"]
CHOICES: tuple[BatOrField, ...] = ("bat", "field")


class Toss(NamedTuple):
    # Each round's two rolls, by side.
    rolls: tuple[Pair, ...]
    choice: BatOrField | None = None

    @property
    def winner(self) -> int:
        return int(self.rolls[-1][1] > self.rolls[-1][0])


def roll_toss(seed: str) -> Toss:
    rolls: list[Pair] = []
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        first, second = divmod(draw(seed, f"toss {len(rolls)}", 36), 6)
        rolls.append((first + 1, second + 1))
    return Toss(tuple(rolls))
