"""What happens in an innings. Players are known by their place in the batting order."""

from typing import NamedTuple

from dicesports.core.moves import Actor
from dicesports.core.plays import CricketPlay


class BowlerPicked(NamedTuple):
    bowler: int
    over: int


class LifeSpent(NamedTuple):
    by: Actor
    position: int
    left: int


class Appeal(NamedTuple):
    """The ball is to be settled on another table."""

    table: str


class Delivery(NamedTuple):
    play: CricketPlay
    # Legal balls bowled before this one.
    ball: int
    striker: int
    partner: int
    bowler: int | None
    out: tuple[int, ...]
    # Who faces the next ball, and who is at the other end.
    crease: tuple[int, int]

    @property
    def ends_over(self) -> bool:
        return self.play.legal and self.ball % 6 == 5


Event = BowlerPicked | LifeSpent | Appeal | Delivery
