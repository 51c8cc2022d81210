"""Whose turn it is at the table, and the moves that nobody needs to be asked for."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicesports.analysis.best_play.computer import decide, worth_asking
from dicesports.core import seeded_dice
from dicesports.core.events import InningsEnded, Step, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.moves import KEEP, Move
from dicesports.core.position import table_in_play
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.transcript import Transcript
from dicesports.sports.cricket.engine.events import Delivery

Until = Literal["roll", "over", "innings", "game"]


class Turn(NamedTuple):
    kind: Literal["toss", "roll", "life", "bowler"]
    side: int
    # Whether a person acts. Anyone at the table may tell the computer to roll.
    person: bool
    options: tuple[str, ...] = ()
    # The option to take for a person who just wants to get on.
    usual: str = ""


def whose_turn(transcript: Transcript, game: Game) -> Turn | None:
    if transcript.toss and transcript.toss.choice is None:
        return Turn("toss", transcript.toss.winner, True, ("bat", "field"), "bat")
    position = game.position
    if position.result:
        return None
    if position.choice is None or transcript.computers[position.mover]:
        return Turn("roll", position.batting, not transcript.computers[position.batting])
    if position.choice and position.choice.kind == "bowler":
        return Turn("bowler", position.mover, True, game.options, game.options[0])
    return Turn("life", position.mover, True, game.options, decide(game.rules, position, "medium"))


def computers_decisions(transcript: Transcript, game: Game) -> Iterator[Move]:
    """The caller plays each move before asking for the next, here and in `unasked`."""
    while game.options and (level := transcript.computers[game.position.mover]):
        yield decide(game.rules, game.position, level)


def unasked(transcript: Transcript, game: Game) -> Iterator[Move]:
    """The computer's decisions, and those of a person that are no real choice."""
    while True:
        yield from computers_decisions(transcript, game)
        options = game.options
        if len(options) == 1:
            yield options[0]
        elif KEEP in options and not worth_asking(game.rules, game.position):
            yield KEEP
        else:
            return


def next_roll(transcript: Transcript, game: Game) -> Move:
    return seeded_dice.roll(
        table_in_play(game.rules, game.position).cup, transcript.seed, game.rolls
    )


def reaches(step: Step, until: Until) -> bool:
    """Whether this step ends an over or an innings. In baseball both mean the half-inning."""
    if until == "game":
        return False
    tiebreak = step.after.tiebreak
    return until == "roll" or any(
        isinstance(event, InningsEnded)
        or (isinstance(event, Delivery) and event.ends_over and until == "over")
        or (isinstance(event, TiebreakRoll) and tiebreak and not tiebreak.rolls % TIEBREAK_ROLLS)
        for event in step.events
    )
