"""Sharing out a season's games and playing time as the real season did.

Players are laid end to end along a line, each as long as their playing time. One number from 0 to
1 for each game then says where on the line to look, so that everyone's share comes out right and
nobody is picked twice.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from dicesports.analysis.exact.markov_chain import Floats, Ints
from dicesports.cards.sets import Player
from dicesports.sports.baseball.engine.plays import PLAYERS

# The points along each line at which a pick is worked out.
STEPS = 2_000
INNINGS = 9
# Each place in the order comes up about this much less often than the one before.
_LESS_OFTEN = 0.0255


def batting_orders(players: Sequence[Player]) -> Ints:
    """By [step, place], as indexes into the players. Those with most turns a game bat first."""
    turns = np.array([each.figures.get("plate_appearances", 0) for each in players]) + 1e-6
    games = np.array([max(each.figures.get("games", 0), 1) for each in players])
    sizes = 1 - _LESS_OFTEN * (np.arange(PLAYERS) - PLAYERS // 2)
    edges = np.concatenate([[0], np.cumsum(sizes)])
    line = np.argsort(-turns / games, kind="stable")
    most = np.full(len(line), sizes[0])
    # Nobody can have more than one place's turns, and which place that is depends on the rest.
    for _ in range(6):
        ends = np.interp(
            np.cumsum(_capped(turns[line], most, edges[-1])), edges, range(PLAYERS + 1)
        )
        most = sizes[np.minimum(ends - np.diff(ends, prepend=0) / 2, PLAYERS - 1).astype(np.intp)]
    ends = np.cumsum(_capped(np.diff(ends, prepend=0), np.ones(len(line)), PLAYERS))
    points = (np.arange(STEPS)[:, None] + 0.5) / STEPS + np.arange(PLAYERS)
    return np.asarray(line[np.minimum(np.searchsorted(ends, points), len(line) - 1)])


def _capped(weights: Floats, most: Floats, total: float) -> Floats:
    """Shares of the total in proportion to the weights, with none above its most."""
    full = np.zeros(len(weights), bool)
    while not full.all():
        shares = np.where(full, most, weights * (total - most[full].sum()) / weights[~full].sum())
        if not (over := shares > most + 1e-12).any():
            return shares
        full |= over
    return most


def pitching_plans(players: Sequence[Player], rng: np.random.Generator) -> Ints:
    """By [step, inning], as indexes into the players. The last goes on into extra innings."""
    outs, starts, saves, games = (
        np.array([each.figures.get(key, 0) for each in players], float)
        for key in ("outs", "starts", "saves", "games_pitched")
    )
    length = np.array([each.figures.get("innings_a_start", 0) for each in players], float)
    if not (starts * length).any():
        starts, length = outs + 1e-6, np.full(len(players), float(INNINGS))
    # Left to the relievers are the innings that the starters didn't pitch.
    relief = np.maximum(outs / 3 - starts * length, 0) + 1e-6
    points = (np.arange(STEPS) + 0.5) / STEPS
    starter = _picked(starts, points)
    goes = np.maximum(np.floor(length[starter] + rng.permutation(points)), 1)[:, None]
    line = np.argsort(saves / np.maximum(games, 1), kind="stable")
    inning = np.arange(INNINGS)
    along = (inning - goes + rng.permutation(points)[:, None]) / np.maximum(INNINGS - goes, 1)
    plans = np.where(inning < goes, starter[:, None], line[_picked(relief[line], along)])
    for at in range(1, INNINGS):
        # A starter who has left can't come back.
        plans[:, at] = np.where(plans[:, at] == starter, plans[:, at - 1], plans[:, at])
    return plans


def _picked(weights: Floats, points: Floats) -> Ints:
    found = np.searchsorted(np.cumsum(weights) / weights.sum(), points, side="right")
    return np.asarray(np.minimum(found, len(weights) - 1))


def meetings(games: Sequence[float]) -> tuple[Ints, Floats]:
    """Each pair of a league's teams, and their games in a season, so that each plays its own total.

    Where the teams played as many games as each other, every pair meets equally often.
    """
    pairs = np.array(list(combinations(range(len(games)), 2)))
    wanted, met = np.array(games, float), np.ones(len(pairs))
    for _ in range(200):
        played = np.bincount(pairs.ravel(), np.repeat(met, 2), len(wanted))
        met *= np.sqrt((wanted / played)[pairs].prod(axis=1))
    return pairs, met
