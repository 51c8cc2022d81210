# mypy: ignore-errors
"""Everything that `odds` reports about a game, at its start or part-way through."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis.describe.forecast import Forecast, forecast
from dicesports.analysis.exact.budget import OverBudget
from dicesports.analysis.exact.chances import Exact, decided, exact
from dicesports.analysis.exact.markov_chain import END, Floats
from dicesports.analysis.exact.runs import edge_counts, mean_and_spread, trimmed
from dicesports.analysis.simulate import sampling
from dicesports.analysis.winning import Chance, hint, too_big, wait_for_chance
from dicesports.core.game import Game
from dicesports.sports.baseball.analysis.pitching import (
    Expectancy,
    no_hitters,
    run_expectancy,
    shutouts,
)
from dicesports.sports.cricket.analysis.milestones import Batters, batters
from dicesports.sports.cricket.engine.book import CricketBook
from dicesports.wording.result import headline


class Odds(NamedTuple):
    chance: Chance
    # Not known where best play is solved for the win alone.
    level: float | None
    # A game from its start, wherever this one stands.
    whole: Forecast
    # Why the chances are simulated, the games played for them, and the error in `level`.
    too_big: str | None = None
    simulated: int = 0
    level_error: float = 0.0
    # Each open option's chance for the side that moves.
    options: dict[str, float] | None = None
    # The chance of each total for the innings in progress, were it played out.
    heading_for: Floats | None = None
    all_out: float | None = None
    batters: Batters | None = None
    shutouts: tuple[float, float] | None = None
    no_hitters: tuple[float, float] | None = None
    run_expectancy: list[Expectancy] | None = None


def odds(game: Game) -> Odds:
    """Waits for the solver where there are decisions."""
    rules, position = game.rules, game.position
    why = too_big(rules)
    whole = forecast(rules, sampling.CAREFUL if why else sampling.QUICK)
    if position.result:
        split = decided(position.result)
        found = Odds(Chance(split.first), split.level, whole)
    elif why:
        first, level, games = sampling.chances(rules, position, sampling.CAREFUL)
        found = Odds(Chance(first.value, first.error), level.value, whole, why, games, level.error)
    elif rules.has_decisions:
        found = Odds(wait_for_chance(rules, position), None, whole)
        found = found._replace(options=hint(rules, position) or None)
    else:
        split = exact(rules).split(position)
        found = Odds(Chance(split.first), split.level, whole)
    return found if why or rules.has_decisions else _in_detail(found, game, exact(rules))


def _in_detail(found: Odds, game: Game, solved: Exact) -> Odds:
    position, book = game.position, game.book
    if position.begun and not position.result:
        innings = book.innings if isinstance(book, CricketBook) else book.sides[book.batting].halves
        total = np.concatenate([np.zeros(innings[-1].runs), trimmed(solved.rest(position))])
        found = found._replace(heading_for=total)
    if game.rules.sport == "baseball":
        return found._replace(
            shutouts=shutouts(solved),
            no_hitters=no_hitters(solved),
            run_expectancy=run_expectancy(solved),
        )
    chain = solved.chain
    found = found._replace(all_out=float(edge_counts(chain)[chain.target == END].sum()))
    # Following one batter takes many times the situations, so it can be too big on its own.
    with suppress(OverBudget):
        found = found._replace(batters=batters(game.rules, solved.cells))
    return found


def as_json(game: Game, found: Odds) -> dict[str, Any]:
    whole, heading_for = found.whole, found.heading_for
    report: dict[str, Any] = {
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
    }
    if game.rules.sport == "cricket":
        report["all_out"] = found.all_out
        report["opener"] = found.batters and found.batters.opener._asdict()
        report["batters_an_innings"] = found.batters and found.batters.an_innings._asdict()
    else:
        report["shutout"], report["no_hitter"] = found.shutouts, found.no_hitters
        table = found.run_expectancy
        report["run_expectancy"] = table and [each._asdict() for each in table]
    sample = {"exact": not whole.simulated, "sampled": whole.simulated, "error": whole.mean_error}
    report["innings"] = sample | _totals(whole.distribution)
    report["this_innings"] = None if heading_for is None else _totals(heading_for)
    return report


def _totals(distribution: Floats) -> dict[str, Any]:
    mean, spread = mean_and_spread(distribution)
    return {"mean": mean, "spread": spread, "distribution": distribution.tolist()}
