"""Simulated stand-ins for exact figures. The dice are seeded, so an answer never changes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicesports import limits
from dicesports.analysis.cache import Shelf
from dicesports.analysis.exact.budget import OverBudget
from dicesports.analysis.exact.chances import chain_of, last_turn
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.simulate.innings import TIE, Block, Numbers, roller
from dicesports.analysis.simulate.intervals import Estimate, average, share
from dicesports.core.position import Position, start
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.rulefile.loading import with_settings

# Rolls to spend on an answer: one that follows every move, and one that is asked for once.
QUICK, CAREFUL = 3_000_000, 30_000_000
FEWEST, MOST = 100, 100_000
# Where nothing waits for the solver, both sides play by rules of thumb.
THUMB = ("medium", "medium")
# A roll takes about this many times as long where there are decisions.
_DECIDING = 6
_PILOT = 16


class Chances(NamedTuple):
    first: Estimate
    level: Estimate
    games: int


class Totals(NamedTuple):
    """Runs in one innings."""

    distribution: Floats
    mean: Estimate
    games: int


def play(
    rules: Rules,
    levels: Sequence[str],
    games: int,
    rng: np.random.Generator,
    position: Position | None = None,
) -> Block:
    """Finish this many games of any kind."""
    if _ball_by_ball(rules):
        from dicesports.sports.cricket.solver.playouts import play_block

        return Block(*play_block(rules, (levels[0], levels[1]), games, rng, position))
    tables = roller(rules)
    return tables.play(tables.dice(rng), games, position)


def chances(rules: Rules, position: Position, effort: int = QUICK) -> Chances:
    turns = last_turn(rules, position) + 1 - position.turn
    games, rng = _affordable(rules, turns, effort), np.random.default_rng(0)
    if _ball_by_ball(rules):
        # A tie-break has no decisions, so it is as even as a tie that stands.
        standing = rules if position.tiebreak else with_settings(rules, {"tie": "stands"})
        winners = play(standing, THUMB, games, rng, position).winners
    else:
        tables = roller(rules)
        winners = tables.play(tables.dice(rng), games, position, decide=False).winners
    wins, ties = int((winners == 0).sum()), int((winners == TIE).sum())
    return Chances(share(wins + ties / 2, games), share(ties, games), games)


def totals(rules: Rules, effort: int = QUICK) -> Totals:
    games = _affordable(rules, 2, effort)
    runs = _first_innings(rules, games)[0].astype(np.int64)
    if runs.max() > limits.CHARTED_RUNS:
        raise DiceSportsError(
            f"An innings of {rules.title} can run past the limit of {limits.CHARTED_RUNS:,} runs"
            " for odds and charts. Set overs, or make wickets likelier. It can still be played."
        )
    mean = average(int(runs.sum()), sum(each * each for each in runs.tolist()), games)
    return Totals(np.bincount(runs) / games, mean, games)


def rolls_a_game(rules: Rules, effort: int = QUICK) -> float:
    games = _affordable(rules, 2 * rules.innings, effort)
    return play(rules, THUMB, games, np.random.default_rng(0), start(rules)).rolls / games


_paces: Shelf[float] = Shelf(lambda _: 1)


def pace(rules: Rules) -> float:
    """Roughly the work of simulating one innings, in plain rolls."""
    rolls = _paces.get(rules.text, lambda: _first_innings(rules, _PILOT)[1] / _PILOT)
    return rolls * (_DECIDING if _ball_by_ball(rules) else 1)


def _ball_by_ball(rules: Rules) -> bool:
    """Whether it takes the slower playouts, which need no table of every situation's rolls."""
    if rules.has_decisions:
        return True
    try:
        chain_of(rules)
    except OverBudget:
        return True
    return False


def _affordable(rules: Rules, turns: int, effort: int) -> int:
    games = min(max(effort / (turns * pace(rules)), FEWEST), MOST)
    return int(float(f"{games:.0e}"))


def _first_innings(rules: Rules, games: int) -> tuple[Numbers, float]:
    rng = np.random.default_rng(0)
    if not _ball_by_ball(rules):
        tables = roller(rules)
        return tables.innings(tables.dice(rng), np.arange(games))
    block = play(
        with_settings(rules, {"innings": 1} if rules.innings > 1 else {}), THUMB, games, rng
    )
    return block.totals[:, 0] - rules.head_start[0], block.rolls / 2
