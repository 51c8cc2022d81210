"""An innings as a Markov chain, and the runs still to come from each of its situations.

The chance of exactly r more runs from situation s is

    f[s, r] = sum over the edges from s of chance * f[target, r - runs],

where an edge that ends the innings counts its chance at its own runs. Edges that score nothing
tie the situations together at one r, so one matrix inverse settles them; the rest only look
back along the runs axis. Where the innings has a clock, the same sum first gives all that can
happen up to one tick, and the ticks are then stacked up from the last to the first.

Nothing is subtracted, so small chances are as precise as large ones.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis import budget
from dicesports.analysis.arrays import Flags, Floats, Ints
from dicesports.analysis.budget import NEGLIGIBLE
from dicesports.analysis.graph import Graph, explorer_for
from dicesports.core.events import Event
from dicesports.core.position import Situation
from dicesports.core.rules import Explorer, Rules

END = -1


@dataclass(frozen=True, eq=False)
class Chain:
    """A whole graph with no choices, as arrays by node and by edge. Node 0 opens the innings."""

    explorer: Explorer
    numbers: dict[Any, int]
    # Each situation's place in the clock's cycle. It is always 0 where that makes no difference.
    phase: Ints
    source: Ints
    target: Ints
    chance: Floats
    runs: Ints
    ticks: Flags
    events: tuple[Event, ...]

    @property
    def size(self) -> int:
        return len(self.phase)

    @cached_property
    def period(self) -> int:
        return int(self.phase.max()) + 1

    def locate(self, situation: Situation) -> tuple[int, int]:
        """Its number, and the clock."""
        explorer = self.explorer
        clock = explorer.clock(situation) if explorer.limit else 0
        return self.numbers[explorer.canonical(situation)], clock


def explore(rules: Rules) -> Chain:
    """One innings, with no target, of a game without decisions. Raises OverBudget."""
    graph = Graph(explorer_for(rules), keep_events=True)
    budget.check_exact(situations=graph.explorer.rough_size())
    graph.number(rules.opening())
    chain = as_chain(graph)
    if any(situation.choice for situation in graph.situations):
        raise budget.too_big("it has choices")
    return chain


def as_chain(graph: Graph) -> Chain:
    """Explore all of a graph that keeps its events. Raises OverBudget."""
    plays = 0
    for edges in graph.explore():
        plays += sum(edge.plays for edge in edges)
        budget.check_exact(plays=plays)
    every_edge = (edge for edges in graph.edges for edge in edges)
    chances, targets, runs, ticks, _, events = zip(*every_edge, strict=True)
    return Chain(
        explorer=graph.explorer,
        numbers=graph.numbers,
        phase=np.array([graph.clock(each) for each in graph.situations], np.intp),
        source=np.repeat(np.arange(len(graph.edges)), [len(edges) for edges in graph.edges]),
        # The chain doesn't tell one ending from another.
        target=np.maximum(np.array(targets, np.intp), END),
        chance=np.array(chances),
        runs=np.array(runs, np.intp),
        ticks=np.array(ticks),
        events=events,
    )


def counts_in_full(chain: Chain) -> Flags:
    """Which edges keep all their runs when fewer would win. The others stop at the winning run."""
    rules = chain.explorer.rules
    rolls = (
        (situation, outcome.roll)
        for situation in chain.numbers
        for outcome in rules.tables[situation.table].outcomes
    )
    return np.array(
        [
            runs < 2 or rules.step(situation, roll, 1).runs == runs
            for (situation, roll), runs in zip(rolls, chain.runs.tolist(), strict=True)
        ]
    )


class Tick(NamedTuple):
    """All the rolls up to the next tick, from the situations at one phase of the clock's cycle."""

    # The situations it can lead to, as rows of the next phase.
    onward: Ints
    # For each number of runs, the chances by [situation, onward situation].
    steps: dict[int, Floats]
    # What is counted during the tick, by [situation, runs].
    counted: Floats


class Runs:
    """For every place in an innings, the chance of each number of further runs.

    Given `worth`, it adds up something else in place of the innings' end: a roll made from
    situation s, with r runs scored, puts `worth[k, s]` at r + k. With ones at k = 0, say, the
    result is the mean number of rolls made on each score.

    `held` is the cells that the caller is keeping meanwhile, which come out of the same budget.
    """

    def __init__(self, chain: Chain, worth: Floats | None = None, held: int = 0) -> None:
        self._chain, self._held = chain, held
        self._row = np.zeros(chain.size, dtype=np.intp)
        for phase in range(chain.period):
            members = chain.phase == phase
            self._row[members] = np.arange(members.sum())
        self._worth = worth
        ticks = [self._tick(phase) for phase in range(chain.period)]
        limit = chain.explorer.limit
        # By the number of ticks left, less one.
        self._layers = self._stack(ticks, limit) if limit else [ticks[0].counted]
        self.cells = sum(layer.size for layer in self._layers)

    def at(self, number: int = 0, clock: int = 0) -> Floats:
        """From this situation, which by default is the opening."""
        layer = (self._chain.explorer.limit or 1) - clock - 1
        if (beyond := layer - len(self._layers) + 1) > 0:
            layer -= -(-beyond // self._chain.period) * self._chain.period
        found: Floats = self._layers[layer][self._row[number]]
        return found

    def _tick(self, phase: int) -> Tick:
        """Follow every situation until the clock ticks or the innings ends."""
        chain = self._chain
        size = int((chain.phase == phase).sum())
        budget.check_exact(situations=size)
        here = chain.phase[chain.source] == phase
        ending = here & (chain.target == END)
        leaving = here & chain.ticks & ~ending
        onward, exits = np.unique(self._row[chain.target[leaving]], return_inverse=True)

        # By [runs, situation, way out]. The last way out is what is being counted.
        shape = (int(chain.runs[here].max()) + 1, size, len(onward) + 1)
        budget.check_exact(cells=self._held + 2 * shape[0] * shape[1] * shape[2])
        direct = np.zeros(shape)
        rows = self._row[chain.source]
        np.add.at(direct, (chain.runs[leaving], rows[leaving], exits), chain.chance[leaving])
        if self._worth is None:
            np.add.at(direct, (chain.runs[ending], rows[ending], -1), chain.chance[ending])
        else:
            direct[: len(self._worth), :, -1] = self._worth[: len(direct), chain.phase == phase]

        ways = self._follow(here & ~ending & ~leaving, direct)
        steps = {runs: way[:, :-1].copy() for runs, way in enumerate(ways) if way[:, :-1].any()}
        self._held += sum(step.size for step in steps.values())
        return Tick(onward, steps, trimmed(ways[:, :, -1].T))

    def _follow(self, inner: Flags, direct: Floats) -> Floats:
        """Add to `direct` all that is reached by way of the `inner` edges."""
        chain, (reach, size, width) = self._chain, direct.shape
        source, target = self._row[chain.source[inner]], self._row[chain.target[inner]]
        runs, chance = chain.runs[inner], chain.chance[inner]
        settle = _settled(size, source[runs == 0], target[runs == 0], chance[runs == 0])
        scoring = runs > 0
        if not scoring.any():
            return settle @ direct

        # Row r of the array is `reach` rows down, so that looking back never runs off the top.
        back, column = np.unique(
            (reach - runs[scoring]) * size + target[scoring], return_inverse=True
        )
        held = self._held + direct.size + size * len(back)
        budget.check_exact(
            cells=held + 4 * direct.size + size * len(back), work=size * size * len(back)
        )
        weights = np.zeros((size, len(back)))
        np.add.at(weights, (source[scoring], column), chance[scoring])
        weights = settle @ weights
        array = np.concatenate([np.zeros_like(direct), settle @ direct])
        done = 0
        # Each row is an average of the `reach` before it: once those are negligible, all are.
        while not done or array[-reach:].max() > NEGLIGIBLE:
            more = max(32, done // 4)
            rows = len(array) + more
            # While the array grows there are two of it.
            cells = held + 2 * rows * size * width
            budget.check_exact(runs=done, cells=cells, work=rows * weights.size * width)
            array = np.concatenate([array, np.zeros((more, size, width))])
            flat = array.reshape(-1, width)
            for total in range(done, rows - reach):
                array[reach + total] += weights @ flat[total * size :].take(back, axis=0)
            done = rows - reach
        return array[reach : reach + _width(array[reach:].max(axis=(1, 2)))]

    def _stack(self, ticks: list[Tick], limit: int) -> list[Floats]:
        layers: list[Floats] = []
        size = len(ticks[0].counted)
        later = np.full((size, 1), float(self._worth is None))
        # The chance of lasting to the last tick. Once it is negligible, more ticks change nothing.
        lasting, spare = np.ones(size), 0
        cells, work = self._held, 0
        for left in range(1, limit + 1):
            onward, steps, counted = ticks[-left % len(ticks)]
            later, lasting = later[onward], lasting[onward]
            size, known = len(counted), later.shape[1]
            width = max(known + max(steps, default=0), counted.shape[1])
            work += size * later.size * len(steps)
            budget.check_exact(runs=width, cells=cells + size * width, work=work)
            layer, lasts = np.zeros((size, width)), np.zeros(size)
            layer[:, : counted.shape[1]] = counted
            for runs, step in steps.items():
                layer[:, runs : runs + known] += step @ later
                lasts += step @ lasting
            later, lasting = trimmed(layer), lasts
            layers.append(later)
            cells += later.size
            spare = spare + 1 if lasting.max() < NEGLIGIBLE else 0
            if spare == len(ticks):
                break
        return layers


def _settled(size: int, source: Ints, target: Ints, chance: Floats) -> Floats:
    """The mean visits to each situation from each other, along these edges alone."""
    staying = np.eye(size)
    if not len(source):
        return staying
    np.subtract.at(staying, (source, target), chance)
    visits: Floats = np.maximum(np.linalg.inv(staying), 0)
    return visits


def _width(heights: Floats) -> int:
    kept = np.flatnonzero(heights > NEGLIGIBLE)
    return int(kept[-1]) + 1 if len(kept) else 1


def trimmed(array: Floats) -> Floats:
    """Without the negligible tail along its last axis."""
    return array[..., : _width(np.atleast_2d(array).max(axis=0))].copy()


def edge_counts(chain: Chain) -> Floats:
    """How often each edge is taken in a whole innings, on average."""
    visits = np.zeros(chain.size)
    going = chain.target != END
    phases, cells = [], 0
    for phase in range(chain.period):
        members = np.flatnonzero(chain.phase == phase)
        cells += len(members) ** 2
        budget.check_exact(situations=len(members), cells=cells)
        inner = going & ~chain.ticks & (chain.phase[chain.source] == phase)
        source, target = np.searchsorted(members, [chain.source[inner], chain.target[inner]])
        phases.append((members, _settled(len(members), source, target, chain.chance[inner])))

    ticking = going & chain.ticks
    source, target, chance = chain.source[ticking], chain.target[ticking], chain.chance[ticking]
    arriving: Floats = np.eye(1, chain.size)[0]
    for tick in range(chain.explorer.limit or 1):
        members, settle = phases[tick % chain.period]
        during = np.zeros(chain.size)
        during[members] = arriving[members] @ settle
        visits += during
        arriving = np.bincount(target, during[source] * chance, chain.size).astype(np.float64)
        if arriving.sum() < NEGLIGIBLE:
            break
    return visits[chain.source] * chain.chance


def mean_and_spread(distribution: Floats) -> tuple[float, float]:
    """The mean and the standard deviation of a number of runs."""
    runs = np.arange(len(distribution))
    mean = float(distribution @ runs)
    return mean, float(distribution @ (runs - mean) ** 2) ** 0.5
