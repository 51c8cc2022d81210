"""From players' records, whatever their source, to players with cards.

A tally counts results by the names of a card's rows, and fair balls as `BALLS`. Rates are the same
for one fair ball. Neither counts dot balls, which are whatever is left. A small sample is drawn
towards the average of players of the same kind.

Two balls in three are settled on the batter's card, and the rest on the bowler's. Each card holds
its player's own rates, less what an average opponent's card supplies. So against an average
opponent a player's figures come back, and against any other the two differences add up.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from dicesports.cards.charts import WAYS, Card, card_of
from dicesports.cards.sets import BATTING, CardSet, Player
from dicesports.jobs import Steps
from dicesports.sports.cricket.cards.charts import (
    BATTING_ROWS,
    BOWLED_AGAIN,
    BOWLERS_CARD,
    BOWLERS_WICKETS,
    BOWLING,
    BOWLING_ROWS,
    BYES,
    DOT,
    RUNS,
    WICKETS,
)
from dicesports.sports.cricket.cards.elevens import FEWEST_BOWLERS, MOST_USE, PHASES, SIDE
from dicesports.text import listed, plural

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
# by place in the order, up to the place given, and bowlers by whether they are regulars.
_BATTERS = {4: (1.03, 0.85), 7: (1.0, 1.1), 9: (0.85, 1.6), 11: (0.6, 2.2)}
_BOWLERS = {True: (1.0, 1.0), False: (1.12, 0.85)}
# A regular bowler has at least this share of the overs that the team's busiest has in a match.
_REGULAR = 0.5
# A first die of 5 or 6 goes to the bowler's card.
_REFERRED = WAYS // 3
# The part of the league's boundaries, and of its bowlers' wickets, that is on bowlers' cards. Both
# are over a third, to leave room for the best bowlers to have far fewer and far more.
_BOUNDARIES, _WICKETS = 0.4, 0.45
# The most of a card that extras may take, and that wickets may.
_MOST_EXTRAS, _MOST_WICKETS = 0.7, 0.25


class Pull(NamedTuple):
    """How much of an average is added to a record."""

    # The balls of it for runs off the bat, and for extras.
    runs: float
    extras: float
    # For wickets, which are far rarer, enough balls to take this many.
    wickets: float


# A bowler's figures owe more to luck, and to the batters met, than a batter's do.
_ON_A_BATTER, _ON_A_BOWLER = Pull(12, 12, 4), Pull(48, 60, 8)
_ON_A_GROUP, _ON_A_LEAGUE = Pull(100, 100, 10), Pull(5, 5, 0.5)


@dataclass
class Record:
    """One player's season with one team."""

    id: str
    name: str
    figures: Counter[str] = field(default_factory=Counter)
    batting: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    bowling: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    # The usual place in the batting order.
    place: float = SIDE
    # The balls bowled in each phase of an innings.
    phases: list[float] = field(default_factory=lambda: [0.0] * PHASES)
    regular_bowler: bool = False
    # Anything else to keep in the player's details.
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def use(self) -> list[int]:
        """Tenths of a ball in each phase of a match. One match more is counted, to damp a fluke."""
        matches = self.figures["matches"] + 1
        return [min(round(10 * balls / matches), MOST_USE) for balls in self.phases]


Squads = Mapping[str, list[Record]]


def make_up_numbers(squads: Squads) -> list[str]:
    """Give each team eleven players. Returns notes on what that took."""
    short, thin = [], []
    for team, squad in squads.items():
        if len(squad) < SIDE:
            short.append(f"{team} ({plural(SIDE - len(squad), 'reserve')})")
        if sum(bool(each.bowling[BALLS]) for each in squad) < FEWEST_BOWLERS:
            thin.append(team)
        squad += [Record(f"reserve#{n}", f"Reserve {n}") for n in range(len(squad) + 1, SIDE + 1)]
    notes = []
    if short:
        notes.append(f"Reserves with a tail-ender's card make up the eleven for {listed(short)}.")
    if thin:
        notes.append(
            f"Fewer than {FEWEST_BOWLERS} players bowled for {listed(thin)}, so others bowl with"
            " the card of an average occasional bowler."
        )
    return notes


def with_cards(bare: CardSet, squads: Squads, lift: float = 1.0) -> Steps[CardSet]:
    """The set with each team's players, in their usual batting order."""
    for squad in squads.values():
        busiest = max(sum(each.use) for each in squad)
        for each in squad:
            each.regular_bowler = sum(each.use) > _REGULAR * busiest
    everyone = [each for squad in squads.values() for each in squad]
    league, teams, done = League(everyone, lift), [], 0
    for team in bare.teams:
        players = []
        for each in sorted(squads[team.id], key=lambda each: (each.place, -each.figures["runs"])):
            players.append(league.player(each))
            yield (done := done + 1) / len(everyone)
        teams.append(replace(team, players=tuple(players)))
    # This is the card for anyone who has to bowl and never did.
    occasional = league.bowling_card(league.bowlers[False])
    return replace(bare, teams=tuple(teams), details={**bare.details, "occasional": occasional})


def runs_of(rates: Tally) -> float:
    return sum(runs * rates.get(row, 0) for row, runs in RUNS.items())


def scoring_at(rates: Rates, runs: float) -> Rates:
    """The same kind of player at this many runs a ball. Boundaries change the most."""
    powers = {row: each**0.6 for row, each in RUNS.items()}
    pace = _root([(-runs, 0), *((RUNS[row] * rates[row], powers[row]) for row in RUNS)], 16)
    return rates | {row: rates[row] * pace**power for row, power in powers.items()}


def _root(terms: Sequence[tuple[float, float]], most: float) -> float:
    """Where a sum of powers rises through 0, short of `most`. A term is a factor and a power."""
    steps = range(1 << 30)
    step = most / len(steps)

    def total(at: int) -> float:
        return sum([factor * math.pow(step * at, power) for factor, power in terms])

    return step * bisect_left(steps, 0.0, lo=1, key=total)


def _smoothed(tallies: Iterable[Tally], towards: Rates, pull: Pull) -> Rates:
    """The rates of these tallies together, once some balls of the average have been added."""
    total: dict[str, float] = defaultdict(float)
    for tally in tallies:
        for key, count in tally.items():
            total[key] += count
    added = dict.fromkeys(RUNS, pull.runs) | dict.fromkeys((*BYES, *BOWLED_AGAIN), pull.extras)
    added |= dict.fromkeys(WICKETS, pull.wickets / sum(towards[row] for row in WICKETS))
    return {row: (total[row] + n * towards[row]) / (total[BALLS] + n) for row, n in added.items()}


def _group_average(group: Iterable[Tally], league: Rates, runs: float, wickets: float) -> Rates:
    """It is drawn towards a player with these multiples of the league's runs and wickets."""
    like = scoring_at(league, runs * runs_of(league))
    like |= {row: wickets * league[row] for row in BOWLERS_WICKETS}
    return _smoothed(group, like, _ON_A_GROUP)


class League:
    """Everybody's rates, from which cards are made. `lift` multiplies all runs off the bat."""

    def __init__(self, everyone: Sequence[Record], lift: float) -> None:
        self.lift = lift
        self.batting = _smoothed((each.batting for each in everyone), TYPICAL, _ON_A_LEAGUE)
        self.bowling = _smoothed((each.bowling for each in everyone), TYPICAL, _ON_A_LEAGUE)
        # The average player of each kind: by place in the order, and by whether a regular.
        self.batters: dict[int, Rates] = {}
        self.bowlers: dict[bool, Rates] = {}
        for last, multiples in _BATTERS.items():
            places = range(len(self.batters) + 1, last + 1)
            group = (each.batting for each in everyone if round(each.place) in places)
            self.batters |= dict.fromkeys(places, _group_average(group, self.batting, *multiples))
        for regular, multiples in _BOWLERS.items():
            group = (each.bowling for each in everyone if each.regular_bowler == regular)
            self.bowlers[regular] = _group_average(group, self.bowling, *multiples)
        self.fair = _fair(self.bowling)
        # How much of each result comes from the bowler's card, with average players at both ends.
        self.bowlers_share = _bowlers_share(self.bowling)

    def player(self, record: Record) -> Player:
        batting = _smoothed([record.batting], self.batters[round(record.place)], _ON_A_BATTER)
        cards, details = {BATTING: self.batting_card(batting)}, dict(record.details)
        if record.bowling[BALLS]:
            bowling = _smoothed([record.bowling], self.bowlers[record.regular_bowler], _ON_A_BOWLER)
            cards[BOWLING], details["use"] = self.bowling_card(bowling), record.use
        role = "wicket-keeper" if record.figures["stumpings"] else "batter"
        if record.regular_bowler:
            role = "bowler" if record.place > 7.5 else "all-rounder"
        return Player(record.id, record.name, dict(record.figures), cards, role, details)

    def batting_card(self, own: Rates) -> Card:
        cells = {
            row: WAYS * self.fair * (own[row] - share * self.batting[row])
            for row, share in self.bowlers_share.items()
        }
        ways = {"run out": own["run out"], "bowled": own["bowled"], "caught": own["caught"]}
        ways["bowled"] += own["lbw"]
        ways |= {row: ways[row] * (1 - _WICKETS) for row in ("bowled", "caught")}
        fixed = _wickets(sum(cells[row] for row in WICKETS), ways) | {BOWLERS_CARD: _REFERRED}
        return self._filled(BATTING_ROWS, fixed, cells)

    def bowling_card(self, own: Rates) -> Card:
        own = own | {row: self.bowling[row] for row in BYES}
        cells = {
            row: (_fair(own) * own[row] - self.fair * (1 - share) * self.bowling[row])
            * WAYS**2
            / _REFERRED
            for row, share in self.bowlers_share.items()
        }
        extras = {row: cells[row] for row in (*BYES, *BOWLED_AGAIN)}
        fixed = _shared_out(round(min(sum(extras.values()), _MOST_EXTRAS * WAYS)), extras)
        ways = {row: own[row] for row in BOWLERS_WICKETS}
        # Only a bowler's card has these two rows, so it must hold all of them.
        ways |= {row: ways[row] / _WICKETS for row in ("lbw", "stumped")}
        fixed |= _wickets(sum(cells[row] for row in BOWLERS_WICKETS), ways)
        return self._filled(BOWLING_ROWS, fixed, cells)

    def _filled(self, rows: tuple[str, ...], fixed: dict[str, int], cells: Rates) -> Card:
        """The rest of the card is shots and dots, with as nearly as possible the right runs."""
        room, runs = WAYS - sum(fixed.values()), max(self.lift * runs_of(cells), 0)
        shots = {row: max(self.lift * cells[row], 0.01) for row in RUNS if row in rows}
        shots[DOT] = max(room - sum(shots.values()), room / 20)
        counts = _shared_out(room, _tilted(shots, runs / room))
        # Rounding has moved the runs a little, and singles put that right.
        singles = min(max(round(runs - runs_of(counts)), -counts["1 run"]), counts[DOT])
        counts["1 run"] += singles
        counts[DOT] -= singles
        return card_of(rows, tuple((fixed | counts)[row] for row in rows))


def _bowlers_share(league: Rates) -> Rates:
    shares = dict.fromkeys(("6 runs", "4 runs"), _BOUNDARIES)
    shares |= dict.fromkeys(BOWLERS_WICKETS, _WICKETS)
    shares |= dict.fromkeys((*BYES, *BOWLED_AGAIN), 1.0)
    # Dots and singles fill what is left of a bowler's card, in the league's proportions.
    room = _REFERRED / WAYS / _fair(league) - sum(s * league[row] for row, s in shares.items())
    quiet = 1 - sum(league[row] for row in (*RUNS, *WICKETS, *BYES)) + league["1 run"]
    shares["1 run"] = min(max(room / max(quiet, 0.01), 0), 1)
    return dict.fromkeys(league, 0.0) | shares


def _fair(bowling: Rates) -> float:
    """The share of deliveries that count as one of the over."""
    return 1 / (1 + sum(bowling[row] for row in BOWLED_AGAIN))


def _wickets(cells: float, ways: Rates) -> dict[str, int]:
    """Anyone can be out, and any bowler can take a wicket."""
    return _shared_out(round(min(max(cells, 1), _MOST_WICKETS * WAYS)), ways)


def _tilted(weights: Rates, mean: float) -> Rates:
    """The weights, leaning towards the boundaries or away from them until they average this."""
    powers = {row: min(RUNS.get(row, 0), 4) for row in weights}
    lean = _root([(weights[row] * (RUNS.get(row, 0) - mean), powers[row]) for row in weights], 8)
    return {row: weights[row] * lean**power for row, power in powers.items()}


def _shared_out(cells: int, weights: Mapping[str, float]) -> dict[str, int]:
    """Whole numbers in proportion to the weights, by largest remainders."""
    exact = {row: cells * weight / sum(weights.values()) for row, weight in weights.items()}
    counts = {row: int(share) for row, share in exact.items()}
    by_remainder = sorted(exact, key=lambda row: counts[row] - exact[row])
    for row in by_remainder[: cells - sum(counts.values())]:
        counts[row] += 1
    return counts
