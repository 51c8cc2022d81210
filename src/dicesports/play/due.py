"""What a game is waiting for, and the moves that nobody needs to be asked for."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.best_play.sport import best_play
from dicesports.core.events import Event, InningsEnded, Step
from dicesports.core.game import Game
from dicesports.core.moves import KEEP, Move
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.toss import CHOICES
from dicesports.core.transcript import Transcript
from dicesports.registry import Part

Until = Literal["roll", "over", "innings", "game"]


class Pauses(Part):
    """Where a sport's play stops for a person."""

    module = "play"

    def ends_over(self, event: Event) -> bool:
        """Whether this ends an over, which is any stretch of play shorter than a turn."""
        return False

    def topic(self, kind: str) -> str:
        """A kind of choice, in words that can follow "must first choose"."""
        return "what to do"


class Due(NamedTuple):
    """The toss's choice, a roll, or a choice in play that a person must make."""

    # "toss", "roll", or the kind of the choice.
    kind: str
    side: int
    # Whether a person acts. Any player may tell the computer to roll.
    person: bool
    options: tuple[str, ...] = ()
    # The option to take for a person who just wants to get on.
    usual: str = ""
    # A choice about the roll just made must be answered before play goes on.
    about_roll: bool = False
    # A choice before a roll need not be answered, since rolling takes its first option.
    before_roll: bool = False


def what_is_due(transcript: Transcript, game: Game) -> Due | None:
    if transcript.toss and transcript.toss.choice is None:
        return Due("toss", transcript.toss.winner, True, CHOICES, CHOICES[0])
    position, choice = game.position, game.position.choice
    if position.result:
        return None
    if choice is None or transcript.computers[position.mover]:
        return Due("roll", position.batting, not transcript.computers[position.batting])
    due = Due(choice.kind, position.mover, True, game.options)
    if choice.rolled:
        return due._replace(usual=decide(game.rules, position, "medium"), about_roll=True)
    return due._replace(usual=due.options[0], before_roll=True)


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
        elif KEEP in options and not best_play(game.rules).worth_asking(game.position):
            yield KEEP
        else:
            return


def reaches(sport: str, step: Step, until: Until) -> bool:
    """Whether playing on stops here. A turn or a side's tie-break rolls end an over too."""
    if until in ("roll", "game"):
        return until == "roll"
    before, after = step.before.tiebreak, step.after.tiebreak
    if before and after:
        return after.rolls != before.rolls and not after.rolls % TIEBREAK_ROLLS
    if until == "over" and any(map(Pauses.of(sport).ends_over, step.events)):
        return True
    return step.event(InningsEnded) is not None
