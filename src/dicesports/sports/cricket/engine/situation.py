"""Where an innings stands, and which of cricket's own choices is due.

Runs are no part of a situation: they ride on the events.
"""

from enum import StrEnum
from typing import NamedTuple

from dicesports.core.choices import Words
from dicesports.core.dice import Roll, face_of
from dicesports.core.moves import Choice, Move
from dicesports.sports.cricket.engine.rules import CricketRules

LIFE = "life"
BOWLER_LIFE = "bowler-life"
PICK = "bowler="
BAT_ON, DECLARE = "bat-on", "declare"
FOLLOW_ON, BAT_AGAIN = "follow-on", "bat-again"
# The shots of a game with cards. The first plays the card as it is printed.
SHOTS = PLAIN, BLOCK, ATTACK = "normal", "block", "attack"
DECLARATION = Choice("declaration")
# It is put to the side that leads, which would otherwise be the next to bat.
ENFORCING = Choice("follow-on")


class Actor(StrEnum):
    """Who moves next."""

    DICE = "dice"
    STRIKER = "striker"
    BOWLER = "bowler"
    # The fielding captain, picking a bowler.
    CAPTAIN = "captain"
    # The side that the situation's `asked` names.
    CHOOSER = "chooser"


def pick(position: int) -> str:
    return f"{PICK}{position}"


def picked(move: Move) -> int | None:
    """The bowler that a move picks, if it picks one."""
    if isinstance(move, str) and move.startswith(PICK):
        position = face_of(move.removeprefix(PICK))
        return position if isinstance(position, int) else None
    return None


class Attack(NamedTuple):
    """The bowling. Its tuples follow the order of `rules.bowlers`, which `on` indexes."""

    overs: tuple[int, ...]
    lives: tuple[int, ...]
    # Who is bowling this over or, until the captain has picked, bowled the last.
    on: int | None


class Tally(NamedTuple):
    """A batter's balls and runs. Each is counted only if that batter must retire on it."""

    balls: int = 0
    runs: int = 0


class Time(NamedTuple):
    """What is left of a match whose overs are limited."""

    balls: int
    # The side that bats last has nothing to declare for.
    may_declare: bool = True
    declared: bool = False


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
    # The choice that is due when the actor is CHOOSER.
    asked: Choice | None = None
    chosen: Words = ()
    # Whether the over's bowler is still to be picked once that choice has been made.
    bowler_due: bool = False
    free_hit: bool = False
    retired: int = 0
    # The striker's and the partner's.
    tallies: tuple[Tally, Tally] = (Tally(), Tally())
    time: Time | None = None
    # The side's innings or, if no rule tells them apart, the first that is like it.
    innings: int = 1

    @property
    def choice(self) -> Choice | None:
        if self.actor is Actor.DICE or self.asked:
            return self.asked
        kind = "bowler" if self.actor is Actor.CAPTAIN else "life"
        return Choice(kind, self.actor is not Actor.STRIKER, self.rolled)


def is_complete(rules: CricketRules, situation: Situation) -> bool:
    """Whether the innings is over for any reason but the end of the match's overs."""
    return (
        situation.wickets + situation.retired >= rules.wickets
        or (rules.balls is not None and situation.balls >= rules.balls)
        or (situation.time is not None and situation.time.declared)
    )


def is_over(rules: CricketRules, situation: Situation) -> bool:
    time = situation.time
    return is_complete(rules, situation) or (time is not None and not time.balls)


def bowler_of(rules: CricketRules, situation: Situation) -> int | None:
    """The position of whoever is bowling this over."""
    attack = situation.attack
    if not attack or attack.on is None or situation.actor is Actor.CAPTAIN or situation.bowler_due:
        return None
    return rules.bowlers[attack.on].position
