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
from dicesports.core.tables import CHART, Play, Table
from dicesports.rulefile.writing.editing import Document, Slot, rows, slots

# The number of cells, indexed by search, by weight and by play.
Mixes = NDArray[np.int64]
Cost = Callable[[Mixes], Floats]

_SEARCHES = 96
# A small chart is searched in fewer steps.
_STEPS_A_CELL, _FEWEST_STEPS, _MOST_STEPS = 20, 200, 600
# In the second half, the worst quarter of the searches keep restarting from the best quarter.
_CULLS = 20
_MOST_COUNTS = 40_000
_HOT, _COLD = 0.6, 0.01
# A search in two stages is cooler, or the second would undo the first.
_STAGE_HEATS = 0.15, 0.05
_KEPT = 8


def shares_in(table: Table, names: Sequence[str]) -> Floats:
    """The share of throws that give each of these plays."""
    weights = Counter[str]()
    for each in table.outcomes:
        weights[each.play.name] += each.weight
    return np.array([weights[name] / table.cup.ways for name in names])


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
        self.chances = np.array(self.weights) / chart.cup.ways
        self.fixed = shares_in(chart, self.names) - self.chances @ self.start

    def shares(self, mixes: Mixes) -> Floats:
        shares: Floats = np.maximum(self.fixed + self.chances @ mixes, 0)
        return shares

    def rewritten(self, mixes: Mixes) -> Floats:
        """The share of throws whose cell must change."""
        share: Floats = np.maximum(self.start - mixes, 0).sum(axis=-1) @ self.chances
        return share

    def second_rolls(self, mixes: Mixes) -> Floats:
        """The share of throws that go on to a table of rare plays."""
        return np.zeros(len(mixes))

    def awkwardness(self, mixes: Mixes) -> Floats:
        """A cost for being a bother to play."""
        return np.zeros(len(mixes))

    def starts(self, shares: Floats) -> Mixes:
        """The mixes to search from."""
        return self.start[None]

    def changes(self, mix: Mixes, afresh: bool) -> Document:
        return {CHART: self.rows(mix, afresh)}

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


def search(starts: Mixes, costs: Sequence[Cost], plays: int) -> list[Mixes]:
    """The best mixes found from these, the best first. Only the first `plays` columns move.

    The last cost is the one that counts. An easier one may come first, to lead the way.
    """
    rng = np.random.default_rng(0)
    searches = max(min(_SEARCHES, _MOST_COUNTS // starts[0].size), 4)
    mixes = starts[np.arange(searches) % len(starts)]
    steps = min(max(_STEPS_A_CELL * int(starts[0].sum()), _FEWEST_STEPS), _MOST_STEPS)
    hottest = _STAGE_HEATS if len(costs) > 1 else (_HOT,)
    for cost, hot in zip(costs, hottest, strict=True):
        # The easier cost has furthest to go.
        heats = np.geomspace(hot, _COLD, steps if cost is costs[-1] else 2 * steps)
        mixes = _anneal(mixes, cost, heats, plays, rng, cull=cost is costs[-1])
    return list({mix.tobytes(): mix for mix in mixes}.values())[:_KEPT]


def _anneal(
    mixes: Mixes, cost: Cost, heats: Floats, plays: int, rng: np.random.Generator, cull: bool
) -> Mixes:
    """The cheapest mix that each search finds, the best first."""
    # On a log scale one range of temperatures suits targets near and far.
    energy = np.log(cost(mixes) + 0.1)
    best, lowest = mixes.copy(), energy.copy()
    quarter = len(mixes) // 4
    for step, heat in enumerate(heats):
        if cull and step > len(heats) // 2 and step % (len(heats) // _CULLS) == 0:
            order = np.argsort(energy, kind="stable")
            ahead, behind = order[:quarter], order[-quarter:]
            mixes[behind], energy[behind] = mixes[ahead], energy[ahead]
        trial = mixes.copy()
        _shake(trial[:, :, :plays], rng)
        tried = np.log(cost(trial) + 0.1)
        taken = tried < energy + heat * rng.standard_exponential(len(mixes))
        mixes[taken], energy[taken] = trial[taken], tried[taken]
        better = tried < lowest
        best[better], lowest[better] = trial[better], tried[better]
    return best[np.argsort(lowest, kind="stable")]


def _shake(trial: Mixes, rng: np.random.Generator) -> None:
    """In each mix, give one to three groups of cells to another play."""
    searches, _, plays = trial.shape
    each = np.arange(searches)
    largest = max(int(trial[0].sum()) // 16, 1)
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
