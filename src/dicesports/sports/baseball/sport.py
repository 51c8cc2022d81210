"""Baseball, as the rest of the program sees it."""

from typing import ClassVar

from dicesports.core.choices import Facts
from dicesports.core.game import Game
from dicesports.core.moves import Move
from dicesports.core.rules import InningsStep, remembered
from dicesports.core.settings import HEAD_STARTS, INNINGS, NO_OR_YES, Setting
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.half import PICK, PICKING
from dicesports.sports.baseball.engine.plays import MOST_OUTS, OUTS_A_HALF, PLAYERS, Played
from dicesports.sports.baseball.engine.rules import BaseballRules
from dicesports.sports.baseball.engine.situation import Situation


class Baseball(BaseballRules):
    sport = "baseball"
    players = PLAYERS
    usual_settings: ClassVar = {
        "innings": Setting("Scheduled innings", 9, INNINGS),
        "advance": Setting(
            "On a hit, runners move when forced, or as many bases as the batter",
            "force",
            choices=("force", "bases"),
        ),
        **HEAD_STARTS,
        "outs": Setting("Outs in a half-inning", OUTS_A_HALF, range(1, MOST_OUTS + 1), rare=True),
        "extra_runner": Setting(
            "Each extra half-inning starts with a runner on second",
            "no",
            choices=NO_OR_YES,
            rare=True,
        ),
        "mercy": Setting(
            "Lead that ends the game from its middle inning on",
            "none",
            range(1, 100),
            ("none",),
            rare=True,
        ),
    }
    usual_first = "visitors"
    most_written_rolls = 100_000
    rare_words = (PICK,)

    def opening(self) -> Situation:
        return self.next_innings(Situation(), 0, 0)

    def next_innings(self, ended: Situation, turn: int, lead: int) -> Situation:
        situation = half.opened(self, ended, turn)
        # The last pitcher, once on, stays on.
        if situation.matchup.pitcher < len(self.pitchers):
            return situation._replace(choice=PICKING)
        return half.from_choosing(self, situation)

    def facts(self, situation: Situation) -> Facts:
        return {
            "inning": situation.inning,
            "outs": situation.outs,
            "bases": situation.bases,
            "after": situation.after,
            "batter": situation.matchup.batter,
            "pitcher": situation.matchup.pitcher,
        }

    @remembered
    def options(self, situation: Situation) -> tuple[str, ...]:
        return half.options(self, situation)

    @remembered
    def step(self, situation: Situation, move: Move, need: int | None = None, /) -> InningsStep:
        after, events = half.step(self, situation, move, need)
        runs = events[-1].runs if isinstance(events[-1], Played) else 0
        return InningsStep(after, runs, half.is_over(self, after), events)

    def new_book(self) -> BaseballBook:
        return BaseballBook(self.outs)


class BaseballGame(Game):
    """What a game of baseball holds, for type annotations."""

    rules: Baseball
    book: BaseballBook
