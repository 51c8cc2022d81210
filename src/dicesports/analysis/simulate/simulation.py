"""Playing many whole games, on one core or several.

Games are played in blocks, each with dice seeded from its own number, and only whole-number sums
are kept. So memory is constant, and the result is the same however the blocks are shared out.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.budget import OverBudget
from dicesports.analysis.exact.chances import mean_rolls, mean_totals
from dicesports.analysis.simulate import sampling
from dicesports.analysis.simulate.matches import LANES
from dicesports.analysis.simulate.sampling import Estimate, average, share
from dicesports.analysis.winning import evaluator
from dicesports.core.match import start
from dicesports.core.rules import Rules
from dicesports.core.schedule import Pair
from dicesports.errors import DiceSportsError
from dicesports.rulefile.loading import from_json

_ROLLS_A_BLOCK = 30_000_000
_SMALLEST_BLOCK = 16
# Best play is rebuilt for every block, at a cost that hardly depends on the block's size.
_PERFECT_BLOCK = 1 << 18
# Less work than this many seconds doesn't repay starting more processes.
_WORTH_SHARING = 0.7
# The most that Windows can wait on.
_MOST_WORKERS = 61


# A value for each game, by the column's name.
Rows = dict[str, NDArray[Any]]


class Simulation(NamedTuple):
    """Sums over the games played. Pairs are by side."""

    games: int = 0
    rolls: int = 0
    wins: Pair = (0, 0)
    runs: Pair = (0, 0)
    runs_squared: Pair = (0, 0)

    @property
    def ties(self) -> int:
        return self.games - sum(self.wins)

    def chance(self, side: int) -> Estimate:
        """A tie counts half."""
        return share(self.wins[side] + self.ties / 2, self.games)

    def mean_total(self, side: int) -> Estimate:
        return average(self.runs[side], self.runs_squared[side], self.games)

    def plus(self, other: "Simulation") -> "Simulation":
        pairs = ((a[0] + b[0], a[1] + b[1]) for a, b in zip(self[2:], other[2:], strict=True))
        return Simulation(self.games + other.games, self.rolls + other.rolls, *pairs)


class _Order(NamedTuple):
    """The games to play, in a form that can be sent to another process."""

    rules: str
    levels: tuple[str, ...]
    seed: int
    games: int
    block_size: int
    with_rows: bool

    @property
    def blocks(self) -> int:
        return -(-self.games // self.block_size)

    def play(self, number: int) -> "_Played":
        games = min(self.block_size, self.games - number * self.block_size)
        seed = np.random.SeedSequence([int(self.seed < 0), abs(self.seed)], spawn_key=(number,))
        block = sampling.play(
            from_json(self.rules), self.levels, games, np.random.default_rng(seed)
        )
        wins = [int(np.count_nonzero(block.winners == side)) for side in (0, 1)]
        totals = block.totals.astype(np.int64, copy=False)
        if int(totals.max()) ** 2 * games >= 2**63:
            totals = totals.astype(object)
        runs, squares = (
            (int(each[:, 0].sum()), int(each[:, 1].sum())) for each in (totals, totals * totals)
        )
        sums = Simulation(games, int(block.rolls), (wins[0], wins[1]), runs, squares)
        if not self.with_rows:
            return sums, ()
        return sums, (*block.totals.T.astype(np.int32), block.winners.astype(np.int8))


# A block's sums, and its columns if they are wanted.
_Played = tuple[Simulation, tuple[NDArray[Any], ...]]


def empty_rows(games: int) -> Rows:
    # Wide enough that a caller's sums and differences don't overflow.
    return {name: np.zeros(games, np.int64) for name in ("runs_0", "runs_1", "winner")}


def all_cores() -> int:
    """Those that this process may use."""
    if multiprocessing.current_process().daemon:
        # A worker in somebody's pool may not start processes of its own.
        return 1
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def simulate(
    rules: Rules,
    games: int,
    seed: int = 0,
    levels: Sequence[str] = ("perfect", "perfect"),
    cores: int = 1,
    on_progress: Callable[[int], None] | None = None,
    rows: Rows | None = None,
) -> Simulation:
    """Play whole games roll by roll. `levels` are each side's, where there are decisions.

    `rows`, from `empty_rows`, are filled in.
    """
    fitting = _ROLLS_A_BLOCK / (len(rules.schedule.order) * sampling.pace(rules))
    size = min(max(1 << int(fitting).bit_length(), _SMALLEST_BLOCK), LANES)
    if rules.has_decisions and "perfect" in levels:
        size = _PERFECT_BLOCK
    total = Simulation()
    order = _Order(rules.text, tuple(levels), seed, games, size, rows is not None)
    for block, columns in _blocks(order, cores):
        for column, values in zip((rows or {}).values(), columns, strict=True):
            column[total.games : total.games + block.games] = values
        total = total.plus(block)
        if on_progress:
            on_progress(total.games)
    return total


def _blocks(order: _Order, cores: int) -> Iterator[_Played]:
    if order.block_size == _PERFECT_BLOCK and min(cores, order.blocks) > 1:
        yield from _shared_out(order, 0, cores)
        return
    for number in range(order.blocks):
        began, left = time.perf_counter(), order.blocks - number - 1
        block = order.play(number)
        took = time.perf_counter() - began
        yield block
        if min(cores, left) > 1 and took * left > _WORTH_SHARING:
            yield from _shared_out(order, number + 1, cores)
            return


def _shared_out(order: _Order, first: int, cores: int) -> Iterator[_Played]:
    workers = min(cores, order.blocks - first, _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    waiting: deque[Future[_Played]] = deque()
    try:
        for number in range(first, order.blocks):
            with _main_hidden():
                waiting.append(pool.submit(order.play, number))
            if len(waiting) > 3 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise DiceSportsError(
            "A simulating process was stopped, perhaps for lack of memory. Try fewer cores."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A new worker runs the caller's script again, unless it can't find one. Ours need none."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def as_json(found: Simulation) -> dict[str, Any]:
    games, sides = found.games, (0, 1)
    return {
        "games": games,
        "wins": found.wins,
        "ties": found.ties,
        "chance": [found.chance(side).value for side in sides],
        "mean_totals": [found.mean_total(side).value for side in sides],
        "rolls_a_game": found.rolls / games,
        "intervals": {
            "chance": [found.chance(side)[1:] for side in sides],
            "wins": [share(wins, games)[1:] for wins in found.wins],
            "ties": share(found.ties, games)[1:],
            "mean_totals": [found.mean_total(side)[1:] for side in sides] if games > 1 else None,
        },
    }


class Expected(NamedTuple):
    """None stands for a figure that is not known exactly. Pairs are by side."""

    # A tie counts half.
    chance: tuple[float, float] | None = None
    wins: tuple[float, float] | None = None
    ties: float | None = None
    mean_totals: tuple[float, float] | None = None
    rolls_a_game: float | None = None


def expected(rules: Rules, levels: Sequence[str]) -> Expected:
    """Where the solver is used only the chance is known, and only for best play by both."""
    method = evaluator(rules)
    if not (solved := method.sums):
        not_best = rules.has_decisions and set(levels) != {"perfect"}
        if not_best or method.status(wait=True).too_big:
            return Expected()
        chance = method.chance(start(rules))
        return Expected((chance.of(0), chance.of(1)))
    try:
        totals, rolls = mean_totals(solved), mean_rolls(solved)
    except OverBudget:
        return Expected()
    split = solved.split(start(rules))
    chances = split.first, 1 - split.first
    if rules.tie_stands:
        return Expected(chances, (split.ahead, split.behind), split.level, totals, rolls)
    return Expected(chances, chances, 0.0, totals, rolls)
