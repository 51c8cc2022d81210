"""Everything that `odds` reports about a game, at its start or part-way through."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.describing import Forecast, forecast_job
from dicesports.analysis.exact.chances import as_if_alike
from dicesports.analysis.exact.runs import mean_and_spread, trimmed
from dicesports.analysis.measures import OddsFigures
from dicesports.analysis.simulate import sampling
from dicesports.analysis.sport import Analysis
from dicesports.analysis.winning import Chance, evaluator
from dicesports.core.game import Game
from dicesports.jobs import finish
from dicesports.wording.narrator import headline


class Odds(NamedTuple):
    chance: Chance
    # Not known where best play is solved for the win alone.
    level: float | None
    # A game from its start, wherever this one stands.
    whole: Forecast
    figures: OddsFigures
    # Why the chances are simulated, the games played for them, and the error in `level`.
    too_big: str | None = None
    simulated: int = 0
    level_error: float = 0.0
    # Each open option's chance for the side that moves.
    options: dict[str, float] | None = None
    # The chance of each total for the innings in progress, were it played out.
    heading_for: Floats | None = None


def odds(game: Game) -> Odds:
    """Waits for the solver where there are decisions."""
    rules, position = game.rules, game.position
    chances = evaluator(rules)
    why, solved = chances.status(wait=True).too_big, chances.sums
    whole = forecast_job(rules, sampling.CAREFUL if why else sampling.QUICK).wait()
    first_innings = None
    if not (why or rules.has_decisions):
        with suppress(OverBudget):
            first_innings = as_if_alike(rules)
    figures = Analysis.of(rules.sport).odds_figures()(first_innings)
    if result := position.result:
        return Odds(Chance(result.first), float(result.winner is None), whole, figures)
    if why:
        first, ties, games = sampling.chances(rules, position, sampling.CAREFUL)
        return Odds(
            Chance(first.value, first.error), ties.value, whole, figures, why, games, ties.error
        )
    chance, level, total = chances.chance(position), None, None
    if not rules.has_decisions:
        with suppress(OverBudget):
            level = finish(chances.level(position))
    if not solved:
        return Odds(chance, level, whole, figures, options=chances.options(position) or None)
    if position.begun:
        total = np.concatenate([np.zeros(game.book.turn_runs[-1]), trimmed(solved.rest(position))])
    return Odds(chance, level, whole, figures, heading_for=total)


def as_json(game: Game, found: Odds) -> dict[str, Any]:
    whole, heading_for = found.whole, found.heading_for
    sample = {"exact": not whole.simulated, "sampled": whole.simulated, "error": whole.mean_error}
    return {
        "game": game.rules.name,
        "state": headline(game),
        "chance": [found.chance.of(0), found.chance.of(1)],
        "level": found.level,
        "innings_mean": None if game.rules.has_decisions else whole.mean,
        "exact": not found.too_big,
        "simulated": found.too_big
        and {
            "why": found.too_big,
            "games": found.simulated,
            "chance_error": found.chance.error,
            "level_error": found.level_error,
        },
        "options": found.options,
        "rolls_a_game": whole.rolls_a_game,
        **found.figures.as_json(),
        "innings": sample | _totals(whole.distribution),
        "this_innings": None if heading_for is None else _totals(heading_for),
    }


def _totals(distribution: Floats) -> dict[str, Any]:
    mean, spread = mean_and_spread(distribution)
    return {"mean": mean, "spread": spread, "distribution": distribution.tolist()}
