"""Many games at once, moving through the schedule together. A subclass plays each innings.

The one here rolls through the Markov chain of a game without decisions.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from math import lcm
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports import limits
from dicesports.analysis.arrays import Ints
from dicesports.analysis.cache import cached_by_rules, for_each_side, sides_alike
from dicesports.analysis.exact.chances import chains_of, tiebreaks
from dicesports.analysis.exact.runs import Chain, counts_in_full
from dicesports.core.match import start
from dicesports.core.position import Position, Situation, Tiebreak
from dicesports.core.rules import Rules
from dicesports.core.tables import Table
from dicesports.jobs import Steps, finish, part

Numbers = NDArray[np.integer[Any]]
TIE = -1


class Block(NamedTuple):
    # By [game, side].
    totals: Numbers
    # A side, or TIE.
    winners: Numbers
    rolls: int
    # The games that were level after the scheduled play, or the extra inning or tie-break in hand.
    level: int


class Matches:
    # The features that a subclass plays rightly, if it restates the engine's rules.
    implements: ClassVar[frozenset[str]] = frozenset()
    # The time that a roll takes, beside one from the chain of a game without decisions.
    cost: ClassVar[int] = 1
    # The most games to play side by side.
    batch_size = limits.SIMULATED_GAMES

    def __init__(self, rules: Rules, levels: Sequence[str], rng: np.random.Generator) -> None:
        self.rules, self.levels, self.rng = rules, levels, rng
        self.ways = common_ways(rules)
        # The turn in progress, where each tie-break counts as one, and the rolls made in all.
        self.turn = self.rolls = 0
        # By [side, game].
        self.totals = np.zeros((2, 0), np.intp)

    @classmethod
    def cost_of(cls, rules: Rules) -> int:
        return cls.cost

    def innings(self, games: Ints, now: Situation) -> Steps[Numbers]:
        """Finish `turn` in these games, adding to `rolls`. Gives the runs scored in each.

        This serves rules whose innings are all alike. For any others, override `playing`.
        """
        raise NotImplementedError

    def dice(self, games: Ints, roll: int) -> Numbers:
        """A fair number below `ways` for each of these games, on this roll of the turn."""
        # NumPy draws 16-bit numbers faster than bytes, having fewer to reject.
        kind = np.uint16 if self.ways <= 1 << 12 else np.int64
        return self.rng.integers(0, self.ways, len(games), dtype=kind)

    def tiebreak_roll(self, games: Ints, tables: Ints, roll: int) -> Ints:
        """An outcome for each of these games, numbered as `Tiebreaks` has them."""
        numbers, outcomes, first = self.dice(games, roll), np.empty_like(tables), 0
        for at, table in enumerate(tiebreaks(self.rules).tables):
            here = tables == at
            outcomes[here] = first + outcome_by_throw(table)[numbers[here] % table.cup.ways]
            first += len(table.outcomes)
        return outcomes

    def play(self, games: int, position: Position | None = None, break_ties: bool = True) -> Block:
        """Finish this many games, from here or from the start."""
        return finish(self.playing(games, position or start(self.rules), break_ties))

    def playing(self, games: int, position: Position, break_ties: bool) -> Steps[Block]:
        """The same in short steps. The games stay side by side, so the steps change no dice."""
        self.totals, self.rolls = np.repeat(np.array(position.totals)[:, None], games, axis=1), 0
        if position.result:
            winner = TIE if position.result.winner is None else position.result.winner
            return Block(self.totals.T, np.full(games, winner), 0, games * (winner == TIE))
        # Side 0's lead in whatever was last played.
        leads, were_level = np.zeros(games, np.intp), 0
        for first in range(0, games, self.batch_size):
            self.turn, batch = position.turn, np.arange(first, min(first + self.batch_size, games))
            done = (first + len(batch)) / games
            scheduled = self._stage(batch, position.tiebreak, position.situation)
            leads[batch] = yield from part(scheduled, first / games, done)
            level = batch[leads[batch] == 0]
            were_level += len(level)
            decider = Tiebreak() if position.schedule.tie == "tiebreak" else None
            while break_ties and level.size and not self.rules.tie_stands:
                leads[level] = yield from part(self._stage(level, decider), done, done)
                level = level[leads[level] == 0]
        return Block(self.totals.T, np.where(leads, leads < 0, TIE), self.rolls, were_level)

    def _stage(
        self, games: Ints, tiebreak: Tiebreak | None, now: Situation | None = None
    ) -> Steps[Ints]:
        """Finish the tie-break, or else the turns up to the next chase. Gives side 0's leads."""
        if tiebreak:
            leads, rolls = tiebreaks(self.rules).play(tiebreak, games, self.tiebreak_roll)
            self.turn, self.rolls = self.turn + 1, self.rolls + rolls
            return leads
        schedule = self.rules.schedule
        for done, side in enumerate(sides := schedule.sides_from(self.turn)):
            batting = games[self.targets(games) > 0] if schedule.is_chase(self.turn) else games
            innings = self.innings(batting, now or self.rules.for_side(side).opening())
            runs = yield from part(innings, done / len(sides), (done + 1) / len(sides))
            # A slice is much quicker than a list of all the games.
            self.totals[side][slice(None) if len(runs) == self.totals.shape[1] else batting] += runs
            self.turn, now = self.turn + 1, None
        first, second = self.totals.take(games, axis=1)
        return np.asarray(first - second)

    def targets(self, games: Ints) -> Ints:
        """The runs that would put the side batting ahead, in each of these games."""
        first, second = self.totals.take(games, axis=1)
        targets: Ints = self.rules.schedule.target(self.turn, (first, second))
        return targets


def common_ways(rules: Rules) -> int:
    """One number below this serves any table, as the remainder when divided by its throws."""
    tables = (table for side in (0, 1) for table in rules.for_side(side).tables.values())
    # Past 2**62 the remainders are uneven, but by less than one part in 10**13.
    return min(lcm(*(table.cup.ways for table in tables)), 1 << 62)


@lru_cache(maxsize=2 * limits.TABLES)
def outcome_by_throw(table: Table) -> Ints:
    order = {outcome.play: at for at, outcome in enumerate(table.outcomes)}
    cup = table.cup
    return np.array([order[table.cells[cup.reading(cup.throw(n))].play] for n in range(cup.ways)])


# As many innings as are played side by side. Their arrays fit in a core's cache.
LANES = 1 << 15
_DIRECT = 1 << 20
_ROLLS_A_STEP = 16
# The number of the first situation, and its clock.
_OPENING = 0, 0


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
        place: tuple[int, int] = _OPENING,
        need: Numbers | None = None,
    ) -> Steps[tuple[Numbers, int]]:
        """The runs in each of these innings, and the rolls they took in all."""
        size = playing = len(labels)
        first, clock = place
        scored, lanes = np.zeros(size, np.int32), np.arange(size)
        situation = np.full(size, (first + 1) * self._stride, np.intp)
        runs = np.zeros(size, np.int32)
        limit = self.chain.explorer.limit
        left = np.full(size, limit - clock, np.int16) if limit else None
        rolls = 0
        for roll in count():
            if not roll % _ROLLS_A_STEP:
                yield 1 - playing / max(size, 1)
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

    def innings(self, games: Ints, now: Situation) -> Steps[Numbers]:
        if not self._rolled:
            schedule = self.rules.schedule
            roller = rollers(self.rules)[schedule.side(self.turn)]
            place, turns = roller.chain.locate(now), 1
            need = self.targets(games) if schedule.is_chase(self.turn) else None
            if need is None and place == _OPENING and sides_alike(self.rules):
                # Turns with no target don't depend on one another, so several go side by side.
                turns = min(schedule.last_turn(self.turn) - self.turn, max(1, LANES // len(games)))
            # The dice can tell a later turn's game by its label, which is past all the games.
            labels = np.add.outer(np.arange(turns) * self.totals.shape[1], games).ravel()
            runs, rolls = yield from roller.innings(self.dice, labels, place, need)
            self._rolled, self.rolls = tuple(runs.reshape(turns, len(games))), self.rolls + rolls
        runs, self._rolled = self._rolled[0], self._rolled[1:]
        return runs
