"""Where a match stands, and what can happen next."""

from typing import Literal, NamedTuple

from dicesports.core.moves import Actor
from dicesports.core.rules import CHART, Rules, Table
from dicesports.sports.baseball.engine import half
from dicesports.sports.cricket.engine import innings
from dicesports.sports.cricket.engine import situation as cricket

Situation = cricket.Situation | half.Situation
Pair = tuple[int, int]
TIEBREAK_ROLLS = 6


class Result(NamedTuple):
    winner: int | None
    by: Literal["runs", "wickets", "innings", "tiebreak", "concession", "tie"]
    amount: int | None = None


class Tiebreak(NamedTuple):
    # Side 0 makes the first six rolls, and side 1 the next six.
    rolls: int = 0
    runs: Pair = (0, 0)
    # The table to roll on next. A roll that leads to another table is not one of the six.
    table: str = CHART


class Position(NamedTuple):
    # Innings, or half-innings, completed.
    turn: int
    # Head starts included.
    totals: Pair
    situation: Situation
    # Whether this innings has had its first roll.
    begun: bool = False
    tiebreak: Tiebreak | None = None
    result: Result | None = None

    @property
    def batting(self) -> int:
        return self.tiebreak.rolls // TIEBREAK_ROLLS if self.tiebreak else self.turn % 2

    @property
    def actor(self) -> Actor | None:
        """Who moves next, or None when the match is over."""
        if self.result:
            return None
        if self.tiebreak or isinstance(self.situation, half.Situation):
            return Actor.DICE
        return self.situation.actor

    @property
    def mover(self) -> int:
        """The side that moves next: the one batting rolls every die."""
        fielding = self.actor in (Actor.BOWLER, Actor.CAPTAIN)
        return 1 - self.batting if fielding else self.batting


def opening(rules: Rules) -> Situation:
    return cricket.opening(rules) if rules.sport == "cricket" else half.Situation()


def start(rules: Rules) -> Position:
    return Position(0, rules.head_start, opening(rules))


def is_chase(rules: Rules, turn: int) -> bool:
    """Whether this innings ends as soon as the side batting goes ahead."""
    return turn % 2 == 1 and turn >= 2 * rules.innings - 1


def need(rules: Rules, position: Position) -> int | None:
    """The runs that would win the match at once."""
    if position.result or position.tiebreak or not is_chase(rules, position.turn):
        return None
    return position.totals[0] - position.totals[1] + 1


def table_in_play(rules: Rules, position: Position) -> Table:
    """The table to roll on next, or that a roll awaiting a decision was made on."""
    return rules.tables[(position.tiebreak or position.situation).table]


def options(rules: Rules, position: Position) -> tuple[str, ...]:
    """The decisions open now, the default first. Conceding is always open and is not listed."""
    if position.actor in (None, Actor.DICE) or isinstance(position.situation, half.Situation):
        return ()
    return innings.options(rules, position.situation)
