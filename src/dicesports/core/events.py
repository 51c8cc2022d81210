"""What happens in a match of any sport. Each sport adds the events of its own innings."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from dicesports.core.dice import Roll
from dicesports.core.moves import Move
from dicesports.core.schedule import Pair

if TYPE_CHECKING:
    from dicesports.core.position import Position, Result

Event = Hashable


class Step(NamedTuple):
    """One move of a match, and all that it did."""

    before: "Position"
    move: Move
    after: "Position"
    events: list[Event]


class InningsBegan(NamedTuple):
    turn: int
    side: int
    target: int | None


class Rolled(NamedTuple):
    table: str
    roll: Roll
    row: int


class Referred(NamedTuple):
    """The roll is to be settled on another table, as an appeal is."""

    table: str


class InningsEnded(NamedTuple):
    turn: int


class TiebreakRoll(NamedTuple):
    side: int
    runs: int


class TiebreakEnded(NamedTuple):
    runs: Pair


class Finished(NamedTuple):
    result: "Result"
