"""What happens in an innings. Players are known by their place in the batting order."""

from typing import NamedTuple

from dicesports.core.events import Referred
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER


class BowlerPicked(NamedTuple):
    bowler: int
    over: int


class LifeSpent(NamedTuple):
    by: Actor
    position: int
    left: int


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
        return self.play.legal and (self.ball + 1) % BALLS_AN_OVER == 0


Event = BowlerPicked | LifeSpent | Referred | Delivery
