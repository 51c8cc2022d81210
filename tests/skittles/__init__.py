"""A third sport, which only the tests know of. It shows the least that a sport must supply.

A side has three throws a turn, and a foul ends the turn early. To catch shared code that assumes
too much, the sides go in the order A B B A, and the second side may have a table of its own.
"""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar, NamedTuple

from dicesports.core.events import Referred
from dicesports.core.moves import Choice
from dicesports.core.rules import InningsStep, Rules
from dicesports.core.settings import HEAD_STARTS, INNINGS, TIE, Setting
from dicesports.core.tables import CHART, RollAgain, look_up
from dicesports.errors import IllegalMove
from dicesports.rulefile.rulebook import Rulebook
from dicesports.sports import Sport

THROWS = 3


class Throw(NamedTuple):
    name: str
    pins: int = 0
    foul: bool = False


class Lane(NamedTuple):
    thrown: int = 0
    table: str = CHART
    choice: Choice | None = None


class Skittles(Rules):
    sport = "skittles"
    players = 4
    usual_settings: ClassVar = {
        "innings": Setting("Turns a side", 2, INNINGS),
        "tie": TIE,
        **HEAD_STARTS,
    }
    decision_words = ("steady", "bold")

    @cached_property
    def schedule(self):
        order = ((0, 1, 1, 0) * self.innings)[: 2 * self.innings]
        return super().schedule._replace(order=order)

    @property
    def has_decisions(self):
        """With a table called `bold`, the thrower chooses before each throw."""
        return "bold" in self.tables

    def for_side(self, side):
        return self._second if side and "second" in self.tables else self

    @cached_property
    def _second(self):
        chart = replace(self.tables["second"], name=CHART)
        return replace(self, tables={**self.tables, CHART: chart})

    def opening(self):
        return Lane(choice=Choice("throw") if self.has_decisions else None)

    def options(self, situation):
        return self.decision_words

    def step(self, situation, move, need=None):
        if situation.choice:
            if move not in self.decision_words:
                raise IllegalMove("The thrower must first choose: steady or bold.")
            chosen = Lane(situation.thrown, "bold" if move == "bold" else CHART)
            return InningsStep(chosen, 0, False, ())
        throw = look_up(self.tables[situation.table], move).play
        if isinstance(throw, RollAgain):
            again = situation._replace(table=throw.table)
            return InningsStep(again, 0, False, (Referred(throw.table),))
        after = self.opening()._replace(thrown=situation.thrown + 1)
        return InningsStep(after, throw.pins, throw.foul or after.thrown == THROWS, (throw,))

    def tiebreak_runs(self, play):
        return play.pins if isinstance(play, Throw) else 0


PLAYS = Throw("miss"), Throw("one", 1), Throw("two", 2), Throw("five", 5), Throw("foul", foul=True)


class SkittlesRulebook(Rulebook):
    engine = Skittles
    plays: ClassVar = {each.name: each for each in PLAYS}


SPORT = Sport(rulebook=lambda: SkittlesRulebook)
