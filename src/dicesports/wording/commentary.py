"""A line of commentary for each step. It depends only on the log, so a replay says the same."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from dicesports.core.dice import Roll
from dicesports.core.events import InningsEnded, Referred, Rolled, Step, TiebreakEnded, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.position import Result
from dicesports.text import plural
from dicesports.wording.moments import choice, is_decision, runs_scored
from dicesports.wording.parts import G, GameWords
from dicesports.wording.phrases import TIEBREAK_LENGTH
from dicesports.wording.result import ResultWords, headline


class Remark(NamedTuple):
    text: str
    # The kind of moment that it tells of, such as "win", which a screen may celebrate.
    moment: str = ""
    # Whether it tells what followed from the roll, on a line of its own.
    follows: bool = False


class Call(NamedTuple):
    """All the commentary on one step."""

    step: Step
    # What the roll did. It is empty while a choice could still undo the roll.
    text: str
    # What that led to, such as the end of the innings or the result.
    after: tuple[str, ...]
    # The biggest of its remarks' moments, or empty.
    moment: str

    @property
    def rolled(self) -> Rolled | None:
        return self.step.event(Rolled)

    @property
    def roll(self) -> Roll:
        """The roll that the step made, let stand or undid. Empty for any other step."""
        if not isinstance(self.step.move, str):
            return self.step.move
        due = self.step.before.choice
        return due.rolled or () if due else ()


class Commentary(GameWords[G]):
    """The game stands just after the step that is asked about."""

    module = "wording.commentary"
    # The moments that the sport's remarks can have, the biggest first. In every sport, "appeal"
    # is a roll that is to be settled on another table.
    moments: ClassVar[tuple[str, ...]] = ("win", "tie", "run", "appeal", "innings")

    def play(self, step: Step) -> Iterator[Remark]:
        """What a roll or a decision did. The scores in a tie-break are told elsewhere."""
        name = self.game.teams[step.before.mover].name
        if is_decision(step):
            yield Remark(f"{name} chose to {choice(self.game, step.before, str(step.move))}.")
        if (runs := runs_scored(step)) is not None:
            yield Remark(_runs_for(runs, self.game, step), "run" if runs else "")
        if referred := step.event(Referred):
            yield self.roll_again(referred)

    def roll_again(self, event: Referred) -> Remark:
        """A roll that is to be settled on another table."""
        tables = self.game.rules.for_side(self.game.position.batting).tables
        return Remark(f"Roll again: {tables[event.table].title}.", "appeal")

    def summary(self, turn: int) -> str:
        """What a finished turn came to."""
        name = ResultWords.about(self.game).turn_name(turn)
        return f"End of the {name}: {plural(self.game.book.turn_runs[turn], 'run')}."

    def between_turns(self, turn: int) -> Iterator[str]:
        """The lines that follow a turn, when the game goes on."""
        text, position = self.summary(turn), self.game.position
        if position.tiebreak:
            text += f" The scores are level! It goes to a tie-break: {TIEBREAK_LENGTH} each."
        elif wanted := position.need:
            text += f" {self.game.teams[position.batting].name} will need {wanted} to win."
        yield text

    def final_moment(self, result: Result) -> str:
        """The kind of moment that the result is."""
        return "tie" if result.winner is None else "win"


def call(game: Game, step: Step) -> Call:
    """`game` stands just after the step."""
    own = Commentary.about(game)
    said = list(own.play(step))
    for event in step.events:
        if isinstance(event, TiebreakRoll):
            said.append(Remark(_runs_for(event.runs, game, step)))
        elif isinstance(event, TiebreakEnded) and not game.finished:
            again = f"Level again, on {event.runs[0]} each! Another tie-break."
            said.append(Remark(again, "innings", follows=True))
        elif isinstance(event, InningsEnded) and not game.finished:
            said += [Remark(text, "innings", True) for text in own.between_turns(event.turn)]
    if result := step.after.result:
        said.append(Remark(f"{headline(game)}!", own.final_moment(result), follows=True))
    moments = {each.moment for each in said}
    return Call(
        step,
        " ".join(each.text for each in said if not each.follows),
        tuple(each.text for each in said if each.follows),
        next((moment for moment in own.moments if moment in moments), ""),
    )


def _runs_for(runs: int, game: Game, step: Step) -> str:
    name = game.teams[step.before.batting].name
    return f"{plural(runs, 'run') if runs else 'No run'} for {name}."
