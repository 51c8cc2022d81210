"""What the dice are worth in a tie-break."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dicesports.core.linked_tables import settle
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Play, RollAgain


class Scores(NamedTuple):
    """The chance of each number of runs from one table, and the mean rolls taken to score them."""

    runs: dict[int, float]
    rolls: float


def follows_tables(rules: Rules) -> bool:
    """Only where the chart scores nothing by itself. Otherwise a tie-break uses it alone."""
    return not any(rules.tiebreak_runs(each.play) for each in rules.chart.outcomes)


def next_table(rules: Rules, play: Play) -> str | None:
    """The table that settles this roll, if it isn't settled as it lies."""
    return play.table if isinstance(play, RollAgain) and follows_tables(rules) else None


def scores(rules: Rules) -> dict[str, Scores]:
    """For each table that a tie-break may be rolled on."""
    if follows_tables(rules):
        settled = settle(rules.tables).items()
        return {
            name: Scores(_by_runs(rules, each.plays.items()), each.rolls) for name, each in settled
        }
    ways = rules.chart.cup.ways
    plays = ((each.play, each.weight / ways) for each in rules.chart.outcomes)
    return {CHART: Scores(_by_runs(rules, plays), 1.0)}


def _by_runs(rules: Rules, plays: Iterable[tuple[Play, float]]) -> dict[int, float]:
    runs: dict[int, float] = defaultdict(float)
    for play, chance in plays:
        runs[rules.tiebreak_runs(play)] += chance
    return runs
