"""How strong each real team in a competition is, from games between their cards.

Every pairing would take too long, so each team meets a few others, and the Bradley-Terry model
fills in the rest: the log-odds of a win are the difference between two strengths.
"""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np

from dicesports.analysis.simulate import sampling
from dicesports.analysis.simulate.matches import TIE
from dicesports.cards.games import with_sides
from dicesports.cards.sets import CardSet
from dicesports.club.competitions.card_entrants import side_of
from dicesports.core.rules import Rules

_GAMES = 600
_FEWEST_PAIRINGS = 10


class Strengths(NamedTuple):
    # In log-odds: each seed's, and what batting first is worth.
    teams: list[float]
    batting_first: float
    # The share of games that nobody won.
    ties: float


def measure(rules: Rules, copies: Sequence[CardSet]) -> Strengths:
    size, dice = len(copies), np.random.default_rng(0)
    played, terms, log_odds, ties = [0] * size, [], [], []
    for lap in range(max(2, -(-_FEWEST_PAIRINGS // size))):
        for first in range(size):
            second = (first + 1 + lap * isqrt(size) % (size - 1)) % size
            sides = [side_of(copies[seed], played[seed]) for seed in (first, second)]
            played[first] += 1
            played[second] += 1
            block = sampling.play(with_sides(rules, *sides), sampling.BOTH_MEDIUM, _GAMES, dice)
            ties.append(np.sum(block.winners == TIE))
            wins = np.sum(block.winners == 0) + ties[-1] / 2
            # Half a win each keeps the odds finite when one side never loses.
            log_odds.append(np.log((wins + 0.5) / (_GAMES - wins + 0.5)))
            terms.append([(seed == first) - (seed == second) for seed in range(size)] + [1])
    *teams, batting_first = np.linalg.lstsq(np.array(terms), np.array(log_odds))[0].tolist()
    return Strengths(teams, batting_first, float(np.mean(ties)) / _GAMES)
