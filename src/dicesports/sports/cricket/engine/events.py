"""What happens in an innings. Players are known by their place in the batting order."""

from typing import NamedTuple

from dicesports.core.events import Chosen, Passed, Referred
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.plays import CricketPlay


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
    ends_over: bool = False
    # The options in force, such as the field and the shot.
    chosen: tuple[str, ...] = ()
    free_hit: bool = False
    # Whether the striker has now had their balls or made their score, and retires not out.
    retires: bool = False


Event = BowlerPicked | LifeSpent | Referred | Chosen | Passed | Delivery
