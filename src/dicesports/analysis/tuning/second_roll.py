"""A chart with a second roll: a few cells lead to a table of rare plays, on the same dice.

One cell of 36 that leads to 36 more can give a play 1 chance in 1,296.
"""

from collections.abc import Collection, Sequence
from itertools import count

import numpy as np

from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.tuning.search import Cells, Mixes
from dicesports.core.dice import Roll
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Play, RollAgain
from dicesports.rulefile.writing.editing import Document

_NAME, _TITLE = "rare", "Rare plays"
# The most cells of one weight that lead to the second roll.
_MOST_LINKS = 5
# What it costs for every throw to need a second roll, and for each new row of its table.
_SLOWNESS, _A_ROW = 60, 0.1


def link_for(rules: Rules) -> RollAgain:
    """The play that leads to the table of rare plays. A table of the author's own is left alone."""
    names = (_NAME if number == 1 else f"{_NAME}{number}" for number in count(1))
    name = next(n for n in names if n not in rules.tables or rules.tables[n].title == _TITLE)
    return RollAgain(f"roll {name}", name)


def heading(rules: Rules) -> Document:
    """The keys that give the table its title and the chart's dice."""
    chart = rules.document[CHART]
    if "like" in chart:
        chart = rules.document["tables"][chart["like"]]
    return {"title": _TITLE} | {key: chart[key] for key in ("dice", "read") if key in chart}


class TwoRolls:
    """The cells of a chart and of its table of rare plays. A mix has the chart's weights first.

    The last column of a mix is the `link`, which is no play in itself and so has no share.
    """

    def __init__(
        self, rules: Rules, locked: Collection[Roll], plays: Sequence[Play], link: RollAgain
    ) -> None:
        self.link, self.heading = link, heading(rules)
        self.first = Cells(rules.chart, locked, [*plays, link])
        self.second = Cells(rules.tables[link.table], (), [*plays, link])
        self.free, self.slots = self.first.free, self.first.slots
        self.start: Mixes = np.concatenate([self.first.start, self.second.start])
        # The share of throws that already lead to the table.
        self._used = self.first.shares(self.first.start)[-1]
        self._new_rows = ~self.second.start.any(axis=0) | (not self._used)
        self._split = len(self.first.weights)
        self._third_rolls = np.array([isinstance(play, RollAgain) for play in [*plays, link]])

    def _apart(self, mixes: Mixes) -> tuple[Floats, Floats]:
        first, second = mixes[:, : self._split], mixes[:, self._split :]
        return self.first.shares(first), self.second.shares(second)

    def shares(self, mixes: Mixes) -> Floats:
        first, second = self._apart(mixes)
        return first[:, :-1] + first[:, -1:] * second[:, :-1]

    def second_rolls(self, mixes: Mixes) -> Floats:
        return self.first.shares(mixes[:, : self._split])[:, -1]

    def rewritten(self, mixes: Mixes) -> Floats:
        first, second = mixes[:, : self._split], mixes[:, self._split :]
        share: Floats = self.first.rewritten(first) + self._used * self.second.rewritten(second)
        return share

    def awkwardness(self, mixes: Mixes) -> Floats:
        """Players want few second rolls, a short table, and never a third roll."""
        first, second = self._apart(mixes)
        cost: Floats = _SLOWNESS * np.maximum(first[:, -1] - self._used, 0)
        cost += _A_ROW * ((second > 0) & self._new_rows).sum(axis=1) * (first[:, -1] > 0)
        cost += 1e9 * (second @ self._third_rolls)
        return cost

    def changes(self, mix: Mixes, afresh: bool) -> Document:
        changes: Document = {CHART: self.first.rows(mix[: self._split], afresh)}
        if self.second_rolls(mix[None])[0]:
            rows = self.second.rows(mix[self._split :], afresh or not self._used)
            changes["tables"] = {self.link.table: self.heading | rows}
        return changes

    def starts(self, shares: Floats) -> Mixes:
        """Mixes near these shares, with more or fewer links.

        Each search keeps its number of links. Left free, all would add links, which is the
        easiest way to get closer and the slowest to play.
        """
        cells = self.first.start.sum(axis=1).tolist()
        found = [
            self._rounded(shares - self.first.fixed[:-1], weight, links)
            for weight, most in enumerate(cells)
            for links in range(1, min(most, _MOST_LINKS) + 1)
        ]
        return np.array([self.start, *found])

    def _rounded(self, wanted: Floats, weight: int, links: int) -> Mixes:
        """The mix nearest these shares in which so many cells of one weight are the link."""
        cells = self.first.start.sum(axis=1)
        cells[weight] -= links
        first, left = _dealt(np.append(wanted, -np.inf), self.first.chances, cells)
        first[weight, -1] = links
        reach = self.first.shares(first[None])[0, -1]
        left[self._third_rolls] = -np.inf
        second, _ = _dealt(left, reach * self.second.chances, self.second.start.sum(axis=1))
        return np.concatenate([first, second])


def _dealt(wanted: Floats, chances: Floats, cells: Mixes) -> tuple[Mixes, Floats]:
    """Deal each cell, the likeliest first, to the play most short. Also gives what is still due."""
    mix, left = np.zeros((len(cells), len(wanted)), np.int64), wanted.copy()
    for weight in reversed(range(len(cells))):
        for _ in range(cells[weight]):
            play = left.argmax()
            mix[weight, play] += 1
            left[play] -= chances[weight]
    return mix, left
