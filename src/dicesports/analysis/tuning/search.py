"""Simulated annealing over how many cells of each weight go to each play.

Cells of equal weight are interchangeable, so a chart comes down to those counts: its "mix". Many
searches run side by side as one array. They are seeded, so a search always ends the same way.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.exact.markov_chain import Floats
from dicesports.core.dice import Roll
from dicesports.core.tables import Play, Table
from dicesports.rulefile.writing.editing import Slot, rows, slots

# The number of cells, indexed by search, by weight and by play.
Mixes = NDArray[np.int64]

_SEARCHES, _STEPS = 96, 900
_MOST_COUNTS = 40_000
_HOT, _COLD = 0.6, 0.01
_KEPT = 8


class Cells:
    """A chart's unlocked cells, counted by weight and by play."""

    def __init__(self, chart: Table, locked: Collection[Roll], plays: Sequence[Play]) -> None:
        self.chart, self.names = chart, [play.name for play in plays]
        self.slots = slots(chart)
        self.free = [slot for slot in self.slots if not any(roll in locked for roll in slot.rolls)]
        self.weights = sorted({slot.weight for slot in self.free})
        self.start: Mixes = np.zeros((len(self.weights), len(plays)), np.int64)
        for slot in self.free:
            self.start[self.weights.index(slot.weight), self.names.index(slot.play.name)] += 1
        self._chances = np.array(self.weights) / chart.cup.ways
        self._fixed = self.shares_in(chart) - self._chances @ self.start

    def shares_in(self, chart: Table) -> Floats:
        """The share of throws that give each play."""
        weights = Counter[str]()
        for each in chart.outcomes:
            weights[each.play.name] += each.weight
        return np.array([weights[name] / chart.cup.ways for name in self.names])

    def shares(self, mixes: Mixes) -> Floats:
        shares: Floats = np.maximum(self._fixed + self._chances @ mixes, 0)
        return shares

    def rewritten(self, mixes: Mixes) -> Floats:
        """The share of throws whose cell must change."""
        share: Floats = np.maximum(self.start - mixes, 0).sum(axis=-1) @ self._chances
        return share

    def rows(self, mix: Mixes, afresh: bool) -> dict[str, str]:
        """The rows that change. Cells keep their plays where they can, unless laid out afresh."""
        results: dict[Slot, str] = {}
        for weight, counts in zip(self.weights, mix.tolist(), strict=True):
            due = Counter(dict(zip(self.names, counts, strict=True)))
            changing = []
            for slot in (slot for slot in self.free if slot.weight == weight):
                if not afresh and due[slot.play.name]:
                    due[slot.play.name] -= 1
                else:
                    changing.append(slot)
            results |= zip(changing, due.elements(), strict=True)
        return rows(self.chart.cup, [(slot, results.get(slot)) for slot in self.slots])


def anneal(start: Mixes, cost: Callable[[Mixes], Floats]) -> list[Mixes]:
    """The cheapest mixes found from this one, the best first."""
    rng = np.random.default_rng(0)
    searches = max(min(_SEARCHES, _MOST_COUNTS // start.size), 4)
    mixes = np.repeat(start[None], searches, axis=0)
    # On a log scale one range of temperatures suits targets near and far.
    energy = np.log(cost(mixes) + 0.1)
    best, lowest = mixes.copy(), energy.copy()
    for heat in np.geomspace(_HOT, _COLD, _STEPS):
        trial = _neighbours(mixes, rng)
        tried = np.log(cost(trial) + 0.1)
        taken = tried < energy + heat * rng.standard_exponential(searches)
        mixes[taken], energy[taken] = trial[taken], tried[taken]
        better = tried < lowest
        best[better], lowest[better] = trial[better], tried[better]
    distinct = {best[at].tobytes(): best[at] for at in np.argsort(lowest, kind="stable")}
    return list(distinct.values())[:_KEPT]


def _neighbours(mixes: Mixes, rng: np.random.Generator) -> Mixes:
    """Each mix with one to three groups of cells given to another play."""
    searches, _, plays = mixes.shape
    trial, each = mixes.copy(), np.arange(searches)
    largest = max(int(mixes[0].sum()) // 16, 1)
    vacated = rng.integers(plays, size=(searches,))
    for chance in (1.0, 0.65, 0.3):
        picked = (rng.random(trial.shape) * (trial > 0)).reshape(searches, -1).argmax(axis=1)
        weight, old = np.divmod(picked, plays)
        # Refilling the play just left is a swap, which changes the shares least.
        new = np.where(rng.random(searches) < 0.3, vacated, rng.integers(plays, size=searches))
        size = np.rint(largest ** (rng.random(searches) ** 2)).astype(np.int64)
        moved = np.minimum(trial[each, weight, old], size) * (rng.random(searches) < chance)
        trial[each, weight, old] -= moved
        trial[each, weight, new] += moved
        vacated = old
    return trial
