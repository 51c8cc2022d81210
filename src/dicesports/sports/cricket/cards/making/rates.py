"""How often each thing happens to a player, with small samples drawn towards a fitting average.

A tally counts results by the names of a card's rows, and fair balls as `BALLS`. Rates are the same
for one fair ball. Neither counts dot balls, which are whatever is left.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dicesports.sports.cricket.cards.charts import (
    BOWLED_AGAIN,
    BOWLERS_WICKETS,
    BYES,
    RUNS,
    WICKETS,
)

BALLS = "balls"
Tally = Mapping[str, float]
Rates = dict[str, float]

# A ball of club cricket. It stands in for whatever a source is too small, or too thin, to tell.
TYPICAL: Rates = {
    "6 runs": 0.008,
    "4 runs": 0.075,
    "3 runs": 0.006,
    "2 runs": 0.055,
    "1 run": 0.24,
    "bowled": 0.011,
    "lbw": 0.004,
    "stumped": 0.001,
    "caught": 0.017,
    "run out": 0.003,
    "leg bye": 0.01,
    "bye": 0.015,
    "wide": 0.045,
    "no-ball": 0.01,
}
# Each kind of player's runs and wickets a ball, as multiples of the league's. Batters are grouped
# by place in the order, up to the place given.
_BATTERS = {4: (1.03, 0.85), 7: (1.0, 1.1), 9: (0.85, 1.6), 11: (0.6, 2.2)}
_REGULAR_BOWLER, _OCCASIONAL_BOWLER = (1.0, 1.0), (1.12, 0.85)


class Pull(NamedTuple):
    """How much of an average is added to a record."""

    # The balls of it for runs off the bat, and for extras.
    runs: float
    extras: float
    # For wickets, which are far rarer, enough balls to take this many.
    wickets: float


# A bowler's figures owe more to luck, and to the batters met, than a batter's do.
ON_A_BATTER, ON_A_BOWLER = Pull(12, 12, 4), Pull(48, 60, 8)
_ON_A_GROUP, _ON_A_LEAGUE = Pull(100, 100, 10), Pull(5, 5, 0.5)


def runs_of(rates: Tally) -> float:
    return sum(runs * rates.get(row, 0) for row, runs in RUNS.items())


def total(tallies: Iterable[Tally]) -> Tally:
    summed: dict[str, float] = defaultdict(float)
    for tally in tallies:
        for key, count in tally.items():
            summed[key] += count
    return summed


def drawn(tally: Tally, towards: Rates, pull: Pull) -> Rates:
    """The tally's rates, once some balls of the average have been added to it."""
    added = dict.fromkeys(RUNS, pull.runs) | dict.fromkeys((*BYES, *BOWLED_AGAIN), pull.extras)
    added |= dict.fromkeys(WICKETS, pull.wickets / sum(towards[row] for row in WICKETS))
    return {
        row: (tally.get(row, 0) + balls * towards[row]) / (tally.get(BALLS, 0) + balls)
        for row, balls in added.items()
    }


def league_rates(tallies: Iterable[Tally]) -> Rates:
    return drawn(total(tallies), TYPICAL, _ON_A_LEAGUE)


def scoring_at(rates: Rates, runs: float) -> Rates:
    """The same kind of player at this many runs a ball. Boundaries change the most."""

    def at(pace: float) -> Rates:
        return rates | {row: rates[row] * pace ** (each**0.6) for row, each in RUNS.items()}

    low, high = 0.0, 16.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if runs_of(at(middle)) < runs else (low, middle)
    return at(high)


def batting_averages(league: Rates, batters: Sequence[tuple[float, Tally]]) -> dict[int, Rates]:
    """The average batter at each place in the order, given each real batter's usual place."""
    averages: dict[int, Rates] = {}
    for last, multiples in _BATTERS.items():
        places = range(len(averages) + 1, last + 1)
        group = total(tally for place, tally in batters if round(place) in places)
        averages |= dict.fromkeys(places, drawn(group, _like(league, *multiples), _ON_A_GROUP))
    return averages


def bowling_averages(league: Rates, bowlers: Sequence[tuple[bool, Tally]]) -> dict[bool, Rates]:
    """The average regular bowler, under True, and the average occasional one."""
    return {
        kind: drawn(
            total(tally for regular, tally in bowlers if regular == kind),
            _like(league, *multiples),
            _ON_A_GROUP,
        )
        for kind, multiples in ((True, _REGULAR_BOWLER), (False, _OCCASIONAL_BOWLER))
    }


def _like(league: Rates, runs: float, wickets: float) -> Rates:
    scoring = scoring_at(league, runs * runs_of(league))
    return scoring | {row: wickets * league[row] for row in BOWLERS_WICKETS}
