"""The scorebook of a whole match."""

from dataclasses import dataclass, field

from dicesports.core.events import Event, InningsBegan, InningsEnded, TiebreakEnded
from dicesports.core.position import Pair
from dicesports.core.rules import Rules
from dicesports.sports.baseball.engine.book import HalfBook, SideBook
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.cricket.engine.book import InningsBook
from dicesports.sports.cricket.engine.events import Delivery


@dataclass(slots=True)
class CricketBook:
    wickets: int
    innings: list[InningsBook] = field(default_factory=list)
    tiebreaks: list[Pair] = field(default_factory=list)

    def enter(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Delivery):
                closes = any(isinstance(each, InningsEnded) for each in events)
                self.innings[-1].enter(event, closes)
            elif isinstance(event, InningsBegan):
                self.innings.append(InningsBook.opened(event.turn % 2, event.target, self.wickets))
            elif isinstance(event, InningsEnded):
                self.innings[-1].closed = True
            elif isinstance(event, TiebreakEnded):
                self.tiebreaks.append(event.runs)


@dataclass(slots=True)
class BaseballBook:
    sides: tuple[SideBook, SideBook] = field(default_factory=lambda: (SideBook(), SideBook()))
    batting: int = 0

    def enter(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Played):
                self.sides[self.batting].enter(event)
            elif isinstance(event, InningsBegan):
                inning, self.batting = divmod(event.turn, 2)
                self.sides[self.batting].halves.append(HalfBook(inning + 1))
            elif isinstance(event, InningsEnded):
                self.sides[self.batting].halves[-1].closed = True

    def errors(self, side: int) -> int:
        return self.sides[1 - side].reached_on_errors

    def halves(self) -> list[tuple[int, HalfBook]]:
        """Every half-inning with its side, in the order played."""
        both = [(side, half) for side in (0, 1) for half in self.sides[side].halves]
        return sorted(both, key=lambda each: (each[1].inning, each[0]))


Book = CricketBook | BaseballBook


def new_book(rules: Rules) -> Book:
    return CricketBook(rules.wickets) if rules.sport == "cricket" else BaseballBook()
