"""Baseball, as the rest of the program sees it."""

from typing import ClassVar

from dicesports.core.game import Game
from dicesports.core.moves import Move
from dicesports.core.rules import InningsStep, Rules
from dicesports.core.settings import HEAD_STARTS, INNINGS, Setting
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.baseball.engine.half import Situation
from dicesports.sports.baseball.engine.plays import PLAYERS


class Baseball(Rules):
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
    }
    usual_first = "visitors"
    most_written_rolls = 100_000

    def opening(self) -> Situation:
        return Situation()

    def step(self, situation: Situation, move: Move, need: int | None = None) -> InningsStep:
        after, (event,) = half.step(self, situation, move, need)
        runs = event.runs if isinstance(event, Played) else 0
        return InningsStep(after, runs, half.is_over(after), (event,))

    def new_book(self) -> BaseballBook:
        return BaseballBook()


class BaseballGame(Game):
    """What a game of baseball holds, for type annotations."""

    rules: Baseball
    book: BaseballBook
