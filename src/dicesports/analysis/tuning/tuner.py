"""Tuning a chart: search on quick estimates, check with the game's real figures, and correct."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from dicesports import limits
from dicesports.analysis.describe.describing import Description, describe
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.tuning.model import TuningModel
from dicesports.analysis.tuning.search import Cells, Mixes, anneal
from dicesports.analysis.tuning.target import Goal, Target, goals, measured, shortfall
from dicesports.core.dice import Roll, face_of
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Table
from dicesports.errors import DiceSportsError, RulesError
from dicesports.rulefile.reading.patterns import PatternError, Patterns, TooManyPatterns
from dicesports.rulefile.writing.editing import slots
from dicesports.rulefile.writing.revising import Draft, revised
from dicesports.text import listed, quoted

_ROUNDS = 3
# Estimates this near the real figures need no correcting.
_NEAR = 0.004


class BadLock(DiceSportsError):
    """A lock names a roll that the dice can't give."""

    def __init__(self, rolls: str, why: str) -> None:
        super().__init__(f"Can't lock {quoted(rolls)}. {why}")
        self.rolls = rolls


class Tuned(NamedTuple):
    draft: Draft
    found: Description
    goals: list[Goal]

    @property
    def missed(self) -> list[Goal]:
        figures = measured(self.found)
        return [goal for goal in self.goals if goal.main and not goal.met(figures[goal.key])]

    @property
    def verdict(self) -> str:
        if missed := listed(goal.label.lower() for goal in self.missed):
            return (
                f"The closest chart found is still off on {missed}."
                " More dice, dice read in order, or fewer locks would allow a finer one."
            )
        return "On target means within 3% or, for a share, within one cell of the chart."

    def outcomes(self, before: Description) -> list[dict[str, Any]]:
        was, now = measured(before), measured(self.found)
        return [
            {"figure": goal.key, "before": was[goal.key], "target": goal.wanted}
            | {"result": now[goal.key], "met": goal.met(now[goal.key])}
            for goal in self.goals
        ]

    def outcome_rows(self, before: Description) -> Iterator[tuple[str, ...]]:
        """The outcomes in words."""
        for goal, outcome in zip(self.goals, self.outcomes(before), strict=True):
            _, *figures, met = outcome.values()
            words = ("–" if figure is None else goal.words(figure) for figure in figures)
            yield goal.label, *words, "on target" if met else "off"


def tune(
    draft: Draft, target: Target, dice: str | None, read: str | None, locks: Iterable[str]
) -> Tuned:
    """The chart nearest the target, and of those about as near, the one most like the original.

    `dice` and `read` are as a rules file gives them, or empty to keep the chart's.
    A lock is a row's rolls, to keep as they are, or `ROLLS=PLAY`.
    """
    original = draft.rules
    usual_plays = TuningModel.class_for(original.sport).usual_plays
    if not usual_plays:
        raise DiceSportsError(
            f"Games of {original.sport} can't be tuned. Change the chart by hand."
        )
    pairs = [lock.partition("=")[::2] for lock in locks]
    draft = _on_dice(draft, dice, read, filler=usual_plays[0])
    kept = [rolls for rolls, play in pairs if not play]
    if kept and draft.rules.chart.cup != original.chart.cup:
        raise DiceSportsError(
            f"On other dice there is no row {quoted(kept[0])} to keep."
            " Give the lock a play, as in 6=out."
        )
    locked = _locked(draft.rules.chart, [rolls for rolls, _ in pairs])
    draft = _changed(draft, {rolls: play for rolls, play in pairs if play})
    return _Search(draft, original, target, locked).best()


def _changed(draft: Draft, chart: Mapping[str, object]) -> Draft:
    try:
        return revised(draft, {CHART: chart}) if chart else draft
    except RulesError as error:
        # They are about what was asked for, not about a line of any file.
        raise DiceSportsError(
            "\n".join(f"{each.message} {each.mend}" for each in error.problems)
        ) from None


def _on_dice(draft: Draft, dice: str | None, read: str | None, filler: str) -> Draft:
    """The draft with these dice. If they are new, every roll gives the filler for now."""
    chart = draft.rules.chart
    if dice or read:
        changes: dict[str, object] = {"read": read or "in-order", "rest": filler}
        if dice:
            names = dice.replace("+", ",").split(",")
            changes = {"dice": names if len(names) > 1 else face_of(names[0].strip())} | changes
        moved = _changed(draft, changes)
        cup = moved.rules.chart.cup
        same_dice = [die.faces for die in cup.dice] == [die.faces for die in chart.cup.dice]
        if not same_dice or (read and len(cup.dice) > 1 and cup.read != chart.cup.read):
            draft = moved
    if (count := len(slots(draft.rules.chart))) > limits.CELLS_TO_TUNE:
        raise DiceSportsError(
            f"This chart has {count:,} cells, past the limit of {limits.CELLS_TO_TUNE:,} for"
            " tuning. Use fewer dice, or add them up."
        )
    return draft


def _locked(chart: Table, keys: Sequence[str]) -> set[Roll]:
    patterns, rows = Patterns(chart.cup), [row.rolls for row in chart.rows]
    locked: set[Roll] = set()
    for key in (key.strip().casefold() for key in keys):
        try:
            if key in rows:
                locked |= {roll for roll, cell in chart.cells.items() if rows[cell.row] == key}
            else:
                locked |= {roll for _, rolls in patterns.match(key) for roll in rolls}
        except PatternError as error:
            raise BadLock(key, " ".join(error.args)) from None
        except TooManyPatterns:
            raise DiceSportsError("There are too many locks.") from None
    return locked


class _Search:
    def __init__(self, draft: Draft, original: Rules, target: Target, locked: set[Roll]) -> None:
        chart, model = draft.rules.chart, TuningModel.class_for(original.sport)
        self.draft, self.lifelike = draft, target.like is not None
        # On new dice the chart is laid out afresh, as no cell has a play to keep.
        self.afresh = chart.cup != original.chart.cup
        plays = model.palette(original, self.lifelike) + [each.play for each in chart.outcomes]
        plays = list(dict.fromkeys(plays))
        self.cells = Cells(chart, locked, plays)
        if not self.cells.free:
            raise DiceSportsError("Every row is locked, so there is nothing to tune. Unlock some.")
        self.model, self.original = model(draft.rules, plays), self.cells.shares_in(original.chart)
        smallest = min(slot.weight for slot in self.cells.slots) / chart.cup.ways
        self.aims = goals(target, self.model, smallest)
        self.rare = np.array([play.name in model.rare_plays for play in plays], float)
        # What each estimate is multiplied by, to make it the real figure.
        self.corrections = dict.fromkeys((goal.key for goal in self.aims), 1.0)

    def best(self) -> Tuned:
        tried: dict[bytes, tuple[float, Tuned]] = {}
        for _ in range(_ROUNDS):
            charts = ((mix, self._draft(mix)) for mix in anneal(self.cells.start, self._cost))
            mix, draft = next((each for each in charts if not each[1].problems), (None, None))
            if mix is None or draft is None or mix.tobytes() in tried:
                break
            found = describe(draft.rules)
            real = {key: np.array([value], float) for key, value in measured(found).items()}
            cost = shortfall(self.aims, real) + self._unlikeness(mix[None])
            tried[mix.tobytes()] = float(cost[0]), Tuned(draft, found, self.aims)
            if not self._correct(mix, real):
                break
        if not tried:
            raise DiceSportsError(
                "No chart near that target can be played: an innings wouldn't end, or a tie"
                " couldn't be broken. Try a target nearer the game's own figures, or fewer locks."
            )
        return min(tried.values(), key=lambda each: each[0])[1]

    def _draft(self, mix: Mixes) -> Draft:
        try:
            return revised(self.draft, {CHART: self.cells.rows(mix, self.afresh)})
        except RulesError as error:
            return self.draft._replace(problems=error.problems)

    def _cost(self, mixes: Mixes) -> Floats:
        figures = self.model.estimate(self.cells.shares(mixes))
        endless = ~(figures["rolls"] < limits.ROLLS_AN_INNINGS * self.draft.rules.innings)
        figures |= {key: figures[key] * by for key, by in self.corrections.items()}
        cost: Floats = shortfall(self.aims, figures) + self._unlikeness(mixes) + 1e9 * endless
        return cost

    def _unlikeness(self, mixes: Mixes) -> Floats:
        """A small cost for leaving the original, so that a chart changes no more than it must."""
        shares = self.cells.shares(mixes)
        # This grows fastest for a play that is lost altogether, or brought in from nothing.
        distance = ((np.sqrt(shares) - np.sqrt(self.original)) ** 2).sum(axis=1)
        if not self.afresh:
            distance += self.cells.rewritten(mixes)
        cost: Floats = 0.3 * distance + 4 * shares @ self.rare if self.lifelike else 3 * distance
        return cost

    def _correct(self, mix: Mixes, real: Mapping[str, Floats]) -> bool:
        """Bring the estimates into line with this chart's real figures, if they are out."""
        estimated = self.model.estimate(self.cells.shares(mix[None]))
        changed = False
        for key, old in self.corrections.items():
            if 0 < real[key][0] < np.inf and 0 < estimated[key][0] < np.inf:
                self.corrections[key] = float(real[key][0] / estimated[key][0])
                changed |= abs(self.corrections[key] / old - 1) > _NEAR
        return changed
