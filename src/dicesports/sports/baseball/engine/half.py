"""The rules of a half-inning of baseball."""

from typing import NamedTuple

from dicesports.core.events import Referred
from dicesports.core.moves import Move
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, RollAgain, look_up
from dicesports.sports.baseball.engine.events import Event, Pitch, Played
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    HOME,
    OUTS_A_HALF,
    PITCHES,
    PLAYS,
    BaseballPlay,
)
from dicesports.sports.baseball.engine.running import base_set, resolve_play


class Situation(NamedTuple):
    """Where a half-inning stands. Runs and names are no part of it."""

    outs: int = 0
    # Bits 1, 2 and 4 are first, second and third.
    bases: int = 0
    balls: int = 0
    strikes: int = 0
    table: str = CHART

    @property
    def choice(self) -> None:
        return None


RETIRED = Situation(outs=OUTS_A_HALF)
Stepped = tuple[Situation, tuple[Event, ...]]


def is_over(situation: Situation) -> bool:
    return situation.outs >= OUTS_A_HALF


def step(rules: Rules, situation: Situation, move: Move, need: int | None = None) -> Stepped:
    """Play one roll. `need` is the runs that would win the game now."""
    play = look_up(rules.tables[situation.table], move).play
    if isinstance(play, RollAgain):
        return situation._replace(table=play.table), (Referred(play.table),)
    assert isinstance(play, BaseballPlay)
    return make_play(situation, play, need)


def make_play(situation: Situation, play: BaseballPlay, need: int | None = None) -> Stepped:
    outs, bases, balls, strikes, _ = situation
    kind = play.case(bases, outs).kind
    if kind in PITCHES:
        balls += kind == "ball"
        strikes += kind == "strike" or (kind == "foul" and strikes < 2)
        if balls < 4 and strikes < 3:
            return Situation(outs, bases, balls, strikes), (Pitch(kind, balls, strikes),)
        name = "walk" if balls == 4 else "strikeout"
        play = BaseballPlay(name, (PLAYS[name],))
    played = resolve_play(play, bases, outs, need)
    if played.retires_side:
        return RETIRED, (played,)
    count = (0, 0) if ends_appearance(played) else (balls, strikes)
    bases = base_set(run.end for run in played.runners if BATTER < run.end < HOME)
    return Situation(outs + played.outs, bases, *count), (played,)


def ends_appearance(played: Played) -> bool:
    """Whether the batter's plate appearance is over."""
    return bool(played.runners) and played.runners[-1].start == BATTER


def counts_outs(rules: Rules) -> bool:
    """Whether outs are counted to three, as they are not where one roll retires the side."""
    plays = (play for play in rules.plays if isinstance(play, BaseballPlay))
    return not any(case.kind == "side out" for play in plays for case in play.cases)
