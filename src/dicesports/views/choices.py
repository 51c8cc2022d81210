"""A choice as a person sees it: the question, the options and the hint."""

from typing import Any, NamedTuple

from dicesports.core.game import Game
from dicesports.play.due import Due, manner_of, topic_of
from dicesports.registry import Part
from dicesports.text import sentence
from dicesports.views.scoreboard import Json
from dicesports.wording import moments
from dicesports.wording.choices import option_label


class Questions(Part):
    """How a sport words its choices. `game.position` is at the choice, which may lie just ahead."""

    module = "views.choices"

    def question(self, game: Any) -> str:
        """The choice that is due, in words that can follow a team's name."""
        if game.rules.choice_rule(game.position.choice.kind):
            return f"{topic_of(game.rules, game.position)}?"
        return "what will you do?"

    def title(self, game: Any, kind: str) -> str:
        """A word or two for a kind of choice. It labels the button of one that is folded."""
        own = game.rules.choice_rule(kind)
        return str(own.title) if own else sentence(kind.replace("-", " "))

    def option(self, game: Any, option: str) -> Json:
        """An option as it is offered. `lives` is a key that the JSON has for every sport.

        A folded option may add a `warning`, which a person reads before it is taken.
        """
        own = (each for choice in game.rules.choices for each in choice.options)
        found = next((each for each in own if each.word == option), None)
        label = option_label(found) if found else sentence(option.replace("-", " "))
        return {"option": option, "label": label, "note": "", "lives": 0}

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
    best, own = max(chances.values()), Questions.of(game.rules.sport)
    on_field = manner_of(game.rules, game.position).shown == "field"
    in_full = on_field or (game.position.choice and game.position.choice.rolled)
    return [
        {
            "option": option,
            "words": sentence(moments.choice(game, game.position, option))
            if in_full
            else own.option(game, option)["label"],
            "chance": chance,
            "best": chance > best - 1e-7,
        }
        for option, chance in chances.items()
    ]
