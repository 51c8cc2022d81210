"""A game's rules, checked and ready to play. This is also the interface to a sport.

A sport's `sport.py` holds a subclass that says how an innings opens and what each move does to it.
The rest has plain defaults here, or in the other parts that `dicesports.registry` finds.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol, Self

from dicesports.core.book import Book
from dicesports.core.dice import Face
from dicesports.core.events import Event
from dicesports.core.moves import Choice, Move
from dicesports.core.schedule import Pair, Schedule
from dicesports.core.settings import HEAD_STARTS, Setting, Value
from dicesports.core.tables import CHART, Play, Table
from dicesports.errors import IllegalMove
from dicesports.registry import Part
from dicesports.text import quoted

if TYPE_CHECKING:
    from dicesports.core.game import Game

FORMAT = 1
# Who bats first: the toss's choice, the home side or the visitors.
First = Literal["toss", "home", "visitors"]


class Situation(Hashable, Protocol):
    """Where an innings stands. It is hashable, and holds only what changes the future.

    Runs and names are no part of it, which keeps an innings small enough to explore in full.
    """

    @property
    def table(self) -> str:
        """The table to roll on next, or that the roll awaiting a choice was made on."""

    @property
    def choice(self) -> Choice | None:
        """None when a roll is due."""


class InningsStep(NamedTuple):
    """What one move does to an innings. A roll that stands gives exactly one event."""

    situation: Situation
    runs: int
    ends_innings: bool
    events: Sequence[Event]


@dataclass(frozen=True, eq=False, repr=False)
class Rules(Part, ABC):
    """One game with its settings applied. Get one from `dicesports.rulefile.loading`."""

    module = "sport"
    sport: ClassVar[str]
    # The players in a side.
    players: ClassVar[int]
    # It must offer `innings` and the head starts. If it offers `tie`, that sets what follows
    # level scores. Otherwise they lead to extra innings.
    usual_settings: ClassVar[Mapping[str, Setting]]
    usual_first: ClassVar[First] = "toss"
    # The sport's decisions in written rolls. One that ends in "=" is followed by a value.
    decision_words: ClassVar[tuple[str, ...]] = ()
    # The limit on written rolls, for a sport whose book keeps every play.
    most_written_rolls: ClassVar[int | None] = None

    name: str
    title: str
    about: str
    source: str
    rulings: tuple[str, ...]
    first: First
    settings: Mapping[str, Value]
    offered: Mapping[str, Setting]
    tables: Mapping[str, Table]
    aliases: Mapping[str, Face]
    # A rules file that extends nothing and gives these rules. Saved games carry it.
    document: Mapping[str, Any]

    @abstractmethod
    def opening(self) -> Situation:
        """The situation before an innings' first move."""

    @abstractmethod
    def step(self, situation: Any, move: Move, need: int | None = None) -> InningsStep:
        """Play one roll or decision, or raise IllegalMove. `need` is the runs that would win."""

    def options(self, situation: Any) -> tuple[str, ...]:
        """What may be chosen at the situation's choice, the default first."""
        return ()

    def check_decision(self, game: "Game", decision: str) -> None:
        """Say why a written decision, which is not one of the options, can't be made."""
        raise IllegalMove(f"{quoted(decision)} can't be chosen now.")

    @property
    def has_decisions(self) -> bool:
        """Whether any choice can change the chances."""
        return False

    def for_side(self, side: int) -> Self:
        """The rules that this side bats by. A sport may give each side tables of its own."""
        return self

    def margin(self, runs: int, chased_from: Any, unbatted: bool) -> tuple[str, int]:
        """What a win is by, and by how much, given the winner's lead in runs.

        `chased_from` is the last situation of a winning chase, and otherwise None. The winner is
        `unbatted` if it didn't need its last turn.
        """
        return "runs", runs

    def tiebreak_runs(self, play: Play) -> int:
        return 0

    def new_book(self) -> Book:
        return Book()

    def __repr__(self) -> str:
        return f"<Rules {self.name} {dict(self.settings)}>"

    @cached_property
    def text(self) -> str:
        """The document as JSON: equal for equal rules."""
        return json.dumps(self.document, ensure_ascii=False, separators=(",", ":"))

    @property
    def chart(self) -> Table:
        return self.tables[CHART]

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        """Every play that some table gives, once each."""
        outcomes = (each for table in self.tables.values() for each in table.outcomes)
        return tuple(dict.fromkeys(each.play for each in outcomes))

    @cached_property
    def innings(self) -> int:
        """The scheduled innings of each side."""
        return int(self.settings["innings"])

    @cached_property
    def head_start(self) -> Pair:
        first, second = (int(self.settings[key]) for key in HEAD_STARTS)
        return first, second

    @cached_property
    def schedule(self) -> Schedule:
        tie: Any = self.settings["tie"] if "tie" in self.usual_settings else "extra"
        return Schedule((0, 1) * self.innings, self.head_start, tie)

    @property
    def tie_stands(self) -> bool:
        return self.schedule.tie == "stands"

    def with_head_starts_swapped(self) -> Self:
        settings = {**self.settings, **dict(zip(HEAD_STARTS, self.head_start[::-1], strict=True))}
        return replace(self, settings=settings, document={**self.document, "settings": settings})
