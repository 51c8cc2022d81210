"""Turning a player's rates into a card.

Two balls in three are settled on the batter's card, and the rest on the bowler's. Each card holds
its player's own rates, less what an average opponent's card supplies. So against an average
opponent a player's figures come back, and against any other the two differences add up.
"""

from collections.abc import Mapping

from dicesports.sports.cricket.cards.charts import (
    BATTING_ROWS,
    BOWLED_AGAIN,
    BOWLERS_CARD,
    BOWLERS_WICKETS,
    BOWLING_ROWS,
    BYES,
    DOT,
    ROLLS,
    RUNS,
    WICKETS,
    Counts,
)
from dicesports.sports.cricket.cards.making.rates import Rates, runs_of

_CELLS = len(ROLLS)
# A first die of 5 or 6 goes to the bowler's card.
_REFERRED = _CELLS // 3
# The part of the league's boundaries, and of its bowlers' wickets, that is on bowlers' cards. Both
# are over a third, to leave room for the best bowlers to have far fewer and far more.
_BOUNDARIES, _WICKETS = 0.4, 0.45
# The most of a card that extras may take, and that wickets may.
_MOST_EXTRAS, _MOST_WICKETS = 0.7, 0.25


class Fitter:
    """Makes the cards of one league. `lift` multiplies everybody's runs off the bat."""

    def __init__(self, batting: Rates, bowling: Rates, lift: float = 1.0) -> None:
        self.batting, self.bowling, self.lift = batting, bowling, lift
        self.fair = _fair(bowling)
        shares = dict.fromkeys(("6 runs", "4 runs"), _BOUNDARIES)
        shares |= dict.fromkeys(BOWLERS_WICKETS, _WICKETS)
        shares |= dict.fromkeys((*BYES, *BOWLED_AGAIN), 1.0)
        # Dots and singles fill what is left of a bowler's card, in the league's proportions.
        room = _REFERRED / _CELLS / self.fair - sum(s * bowling[row] for row, s in shares.items())
        quiet = 1 - sum(bowling[row] for row in (*RUNS, *WICKETS, *BYES)) + bowling["1 run"]
        shares["1 run"] = min(max(room / max(quiet, 0.01), 0), 1)
        self.bowlers_share = dict.fromkeys(bowling, 0.0) | shares

    def batter(self, own: Rates) -> Counts:
        cells = {
            row: _CELLS * self.fair * (own[row] - share * self.batting[row])
            for row, share in self.bowlers_share.items()
        }
        ways = {"run out": own["run out"], "bowled": own["bowled"], "caught": own["caught"]}
        ways["bowled"] += own["lbw"]
        ways |= {row: ways[row] * (1 - _WICKETS) for row in ("bowled", "caught")}
        fixed = _wickets(sum(cells[row] for row in WICKETS), ways) | {BOWLERS_CARD: _REFERRED}
        return self._filled(BATTING_ROWS, fixed, cells)

    def bowler(self, own: Rates) -> Counts:
        own = own | {row: self.bowling[row] for row in BYES}
        cells = {
            row: (_fair(own) * own[row] - self.fair * (1 - share) * self.bowling[row])
            * _CELLS**2
            / _REFERRED
            for row, share in self.bowlers_share.items()
        }
        extras = {row: cells[row] for row in (*BYES, *BOWLED_AGAIN)}
        fixed = _shared_out(round(min(sum(extras.values()), _MOST_EXTRAS * _CELLS)), extras)
        ways = {row: own[row] for row in BOWLERS_WICKETS}
        # Only a bowler's card has these two rows, so it must hold all of them.
        ways |= {row: ways[row] / _WICKETS for row in ("lbw", "stumped")}
        fixed |= _wickets(sum(cells[row] for row in BOWLERS_WICKETS), ways)
        return self._filled(BOWLING_ROWS, fixed, cells)

    def _filled(self, rows: tuple[str, ...], fixed: dict[str, int], cells: Rates) -> Counts:
        """The rest of the card is shots and dots, with as nearly as possible the right runs."""
        room, runs = _CELLS - sum(fixed.values()), max(self.lift * runs_of(cells), 0)
        shots = {row: max(self.lift * cells[row], 0.01) for row in RUNS if row in rows}
        shots[DOT] = max(room - sum(shots.values()), room / 20)
        counts = _shared_out(room, _tilted(shots, runs / room))
        # Rounding has moved the runs a little, and singles put that right.
        singles = min(max(round(runs - runs_of(counts)), -counts["1 run"]), counts[DOT])
        counts["1 run"] += singles
        counts[DOT] -= singles
        return tuple((fixed | counts)[row] for row in rows)


def _fair(bowling: Rates) -> float:
    """The share of deliveries that count as one of the over."""
    return 1 / (1 + sum(bowling[row] for row in BOWLED_AGAIN))


def _wickets(cells: float, ways: Rates) -> dict[str, int]:
    """Anyone can be out, and any bowler can take a wicket."""
    return _shared_out(round(min(max(cells, 1), _MOST_WICKETS * _CELLS)), ways)


def _tilted(weights: Rates, mean: float) -> Rates:
    """The weights, leaning towards the boundaries or away from them until they average this."""
    low, high = 0.0, 8.0
    for _ in range(30):
        lean = (low + high) / 2
        tilted = {row: weight * lean ** min(RUNS.get(row, 0), 4) for row, weight in weights.items()}
        low, high = (lean, high) if runs_of(tilted) < mean * sum(tilted.values()) else (low, lean)
    return tilted


def _shared_out(cells: int, weights: Mapping[str, float]) -> dict[str, int]:
    """Whole numbers in proportion to the weights, by largest remainders."""
    exact = {row: cells * weight / sum(weights.values()) for row, weight in weights.items()}
    counts = {row: int(share) for row, share in exact.items()}
    for row in sorted(exact, key=lambda row: counts[row] - exact[row])[
        : cells - sum(counts.values())
    ]:
        counts[row] += 1
    return counts
