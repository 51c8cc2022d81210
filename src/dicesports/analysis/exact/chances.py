"""Exact chances for every position of a game without decisions, and its mean length and totals.

Runs are never taken away, so stopping a chase early, or not batting at all, doesn't change who
wins. The winner is whoever would have more if every innings were played out.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from dicesports.analysis import budget
from dicesports.analysis.arrays import Flags, Floats, Ints
from dicesports.analysis.cache import cached_by_rules, for_each_side, sides_alike
from dicesports.analysis.exact.runs import (
    Chain,
    Runs,
    counts_in_full,
    explore,
    mean_and_spread,
    trimmed,
)
from dicesports.core.match import next_table, scores, start
from dicesports.core.position import Position, Tiebreak
from dicesports.core.rules import Rules
from dicesports.core.schedule import TIEBREAK_ORDER, TIEBREAK_ROLLS
from dicesports.core.tables import CHART, Table

# Past this many multiplications the Fourier transform is quicker, at the price of a little noise.
_DIRECT = 30_000_000
_NOISE = 1e-15
# An edge and its event take about the room of this many numbers.
_EDGE = 50
# An outcome for each of these games, given their tables and the rolls that each has had.
# Tables are numbered as in `Tiebreaks.tables`, and outcomes straight through all of them.
RollMany = Callable[[Ints, Ints, int], Ints]


class Split(NamedTuple):
    """The chances that side 0 ends ahead, level and behind."""

    ahead: float
    level: float
    behind: float
    # Side 0's chance of winning once the scores are level. A tie that stands counts half.
    if_level: float = 0.5

    @property
    def first(self) -> float:
        """Side 0's chance of winning."""
        return self.ahead + self.level * self.if_level

    @property
    def if_repeated(self) -> float:
        """Side 0's chance of winning, if this is played again for as long as it ends level."""
        return self.ahead / (self.ahead + self.behind) if self.ahead + self.behind else 0.5


@dataclass(frozen=True, eq=False)
class Leads:
    """`chances[i]` is the chance that side 0 leads by `lowest + i`."""

    lowest: int
    chances: Floats

    @classmethod
    def certain(cls, lead: int = 0) -> "Leads":
        return cls(lead, np.ones(1))

    @property
    def values(self) -> Ints:
        return np.arange(self.lowest, self.lowest + len(self.chances))

    def chance_of(self, which: Flags) -> float:
        return float(self.chances[which].sum())

    def after(self, side: int, runs: Floats) -> "Leads":
        """When a side has added runs with these chances."""
        lowest = self.lowest - (len(runs) - 1) * side
        chances = _convolve(self.chances, runs[::-1] if side else runs)
        kept = np.flatnonzero(chances > budget.NEGLIGIBLE / 1000)
        if not len(kept):
            return Leads(0, np.zeros(1))
        return Leads(lowest + int(kept[0]), chances[kept[0] : kept[-1] + 1])

    @cached_property
    def _splits(self) -> Floats:
        """A Split for each runs added, from too few to draw level to more than enough."""
        level = np.concatenate([[0], self.chances[::-1], [0]])
        ahead = np.concatenate([[0], np.cumsum(level)[:-1]])
        behind = np.concatenate([np.cumsum(level[::-1])[-2::-1], [0]])
        return np.stack([ahead, level, behind], axis=1)

    def split(self, lead: int, side: int, runs: Floats, if_level: float = 0.5) -> Split:
        """The outcome when these are added to a lead, and to a side's runs still to come."""
        added = lead + np.arange(len(runs)) * (-1 if side else 1)
        rows = added + self.lowest + len(self.chances)
        sums = runs @ self._splits.take(rows, axis=0, mode="clip")
        # Dividing makes a sure thing exactly 1.
        ahead, level, behind = (sums / sums.sum()).tolist()
        return Split(ahead, level, behind, if_level)


def _convolve(one: Floats, other: Floats) -> Floats:
    if len(one) * len(other) <= _DIRECT:
        return np.convolve(one, other).astype(np.float64, copy=False)
    length = len(one) + len(other) - 1
    size = 1 << length.bit_length()
    both = np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)[:length]
    return np.where(both > _NOISE * both.max(), both, 0.0)


class Tiebreaks:
    def __init__(self, rules: Rules) -> None:
        by_side = for_each_side(rules, lambda side: scores(rules.for_side(side)))
        # The mean rolls in a whole tie-break, those on other tables included.
        self.rolls = TIEBREAK_ROLLS * sum(each[CHART].rolls for each in by_side)
        # The chance of each score, by side and table.
        self._chances = {
            (side, name): np.bincount(list(runs), list(runs.values())).astype(np.float64)
            for side, by_table in enumerate(by_side)
            for name, (runs, _) in by_table.items()
        }
        # What the last n scores add to the lead, by n.
        self._later = [Leads.certain()]
        for side in reversed(TIEBREAK_ORDER[1:]):
            self._later.append(self._later[-1].after(side, self._chances[side, CHART]))
        self._if_level = 0.5
        if not sides_alike(rules):
            self._if_level = self.split(Tiebreak()).if_repeated

        # The first side's tables, and then the second's unless they are the same.
        self.tables: list[Table] = []
        # For each outcome, its runs and the table that it leads to, or -1 if it counts as it lies.
        self._outcomes: list[tuple[int, int]] = []
        self._numbers = for_each_side(rules, lambda side: self._number(rules.for_side(side)))

    def _number(self, rules: Rules) -> dict[str | None, int]:
        numbers = {None: -1} | {name: at for at, name in enumerate(rules.tables, len(self.tables))}
        self.tables += rules.tables.values()
        plays = (each.play for table in rules.tables.values() for each in table.outcomes)
        self._outcomes += [(rules.tiebreak_runs(p), numbers[next_table(rules, p)]) for p in plays]
        return numbers

    def split(self, now: Tiebreak) -> Split:
        """How the tie-break in hand will end."""
        side, lead = TIEBREAK_ORDER[now.rolls], now.runs[0] - now.runs[1]
        later = self._later[-1 - now.rolls]
        return later.split(lead, side, self._chances[side, now.table], self._if_level)

    def play(self, now: Tiebreak, games: Ints, roll: RollMany) -> tuple[Ints, int]:
        """Finish it in each of these games. Gives side 0's leads, and the rolls made in all."""
        runs, onward = np.array(self._outcomes).T
        sides, charts = np.array(TIEBREAK_ORDER), np.array([each[CHART] for each in self._numbers])
        leads = np.full(len(games), now.runs[0] - now.runs[1])
        counted = np.full(len(games), now.rolls)
        tables = np.full(len(games), self._numbers[sides[now.rolls]][now.table])
        rolls = 0
        for number in count(now.rolls):
            going = np.flatnonzero(counted < len(sides))
            if not going.size:
                break
            side, table = sides[counted[going]], tables[going]
            outcomes = roll(games[going], np.where(table < 0, charts[side], table), number)
            leads[going] += runs[outcomes] * (1 - 2 * side)
            tables[going] = onward[outcomes]
            counted[going] += onward[outcomes] < 0
            rolls += going.size
        return leads, rolls


@cached_by_rules(most=4)
def tiebreaks(rules: Rules) -> Tiebreaks:
    return Tiebreaks(rules)


def final_chance(rules: Rules, position: Position) -> float:
    """Side 0's chance in a match that is over, or is in a tie-break."""
    if position.result:
        return position.result.first
    assert position.tiebreak
    return tiebreaks(rules).split(position.tiebreak).first


class Exact:
    """The runs to come from every situation, and what later turns add. Pairs are by side."""

    def __init__(self, rules: Rules, chains: tuple[Chain, Chain]) -> None:
        self.rules, self.chains, self.cells = rules, chains, 0
        self.runs = for_each_side(rules, self._runs)
        # The chance of each total in one whole innings.
        self.distributions = for_each_side(rules, lambda side: trimmed(self.runs[side].at()))
        # The distribution of the side that bats first.
        self.innings = self.distributions[rules.schedule.side(0)]
        # What the last n turns of the match add to the lead, by n.
        self.later = [Leads.certain()]
        for side in reversed(rules.schedule.order[1:]):
            self.later.append(self.later[-1].after(side, self.distributions[side]))
            self.cells += 4 * len(self.later[-1].chances)
            budget.check_exact(cells=self.cells)

    def _runs(self, side: int) -> Runs:
        runs = Runs(self.chains[side], held=self.cells)
        self.cells += runs.cells
        return runs

    def rest(self, position: Position) -> Floats:
        """The chance of each number of further runs in this innings, were it played out."""
        side = position.batting
        return self.runs[side].at(*self.chains[side].locate(position.situation))

    def split(self, position: Position) -> Split:
        """How the scheduled play, or the extra inning or tie-break in hand, will end."""
        if result := position.result:
            return Split(*(float(result.winner == winner) for winner in (0, None, 1)))
        if position.tiebreak:
            return tiebreaks(self.rules).split(position.tiebreak)
        later = self.later[self.rules.schedule.last_turn(position.turn) - position.turn]
        lead = position.totals[0] - position.totals[1]
        return later.split(lead, position.batting, self.rest(position), self._if_level)

    def decider(self) -> Split:
        """How one whole tie-break or extra inning will end."""
        schedule = self.rules.schedule
        if schedule.tie == "tiebreak":
            return tiebreaks(self.rules).split(Tiebreak())
        side = schedule.order[-2]
        return self.later[1].split(0, side, self.runs[side].at())

    @cached_property
    def _if_level(self) -> float:
        even = self.rules.tie_stands or sides_alike(self.rules)
        return 0.5 if even else self.decider().if_repeated


def _chain_cells(chains: Iterable[Chain]) -> int:
    return sum(_EDGE * len(chain.events) for chain in set(chains))


@cached_by_rules(_chain_cells)
def chains_of(rules: Rules) -> tuple[Chain, Chain]:
    """Each side's innings. Raises OverBudget."""
    return for_each_side(rules, lambda side: explore(rules.for_side(side)))


def chain_of(rules: Rules) -> Chain:
    """The innings of the side that bats first. Raises OverBudget."""
    return chains_of(rules)[rules.schedule.side(0)]


def exact(rules: Rules) -> Exact:
    """The exact chances for a game without decisions. Raises OverBudget."""
    if not rules.innings_alike:
        raise budget.too_big("its innings are not all alike")
    return as_if_alike(rules)


@cached_by_rules(lambda found: found.cells + _chain_cells(found.chains))
def as_if_alike(rules: Rules) -> Exact:
    """Exact odds, assuming identical innings. Those of the first innings always hold."""
    return Exact(rules, chains_of(rules))


def mean_rolls(solved: Exact) -> float:
    rules, chains = solved.rules, solved.chains
    by_score = for_each_side(
        rules, lambda side: Runs(chains[side], np.ones((1, chains[side].size))).at()
    )
    whole = [float(each.sum()) for each in by_score]
    rolls = sum(_in_a_game(solved, whole, by_score[rules.schedule.order[-1]]))
    if rules.schedule.tie == "tiebreak":
        rolls += _deciders(solved) * tiebreaks(rules).rolls
    return rolls


def mean_totals(solved: Exact) -> tuple[float, float]:
    schedule = solved.rules.schedule
    chain = solved.chains[schedule.order[-1]]
    # A run counts if the score was short of the target before its roll or, where play stops
    # at the winning run, before the run itself.
    in_full = counts_in_full(chain)
    worth = np.zeros((1 + int(chain.runs[~in_full].max(initial=0)), chain.size))
    np.add.at(worth[0], chain.source[in_full], (chain.chance * chain.runs)[in_full])
    for earlier, row in enumerate(worth):
        further = ~in_full & (chain.runs > earlier)
        np.add.at(row, chain.source[further], chain.chance[further])
    whole = [mean_and_spread(each)[0] for each in solved.distributions]
    first, second = _in_a_game(solved, whole, Runs(chain, worth).at())
    return schedule.head_start[0] + first, schedule.head_start[1] + second


def _in_a_game(solved: Exact, whole: list[float], by_score: Floats) -> list[float]:
    """Each side's mean rolls or runs in all its turns, given its mean in one `whole` innings.

    Every turn but a chase is played out. For a chase, `by_score` gives the mean made on each score
    of a whole innings, and only those on scores short of the target count.
    """
    *before, chaser = solved.rules.schedule.order
    means = [before.count(side) * whole[side] for side in (0, 1)]
    means[chaser] += _in_last_turn(solved, by_score)
    if solved.rules.schedule.tie == "extra":
        extra, to_beat = _deciders(solved), solved.distributions[1 - chaser]
        means[1 - chaser] += extra * whole[1 - chaser]
        means[chaser] += extra * _in_chase(to_beat, np.arange(len(to_beat)) + 1, by_score)
    return means


def _deciders(solved: Exact) -> float:
    """The mean number of extra innings or tie-breaks in a game."""
    again = solved.decider()
    return solved.split(start(solved.rules)).level / (again.ahead + again.behind)


def _in_last_turn(solved: Exact, by_score: Floats) -> float:
    schedule = solved.rules.schedule
    order, (first, second) = schedule.order, schedule.head_start
    if sides_alike(solved.rules) and order[:-1].count(0) == order[1:].count(1):
        # All turns but the last are the mirror image of all but the first, which are known.
        leads, sign = solved.later[-1], -1
    else:
        leads, sign = Leads.certain(), 1
        for side in order[:-1]:
            leads = leads.after(side, solved.distributions[side])
    totals = first + sign * leads.values, np.array(second)
    return _in_chase(leads.chances, schedule.target(schedule.last_turn(), totals), by_score)


def _in_chase(chances: Floats, targets: Ints, by_score: Floats) -> float:
    short_of = np.concatenate([[0.0], np.cumsum(by_score)])
    return float(chances @ short_of.take(targets, mode="clip"))
