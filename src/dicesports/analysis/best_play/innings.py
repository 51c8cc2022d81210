"""Side 0's chance from every situation of one turn, for every lead, worked back from its endings.

A roll's chance is the mean of those that it can lead to, each at the lead plus its runs. A choice
takes the best of its options for the side that makes it.
"""

from collections.abc import Generator
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from dicesports.analysis.best_play import budget
from dicesports.analysis.best_play.layout import Batch, Layout, Phase
from dicesports.analysis.exact.markov_chain import Floats

# The leads to add below those of the endings, at first.
_FIRST_REACH = 40
_WORK_A_STEP = 5_000_000


class Chances(NamedTuple):
    """By [row, lead]. The leads are the batting side's, and count up from `low`.

    Past either end a row stays as it is, because the lead no longer makes any difference.
    """

    low: int
    values: NDArray[np.floating[Any]]

    @property
    def high(self) -> int:
        return self.low + int(self.values.shape[1]) - 1

    def at(self, row: int, leads: Any) -> Any:
        return self.values[row].take(leads - self.low, mode="clip")

    def over(self, low: int, high: int) -> NDArray[np.floating[Any]]:
        return self.values.take(np.arange(low, high + 1) - self.low, axis=1, mode="clip")


class InningsSolver:
    """It solves every turn of one match, and counts what they cost between them."""

    def __init__(self, tolerance: float, kept_as: type[np.floating[Any]]) -> None:
        """`tolerance` is the error allowed at each tick, from far-off leads and from sweeping."""
        self.tolerance, self._kept_as = tolerance, kept_as
        self.work = self._paused_at = 0
        # The reach that each innings with no clock has been found to need.
        self._reach: dict[Layout, int] = {}

    def solve(
        self, layout: Layout, side: int, endings: Chances, held: int
    ) -> Generator[float, None, tuple[Chances, list[Chances]]]:
        """Gives the first tick in full precision, and every tick as it is kept.

        `held` is the bytes kept from other turns. It yields the share done, in short steps.
        """
        ticks = layout.graph.explorer.limit
        reach, kept = self._reach.get(layout, _FIRST_REACH), []
        # When the clock runs out, every situation has the first ending's chances.
        onward = len(layout.phase(ticks).kept) if ticks else 0
        later = Chances(endings.low, np.repeat(endings.values[:1], onward, axis=0))
        for clock in reversed(range(ticks or 1)):
            phase, share = layout.phase(clock), 1 - (clock + 1) / (ticks or 1)
            while True:
                low = endings.low - reach
                values = _unsolved(phase, later, endings, low, layout.most_runs)
                if (yield from self._work_out(phase, side, values, layout.most_runs, share)):
                    break
                reach += _FIRST_REACH + reach // (8 if ticks else 1)
            later = Chances(low, values[phase.kept_rows, : endings.high - low + 1])
            kept.append(Chances(low, later.values.astype(self._kept_as)))
            held += kept[-1].values.nbytes
            budget.check(memory=held)
        if not ticks:
            self._reach[layout] = reach
        return later, kept[::-1]

    def _work_out(
        self, phase: Phase, side: int, values: Floats, margin: int, share: float
    ) -> Generator[float, None, bool]:
        """False, as soon as it is known, if the leads don't go low enough."""
        width = values.shape[1] - margin
        # `shifted[row, runs]` is that row, as seen from before those runs were scored.
        shifted = sliding_window_view(values, width, axis=1)
        for batches, loops in phase.groups:
            change = 1.0
            while change > self.tolerance / 100:
                change = 0.0
                for batch in batches:
                    found = _combine(batch, side, values, shifted)
                    if loops:
                        change = max(change, np.abs(found - values[batch.rows, :width]).max())
                    values[batch.rows, :width] = found
                    values[batch.rows, width:] = found[:, -1:]
                    self.work += batch.targets.size * width + budget.CALL
                if self.work > self._paused_at + _WORK_A_STEP:
                    self._paused_at = self.work
                    budget.check(work=self.work)
                    yield share
            lowest = values[np.concatenate([batch.rows for batch in batches]), :2]
            if np.abs(lowest[:, 1] - lowest[:, 0]).max() > self.tolerance:
                return False
        return True


def _unsolved(phase: Phase, later: Chances, endings: Chances, low: int, margin: int) -> Floats:
    """The array for one tick, with `margin` more leads at the top for runs to land in."""
    high, own = endings.high + margin, len(phase.rows)
    shape = own + len(later.values) + len(endings.values), high - low + 1
    budget.check(memory=8 * shape[0] * shape[1])
    values = np.zeros(shape)
    values[own : own + len(later.values)] = later.over(low, high)
    values[own + len(later.values) :] = endings.over(low, high)
    return values


def _combine(batch: Batch, side: int, values: Floats, shifted: Floats) -> Floats:
    after = shifted[batch.targets, batch.runs]
    # The lowest lead stands for a side too far behind for any runs to help it.
    after[:, :, 0] = values[batch.targets, 0]
    found: Floats
    if batch.by_fielding is None:
        found = (batch.chances @ after)[:, 0]
    else:
        found = after.min(axis=1) if side ^ batch.by_fielding else after.max(axis=1)
    return found
