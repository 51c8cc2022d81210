"""A line of commentary for each step. It depends only on the log, so a replay says the same."""

from typing import NamedTuple

from dicesports.core.dice import Roll
from dicesports.core.events import (
    Event,
    InningsEnded,
    Referred,
    Rolled,
    Step,
    TiebreakEnded,
    TiebreakRoll,
)
from dicesports.core.game import Game
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.events import Pitch, Played
from dicesports.sports.baseball.wording import commentary as baseball_calls
from dicesports.sports.baseball.wording.result import no_hitter
from dicesports.sports.cricket.engine.book import CricketBook
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, LifeSpent
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.wording import commentary as cricket_calls
from dicesports.wording.phrases import Said
from dicesports.wording.result import headline

# The biggest first. A call has the biggest of those that its step brought.
MOMENTS = (
    *("no-hitter", "walk-off", "win", "tie", "hat-trick", "century", "grand slam", "fifty"),
    *("home run", "wicket", "six", "double play", "four", "run", "hit", "life", "appeal"),
    *("innings", "out"),
)


class Call(NamedTuple):
    step: Step
    # What happened to the ball. It is empty while a life could still undo the roll.
    text: str
    # What that led to: a fifty, the end of the innings, the result.
    after: tuple[str, ...]
    # One of MOMENTS, or empty.
    moment: str

    @property
    def rolled(self) -> Rolled | None:
        return next((event for event in self.step.events if isinstance(event, Rolled)), None)

    @property
    def roll(self) -> Roll:
        """The roll that the step made, let stand or undid. Empty for any other step."""
        if not isinstance(self.step.move, str):
            return self.step.move
        before = self.step.before.situation
        return before.rolled or () if isinstance(before, Situation) else ()


def call(game: Game, step: Step) -> Call:
    """`game` stands just after the step."""
    said = [each for event in step.events for each in _remarks(game, step, event)]
    if result := step.after.result:
        if any(no_hitter(game, side) for side in (0, 1)):
            moment = "no-hitter"
        else:
            moment = "tie" if result.winner is None else "win"
        said.append(Said(f"{headline(game)}!", moment, follows=True))
    moments = {each.moment for each in said}
    return Call(
        step,
        " ".join(each.text for each in said if not each.follows),
        tuple(each.text for each in said if each.follows),
        next((moment for moment in MOMENTS if moment in moments), ""),
    )


def _remarks(game: Game, step: Step, event: Event) -> list[Said]:
    book, side = game.book, step.before.batting
    if isinstance(book, BaseballBook):
        if isinstance(event, Played):
            return baseball_calls.play(game, book, side)
        if isinstance(event, Pitch | Referred):
            return [baseball_calls.pitch(game, event)]
        if isinstance(event, InningsEnded) and not game.finished:
            return baseball_calls.side_retired(game, book, side)
        return []
    assert isinstance(book, CricketBook)
    if isinstance(event, Delivery):
        return cricket_calls.delivery(game, book.innings[-1], event)
    if isinstance(event, Referred | LifeSpent | BowlerPicked):
        return [cricket_calls.between_balls(game, side, event)]
    if isinstance(event, InningsEnded) and not game.finished:
        return cricket_calls.innings_over(game, book.innings[-1])
    if isinstance(event, TiebreakRoll | TiebreakEnded):
        return cricket_calls.tiebreak(game, event)
    return []
