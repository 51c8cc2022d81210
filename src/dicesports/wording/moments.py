"""A game's moves in a review's words: when each was made, and what it came to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicesports.core.dice import written
from dicesports.core.events import Referred, Step, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.position import Position
from dicesports.core.schedule import TIEBREAK_ORDER, TIEBREAK_ROLLS
from dicesports.text import sentence
from dicesports.wording.parts import G, GameWords
from dicesports.wording.result import ResultWords


class ToldPlay(NamedTuple):
    """One play, with all the rolls and decisions that settled it, as moves `start` to `end`."""

    start: int
    end: int
    what: str


class ReviewWords(GameWords[G]):
    module = "wording.moments"

    def outcome(self, steps: Sequence[Step]) -> str:
        """What the steps of a play came to, or "" if it goes on. Plays are asked for in order."""
        runs = runs_scored(steps[-1])
        return "" if runs is None else _score(self.game, steps[-1], runs)

    def when(self, position: Position) -> str:
        """The part of an innings that a move from this position belongs to."""
        return sentence(ResultWords.about(self.game).turn_name(position.turn))

    def option(self, position: Position, option: str) -> str:
        """Any option but keeping a roll, in words that can follow "chose to"."""
        return f"play {option}"

    def stage(self, turn: int) -> str:
        """The label where a turn begins on a graph of the game, or "" for none."""
        return self.game.teams[self.game.rules.schedule.side(turn)].name


def plays(game: Game, steps: Sequence[Step]) -> Iterator[ToldPlay]:
    own, start = ReviewWords.about(game), 0
    for end, step in enumerate(steps, 1):
        if step.move == CONCEDE:
            what = f"{game.teams[step.before.batting].name} concede"
        elif scored := step.event(TiebreakRoll):
            what = _score(game, step, scored.runs)
        else:
            what = own.outcome(steps[start:end])
        if what:
            yield ToldPlay(start, end, what)
        # A decision made before the dice are rolled is no part of the play that follows.
        if what or (step.before.choice and not step.before.choice.rolled):
            start = end


def when(game: Game, position: Position) -> str:
    if tiebreak := position.tiebreak:
        made = TIEBREAK_ORDER[: tiebreak.rolls].count(position.batting)
        return f"Tie-break, roll {made + 1} of {TIEBREAK_ROLLS}"
    return ReviewWords.about(game).when(position)


def choice(game: Game, position: Position, option: str) -> str:
    """A decision in words that can follow "chose to"."""
    if option == KEEP:
        return f"keep the {awaiting_choice(position)}"
    return ReviewWords.about(game).option(position, option)


def stages(game: Game, steps: Sequence[Step]) -> list[tuple[int, str]]:
    """Labels for a graph's axis, each with the number of moves made before it."""
    own, starts = ReviewWords.about(game), dict[int | None, int]()
    for made, step in enumerate(steps):
        starts.setdefault(None if step.before.tiebreak else step.before.turn, made)
    labels = ((at, "Tie-break" if turn is None else own.stage(turn)) for turn, at in starts.items())
    return [(at, label) for at, label in labels if label]


def awaiting_choice(position: Position) -> str:
    """The roll that the choice now due could undo, in words."""
    return written((position.choice and position.choice.rolled) or ()).replace("-", " ")


def is_decision(step: Step) -> bool:
    """Whether the step took an option other than keeping a roll."""
    return isinstance(step.move, str) and step.move not in (KEEP, CONCEDE)


def runs_scored(step: Step) -> int | None:
    """The runs from a play of an innings, or None if this step didn't complete one."""
    before, move, after, _ = step
    runs = sum(after.totals) - sum(before.totals)
    goes_on = (after.choice and after.choice.rolled) or step.event(Referred)
    no_play = before.tiebreak or move == CONCEDE or (is_decision(step) and not runs)
    return None if goes_on or no_play else runs


def _score(game: Game, step: Step, runs: int) -> str:
    return f"{game.teams[step.before.batting].name} score {runs or 'nothing'}"
