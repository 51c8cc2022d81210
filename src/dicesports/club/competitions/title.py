"""Each team's chance of the title, and when that is certain."""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from dicesports.club.season import Season
from dicesports.club.storage.database import Conflict, StorageError
from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.jobs import Job, SharedJobs, Steps, part

# Raise this when the method changes, so that simulations kept from before are not used.
_METHOD = 1
LABEL = "Working out each team's chance of the title."
# The seconds for which the work goes on once nobody is looking at the table.
_PATIENCE = 30


class Title(NamedTuple):
    # By seed. A shared title counts half. It is empty if the games are too long to simulate.
    chances: list[float]
    # Whether that chance is a fact, as it is for a team that is out.
    certain: list[bool]
    # How many times the remaining fixtures were played. 0 when nothing is left to chance.
    simulated: int


_titles = SharedJobs[Title](most=8)
_samples = SharedJobs[Any](most=2)


def job(store: Store, season: Season) -> Job[Title]:
    """All who look at the same results share it."""
    results = json.dumps([each.outcome for each in season.fixtures])
    return _titles.get(
        (store, season.id, results),
        lambda: Job(lambda: _chances(store, season, results), _PATIENCE),
    )


def _chances(store: Store, season: Season, results: str) -> Steps[Title]:
    alive = season.champions or _alive(season)
    if season.champions or len(alive) == 1:
        shares = [(seed in alive) / len(alive) for seed in range(season.size)]
        return Title(shares, [True] * season.size, 0)
    from dicesports.analysis.simulate.sampling import check_length

    try:
        check_length(season.rules, len(season.rules.schedule.order))
    except DiceSportsError:
        return Title([], [], 0)
    shares, simulated = yield from _kept(store, season, "title", results, _simulate(store, season))
    return Title(shares, [seed not in alive for seed in range(season.size)], simulated)


def _simulate(store: Store, season: Season) -> Steps[tuple[list[float], int]]:
    from dicesports.club.competitions import title_simulation

    def kept_sample() -> Steps[Any]:
        making = title_simulation.sample(store, season)
        return _kept(store, season, "sample", season.document, making)

    # The sample is a job of its own, so that a new result doesn't begin it again.
    sampling = _samples.get((store, season.id), lambda: Job(kept_sample, _PATIENCE))
    sample = yield from part(sampling.steps(), 0, 0.8)
    return (yield from part(title_simulation.titles(season, sample), 0.8, 1))


def _alive(season: Season) -> list[int]:
    """Those who are not plainly out of it."""
    bracket = season.bracket
    if bracket and all(each.outcome for each in season.regular):
        through = season.standings[: season.form.in_bracket(season.size)]
        return [row.seed for row in through if row.seed not in season.knocked_out]
    left = [0] * season.size
    for each in season.regular:
        for seed in () if each.outcome else (each.home, each.away):
            left[seed or 0] += 1
    # The points of the last place that leads anywhere.
    points = {row.seed: season.ranking.points(row) for row in season.standings}
    bar = sorted(points.values(), reverse=True)[max(season.form.play_offs, 1) - 1]
    return [seed for seed in points if points[seed] + season.ranking.win * left[seed] >= bar]


def _kept(store: Store, season: Season, kind: str, inputs: str, make: Steps[Any]) -> Steps[Any]:
    """What `make` gives, from the store if it has been made from these inputs before."""
    basis = sha256(f"{_METHOD}{inputs}".encode()).hexdigest()
    if not (outcome := store.competitions.simulation(season.id, kind, basis)):
        outcome = yield from make
        # The standings still open when the disk is full, or the competition has just been deleted.
        with suppress(StorageError, Conflict):
            store.competitions.keep_simulation(season.id, kind, basis, outcome)
    return outcome
