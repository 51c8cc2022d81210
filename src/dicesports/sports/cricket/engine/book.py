"""The card of one innings: a fold over its deliveries."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from dicesports.core.events import Book, Chosen, InningsBegan, InningsEnded, Step
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.situation import DECLARE, FOLLOW_ON

LETTERS = {"wide": "wd", "no-ball": "nb", "bye": "b", "leg bye": "lb"}


def overs(balls: int, an_over: int) -> str:
    """Overs as a scorer writes them: 10.4 is ten overs and four balls."""
    whole, part = divmod(balls, an_over)
    return f"{whole}.{part}" if part else str(whole)


def per_over(runs: int, balls: int, an_over: int) -> float | None:
    return an_over * runs / balls if balls else None


def mark(delivery: Delivery) -> str:
    """A ball as the scorebook has it."""
    play = delivery.play
    marks = [str(play.runs)] if play.runs else []
    if play.extra:
        short = LETTERS[play.extra]
        marks.append(f"{play.extras}{short}" if play.extras > 1 or play.legal else short)
    if delivery.out:
        marks.append("W" * len(delivery.out))
    return "+".join(marks) or "•"


@dataclass
class Batting:
    position: int
    batted: bool = False
    runs: int = 0
    balls: int = 0
    fours: int = 0
    sixes: int = 0
    how: str | None = None
    # Who is credited with the wicket, where the game has bowlers.
    bowler: int | None = None
    # A batter who retires is not out.
    retired: bool = False

    @property
    def out(self) -> bool:
        return self.how is not None

    @property
    def strike_rate(self) -> float | None:
        return 100 * self.runs / self.balls if self.balls else None


@dataclass
class Bowling:
    position: int
    balls: int = 0
    maidens: int = 0
    runs: int = 0
    wickets: int = 0
    no_balls: int = 0
    wides: int = 0


class Departure(NamedTuple):
    """The score as a batter was out or retired."""

    runs: int
    wickets: int
    batter: int
    balls: int


@dataclass(slots=True)
class InningsBook:
    side: int
    # The runs that win the match, in the last innings.
    target: int | None
    batters: list[Batting]
    balls_an_over: int
    runs: int = 0
    balls: int = 0
    extras: Counter[str] = field(default_factory=Counter)
    fall: list[Departure] = field(default_factory=list)
    retirements: list[Departure] = field(default_factory=list)
    bowlers: dict[int, Bowling] = field(default_factory=dict)
    # Every ball, by the number of the move that settled it.
    deliveries: dict[int, Delivery] = field(default_factory=dict)
    # The over in progress, or the one just bowled.
    this_over: list[Delivery] = field(default_factory=list)
    # For each bowler, the balls in a row that have taken a wicket. None is an unnamed bowler.
    streaks: Counter[int | None] = field(default_factory=Counter)
    closed: bool = False
    declared: bool = False
    followed_on: bool = False

    @property
    def wickets(self) -> int:
        return len(self.fall)

    @property
    def all_out(self) -> bool:
        return self.wickets == len(self.batters) - 1

    @property
    def in_hand(self) -> int:
        """The wickets that can still fall. A batter who has retired doesn't come back."""
        return len(self.batters) - 1 - self.wickets - len(self.retirements)

    @property
    def forfeited(self) -> bool:
        """Whether it was declared before a ball had been bowled."""
        return self.declared and not self.this_over

    @property
    def score(self) -> str:
        """`120/3`, `250/4 dec`, or just the runs for a side that is all out."""
        if self.declared:
            return "forfeited" if self.forfeited else f"{self.runs}/{self.wickets} dec"
        return str(self.runs) if self.all_out else f"{self.runs}/{self.wickets}"

    @property
    def overs(self) -> str:
        return overs(self.balls, self.balls_an_over)

    @property
    def run_rate(self) -> float | None:
        return per_over(self.runs, self.balls, self.balls_an_over)

    def economy(self, bowler: Bowling) -> float | None:
        return per_over(bowler.runs, bowler.balls, self.balls_an_over)

    @property
    def hat_trick(self) -> bool:
        """Whether the last ball was its bowler's third in a row to take a wicket."""
        return bool(self.this_over) and self.streaks[self.this_over[-1].bowler] == 3

    def enter(self, delivery: Delivery, closes: bool) -> None:
        """Write a ball into the book. Nobody new comes in after one that `closes` the innings."""
        play = delivery.play
        if self.this_over and self.this_over[-1].ends_over:
            self.this_over = []
            # Nobody bowls two overs running, so an unnamed bowler is a new one.
            del self.streaks[None]
        self.this_over.append(delivery)
        self.runs += play.total
        self.balls += play.legal
        if play.extra:
            self.extras[play.extra] += play.extras

        striker = self.batters[delivery.striker - 1]
        striker.runs += play.runs
        # By custom a no-ball is a ball faced, and a wide is not.
        striker.balls += play.extra != "wide"
        striker.fours += play.runs == 4
        striker.sixes += play.runs == 6

        credited = None if play.how == "run out" else delivery.bowler
        for position in delivery.out:
            self.batters[position - 1].how = play.how
            self.batters[position - 1].bowler = credited
            self.fall.append(Departure(self.runs, self.wickets + 1, position, self.balls))
        taken = bool(delivery.out) and play.how != "run out"
        self.streaks[delivery.bowler] = self.streaks[delivery.bowler] + 1 if taken else 0
        if delivery.retires:
            striker.retired = True
            self.retirements.append(
                Departure(self.runs, self.wickets, striker.position, self.balls)
            )
        if (delivery.out or delivery.retires) and not closes:
            for position in delivery.crease:
                self.batters[position - 1].batted = True
        if delivery.bowler is not None:
            self._charge(delivery.bowler, delivery, len(delivery.out) if credited else 0)

    def declare(self) -> None:
        self.declared = True
        if self.forfeited:
            for batter in self.batters:
                batter.batted = False

    def _charge(self, position: int, delivery: Delivery, wickets: int) -> None:
        if position not in self.bowlers:
            self.bowlers[position] = Bowling(position)
        bowler, play = self.bowlers[position], delivery.play
        bowler.balls += play.legal
        bowler.runs += charged(delivery)
        bowler.wickets += wickets
        bowler.no_balls += play.extra == "no-ball"
        bowler.wides += play.extra == "wide"
        if delivery.ends_over and not any(map(charged, self.this_over)):
            bowler.maidens += 1


def charged(delivery: Delivery) -> int:
    """Byes and leg byes are not the bowler's fault."""
    play = delivery.play
    return play.runs if play.legal else play.total


class CricketBook(Book):
    def __init__(self, wickets: int, balls_an_over: int) -> None:
        super().__init__()
        self.wickets = wickets
        self.balls_an_over = balls_an_over
        self.innings: list[InningsBook] = []
        self.follow_on_enforced = False

    def enter(self, step: Step) -> None:
        super().enter(step)
        for event in step.events:
            if isinstance(event, Delivery):
                self.innings[-1].deliveries[self.moves] = event
                self.innings[-1].enter(event, closes=InningsEnded in map(type, step.events))
            elif isinstance(event, InningsBegan):
                self.innings.append(self.blank(event.side, event.target))
                self.innings[-1].followed_on = self.follow_on_enforced and event.turn == 2
            elif isinstance(event, Chosen) and event.option == DECLARE:
                self.innings[-1].declare()
            elif isinstance(event, Chosen) and event.option == FOLLOW_ON:
                self.follow_on_enforced = True
            elif isinstance(event, InningsEnded):
                self.innings[-1].closed = True

    def blank(self, side: int, target: int | None = None) -> InningsBook:
        batters = [Batting(place, place <= 2) for place in range(1, self.wickets + 2)]
        return InningsBook(side, target, batters, self.balls_an_over)

    def innings_of(self, side: int) -> list[InningsBook]:
        return [each for each in self.innings if each.side == side]
