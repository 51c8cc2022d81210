"""What happens in a match, beyond the events of its innings."""

from typing import NamedTuple

from dicesports.core.dice import Roll
from dicesports.core.position import Pair, Result
from dicesports.sports.baseball.engine.events import Event as BaseballEvent
from dicesports.sports.cricket.engine.events import Event as CricketEvent


class InningsBegan(NamedTuple):
    turn: int
    target: int | None


class Rolled(NamedTuple):
    table: str
    roll: Roll
    row: int


class InningsEnded(NamedTuple):
    turn: int


class TiebreakRoll(NamedTuple):
    side: int
    runs: int


class TiebreakEnded(NamedTuple):
    runs: Pair


class Finished(NamedTuple):
    result: Result


Event = (
    InningsBegan
    | Rolled
    | InningsEnded
    | TiebreakRoll
    | TiebreakEnded
    | Finished
    | CricketEvent
    | BaseballEvent
)
