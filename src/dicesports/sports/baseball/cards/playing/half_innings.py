"""A half-inning as a chain over the outs, the bases and who is up."""

import numpy as np

from dicesports.analysis.exact.markov_chain import Floats
from dicesports.sports.baseball.cards.playing.moves import CAUGHT, STOLEN, Moves, can_steal
from dicesports.sports.baseball.engine.plays import HOME, PLAYERS

# More runs than this in one half-inning are counted as this many.
MOST_RUNS = 20


def mean_runs(moves: Moves, chances: Floats, tries: float, safe: float) -> float:
    """With every batter alike. A runner who can steal `tries` that often, and may be `safe`."""
    states = np.arange(moves.states)
    running = tries * can_steal(states)
    weights = np.zeros(moves.after.shape)
    weights[: len(chances)] = chances[:, None] * (1 - running)
    weights[STOLEN], weights[CAUGHT] = running * safe, running * (1 - safe)
    steps = np.zeros((moves.states, moves.states + 1))
    np.add.at(steps, (states, moves.after), weights)
    scored = (weights * moves.runs).sum(axis=0)
    return float(np.linalg.solve(np.eye(moves.states) - steps[:, :-1], scored)[0])


def endings(moves: Moves, order: Floats) -> Floats:
    """The chances by [state, place due up, runs still to come, place that leads off next].

    `order` has the chance of each play for each place in the batting order.
    """
    states, size = moves.states, moves.states * PLAYERS
    plays = order.shape[1]
    place, play, state = np.ogrid[:PLAYERS, :plays, :states]
    steps = np.zeros((HOME + 1, states, PLAYERS, states + 1, PLAYERS))
    where = moves.runs[play, state], state, place, moves.after[play, state], (place + 1) % PLAYERS
    np.add.at(steps, where, order[place, play])
    flat = steps.reshape(HOME + 1, size, size + PLAYERS)
    going, ending = flat[:, :, :size], flat[:, :, size:]
    visits = np.linalg.inv(np.eye(size) - going[0])
    found = [visits @ ending[0]]
    for runs in range(1, MOST_RUNS + 1):
        scoring = range(1, min(runs, HOME) + 1)
        found.append(visits @ sum(going[each] @ found[runs - each] for each in scoring))
    ends = np.stack(found, axis=1)
    ends[:, -1] += np.maximum(1 - ends.sum(axis=(1, 2)), 0)[:, None] / PLAYERS
    return ends.reshape(states, PLAYERS, MOST_RUNS + 1, PLAYERS)
