"""As much of an innings as simulated games have been through, kept as arrays.

The engine is asked what a roll or an option does the first time that some game needs to know. So
this serves rules of any size, and never asks more than playing the games one by one would.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dicesports.analysis.best_play.graph import Ending
from dicesports.analysis.exact.explorer import Explorer
from dicesports.analysis.exact.markov_chain import Ints
from dicesports.core.match import passes
from dicesports.core.moves import Move
from dicesports.core.rules import Rules, Situation

UNKNOWN = np.iinfo(np.int32).min


class Column:
    """An array that grows at its end. `values` may be longer than what has been added."""

    def __init__(self, blank: int = 0, kind: Any = np.intp) -> None:
        self.blank, self.size = blank, 0
        self.values = np.full(256, blank, kind)

    def grow_to(self, size: int) -> None:
        if size > len(self.values):
            self.values = np.append(self.values, np.full(size, self.blank, self.values.dtype))
        self.size = max(self.size, size)

    def add(self, items: Sequence[int] | Ints) -> int:
        """Gives the place of the first."""
        first = self.size
        self.grow_to(first + len(items))
        self.values[first : self.size] = items
        return first


class Trail:
    """One side's innings. An edge's target is a situation's number, or `~` an ending's."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._essence = rules, Explorer.of(rules.sport, rules, False).essence
        self.situations: list[Situation] = []
        self.endings: list[Ending] = []
        self._numbers: dict[Situation | Ending, int] = {}
        # A situation's edges follow its options, or the outcomes of its table.
        self.first_edge, self.target, self.runs = Column(), Column(UNKNOWN), Column()
        self._moves: list[Move] = []
        self._sources: list[Situation] = []

    def number(self, situation: Situation) -> int:
        now = self._essence(situation)
        if (number := self._numbers.get(now)) is None:
            rolls = (each.roll for each in self.rules.tables[now.table].outcomes)
            moves: list[Move] = [*self.rules.options(now)] if now.choice else [*rolls]
            number = self._numbers[now] = self.first_edge.add([len(self._moves)])
            self.situations.append(now)
            self._moves += moves
            self._sources += [now] * len(moves)
            self.target.grow_to(len(self._moves))
            self.runs.grow_to(len(self._moves))
        return number

    def follow(self, edges: Ints) -> tuple[Ints, Ints]:
        """Each edge's target and runs."""
        targets = self.target.values.take(edges)
        if targets.min() == UNKNOWN:
            for edge in set(edges[targets == UNKNOWN].tolist()):
                self._ask(edge)
            targets = self.target.values.take(edges)
        return targets, self.runs.values.take(edges)

    def winning_runs(self, edge: int, need: int) -> int:
        """Play may stop at the winning run, before all of an edge's runs are scored."""
        return self.rules.step(self._sources[edge], self._moves[edge], need).runs

    def _ask(self, edge: int) -> None:
        after, runs, over, events = self.rules.step(self._sources[edge], self._moves[edge])
        if over or passes(events):
            ending = Ending(after, passed=not over)
            if (target := self._numbers.get(ending)) is None:
                target = self._numbers[ending] = ~len(self.endings)
                self.endings.append(ending)
        else:
            target = self.number(after)
        self.target.values[edge], self.runs.values[edge] = target, runs
