"""Tuning a chart: search on quick estimates, check with the game's real figures, and correct."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicesports import limits
from dicesports.analysis.describe.describing import Description, describe
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.tuning.cells import Cells, palette
from dicesports.analysis.tuning.estimates import Estimates
from dicesports.analysis.tuning.search import Grids, anneal
from dicesports.analysis.tuning.target import Goal, Target, goals, measured, shortfall
from dicesports.core.dice import Roll, face_of
from dicesports.core.tables import CHART, Play, Table
from dicesports.errors import DiceSportsError, RulesError
from dicesports.rulefile.reading.patterns import PatternError, Patterns, TooManyPatterns
from dicesports.rulefile.writing.editing import slots
from dicesports.rulefile.writing.revising import Draft, revised
from dicesports.text import listed, quoted

_ROUNDS = 3
# Estimates this near the real figures need no correcting.
_NEAR = 0.004
# Real games have few of these, which the published rates don't say.
_RARE = ("3 runs", "5 runs", "wide", "hit by pitch")


class BadLock(DiceSportsError):
    """A lock names a roll that the dice can't give."""

    def __init__(self, rolls: str, why: str) -> None:
        super().__init__(f"Can't lock {quoted(rolls)}. {why}")
        self.rolls = rolls


class Dice(NamedTuple):
    """The dice to tune for, as a rules file gives them. None keeps what the chart has."""

    dice: str | None = None
    read: str | None = None


class Tuned(NamedTuple):
    draft: Draft
    found: Description
    goals: list[Goal]

    @property
    def missed(self) -> list[Goal]:
        figures = measured(self.found)
        return [goal for goal in self.goals if goal.main and not goal.met(figures[goal.key])]


def tune(
    draft: Draft, target: Target, dice: Dice | None = None, locks: Iterable[str] = ()
) -> Tuned:
    """The chart nearest the target, and of those about as near, the one most like the original.

    A lock is a row's rolls, to keep as they are, or `ROLLS=PLAY`.
    """
    original = draft.rules
    pairs = [lock.partition("=")[::2] for lock in locks]
    draft = _on_dice(draft, dice or Dice())
    afresh = draft.rules.chart.cup != original.chart.cup
    if afresh and (kept := [rolls for rolls, play in pairs if not play]):
        raise DiceSportsError(
            f"On other dice there is no row {quoted(kept[0])} to keep."
            " Give the lock a play, as in 6=out."
        )
    locked = _locked(draft.rules.chart, [rolls for rolls, _ in pairs])
    draft = _changed(draft, {rolls: play for rolls, play in pairs if play})

    rules = draft.rules
    lifelike = target.like is not None
    plays = list(dict.fromkeys(palette(original, lifelike) + _plays_in(rules.chart)))
    cells = Cells(rules.chart, locked, plays)
    if not cells.free:
        raise DiceSportsError("Every row is locked, so there is nothing to tune. Unlock some.")
    smallest = min(slot.weight for slot in cells.slots) / rules.chart.cup.ways
    aims = goals(target, rules, smallest)
    search = _Search(draft, cells, plays, aims, cells.shares_in(original.chart), afresh, lifelike)
    return search.best()


def outcomes(tuned: Tuned, before: Description) -> list[dict[str, object]]:
    was, now = measured(before), measured(tuned.found)
    return [
        {"figure": goal.key, "before": was[goal.key], "target": goal.wanted}
        | {"result": now[goal.key], "met": goal.met(now[goal.key])}
        for goal in tuned.goals
    ]


def outcome_rows(tuned: Tuned, before: Description) -> list[tuple[str, ...]]:
    """Each goal in words: its label, as it was, the target, the result, and whether it is met."""
    was, now = measured(before), measured(tuned.found)
    return [
        (
            goal.label,
            *map(goal.words, (was[goal.key], goal.wanted, now[goal.key])),
            "on target" if goal.met(now[goal.key]) else "off",
        )
        for goal in tuned.goals
    ]


def verdict(tuned: Tuned) -> str:
    if not tuned.missed:
        return "On target means within 3% or, for a share, within one cell of the chart."
    return (
        f"The closest chart found is still off on {listed(g.label.lower() for g in tuned.missed)}."
        " More dice, dice read in order, or fewer locks would allow a finer one."
    )


def _plays_in(chart: Table) -> list[Play]:
    return [each.play for each in chart.outcomes]


def _changed(draft: Draft, chart: Mapping[str, object]) -> Draft:
    try:
        return revised(draft, {CHART: chart}) if chart else draft
    except RulesError as error:
        # They are about what was asked for, not about a line of any file.
        raise DiceSportsError(
            "\n".join(f"{each.message} {each.mend}" for each in error.problems)
        ) from None


def _on_dice(draft: Draft, dice: Dice) -> Draft:
    chart, changes = draft.rules.chart, dict[str, object]()
    if dice.dice:
        names = dice.dice.replace("+", ",").split(",")
        thrown = names if len(names) > 1 else face_of(names[0].strip())
        changes = {"dice": thrown, "read": dice.read or "in-order"}
    elif dice.read:
        changes = {"read": dice.read}
    if changes:
        # Any result will do for now, so long as the table ends.
        filler = "dot" if draft.rules.sport == "cricket" else "single"
        moved = _changed(draft, changes | {"rest": filler})
        cup = moved.rules.chart.cup
        same_dice = [die.faces for die in cup.dice] == [die.faces for die in chart.cup.dice]
        if not same_dice or (dice.read and len(cup.dice) > 1 and cup.read != chart.cup.read):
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
    def __init__(
        self,
        draft: Draft,
        cells: Cells,
        plays: Sequence[Play],
        aims: list[Goal],
        original: Floats,
        afresh: bool,
        lifelike: bool,
    ) -> None:
        self.draft, self.cells, self.aims = draft, cells, aims
        self.original, self.afresh, self.lifelike = original, afresh, lifelike
        self.estimates = Estimates(draft.rules, plays)
        self.rare = np.array([play.name in _RARE for play in plays], float)
        # What each estimate is multiplied by, to make it the real figure.
        self.corrections = dict.fromkeys((goal.key for goal in aims), 1.0)

    def best(self) -> Tuned:
        tried: dict[bytes, tuple[float, Tuned]] = {}
        for _ in range(_ROUNDS):
            charts = ((grid, self._draft(grid)) for grid in anneal(self.cells.start, self._cost))
            grid, draft = next((each for each in charts if not each[1].problems), (None, None))
            if grid is None or draft is None or grid.tobytes() in tried:
                break
            found = describe(draft.rules)
            real = {key: np.array([value], float) for key, value in measured(found).items()}
            cost = shortfall(self.aims, real) + self._unlikeness(grid[None])
            tried[grid.tobytes()] = float(cost[0]), Tuned(draft, found, self.aims)
            if not self._correct(grid, real):
                break
        if not tried:
            raise DiceSportsError(
                "No chart near that target can be played: an innings wouldn't end, or a tie"
                " couldn't be broken. Try a target nearer the game's own figures, or fewer locks."
            )
        return min(tried.values(), key=lambda each: each[0])[1]

    def _draft(self, grid: Grids) -> Draft:
        try:
            return revised(self.draft, {CHART: self.cells.rows(grid, self.afresh)})
        except RulesError as error:
            return self.draft._replace(problems=error.problems)

    def _cost(self, grids: Grids) -> Floats:
        figures = self.estimates(self.cells.shares(grids))
        endless = ~(figures["rolls"] < limits.ROLLS_AN_INNINGS * self.draft.rules.innings)
        figures |= {key: figures[key] * by for key, by in self.corrections.items()}
        cost: Floats = shortfall(self.aims, figures) + self._unlikeness(grids) + 1e9 * endless
        return cost

    def _unlikeness(self, grids: Grids) -> Floats:
        """A small cost for leaving the original, so that a chart changes no more than it must."""
        shares = self.cells.shares(grids)
        # This grows fastest for a play that is lost altogether, or brought in from nothing.
        distance = ((np.sqrt(shares) - np.sqrt(self.original)) ** 2).sum(axis=1)
        if not self.afresh:
            distance += self.cells.rewritten(grids)
        cost: Floats = 0.3 * distance + 4 * shares @ self.rare if self.lifelike else 3 * distance
        return cost

    def _correct(self, grid: Grids, real: Mapping[str, Floats]) -> bool:
        """Bring the estimates into line with this chart's real figures, if they are out."""
        estimated = self.estimates(self.cells.shares(grid[None]))
        changed = False
        for key, old in self.corrections.items():
            if 0 < real[key][0] < np.inf and 0 < estimated[key][0] < np.inf:
                self.corrections[key] = float(real[key][0] / estimated[key][0])
                changed |= abs(self.corrections[key] / old - 1) > _NEAR
        return changed
