"""Tuning a chart: search on quick estimates, check with the game's real figures, and correct."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from dicesports import limits
from dicesports.analysis.arrays import Floats
from dicesports.analysis.describing import SECONDS_A_ROLL, Description, description_job, runs_words
from dicesports.analysis.measures import RealRates
from dicesports.analysis.sport import Analysis, measures_of
from dicesports.analysis.tuning.model import TINY, TuningModel
from dicesports.analysis.tuning.preparing import other_tables, prepared, with_keys
from dicesports.analysis.tuning.search import (
    Cells,
    Mixes,
    TwoRolls,
    heading,
    link_for,
    search,
    shares_in,
)
from dicesports.core.dice import Roll
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Play, RollAgain
from dicesports.errors import DiceSportsError, RulesError
from dicesports.jobs import Steps, part
from dicesports.rulefile.editing import Document, known_plays
from dicesports.rulefile.revising import Draft, revised
from dicesports.text import listed

# A figure is on target within this share of it, and a share within one cell of the chart.
TOLERANCE = 0.03
# With a second roll, a share must also be within this part of itself.
_FINE_TOLERANCE = 0.1
_FINEST_CELL = 0.005
_LARGEST = 100_000
_ROUNDS = 3
# Estimates this near the real figures need no correcting.
_NEAR = 0.004


class Target(NamedTuple):
    like: RealRates | None = None
    # The mean score, as a `Description` has it.
    mean: float | None = None
    rolls: float | None = None

    def words(self, rules: Rules) -> str:
        parts = [f"the rates of {self.like.title}"] if self.like else []
        if self.mean:
            parts.append(f"a mean of {self.mean:,g} for {measures_of(rules).score_words()}")
        if self.rolls:
            parts.append(f"{self.rolls:,.0f} rolls a game")
        return listed(parts) or "the chart as it was"


def target_from(
    like: RealRates | None, mean: float | None, rolls: float | None, minutes: float | None
) -> Target:
    for what, number in (("mean score", mean), ("number of rolls", rolls), ("time", minutes)):
        if number is not None and not 0.01 <= number <= _LARGEST:
            raise DiceSportsError(f"The {what} must be from 0.01 to {_LARGEST:,}, not {number:g}.")
    if rolls and minutes:
        raise DiceSportsError("Give the length of a game in rolls or in minutes, not both.")
    return Target(like, mean, minutes * 60 / SECONDS_A_ROLL if minutes else rolls)


class Goal(NamedTuple):
    """One figure to aim at."""

    key: str
    label: str
    wanted: float
    words: Callable[[float], str] = runs_words
    # How far off is still on target: a share of `wanted`, or for a share the difference itself.
    tolerance: float = TOLERANCE
    is_share: bool = False
    main: bool = True

    def met(self, value: float | None) -> bool:
        room = self.tolerance * (1 if self.is_share else self.wanted)
        return value is not None and abs(value - self.wanted) <= room


def goals(target: Target, model: TuningModel, cell: float, second_roll: bool) -> list[Goal]:
    """`cell` is the chance of the chart's rarest cell."""
    found = [Goal("mean", "Mean score", target.mean)] if target.mean else []
    found += [Goal("rolls", "Rolls a game", target.rolls, "{:,.0f}".format)] if target.rolls else []
    if target.like:
        fixed = {key for key, field in model.fixed_by.items() if getattr(target, field)}
        for rate, real in zip(model.measures.rates, target.like.values, strict=True):
            wanted = real * model.part_of_real.get(rate.key, 1)
            step = cell * model.part_of_cell.get(rate.key, 1)
            room = max(step, _FINEST_CELL) if rate.is_share else TOLERANCE
            if second_roll and rate.is_share:
                room = min(room, _FINE_TOLERANCE * wanted)
            main = rate.key in model.main_rates or (second_roll and rate.key in model.fine_rates)
            found.append(Goal(rate.key, rate.label, wanted, rate.words, room, rate.is_share, main))
        found = [goal for goal in found if goal.key not in fixed]
    return found


def measured(found: Description) -> dict[str, float | None]:
    return {"mean": found.mean, "rolls": found.forecast.rolls_a_game, **found.rates}


def shortfall(aims: Sequence[Goal], figures: Mapping[str, Floats]) -> Floats:
    """Each chart's squared misses in tolerances, added up. Missing a main goal costs more."""
    total = np.zeros(len(figures["mean"]))
    with np.errstate(all="ignore"):
        for goal in aims:
            value = figures[goal.key]
            off = value - goal.wanted if goal.is_share else np.log(value / goal.wanted)
            miss = np.fmin(np.abs(off) / goal.tolerance, 1e4)
            if goal.main:
                total += (1 if goal.is_share else 4) * miss**2 + 20 * np.maximum(miss - 0.95, 0)
            else:
                total += 0.4 * miss**2
    return total


class Tuned(NamedTuple):
    draft: Draft
    found: Description
    goals: list[Goal]
    second_roll: bool
    # What else would help, if the target is missed.
    advice: str

    @property
    def tables(self) -> list[str]:
        """The names of the tables that may have been written."""
        return [CHART, link_for(self.draft.rules).table] if self.second_roll else [CHART]

    @property
    def missed(self) -> list[Goal]:
        figures = measured(self.found)
        return [goal for goal in self.goals if goal.main and not goal.met(figures[goal.key])]

    @property
    def verdict(self) -> str:
        if missed := listed(goal.label.lower() for goal in self.missed):
            finer = "More dice" if self.second_roll else "A second roll, more dice"
            advice = f"{finer}, dice read in order, or fewer locks would allow a finer one."
            return f"The closest chart found is still off on {missed}. {self.advice or advice}"
        room = "a tenth of itself and " * self.second_roll
        return f"On target means within 3% or, for a share, within {room}one cell of the chart."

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
    draft: Draft,
    target: Target,
    dice: str | None,
    read: str | None,
    locks: Iterable[str],
    second_roll: bool = False,
) -> Steps[Tuned]:
    """The chart nearest the target, and of those about as near, the one most like the original.

    `dice` and `read` are as a rules file gives them, or empty to keep the chart's.
    A lock is a row's rolls, to keep as they are, or `ROLLS=PLAY`. The draft's own locks hold too.
    """
    model = Analysis.of(draft.rules.sport).tuning_model()
    if why := model.refusal(draft.rules):
        raise DiceSportsError(why)
    begun, fixed = prepared(draft, dice, read, locks, filler=model.usual_plays[0])
    return (yield from _Search(begun, draft, target, fixed, second_roll).best())


def _shares(rules: Rules, plays: Sequence[Play], link: RollAgain | None) -> Floats:
    """How often the rules give each play, on the chart or by way of the link."""
    names = [play.name for play in plays]
    shares = shares_in(rules.chart, names)
    if link and link.table in rules.tables:
        shares += shares_in(rules.chart, [link.name]) * shares_in(rules.tables[link.table], names)
    return shares


class _Search:
    def __init__(
        self, draft: Draft, first: Draft, target: Target, fixed: set[Roll], second_roll: bool
    ) -> None:
        original, unplayable = first.rules, first.problems
        chart, model = draft.rules.chart, Analysis.of(original.sport).tuning_model()
        self.draft, self.lifelike, self.second_roll = draft, target.like is not None, second_roll
        self.advice = model.advice(original) if self.lifelike else ""
        # How much it matters to stay like the original.
        self.loyalty = 0.3 if self.lifelike else 3
        # On new dice the chart is laid out afresh, as no cell has a play to keep.
        self.afresh = chart.cup != original.chart.cup
        known, link = known_plays(original), link_for(original) if second_roll else None
        offered = model.new_plays(original) if self.lifelike else {}
        self.new_plays = {name: play for name, play in offered.items() if name not in known}
        # These rules have all that the search may use. The result gets only what it does use.
        more: Document = {"plays": self.new_plays} if self.new_plays else {}
        before = revised(Draft(original), more).rules if more else original
        plays = model.palette(before, self.lifelike) + [each.play for each in chart.outcomes]
        if link:
            old = original.tables.get(link.table)
            plays += [each.play for each in old.outcomes] if old else []
            if not old or old.cup != chart.cup:
                section = heading(draft.rules) | {"rest": model.usual_plays[0]}
                more["tables"] = {link.table: section}
        rules = with_keys(draft, more).rules
        plays = [play for play in dict.fromkeys(plays) if play != link]
        self.cells = TwoRolls(rules, fixed, plays, link) if link else Cells(chart, fixed, plays)
        if not self.cells.free:
            raise DiceSportsError("Every row is locked, so there is nothing to tune. Unlock some.")
        elsewhere = {} if unplayable else other_tables(original)
        self.model = model(measures_of(rules), plays, elsewhere)
        self.original = _shares(original, plays, link)
        smallest = min(slot.weight for slot in self.cells.slots) / chart.cup.ways
        self.aims = goals(target, self.model, smallest, second_roll)
        self.names = [play.name for play in plays]
        self.rare = np.array([play.name in model.rare_plays for play in plays], float)
        # What each estimate is multiplied by, to make it the real figure.
        self.corrections = dict.fromkeys((goal.key for goal in self.aims), 1.0)

    def best(self) -> Steps[Tuned]:
        tried: dict[bytes, tuple[float, Tuned]] = {}
        starts = self.cells.starts(self.original)
        costs = [partial(self._cost, self.aims)]
        if self.second_roll and self.lifelike:
            # Every play moves the score, which would block the many small steps that shares need.
            costs.insert(0, partial(self._cost, [goal for goal in self.aims if goal.is_share]))
        for done in range(_ROUNDS):
            searching = search(starts, costs, len(self.names))
            mixes = yield from part(searching, done / _ROUNDS, (done + 0.8) / _ROUNDS)
            charts = ((mix, self._draft(mix)) for mix in mixes)
            mix, draft = next((each for each in charts if not each[1].problems), (None, None))
            if mix is None or draft is None or mix.tobytes() in tried:
                break
            checking = description_job(draft.rules).steps()
            found = yield from part(checking, (done + 0.8) / _ROUNDS, (done + 1) / _ROUNDS)
            real = {key: np.array([value], float) for key, value in measured(found).items()}
            cost = shortfall(self.aims, real) + self._unlikeness(self.cells.shares(mix[None]))
            tuned = Tuned(draft, found, self.aims, self.second_roll, self.advice)
            tried[mix.tobytes()] = float((cost + self._bother(mix[None]))[0]), tuned
            noise = found.forecast.mean_error / (found.forecast.mean + TINY)
            if not self._correct(mix, real, noise):
                break
        if not tried:
            raise DiceSportsError(
                "No chart near that target can be played: an innings wouldn't end, or a tie"
                " couldn't be broken. Try a target nearer the game's own figures, or fewer locks."
            )
        return min(tried.values(), key=lambda each: each[0])[1]

    def _draft(self, mix: Mixes) -> Draft:
        shares = dict(zip(self.names, self.cells.shares(mix[None])[0], strict=True))
        used = {name: play for name, play in self.new_plays.items() if shares[name] > TINY}
        changes = self.cells.changes(mix, self.afresh) | ({"plays": used} if used else {})
        try:
            return revised(self.draft, changes)
        except RulesError as error:
            return self.draft._replace(problems=error.problems)

    def _cost(self, aims: Sequence[Goal], mixes: Mixes) -> Floats:
        shares = self.cells.shares(mixes)
        figures = self.model.estimate(shares, self.cells.second_rolls(mixes))
        endless = ~(figures["rolls"] < limits.ROLLS_AN_INNINGS * self.draft.rules.innings)
        figures |= {key: figures[key] * by for key, by in self.corrections.items()}
        cost: Floats = shortfall(aims, figures) + self._unlikeness(shares) + 1e9 * endless
        return cost + self._bother(mixes)

    def _unlikeness(self, shares: Floats) -> Floats:
        """A small cost for leaving the original, so that a chart changes no more than it must."""
        # This grows fastest for a play that is lost altogether, or brought in from nothing.
        distance = ((np.sqrt(shares) - np.sqrt(self.original)) ** 2).sum(axis=1)
        cost: Floats = self.loyalty * distance + self.lifelike * 4 * shares @ self.rare
        return cost

    def _bother(self, mixes: Mixes) -> Floats:
        """A small cost for the rows that players must learn anew, and for second rolls."""
        rewritten = 0 if self.afresh else self.cells.rewritten(mixes)
        return self.cells.awkwardness(mixes) + self.loyalty * rewritten

    def _correct(self, mix: Mixes, real: Mapping[str, Floats], noise: float) -> bool:
        """Bring the estimates into line with this chart's real figures, if they are out.

        Simulated figures are themselves out by up to the `noise`, which must not be chased.
        """
        estimated = self.model.estimate(
            self.cells.shares(mix[None]), self.cells.second_rolls(mix[None])
        )
        changed = False
        for key, old in self.corrections.items():
            if 0 < real[key][0] < np.inf and 0 < estimated[key][0] < np.inf:
                ratio = float(real[key][0] / estimated[key][0])
                if abs(ratio / old - 1) > max(_NEAR, noise):
                    self.corrections[key], changed = ratio, True
        return changed
