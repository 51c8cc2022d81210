"""Asking who pitches."""

from dicesports.sports.baseball.engine.before_pitch import PICK, PICKING
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.text import plural, sentence
from dicesports.views.choices import Questions
from dicesports.views.scoreboard import Json


class BaseballQuestions(Questions):
    def question(self, game: BaseballGame) -> str:
        return "who pitches?" if game.position.choice == PICKING else super().question(game)

    def option(self, game: BaseballGame, option: str) -> Json:
        plain, now = super().option(game, option), game.position.situation
        if game.position.choice != PICKING:
            return plain
        assert isinstance(now, Situation)
        number = int(option.removeprefix(PICK))
        pitcher = game.rules.for_side(game.position.batting).pitchers[number - 1]
        pitched = now.matchup.pitched if number == now.matchup.pitcher else 0
        left = f"{plural(pitcher.innings - pitched, 'inning')} left" if pitcher.innings else ""
        return plain | {"label": sentence(pitcher.role) or f"Pitcher {number}", "note": left}
