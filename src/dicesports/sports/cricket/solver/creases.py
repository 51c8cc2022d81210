# mypy: ignore-errors
"""The crease: wickets down and the two batters, explored with the engine's own step."""

from typing import NamedTuple

from dicesports.core.moves import KEEP
from dicesports.core.rules import Rules
from dicesports.sports.cricket.engine import innings
from dicesports.sports.cricket.engine.choices import LIFE, Actor
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.situation import Situation, opening
from dicesports.sports.cricket.solver.budget import TooBig

ALL_OUT = 0


class Crease(NamedTuple):
    """Batters are told apart only by the table they roll on and the lives they have left."""

    wickets: int
    table: str
    lives: int
    partner_table: str
    partner_lives: int


class Kind(NamedTuple):
    """As much of a play as bears on who faces the next ball."""

    legal: bool
    wickets: int
    odd: bool


def kind_of(play: CricketPlay) -> Kind:
    return Kind(play.legal, play.wickets, play.total % 2 == 1)


class Creases:
    """Every crease by number, and the one that follows it after each kind of play or a life."""

    def __init__(self, rules: Rules, most: int | None = None) -> None:
        self._rules = rules
        self.all = [Crease(rules.wickets, "", 0, "", 0)]
        self._numbers = {self.all[ALL_OUT]: ALL_OUT}
        self._examples = [opening(rules)]
        rolls = {
            kind_of(outcome.play): (table.name, outcome.roll)
            for table in rules.tables.values()
            for outcome in table.outcomes
            if isinstance(outcome.play, CricketPlay)
        }
        self.kinds = sorted(rolls)
        # By kind, and by whether the ball is the over's last.
        self.after = {(kind, last): [ALL_OUT] for kind in self.kinds for last in (False, True)}
        self.after_life = [ALL_OUT]
        self.first = self._meet(opening(rules))
        while (number := len(self.after_life)) < len(self.all):
            if most is not None and len(self.all) > most:
                raise TooBig("the batters' lives and tables combine in too many ways")
            example = self._examples[number]._replace(attack=None)
            for (kind, last), following in self.after.items():
                table, roll = rolls[kind]
                rolled = example._replace(
                    actor=Actor.STRIKER, balls=5 * last, table=table, rolled=roll
                )
                following.append(self._meet(innings.step(rules, rolled, KEEP)[0]))
            if example.striker_lives:
                example = innings.step(rules, example._replace(actor=Actor.STRIKER), LIFE)[0]
            self.after_life.append(self._meet(example))

    def number(self, situation: Situation) -> int:
        return self._numbers[self._crease(situation)]

    def _meet(self, situation: Situation) -> int:
        crease = self._crease(situation)
        if crease not in self._numbers:
            self._numbers[crease] = len(self.all)
            self.all.append(crease)
            self._examples.append(situation)
        return self._numbers[crease]

    def _crease(self, at: Situation) -> Crease:
        if at.wickets >= self._rules.wickets:
            return self.all[ALL_OUT]
        striker, partner = (self._rules.batters[place - 1] for place in (at.striker, at.partner))
        return Crease(at.wickets, striker.table, at.striker_lives, partner.table, at.partner_lives)
