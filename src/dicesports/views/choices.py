"""A choice as a person sees it: the question, the options and the hint."""

from typing import Any, NamedTuple

from dicesports.core.game import Game
from dicesports.play.due import Due
from dicesports.registry import Part
from dicesports.text import sentence
from dicesports.views.scoreboard import Json
from dicesports.wording import moments


class Questions(Part):
    """How a sport puts its choices to a person."""

    module = "views.choices"

    def question(self, game: Any) -> str:
        """The choice that is due, in words that can follow a team's name."""
        return "what will you do?"

    def option(self, game: Any, option: str) -> Json:
        """An option as it is offered. `lives` is a key that the JSON has for every sport."""
        return {"option": option, "label": sentence(option), "note": "", "lives": 0}

    def late(self, option: str) -> Json:
        """The same for an option that is still open after its roll was kept."""
        return {"option": option, "label": sentence(option)}


class Question(NamedTuple):
    team: str
    words: str
    options: list[Json]


def question(game: Game, due: Due) -> Question:
    own = Questions() if due.kind == "toss" else Questions.of(game.rules.sport)
    words = "bat or field?" if due.kind == "toss" else own.question(game)
    return Question(
        game.teams[due.side].name, words, [own.option(game, each) for each in due.options]
    )


def hint_rows(game: Game, chances: dict[str, float]) -> list[Json]:
    best = max(chances.values())
    return [
        {
            "option": option,
            "words": sentence(moments.choice(game, game.position, option)),
            "chance": chance,
            "best": chance > best - 1e-7,
        }
        for option, chance in chances.items()
    ]
