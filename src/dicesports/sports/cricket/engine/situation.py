"""Where an innings stands. Runs are no part of it: they ride on the events."""

from typing import NamedTuple

from dicesports.core.dice import Roll
from dicesports.core.moves import Choice
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER, CricketRules


class Attack(NamedTuple):
    """The bowling. Its tuples follow the order of `rules.bowlers`, which `on` indexes."""

    overs: tuple[int, ...]
    lives: tuple[int, ...]
    # Who is bowling this over or, until the captain has picked, bowled the last.
    on: int | None


class Situation(NamedTuple):
    actor: Actor
    wickets: int
    balls: int
    striker: int
    partner: int
    striker_lives: int
    partner_lives: int
    attack: Attack | None
    # The table to roll on next, or that `rolled` was rolled on.
    table: str
    # A roll that a life could still undo.
    rolled: Roll | None = None

    @property
    def choice(self) -> Choice | None:
        if self.actor is Actor.DICE:
            return None
        kind = "bowler" if self.actor is Actor.CAPTAIN else "life"
        return Choice(kind, self.actor is not Actor.STRIKER, self.rolled)


def opening(rules: CricketRules) -> Situation:
    first, second = rules.batters[:2]
    attack = None
    if rules.bowlers:
        lives = tuple(bowler.lives for bowler in rules.bowlers)
        attack = Attack((0,) * len(lives), lives, None)
    actor = Actor.CAPTAIN if attack else Actor.DICE
    return Situation(actor, 0, 0, 1, 2, first.lives, second.lives, attack, first.table)


def is_over(rules: CricketRules, situation: Situation) -> bool:
    return situation.wickets >= rules.wickets or (
        rules.balls is not None and situation.balls >= rules.balls
    )


def bowler_of(rules: CricketRules, situation: Situation) -> int | None:
    """The position of whoever is bowling this over."""
    attack = situation.attack
    if attack is None or attack.on is None or situation.actor is Actor.CAPTAIN:
        return None
    return rules.bowlers[attack.on].position


def essence(rules: CricketRules, situation: Situation) -> Situation:
    """A situation with the same future in runs, the same for all that differ only in the book.

    It can be stepped like any other. Plain cricket has ten of them.
    """
    if situation.attack and not any(bowler.lives for bowler in rules.bowlers):
        actor = Actor.DICE if situation.actor is Actor.CAPTAIN else situation.actor
        situation = situation._replace(actor=actor, attack=None)
    if rules.overs is None:
        ends_matter = situation.attack or not rules.batters_alike
        situation = situation._replace(balls=situation.balls % BALLS_AN_OVER if ends_matter else 0)
    # Batters who roll the same table are told apart only by their lives.
    tables = [batter.table for batter in rules.batters]
    striker, partner = (
        tables.index(tables[min(place, len(tables)) - 1]) + 1
        for place in (situation.striker, situation.partner)
    )
    return situation._replace(striker=striker, partner=partner)
