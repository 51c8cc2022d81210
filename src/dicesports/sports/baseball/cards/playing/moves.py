"""Every play from every state of the bases and outs, as the engine makes it, in arrays."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.exact.markov_chain import Floats, Ints
from dicesports.sports.baseball.cards.game.rules import without_teams
from dicesports.sports.baseball.cards.squads import (
    BATTING_ROWS,
    DRIVE_ROWS,
    PITCHING_ROWS,
    PLAYED,
    WAYS,
)
from dicesports.sports.baseball.cards.squads import ON_CARDS as ON_CARDS
from dicesports.sports.baseball.engine.plays import BASE_SETS, BATTER, HOME, BaseballPlay
from dicesports.sports.baseball.engine.running import base_set, resolve_play
from dicesports.sports.baseball.sport import Baseball

STOLEN, CAUGHT, WALKED = map(PLAYED.index, ("stolen base", "caught stealing", "intentional walk"))
# The shipped game's table for a bunt, by the face of the die.
BUNTS = [PLAYED.index(each) for each in ("bunt single", *["sacrifice bunt"] * 4, "pop out")]
# A state is its outs times this, plus its bases.
SETS = len(BASE_SETS)


class Moves(NamedTuple):
    """By [play, state]. The state after the last stands for a side that is retired."""

    plays: tuple[BaseballPlay, ...]
    after: Ints
    runs: Ints
    # Whether the batter's turn is over, and whether the batter is now the runner on first.
    ends_turn: NDArray[np.bool_]
    on_first: NDArray[np.bool_]

    @property
    def states(self) -> int:
        return int(self.after.shape[1])


@lru_cache(maxsize=8)
def moves_of(plays: tuple[BaseballPlay, ...], all_outs: int) -> Moves:
    states = SETS * all_outs
    found = np.zeros((4, len(plays), states), np.intp)
    for at, play in enumerate(plays):
        for state in range(states):
            outs, bases = divmod(state, SETS)
            played = resolve_play(play, bases, outs, None, all_outs)
            left = base_set(run.end for run in played.runners if BATTER < run.end < HOME)
            after = states if played.retires_side else SETS * (outs + played.outs) + left
            batter = [run.end for run in played.runners if run.start == BATTER]
            found[:, at, state] = after, played.runs, bool(batter), batter == [1]
    return Moves(plays, found[0], found[1], found[2] > 0, found[3] > 0)


def plays_in(rules: Baseball) -> tuple[BaseballPlay, ...]:
    return tuple(rules.card_plays[name] for name in PLAYED)


def moves_in(rules: Baseball) -> Moves:
    return moves_of(plays_in(rules), rules.outs)


def usual_moves() -> Moves:
    return moves_in(without_teams())


def chances(batting: Floats, drive: Floats, pitching: Floats) -> Floats:
    """The chance of each play in `ON_CARDS`, from the throws on each row of the three charts."""
    found = np.zeros((*batting.shape[:-1], len(ON_CARDS)))
    for rows, part in (
        (BATTING_ROWS[1:-1], batting[..., 1:-1]),
        (DRIVE_ROWS, batting[..., :1] * drive / WAYS),
        (PITCHING_ROWS, batting[..., -1:] * pitching / WAYS),
    ):
        found[..., [ON_CARDS.index(row) for row in rows]] += part / WAYS
    return found


def can_steal(states: Ints) -> NDArray[np.bool_]:
    """Whether there is a runner on first, with second empty."""
    return np.asarray(states & 3 == 1)
