"""The strategy card: the few lines that give least away over a sample of best play.

The first line that fits is followed.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.arrays import Floats
from dicesports.analysis.best_play.solution import solve_of
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.cache import shared_by_rules
from dicesports.analysis.sport import Analysis
from dicesports.analysis.strategy_sample import Sample, Subject, sample
from dicesports.core.choices import When
from dicesports.core.rules import Rules
from dicesports.jobs import Steps, part
from dicesports.text import sentence
from dicesports.wording.guide import joined
from dicesports.wording.strategy import Clue, StrategyWords

_MOST_LINES, _MOST_CLUES = 4, 4
# A line must save this much chance of winning in a game. Unless it is its option's first line, it
# must also save this share of all that can be saved.
_LEAST_SAVED, _LEAST_SHARE = 1e-5, 0.05
# A clue must add this share to what its line saves.
_CLUES_SHARE = 0.08
# Losses count for little at first, or a line that needs all of its clues would never be found.
_CAUTION = (0.005, 0.05, 0.3, 1.0)
Rows = NDArray[np.bool_]
_HOW = "Follow the first line that fits, if its choice is open. It comes close to best play."
# The shares of the work that are done once it is solved, and once it is sampled.
_SOLVED, _SAMPLED = 0.3, 0.85


class Line(NamedTuple):
    option: str
    clues: tuple[Clue, ...] = ()


def holds(clue: Clue, reading: Any) -> Any:
    """For one reading or an array of them."""
    return (clue.low is None or reading >= clue.low) & (clue.high is None or reading <= clue.high)


def _worth(more: Sequence[Line], fewer: Sequence[Line], least: float) -> float:
    """What the extra line must save."""
    new = {line.option for line in more} - {line.option for line in fewer}
    return _LEAST_SAVED if new else least


class Fitter:
    def __init__(self, sample: Sample, between: Collection[str]) -> None:
        self._readings, self._costs, self._between = sample.readings, sample.costs, between
        # The last has no clues, and says what to do otherwise.
        self.lines: list[Line] = []
        # Where no line's option is open, the first that is open is taken.
        self._unadvised = np.zeros_like(next(iter(self._costs.values())))
        for costs in reversed(self._costs.values()):
            self._unadvised = np.where(np.isnan(costs), self._unadvised, costs)

    def fit(self) -> Iterator[None]:
        """Find the lines, in short steps."""
        always = [option for option, costs in self._costs.items() if not np.isnan(costs).any()]
        lines = min(([Line(option)] for option in always or self._costs), key=self._loss)
        least = max(_LEAST_SAVED, _LEAST_SHARE * self._loss(lines))
        while len(lines) <= _MOST_LINES:
            tries = []
            for at in {0, len(lines) - 1}:
                for option in self._costs:
                    tries.append(self._with_line(lines[:at], option, lines[at:]))
                    yield
            loss = self._loss(lines)
            tries = [
                each for each in tries if loss - self._loss(each) >= _worth(each, lines, least)
            ]
            if not tries:
                break
            best = min(tries, key=self._loss)
            for at, line in enumerate(best[:-1]):
                again = self._with_line(best[:at], line.option, best[at + 1 :], line.clues)
                best = min(best, again, key=self._loss)
                yield
            lines = best
        # A later line may have made an earlier one needless.
        for line in lines[:-1]:
            rest = [each for each in lines if each is not line]
            saved = self._loss(rest) - self._loss(lines)
            lines = rest if saved < _worth(lines, rest, least) / 2 else lines
        self.lines = lines

    def _fits(self, clues: Sequence[Clue], rows: Rows) -> Rows:
        for clue in clues:
            rows = rows & holds(clue, self._readings[clue.gauge])
        return rows

    def _applies(self, line: Line) -> Rows:
        return self._fits(line.clues, ~np.isnan(self._costs[line.option]))

    def _given_away(self, lines: Sequence[Line]) -> Floats:
        costs = self._unadvised
        for line in reversed(lines):
            costs = np.where(self._applies(line), self._costs[line.option], costs)
        return costs

    def _loss(self, lines: Sequence[Line]) -> float:
        return float(self._given_away(lines).sum())

    def _with_line(
        self, before: list[Line], option: str, after: list[Line], begun: Sequence[Clue] = ()
    ) -> list[Line]:
        """With the best line for this option between them. Its search starts from `begun`."""
        saved = np.nan_to_num(self._given_away(after) - self._costs[option])
        for line in before:
            saved[self._applies(line)] = 0
        rows, clues = saved != 0, list(begun)
        for caution in _CAUTION[-1:] * 2 if begun else _CAUTION:
            weighed = np.where(saved < 0, saved * caution, saved)
            # Each clue in turn is dropped and the best put in its place, and then more are tried.
            for _ in range(len(clues)):
                clues = self._and_another(clues[1:], rows, weighed)
            while len(clues) < _MOST_CLUES:
                if (more := self._and_another(clues, rows, weighed)) == clues:
                    break
                clues = more
        order = list(self._readings)
        clues.sort(key=lambda clue: order.index(clue.gauge))
        return [*before, Line(option, tuple(clues)), *after]

    def _and_another(self, clues: list[Clue], rows: Rows, saved: Floats) -> list[Clue]:
        left = np.flatnonzero(self._fits(clues, rows))
        if not len(left):
            return clues
        saved, best, found = saved[left], None, float(saved[left].sum())
        found += _CLUES_SHARE * abs(found)
        for gauge, readings in self._readings.items():
            if all(clue.gauge != gauge for clue in clues):
                total, clue = self._best_clue(gauge, readings[left], saved)
                if total > found + 1e-12:
                    best, found = clue, total
        return [*clues, best] if best else clues

    def _best_clue(self, gauge: str | When, readings: Any, saved: Floats) -> tuple[float, Clue]:
        if isinstance(gauge, When):
            return float((saved * readings).sum()), Clue(gauge, 1, None)
        least = int(readings.min())
        # `below[n]` is what the readings under `least + n` save.
        below = np.append(0, np.bincount(readings - least, saved).cumsum())
        top = len(below) - 1
        spans = [(int(below[:-1].argmin()), top), (0, int(below[1:].argmax()) + 1)]
        if gauge in self._between:
            stop = int((below[1:] - np.minimum.accumulate(below[:-1])).argmax()) + 1
            spans.append((int(below[:stop].argmin()), stop))
        first, stop = max(spans, key=lambda span: below[span[1]] - below[span[0]])
        if gauge in self._between and stop == first + 1 and top > 1:
            return float(below[stop] - below[first]), Clue(gauge, least + first, least + first)
        clue = Clue(
            gauge, least + first if first else None, least + stop - 1 if stop < top else None
        )
        return float(below[stop] - below[first]) if first or stop < top else -np.inf, clue


class Advice(NamedTuple):
    """The lines for one choice in one stage of the game."""

    subject: Subject
    title: str
    lines: list[Line]
    # For each line, its option and the rest of its sentence.
    words: list[tuple[str, str]]


class StrategyCard(NamedTuple):
    advice: list[Advice]
    # How to read it, or why it is empty.
    note: str


def strategy_card(rules: Rules) -> StrategyCard:
    """It waits for the solver."""
    return card_job(rules).wait()


@shared_by_rules(most=32)
def card_job(rules: Rules) -> Steps[StrategyCard]:
    try:
        solution = yield from part(solve_of(rules).steps(), 0, _SOLVED)
    except OverBudget as refusal:
        return StrategyCard([], f"{refusal.why} So there is no card. A shorter game may have one.")
    samples = yield from part(sample(rules, solution), _SOLVED, _SAMPLED)
    words, advice = Analysis.of(rules.sport).strategy_words(rules), []
    for done, subject in enumerate(sorted(samples, key=lambda each: each.fielding)):
        fitter = Fitter(samples[subject], words.between)
        for _ in fitter.fit():
            yield _SAMPLED + (1 - _SAMPLED) * done / len(samples)
        choice = rules.choice_rule(subject.kind)
        shared = sum(other.stage == subject.stage for other in samples) > 1
        title = subject.stage + f": {choice.title.lower() if choice else subject.kind}" * shared
        said = [_said(words, line, subject, fitter.lines) for line in fitter.lines]
        advice.append(Advice(subject, title, fitter.lines, said))
    return StrategyCard(advice, _HOW if advice else "No choice comes up often enough to need one.")


def _said(
    words: StrategyWords[Rules], line: Line, subject: Subject, lines: list[Line]
) -> tuple[str, str]:
    only, last = len(lines) == 1, line is lines[-1]
    when = joined(words.clue_words(clue, subject.fielding) for clue in line.clues)
    always = "every time" if only else "at any other time" if last else "whenever you can"
    return sentence(words.option_words(line.option)), f"{when or always}."
