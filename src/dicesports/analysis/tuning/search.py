"""Simulated annealing over how many cells of each weight go to each play.

Cells of equal weight are interchangeable, so a chart comes down to those counts: its "mix". Many
searches run side by side as one array. They are seeded, so a search always ends the same way.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.exact.markov_chain import Floats

# The number of cells, indexed by search, by weight and by play.
Mixes = NDArray[np.int64]

_SEARCHES, _STEPS = 96, 900
_MOST_COUNTS = 40_000
_HOT, _COLD = 0.6, 0.01
_KEPT = 8


def anneal(start: Mixes, cost: Callable[[Mixes], Floats]) -> list[Mixes]:
    """The cheapest mixes found from this one, the best first."""
    rng = np.random.default_rng(0)
    searches = max(min(_SEARCHES, _MOST_COUNTS // start.size), 4)
    mixes = np.repeat(start[None], searches, axis=0)
    # On a log scale one range of temperatures suits targets near and far.
    energy = np.log(cost(mixes) + 0.1)
    best, lowest = mixes.copy(), energy.copy()
    for heat in np.geomspace(_HOT, _COLD, _STEPS):
        trial = _neighbours(mixes, rng)
        tried = np.log(cost(trial) + 0.1)
        taken = tried < energy + heat * rng.standard_exponential(searches)
        mixes[taken], energy[taken] = trial[taken], tried[taken]
        better = tried < lowest
        best[better], lowest[better] = trial[better], tried[better]
    distinct = {best[at].tobytes(): best[at] for at in np.argsort(lowest, kind="stable")}
    return list(distinct.values())[:_KEPT]


def _neighbours(mixes: Mixes, rng: np.random.Generator) -> Mixes:
    """Each mix with one to three groups of cells given to another play."""
    searches, _, plays = mixes.shape
    trial, each = mixes.copy(), np.arange(searches)
    largest = max(int(mixes[0].sum()) // 16, 1)
    vacated = rng.integers(plays, size=(searches,))
    for chance in (1.0, 0.65, 0.3):
        picked = (rng.random(trial.shape) * (trial > 0)).reshape(searches, -1).argmax(axis=1)
        weight, old = np.divmod(picked, plays)
        # Refilling the play just left is a swap, which changes the shares least.
        new = np.where(rng.random(searches) < 0.3, vacated, rng.integers(plays, size=searches))
        size = np.rint(largest ** (rng.random(searches) ** 2)).astype(np.int64)
        moved = np.minimum(trial[each, weight, old], size) * (rng.random(searches) < chance)
        trial[each, weight, old] -= moved
        trial[each, weight, new] += moved
        vacated = old
    return trial
