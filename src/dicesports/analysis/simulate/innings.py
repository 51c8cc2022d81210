"""Many games at once, roll by roll, from the explored tables of a game without decisions."""

from collections.abc import Callable
from itertools import count
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.cache import Shelf
from dicesports.analysis.exact.chances import chain_of, last_turn
from dicesports.analysis.exact.markov_chain import (
    OPENING,
    Ints,
    Place,
    counts_in_full,
    locate,
    timeless,
)
from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.core.position import Position, Tiebreak, start
from dicesports.core.rules import Rules
from dicesports.core.tables import Table

Numbers = NDArray[np.integer[Any]]
# Fair numbers below `Roller.ways` for one roll of some innings, given their labels
# (turn * games + game) and how many rolls each has had. Each tie-break counts as one turn.
Dice = Callable[[Ints, int], Numbers]

TIE = -1
# As many innings as are played side by side. Their arrays fit in a core's cache.
LANES = 1 << 15
_DIRECT = 1 << 20


class Block(NamedTuple):
    # By [game, side].
    totals: Numbers
    # A side, or TIE.
    winners: Numbers
    rolls: int


class Roller:
    """Situation 0 is a finished innings, which stays as it is whatever is rolled."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.chain = rules, chain_of(rules)
        chain, tables = self.chain, list(rules.tables.values())
        # One number serves any table, as the remainder when divided by that table's throws.
        # Past 2**62 the remainders are uneven, but by less than one part in 10**13.
        self.ways = min(lcm(*(table.cup.ways for table in tables)), 1 << 62)
        outcomes = [_outcome_by_throw(table) for table in tables]
        # Each throw's outcome by table, numbered straight through all the tables.
        firsts = np.cumsum([0, *(len(table.outcomes) for table in tables[:-1])])
        self._by_table = [first + each for first, each in zip(firsts, outcomes, strict=True)]

        names = list(rules.tables)
        table = np.array([len(names), *(names.index(each.table) for each in chain.numbers)])
        sizes = np.array([*map(len, outcomes), 1])
        self._throws, self._first_throw = sizes[table], (np.cumsum(sizes) - sizes)[table]
        self._outcome = np.concatenate([*outcomes, [0]])
        self._first_edge = np.append(0, 1 + np.searchsorted(chain.source, np.arange(chain.size)))

        # Where the tables are small, situation + number is looked up in one step.
        self._stride = self.ways if (chain.size + 1) * self.ways <= _DIRECT else 1
        edges = np.arange(len(chain.source) + 1)
        if self._stride > 1:
            edges = self._edge(*np.divmod(np.arange((chain.size + 1) * self.ways), self.ways))
        self._onward = np.append(0, chain.target + 1)[edges] * self._stride
        self._runs = np.append(0, chain.runs).astype(np.int32)[edges]
        self._ticks = np.append(False, chain.ticks).astype(np.int16)[edges]
        self._in_full = np.append(True, counts_in_full(rules, chain))[edges]
        self.cells = 2 * len(edges) + len(self._outcome)

    def _edge(self, situation: Ints, number: Numbers) -> Ints:
        throw = self._first_throw[situation] + number % self._throws[situation]
        edges: Ints = self._first_edge[situation] + self._outcome[throw]
        return edges

    def dice(self, rng: np.random.Generator) -> Dice:
        # NumPy draws 16-bit numbers faster than bytes, having fewer to reject.
        kind = np.uint16 if self.ways <= 1 << 12 else np.int64
        return lambda labels, _: rng.integers(0, self.ways, len(labels), dtype=kind)

    def innings(
        self, dice: Dice, labels: Ints, place: Place = OPENING, need: Numbers | None = None
    ) -> tuple[Numbers, int]:
        """The runs in each of these innings, and the rolls they took in all."""
        size = playing = len(labels)
        scored, lanes = np.zeros(size, np.int32), np.arange(size)
        situation = np.full(size, (place.number + 1) * self._stride, np.intp)
        runs = np.zeros(size, np.int32)
        left = (
            np.full(size, self.chain.balls - place.bowled, np.int16) if self.chain.balls else None
        )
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

    def play(
        self, dice: Dice, games: int, position: Position | None = None, decide: bool = True
    ) -> Block:
        """Finish this many games. Unless told to `decide` them, level scores are left as ties."""
        match = _Match(self, dice, games, position or start(self.rules))
        level = match.everyone[match.play_scheduled() == 0]
        while decide and len(level) and not self.rules.tie_stands:
            level = level[match.play_decider(level) == 0]
        winners = np.where(match.margins == 0, TIE, match.margins < 0)
        return Block(match.totals.T, winners, match.rolls)

    def outcomes(self, tables: Ints, number: Numbers) -> Ints:
        found = np.empty_like(tables)
        for table in np.unique(tables):
            here, by_throw = tables == table, self._by_table[table]
            found[here] = by_throw[number[here] % len(by_throw)]
        return found


class _Match:
    """A block of games moving through their turns together."""

    def __init__(self, roller: Roller, dice: Dice, games: int, position: Position) -> None:
        self.roller, self.dice, self.position = roller, dice, position
        self.everyone = np.arange(games)
        self.totals = np.repeat(np.array(position.totals)[:, None], games, axis=1)
        # Side 0's lead in whatever was last played.
        self.margins = np.zeros(games, np.int64)
        self.turn, self.rolls = position.turn, 0

    def play_scheduled(self) -> Numbers:
        roller, position, games = self.roller, self.position, len(self.everyone)
        if position.tiebreak:
            return self._tiebreak(self.everyone, position.tiebreak)
        last = last_turn(roller.rules, position)
        place = locate(roller.chain, timeless(roller.rules), position.situation)
        while self.turn < last:
            # Innings with no target don't depend on one another, so several go side by side.
            turns = min(last - self.turn, max(1, LANES // games)) if place == OPENING else 1
            labels = np.arange(self.turn * games, (self.turn + turns) * games)
            for runs in self._innings(labels, place).reshape(turns, games):
                self.totals[self.turn % 2] += runs
                self.turn += 1
            place = OPENING
        return self._chase(self.everyone, place)

    def play_decider(self, games: Ints) -> Numbers:
        if self.roller.rules.sport == "cricket":
            return self._tiebreak(games, Tiebreak())
        self.totals[0, games] += self._innings(self._labels(games), OPENING)
        self.turn += 1
        return self._chase(games, OPENING)

    def _labels(self, games: Ints) -> Ints:
        return self.turn * len(self.everyone) + games

    def _innings(self, labels: Ints, place: Place, need: Numbers | None = None) -> Numbers:
        runs, rolls = self.roller.innings(self.dice, labels, place, need)
        self.rolls += rolls
        return runs

    def _chase(self, games: Ints, place: Place) -> Numbers:
        first, second = self.totals
        batting = games[first[games] >= second[games]]
        need = first[batting] - second[batting] + 1
        second[batting] += self._innings(self._labels(batting), place, need)
        return self._ended(games, first[games] - second[games])

    def _tiebreak(self, games: Ints, so_far: Tiebreak) -> Numbers:
        def roll(going: Ints, tables: Ints, number: int) -> Ints:
            return self.roller.outcomes(tables, self.dice(self._labels(going), number))

        margins, rolls = tiebreaks(self.roller.rules).play(so_far, games, roll)
        self.rolls += rolls
        return self._ended(games, margins)

    def _ended(self, games: Ints, margins: Numbers) -> Numbers:
        self.margins[games] = margins
        self.turn += 1
        return margins


def _outcome_by_throw(table: Table) -> Ints:
    order = {outcome.play: at for at, outcome in enumerate(table.outcomes)}
    cup = table.cup
    return np.array([order[table.cells[cup.reading(cup.throw(n))].play] for n in range(cup.ways)])


_rollers: Shelf[Roller] = Shelf(lambda found: found.cells, most=16)


def roller(rules: Rules) -> Roller:
    return _rollers.get(rules.text, lambda: Roller(rules))
