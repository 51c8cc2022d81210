"""A lesson's turns: playing them, the curve that their scores settle on, and which can happen."""

from contextlib import suppress
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.cache import shared_by_rules
from dicesports.analysis.describing import percentile
from dicesports.analysis.exact.chances import chain_of
from dicesports.analysis.exact.runs import Runs, mean_and_spread, trimmed
from dicesports.analysis.simulate import sampling
from dicesports.analysis.sport import measures_of
from dicesports.core.dice import Cup, Roll
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.match import options, table_in_play
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.core.seeded_dice import next_roll
from dicesports.core.tables import RollAgain, look_up
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, finish
from dicesports.text import plural
from dicesports.wording.charts import face_words, result_words, spots
from dicesports.wording.guide import lesson_of

# A score that is rarer than this is taken for a slip of the pencil.
_UNHEARD_OF = 1e-12
# People choose otherwise than the computer does, so a typed score may pass its best by this much.
_BEYOND_THE_BEST = 3
# The rolls of one turn that a page is sent.
_SHOWN = 400
# The rolls that one request may spend on many turns, so that a phone is never held up for long.
_EFFORT = 6_000_000


class Bars(NamedTuple):
    """Ranges of runs, of one width. The first and the last also take every score beyond them."""

    low: int
    width: int
    labels: list[str]
    chances: list[float]


class Curve(NamedTuple):
    # The chance of each number of runs.
    distribution: Floats
    mean: float
    spread: float
    # The turns that were played to estimate it, and the mean's 95% error. Both 0 if it is exact.
    simulated: int = 0
    error: float = 0.0

    @property
    def places(self) -> int:
        """The decimal places that a mean is worth showing to."""
        return 2 if self.mean < 10 else 1

    @property
    def kind(self) -> str:
        return "estimated" if self.simulated else "exact"

    def bars(self, most: int = 24, tail: float = 0.001) -> Bars:
        """At most so many, of a round width, with no more than `tail` beyond either end."""
        lowest, highest = (percentile(self.distribution, share) for share in (tail, 1 - tail))
        tens = (step * 10**power for power in count() for step in (10, 20, 25, 50))
        widths = chain((1, 2, 5), tens)
        width = next(each for each in widths if highest // each - lowest // each < most)
        first = lowest // width
        # A chart that nearly reaches 0 is easier to read if it does.
        if first <= 2 and highest // width < most:
            first = 0
        starts = list(range(first * width, highest + 1, width))
        labels = [f"{at:,}" if width == 1 else f"{at:,} to {at + width - 1:,}" for at in starts]
        if len(starts) > 1:
            if first:
                labels[0] = f"{starts[1] - 1:,} or less"
            if self.simulated or self.distribution[starts[-1] + width :].any():
                labels[-1] = f"{starts[-1]:,} or more"
        chances = np.add.reduceat(self.distribution, [0, *starts[1:]])
        return Bars(starts[0], width, labels, chances.tolist())


def curve_of(rules: Rules) -> Curve:
    return curve_job(rules).wait()


@shared_by_rules(most=32)
def curve_job(rules: Rules) -> Steps[Curve]:
    if not rules.has_decisions:
        with suppress(OverBudget):
            # Only the first turn is solved, however many the match has.
            exact = trimmed(Runs(chain_of(rules)).at())
            return Curve(exact, *mean_and_spread(exact))
    # A class looks closely at this curve, so it gets more care than a quick forecast gives.
    distribution, mean, played = yield from sampling.totals(rules, sampling.CAREFUL, sampling.QUICK)
    return Curve(distribution, mean.value, mean_and_spread(distribution)[1], played, mean.error)


def origin(rules: Rules) -> str:
    """Where the curve comes from, for a teacher."""
    curve, lesson = curve_of(rules), lesson_of(rules)
    if not curve.simulated:
        return "The curve is exact. It is worked out from every way that the dice can fall."
    why = (
        "This game has choices, and the computer made them at its medium level"
        if rules.has_decisions
        else "This game is too big to work out exactly"
    )
    return (
        f"The curve is an estimate from {lesson.counted(curve.simulated)} that the computer played,"
        f" and its mean may be out by {curve.error:.{curve.places}f}. {why}."
    )


def as_json(rules: Rules, hidden: bool) -> dict[str, Any]:
    """All that a page needs to draw scores against the curve. A hidden one gives only its bars."""
    curve, lesson = curve_of(rules), lesson_of(rules)
    return curve.bars()._asdict() | {
        **({"chances": None, "mean": None} if hidden else {"mean": curve.mean}),
        "places": curve.places,
        "kind": curve.kind,
        "turn": lesson.turn,
        "turns": lesson.turns,
    }


def check_score(rules: Rules, runs: int) -> None:
    """Refuse a score from a paper game that these rules can't give."""
    curve, lesson = curve_of(rules), lesson_of(rules)
    known, most, score = len(curve.distribution), lesson.most_runs(), plural(runs, "run")
    if most is not None and runs > most:
        why = f"{score} is impossible: {lesson.a_turn} of this game can't pass {most:,}"
    elif curve.simulated:
        if runs <= _BEYOND_THE_BEST * known:
            return
        played = lesson.counted(curve.simulated)
        why = f"{score} is far too many: the computer's best in {played} was {known - 1:,}"
    elif runs < known and not curve.distribution[runs]:
        why = f"{score} is impossible: no rolls in this game add up to that"
    elif runs >= known or curve.distribution[runs] < _UNHEARD_OF:
        why = f"{score} wouldn't happen once in a million million {lesson.turns} of this game"
    else:
        return
    raise DiceSportsError(f"{why}. Add up the runs again.")


class Innings(NamedTuple):
    runs: int
    # The first of its rolls, as a page draws them, and how many more there were.
    rolls: list[dict[str, Any]]
    unshown: int


def play_many(rules: Rules, wanted: int, rng: np.random.Generator) -> list[int]:
    """The runs in each. Where turns are slow to play there are fewer, and the caller asks again."""
    affordable = max(int(_EFFORT / sampling.pace(rules)), 1)
    runs, *_ = finish(sampling.first_innings(rules, min(wanted, affordable), rng))
    return list(runs.tolist())


def play_one(rules: Rules, rng: np.random.Generator) -> Innings:
    """The engine plays it a move at a time, and the computer makes any choices."""
    # The curve is simulated so, and the computer must choose here as it did there.
    rules = sampling.one_innings_each(rules) if rules.has_decisions else rules
    game, dice, steps = Game(rules, keep_book=False), str(rng.random()), []
    while in_first_turn(now := game.position):
        move = decide(rules, now, "medium") if now.choice else next_roll(game, dice)
        steps.append(game.play(move))
    rolls = _rolls(rules, steps)
    return Innings(runs_so_far(now), rolls[:_SHOWN], len(rolls[_SHOWN:]))


def in_first_turn(position: Position) -> bool:
    return position.turn == 0 and not position.result


def runs_so_far(position: Position) -> int:
    """In the first turn, and so without any head start."""
    return sum(position.totals) - sum(position.schedule.head_start)


def _rolls(rules: Rules, steps: list[Step]) -> list[dict[str, Any]]:
    rolls: list[dict[str, Any]] = []
    chosen: list[str] = []
    lesson, measures = lesson_of(rules), measures_of(rules)
    for before, move, after, events in steps:
        if not isinstance(move, str):
            table = table_in_play(rules, before)
            play = look_up(table, move).play
            again = isinstance(play, RollAgain)
            words = "roll again" if again else result_words(rules, play)
            tone = "" if again else measures.tone(play)
            roll = {"dice": _dice(table.cup, move), "words": words, "tone": tone}
            rolls.append(roll | {"chosen": ", ".join(chosen)})
            chosen = []
        elif move != options(rules, before)[0]:
            chosen.append(face_words(move).replace("=", " "))
            if before.choice and before.choice.rolled:
                rolls[-1] |= {"words": "doesn't count", "tone": "undone"}
        if rolls:
            rolls[-1]["total"] = runs_so_far(after)
        # A play that was chosen, and needed no roll, is not the last roll's doing.
        if rolls and not chosen and (told := next(filter(None, map(lesson.outcome, events)), None)):
            rolls[-1]["words"] = told
    return rolls


def _dice(cup: Cup, roll: Roll) -> list[int | str]:
    """A number is an ordinary die's spots. Any other face is text."""
    faces = zip(cup.dice, roll, strict=True)
    return [face if spots(die, face) == face else face_words(face) for die, face in faces]
