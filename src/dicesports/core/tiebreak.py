"""What the dice are worth in a tie-break."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dicesports.core.linked_tables import settle
from dicesports.core.plays import CricketPlay, Play, RollAgain
from dicesports.core.rules import CHART, Rules


class Scores(NamedTuple):
    """The chance of each number of runs from one table, and the mean rolls taken to score them."""

    runs: dict[int, float]
    rolls: float


def runs_for(play: Play) -> int:
    """A wicket scores nothing, and nor does a roll that leads to another."""
    return play.total if isinstance(play, CricketPlay) and not play.wickets else 0


def next_table(rules: Rules, play: Play) -> str | None:
    """The table that settles this roll, if it isn't settled as it lies."""
    return play.table if isinstance(play, RollAgain) and rules.tiebreak_follows_tables else None


def scores(rules: Rules) -> dict[str, Scores]:
    """For each table that a tie-break may be rolled on."""
    if rules.tiebreak_follows_tables:
        settled = settle(rules.tables).items()
        return {name: Scores(_by_runs(each.plays.items()), each.rolls) for name, each in settled}
    ways = rules.chart.cup.ways
    plays = ((each.play, each.weight / ways) for each in rules.chart.outcomes)
    return {CHART: Scores(_by_runs(plays), 1.0)}


def _by_runs(plays: Iterable[tuple[Play, float]]) -> dict[int, float]:
    runs: dict[int, float] = defaultdict(float)
    for play, chance in plays:
        runs[runs_for(play)] += chance
    return runs
