"""What happens in a match of any sport, and the scorebook that is written from that alone.

Each sport adds the events of its own innings.
"""

from collections.abc import Hashable
from typing import NamedTuple, TypeVar

from dicesports.core.dice import Roll
from dicesports.core.moves import CONCEDE, Move
from dicesports.core.position import Position
from dicesports.core.schedule import Pair
from dicesports.core.tables import Play

Event = Hashable
Kind = TypeVar("Kind")


class Step(NamedTuple):
    """One move of a match, and all that it did."""

    before: Position
    move: Move
    after: Position
    events: list[Event]

    @property
    def side(self) -> int:
        """The side that made the move. Only the one batting can concede."""
        return self.before.batting if self.move == CONCEDE else self.before.mover

    def event(self, kind: type[Kind]) -> Kind | None:
        """The step's event of this kind, if it has one."""
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None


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


class Chosen(NamedTuple):
    """An option was taken before a roll."""

    # The kind of the choice, and the option as the log spells it.
    choice: str
    option: str
    # The play that it makes with no roll, if it makes one. That play's own event follows.
    play: Play | None = None


class Passed(NamedTuple):
    """The side about to bat has made the other bat again first."""


class InningsEnded(NamedTuple):
    turn: int


class TiebreakRoll(NamedTuple):
    side: int
    runs: int


class TiebreakEnded(NamedTuple):
    runs: Pair


class Book:
    """What every sport keeps. A sport's own book adds its players' figures."""

    def __init__(self) -> None:
        self.moves = 0
        # The runs in each turn that has begun.
        self.turn_runs: list[int] = []
        self.tiebreaks: list[Pair] = []

    def enter(self, step: Step) -> None:
        before, _, after, events = step
        self.moves += 1
        if events and type(events[0]) is InningsBegan:
            self.turn_runs.append(0)
        if after.totals != before.totals:
            self.turn_runs[-1] += sum(after.totals) - sum(before.totals)
        if before.tiebreak:
            self.tiebreaks += [each.runs for each in events if isinstance(each, TiebreakEnded)]
