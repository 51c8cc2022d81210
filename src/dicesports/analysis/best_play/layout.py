"""An explored innings laid out as arrays, in the order in which its chances are worked out.

An innings with a clock is worked on one tick at a time, from the last. One without is all one tick.
The array for a tick has a row for each of its situations, then for each situation kept from the
next tick, and then for each ending.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from dicesports.analysis.best_play.graph import Edge, Graph, components
from dicesports.analysis.exact.markov_chain import Floats, Ints

# The most edges in one batch, which bounds the memory that NumPy borrows for it.
_EDGES_A_BATCH = 1_000


class Batch(NamedTuple):
    """Situations that can be worked out together. The arrays are by [situation, edge]."""

    rows: Ints
    targets: Ints
    runs: Ints
    chances: Floats
    # Who chooses, or None for a roll.
    by_fielding: bool | None


class Group(NamedTuple):
    batches: list[Batch]
    # Whether its situations lead back to one another, so that it is swept until it settles.
    loops: bool


class Phase:
    """The situations at one place in the clock's cycle."""

    def __init__(self, graph: Graph, situations: list[int], landed_on: Collection[int]) -> None:
        self._graph = graph
        self.rows = {number: row for row, number in enumerate(situations)}
        # Each situation's depth is the most groups that lie between it and the end of the tick.
        self._order: dict[tuple[int, bool], list[int]] = defaultdict(list)
        depths: dict[int, int] = {}
        looping: set[int] = set()
        for group in components(situations, self._within):
            onward = {after for number in group for after in self._within(number)}
            depth = 1 + max((depths[after] for after in onward if after in depths), default=0)
            depths |= dict.fromkeys(group, depth)
            loops = group[0] in onward
            self._order[depth, loops] += group
            looping.update(group * loops)
        # Any other situation is a few edges from one of these, so its chances need not be kept.
        kept = (number for number in situations if number in landed_on or number in looping)
        self.kept = {number: at for at, number in enumerate(kept)}
        self.kept_rows = np.array([self.rows[number] for number in self.kept], np.intp)
        self.groups: list[Group] = []

    def _within(self, number: int) -> list[int]:
        return [e.target for e in self._graph.edges[number] if e.target >= 0 and not e.ticks]

    def link(self, onward: Mapping[int, int], endings: Mapping[int, int]) -> None:
        """Make the groups, given the places of the next tick's situations and of the endings."""

        def row(edge: Edge) -> int:
            if edge.target < 0:
                return len(self.rows) + len(onward) + endings[~edge.target]
            return len(self.rows) + onward[edge.target] if edge.ticks else self.rows[edge.target]

        for (_, loops), members in sorted(self._order.items()):
            batches = []
            for by_fielding, numbers in self._alike(members):
                width = max(len(self._graph.edges[number]) for number in numbers)
                # A situation with fewer edges repeats its first, with no chance.
                lists = (self._graph.edges[number] for number in numbers)
                edges = [
                    each + [each[0]._replace(chance=0.0)] * (width - len(each)) for each in lists
                ]
                batches.append(
                    Batch(
                        np.array([self.rows[number] for number in numbers]),
                        np.array([[row(edge) for edge in each] for each in edges]),
                        np.array([[edge.runs for edge in each] for each in edges]),
                        np.array([[edge.chance for edge in each] for each in edges])[:, None],
                        by_fielding,
                    )
                )
            self.groups.append(Group(batches, loops))

    def _alike(self, members: list[int]) -> Iterator[tuple[bool | None, list[int]]]:
        """In a loop, one sweep goes back through a whole play: its rolls, and then its choices."""
        steps: dict[int, int] = {}
        batches: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number in members:
            edges, choice = self._graph.edges[number], self._graph.situations[number].choice
            before = (steps.get(edge.target, 0) for edge in edges if not edge.plays)
            steps[number] = 1 + max(before, default=0)
            batches[steps[number], choice.by_fielding if choice else -1].append(number)
        for (_, chooser), numbers in sorted(batches.items()):
            most = 1 + _EDGES_A_BATCH // max(len(self._graph.edges[number]) for number in numbers)
            for first in range(0, len(numbers), most):
                yield None if chooser < 0 else bool(chooser), numbers[first : first + most]


class Layout:
    def __init__(self, graph: Graph, openings: Collection[int], endings: Mapping[int, int]) -> None:
        """`endings` gives each ending's row among them. Those with the same sequel share one."""
        self.graph = graph
        groups = components(
            openings, lambda at: [e.target for e in graph.edges[at] if e.target >= 0]
        )
        by_phase: dict[int, list[int]] = defaultdict(list)
        landed_on = set(openings)
        self.most_runs = 0
        for number in (number for group in groups for number in group):
            by_phase[graph.clock(graph.situations[number])].append(number)
            landed_on.update(edge.target for edge in graph.edges[number] if edge.plays)
            self.most_runs = max(self.most_runs, *(edge.runs for edge in graph.edges[number]))
        self.phases = [Phase(graph, by_phase[at], landed_on) for at in range(len(by_phase))]
        for at, phase in enumerate(self.phases):
            phase.link(self.phase(at + 1).kept if graph.explorer.limit else {}, endings)

    def phase(self, clock: int) -> Phase:
        return self.phases[clock % len(self.phases)]
