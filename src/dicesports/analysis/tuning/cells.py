"""The cells that tuning may change, and the chart that results."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.tuning.search import Mixes
from dicesports.core.dice import Roll
from dicesports.core.tables import Play, Table
from dicesports.rulefile.writing.editing import Slot, rows, slots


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
