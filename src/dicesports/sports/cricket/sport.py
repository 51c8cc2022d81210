"""Cricket, as the rest of the program sees it."""

from collections.abc import Sequence
from typing import ClassVar

from dicesports.core.choices import Facts
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.match import options
from dicesports.core.moves import KEEP, Move
from dicesports.core.position import Position
from dicesports.core.rules import InningsStep, remembered
from dicesports.core.settings import HEAD_STARTS, INNINGS, NO_OR_YES, TIE, Setting
from dicesports.core.tables import Play
from dicesports.errors import IllegalMove
from dicesports.sports.cricket.engine import innings
from dicesports.sports.cricket.engine.book import CricketBook
from dicesports.sports.cricket.engine.events import CricketPlay, Delivery
from dicesports.sports.cricket.engine.rules import MOST_OVERS, CricketRules
from dicesports.sports.cricket.engine.situation import (
    BAT_AGAIN,
    BAT_ON,
    BOWLER_LIFE,
    DECLARE,
    ENFORCING,
    FOLLOW_ON,
    LIFE,
    PICK,
    Actor,
    Situation,
    Time,
    bowler_of,
    is_complete,
    is_over,
    picked,
)
from dicesports.text import quoted


class Cricket(CricketRules):
    sport = "cricket"
    players = 11
    usual_settings: ClassVar = {
        "overs": Setting("Overs an innings", "none", range(1, MOST_OVERS + 1), ("none",)),
        "wickets": Setting("Wickets an innings", players - 1, range(1, players)),
        "innings": Setting("Innings a side", 1, INNINGS),
        "tie": TIE,
        **HEAD_STARTS,
        "balls": Setting("Balls an over", 6, range(4, 11), rare=True),
        "free_hit": Setting("A free hit follows a no-ball", "no", choices=NO_OR_YES, rare=True),
        "follow_on": Setting(
            "Lead at which the follow-on may be enforced, in a game of two innings",
            "none",
            range(1, 10_000),
            ("none",),
            rare=True,
            needs=("innings", 2),
        ),
        "match_overs": Setting(
            "Overs in the whole match, after which it is a draw",
            "none",
            range(1, MOST_OVERS + 1),
            ("none",),
            rare=True,
        ),
    }
    decision_words = (LIFE, BOWLER_LIFE, PICK)
    rare_words = (BAT_ON, DECLARE, FOLLOW_ON, BAT_AGAIN)

    def opening(self) -> Situation:
        return innings.first_situation(self)

    def next_innings(self, ended: Situation, turn: int, lead: int) -> Situation:
        # An over that an innings ends in is used up.
        time = ended.time and Time(
            ended.time.balls - ended.time.balls % self.balls_an_over, turn < 2 * self.innings - 1
        )
        opened = innings.opening(self, time, self.innings_like[turn // 2 + 1])
        if turn == 2 and self.follow_on and lead >= self.follow_on:
            return innings.asking(opened, ENFORCING)
        return innings.from_declaring(self, opened)

    def is_drawn(self, ended: Situation, last: bool) -> bool:
        if ended.time is None or ended.time.balls >= self.balls_an_over:
            return False
        return not (last and is_complete(self, ended))

    def facts(self, situation: Situation) -> Facts:
        over, ball = divmod(situation.balls, self.balls_an_over)
        return {
            "over": min(over + 1, MOST_OVERS),
            "ball": ball + 1,
            "innings": situation.innings,
            "wickets": situation.wickets,
            "batter": situation.striker,
            "bowler": bowler_of(self, situation) or 0,
        }

    @remembered
    def step(self, situation: Situation, move: Move, need: int | None = None, /) -> InningsStep:
        after, events = innings.step(self, situation, move, need)
        runs = events[-1].play.total if events and isinstance(events[-1], Delivery) else 0
        return InningsStep(after, runs, is_over(self, after), events)

    @remembered
    def options(self, situation: Situation) -> tuple[str, ...]:
        return innings.options(self, situation)

    def margin(self, runs: int, chased_from: Situation | None, unbatted: bool) -> tuple[str, int]:
        if chased_from:
            return "wickets", self.wickets - chased_from.wickets
        return "innings" if unbatted else "runs", runs

    def tiebreak_runs(self, play: Play) -> int:
        """A wicket scores nothing."""
        return play.total if isinstance(play, CricketPlay) and not play.wickets else 0

    def new_book(self) -> CricketBook:
        return CricketBook(self.wickets, self.balls_an_over)

    def check_decision(self, decision: str, position: Position, recent: Sequence[Step]) -> None:
        if decision in (LIFE, BOWLER_LIFE):
            raise IllegalMove(self._why_no_life(decision, recent))
        if decision in (BAT_ON, DECLARE) and not self.match_balls:
            raise IllegalMove("A captain may declare only in a match with match_overs set.")
        if decision in (BAT_ON, DECLARE) and position.need is not None:
            raise IllegalMove("The side that bats last can't declare.")
        if decision in (FOLLOW_ON, BAT_AGAIN):
            raise IllegalMove(
                f"The follow-on is open only after the second innings, to a side that batted first"
                f" and leads by {self.follow_on} or more."
                if self.follow_on
                else "This game has no follow-on. It needs innings = 2 and a follow_on lead."
            )
        if decision.startswith(PICK):
            self._check_pick(decision, position)

    def _check_pick(self, decision: str, position: Position) -> None:
        if picked(decision) is None:
            raise IllegalMove(f"{quoted(decision)} doesn't pick a bowler. Write, say, bowler=9.")
        if not self.bowlers:
            raise IllegalMove("This game has no bowlers to pick.")
        # At the start of an over, the step itself says why this bowler can't bowl it.
        if not any(map(picked, options(self, position))):
            raise IllegalMove("A bowler is picked once, before the first roll of an over.")

    def _why_no_life(self, decision: str, recent: Sequence[Step]) -> str:
        if not self.has_lives:
            return "This game has no lives."
        too_late = f"'{decision}' must come straight after the roll that it undoes."
        rolled = recent and not isinstance(recent[0].move, str)
        if not rolled or any(step.move != KEEP for step in recent[1:]):
            return too_late
        if recent[0].before.tiebreak:
            return "A tie-break has no lives."
        # The roll has stood by now, so the players are those that it was made by.
        then, asker = (
            recent[0].before.situation,
            Actor.STRIKER if decision == LIFE else Actor.BOWLER,
        )
        assert isinstance(then, Situation)
        if any(getattr(step.before.situation, "actor", None) is asker for step in recent):
            return too_late
        if decision == LIFE:
            return f"The striker, number {then.striker}, has no life to spend."
        bowler = bowler_of(self, then)
        return f"The bowler{f', number {bowler},' if bowler else ''} has no life to spend."


class CricketGame(Game):
    """What a game of cricket holds, for type annotations."""

    rules: Cricket
    book: CricketBook
