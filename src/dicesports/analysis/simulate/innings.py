"""Many innings at once, roll by roll, from the explored chain of a game without decisions."""

from collections.abc import Callable
from itertools import count

import numpy as np

from dicesports.analysis.cache import cached_by_rules
from dicesports.analysis.exact.chances import chains_of
from dicesports.analysis.exact.markov_chain import OPENING, Chain, Ints, Place, counts_in_full
from dicesports.analysis.sides import for_each_side, sides_alike
from dicesports.analysis.simulate.matches import Matches, Numbers, common_ways, outcome_by_throw
from dicesports.core.rules import Rules, Situation

# As many innings as are played side by side. Their arrays fit in a core's cache.
LANES = 1 << 15
_DIRECT = 1 << 20


class Roller:
    """One side's chain, laid out for rolling. Situation 0 is a finished innings, and stays so."""

    def __init__(self, chain: Chain, ways: int) -> None:
        self.chain, tables = chain, chain.explorer.rules.tables
        names, outcomes = list(tables), [outcome_by_throw(table) for table in tables.values()]
        table = np.array([len(names), *(names.index(each.table) for each in chain.numbers)])
        sizes = np.array([*map(len, outcomes), 1])
        self._throws, self._first_throw = sizes[table], (np.cumsum(sizes) - sizes)[table]
        self._outcome = np.concatenate([*outcomes, [0]])
        self._first_edge = np.append(0, 1 + np.searchsorted(chain.source, np.arange(chain.size)))

        # Where the tables are small, situation + number is looked up in one step.
        self._stride = ways if (chain.size + 1) * ways <= _DIRECT else 1
        edges = np.arange(len(chain.source) + 1)
        if self._stride > 1:
            edges = self._edge(*np.divmod(np.arange((chain.size + 1) * ways), ways))
        self._onward = np.append(0, chain.target + 1)[edges] * self._stride
        self._runs = np.append(0, chain.runs).astype(np.int32)[edges]
        self._ticks = np.append(False, chain.ticks).astype(np.int16)[edges]
        self._in_full = np.append(True, counts_in_full(chain))[edges]
        self.cells = 2 * len(edges) + len(self._outcome)

    def _edge(self, situation: Ints, number: Numbers) -> Ints:
        throw = self._first_throw[situation] + number % self._throws[situation]
        edges: Ints = self._first_edge[situation] + self._outcome[throw]
        return edges

    def innings(
        self,
        dice: Callable[[Ints, int], Numbers],
        labels: Ints,
        place: Place = OPENING,
        need: Numbers | None = None,
    ) -> tuple[Numbers, int]:
        """The runs in each of these innings, and the rolls they took in all."""
        size = playing = len(labels)
        scored, lanes = np.zeros(size, np.int32), np.arange(size)
        situation = np.full(size, (place.number + 1) * self._stride, np.intp)
        runs = np.zeros(size, np.int32)
        limit = self.chain.explorer.limit
        left = np.full(size, limit - place.clock, np.int16) if limit else None
        rolls = 0
        for roll in count():
            rolls += playing
            number = dice(labels, roll)
            key = situation + number if self._stride > 1 else self._edge(situation, number)
            situation = self._onward.take(key)
            runs += self._runs.take(key)
            if left is not None:
                left -= self._ticks.take(key)
                situation *= left > 0
            if need is not None:
                runs = np.where(self._in_full.take(key), runs, np.minimum(runs, need))
                situation *= runs < need
            alive = situation != 0
            playing = int(np.count_nonzero(alive))
            # Dropping finished innings costs more than a roll, so it waits until they are many.
            if 2 * playing <= len(lanes):
                scored[lanes] = runs
                if not playing:
                    break
                kept = np.flatnonzero(alive)
                lanes, labels = lanes.take(kept), labels.take(kept)
                situation, runs = situation.take(kept), runs.take(kept)
                left = None if left is None else left.take(kept)
                need = None if need is None else need.take(kept)
        return scored, rolls


@cached_by_rules(lambda found: sum(each.cells for each in set(found)), most=16)
def rollers(rules: Rules) -> tuple[Roller, Roller]:
    """Raises OverBudget."""
    return for_each_side(rules, lambda side: Roller(chains_of(rules)[side], common_ways(rules)))


class ChainMatches(Matches):
    # The runs in turns to come that have been rolled already.
    _rolled: tuple[Numbers, ...] = ()

    def innings(self, games: Ints, now: Situation) -> Numbers:
        if not self._rolled:
            schedule = self.rules.schedule
            roller = rollers(self.rules)[schedule.side(self.turn)]
            place, turns = roller.chain.locate(now), 1
            need = self.targets(games) if schedule.is_chase(self.turn) else None
            if need is None and place == OPENING and sides_alike(self.rules):
                # Turns with no target don't depend on one another, so several go side by side.
                turns = min(schedule.last_turn(self.turn) - self.turn, max(1, LANES // len(games)))
            # The dice can tell a later turn's game by its label, which is past all the games.
            labels = np.add.outer(np.arange(turns) * self.totals.shape[1], games).ravel()
            runs, rolls = roller.innings(self.dice, labels, place, need)
            self._rolled, self.rolls = tuple(runs.reshape(turns, len(games))), self.rolls + rolls
        runs, self._rolled = self._rolled[0], self._rolled[1:]
        return runs
