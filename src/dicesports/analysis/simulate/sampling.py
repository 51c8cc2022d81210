"""Simulated stand-ins for exact figures, with their 95% confidence intervals.

The dice are seeded, so an answer never changes.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from typing import NamedTuple

import numpy as np

from dicesports import limits
from dicesports.analysis.arrays import Floats
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.cache import cached_by_rules, shared_by_rules, sides_alike
from dicesports.analysis.exact.chances import chains_of
from dicesports.analysis.simulate.matches import (
    TIE,
    Block,
    ChainMatches,
    Matches,
    Numbers,
    rollers,
)
from dicesports.analysis.simulate.walks import Walks
from dicesports.analysis.sport import Analysis, uses_solver
from dicesports.core.match import start
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, finish, part
from dicesports.rulefile.loading import with_settings
from dicesports.rulefile.rulebook import Rulebook

_Z = 1.959963984540054
# Rolls to spend on an answer: one that follows every move, and one that is asked for once.
QUICK, CAREFUL = 3_000_000, 30_000_000
FEWEST, MOST = 100, 100_000
# Both sides' levels, wherever the answer must not wait for the solver.
BOTH_MEDIUM = ("medium", "medium")
# The innings played to find how long one is.
_PILOT = 16
# Games side by side still take their rolls one after another. Each round costs this many rolls.
_A_ROUND = 1_500
_MOST_ROUNDS = 3_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return max(self.high - self.value, self.value - self.low)


def share(count: float, games: int) -> Estimate:
    """Wilson's interval, which stays honest when something never or always happened."""
    value, pull = count / games, _Z * _Z / games
    middle = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    low = 0.0 if count == 0 else middle - reach
    return Estimate(value, low, 1.0 if count == games else middle + reach)


def average(total: int, squares: int, games: int) -> Estimate:
    """A mean, from the sum of whole numbers and the sum of their squares."""
    variance = (games * squares - total * total) / (games * max(games - 1, 1))
    value, reach = total / games, _Z * sqrt(variance / games)
    return Estimate(value, value - reach, value + reach)


class SampledChances(NamedTuple):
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
    break_ties: bool = True,
) -> Block:
    """Finish this many games of any kind."""
    return _simulator(rules)(rules, levels, rng).play(games, position, break_ties)


def playing(
    rules: Rules,
    games: int,
    position: Position,
    break_ties: bool = True,
    rng: np.random.Generator | None = None,
) -> Steps[Block]:
    """The same in short steps, at the medium level."""
    simulator = _simulator(rules)(rules, BOTH_MEDIUM, rng or np.random.default_rng(0))
    return simulator.playing(games, position, break_ties)


def chances(rules: Rules, position: Position, effort: int = QUICK) -> SampledChances:
    return chances_job(rules, position, effort).wait()


@shared_by_rules()
def chances_job(rules: Rules, position: Position, effort: int) -> Steps[SampledChances]:
    """Side 0's chance of winning, and the chance of level scores."""
    check_length(rules, turns := len(rules.schedule.sides_from(position.turn)))
    games = affordable(rules, turns, effort)
    # Level scores count half where what follows is even. Decisions in an extra inning can favour
    # the side that knows its target, but a tie-break has none.
    chosen = uses_solver(rules) and rules.schedule.tie == "extra"
    even = rules.tie_stands or (sides_alike(rules) and not chosen)
    block = yield from playing(rules, games, position, not even)
    wins, ties = int((block.winners == 0).sum()), int((block.winners == TIE).sum())
    level = ties if even else block.level
    return SampledChances(share(wins + ties / 2, games), share(level, games), games)


def keeps_up_with_play(rules: Rules, position: Position) -> bool:
    """Whether even the fewest games from here can be played in a fraction of a second."""
    rounds, work = _least_work(rules, len(position.schedule.sides_from(position.turn)))
    return work + rounds * _A_ROUND <= QUICK


def check_length(rules: Rules, turns: int) -> None:
    """Refuse at once if even the fewest games would take more than a second or two."""
    rounds, work = _least_work(rules, turns)
    if rounds > _MOST_ROUNDS or work > CAREFUL / 2:
        raise DiceSportsError(
            f"This game of {rules.title} is too long for its chances to be worked out. With fewer"
            " innings they can be. It can still be played."
        )


def _least_work(rules: Rules, turns: int) -> tuple[float, float]:
    """The rounds of rolls in the fewest games, and their work in plain rolls."""
    if (simulator := _simulator(rules)) is ChainMatches:
        # It plays its turns side by side, so it is quick at any length.
        return 0, 0
    return turns * pace(rules) / simulator.cost_of(rules), FEWEST * turns * pace(rules)


def totals(rules: Rules, effort: int = QUICK, batch_effort: int | None = None) -> Steps[Totals]:
    games, batch = (affordable(rules, 2, each) for each in (effort, batch_effort or effort))
    rng, runs = np.random.default_rng(0), []
    for done in range(0, games, batch):
        more = min(batch, games - done)
        innings = first_innings(rules, more, rng)
        runs.append((yield from part(innings, done / games, (done + more) / games))[0])
    return _totals(rules, np.concatenate(runs).astype(np.int64))


def scheduled_totals(rules: Rules, effort: int = QUICK) -> Steps[Totals]:
    """The first side's runs in all its scheduled innings, with no mercy rule."""
    games, first = affordable(rules, len(rules.schedule.order), effort), start(rules)
    unmerciful = first._replace(schedule=first.schedule._replace(mercy=None), totals=(0, 0))
    block = yield from playing(rules, games, unmerciful, break_ties=False)
    return _totals(rules, block.totals[:, first.batting].astype(np.int64))


def _totals(rules: Rules, runs: Numbers) -> Totals:
    games = len(runs)
    if runs.max() > limits.CHARTED_RUNS:
        advice = Rulebook.class_for(rules.sport).explorer.shorter
        raise DiceSportsError(
            f"An innings of {rules.title} can run past the limit of {limits.CHARTED_RUNS:,} runs"
            f" for odds and charts. {advice} It can still be played."
        )
    mean = average(int(runs.sum()), sum(each * each for each in runs.tolist()), games)
    return Totals(np.bincount(runs) / games, mean, games)


def rolls_a_game(rules: Rules, effort: int = QUICK) -> Steps[float]:
    check_length(rules, turns := len(rules.schedule.order))
    games = affordable(rules, turns, effort)
    return (yield from playing(rules, games, start(rules))).rolls / games


@cached_by_rules()
def pace(rules: Rules) -> float:
    """Roughly the work of simulating one innings, in plain rolls."""
    _, rolls = finish(first_innings(rules, _PILOT, np.random.default_rng(0)))
    # The computer may choose every play, and never roll.
    return max(rolls, 1) / _PILOT * _simulator(rules).cost_of(rules)


def _simulator(rules: Rules) -> type[Matches]:
    """The quickest that can play these rules."""
    if not uses_solver(rules):
        with suppress(OverBudget):
            chains_of(rules)
            return ChainMatches
    own = Analysis.of(rules.sport).simulator(rules)
    return own if own and rules.uses_only(own.implements) else Walks


def affordable(rules: Rules, turns: int, effort: int) -> int:
    # A simulator's cost allows for two choices. Each further one adds moves and situations too.
    a_game = turns * pace(rules) * max(2 * (len(rules.choices) - 2), 1)
    games = min(max(effort / a_game, FEWEST), MOST)
    return int(float(f"{games:.0e}"))


@cached_by_rules()
def one_innings_each(rules: Rules) -> Rules:
    return with_settings(rules, {"innings": 1} if rules.innings > 1 else {})


def first_innings(
    rules: Rules, games: int, rng: np.random.Generator
) -> Steps[tuple[Numbers, float]]:
    """The runs in each, and about how many rolls they took in all."""
    side = rules.schedule.side(0)
    if _simulator(rules) is ChainMatches:
        dice = ChainMatches(rules, BOTH_MEDIUM, rng).dice
        return (yield from rollers(rules)[side].innings(dice, np.arange(games)))
    short = one_innings_each(rules)
    simulator = _simulator(short)(short, BOTH_MEDIUM, rng)
    # Extra innings would add to the totals.
    block = yield from simulator.playing(games, start(short), rules.schedule.tie != "extra")
    return block.totals[:, side] - rules.head_start[side], block.rolls / 2
