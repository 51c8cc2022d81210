"""A simulation in the terminal: its progress, then its figures beside the exact ones."""

import secrets
import time
from collections.abc import Iterator
from typing import Any

from dicesports.analysis.best_play.computer import check_level
from dicesports.analysis.simulate.expected import Expected, expected
from dicesports.analysis.simulate.intervals import Estimate, share
from dicesports.analysis.simulate.simulation import Simulation, all_cores, simulate
from dicesports.analysis.winning import too_big
from dicesports.cli.output import line, print_grid, print_json, progress_bar, say
from dicesports.cli.solving import wait_for_solver
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.text import percent, plural

_SIDES = ("First side", "Second side")


def run(
    rules: Rules, games: int, seed: int | None, asked: list[str], cores: int | None, as_json: bool
) -> None:
    levels = _levels(rules, asked)
    seed = secrets.randbelow(10**6) if seed is None else seed
    cores = min(cores or all_cores(), all_cores())
    began = time.perf_counter()
    with progress_bar("Playing", games, "{task.completed:,} of {task.total:,}") as advance:
        found = simulate(rules, games, seed, levels, cores, advance)
    seconds = time.perf_counter() - began
    exact = expected(rules, levels)
    if as_json:
        about = {
            "game": rules.name,
            "seed": seed,
            "levels": levels if rules.has_decisions else None,
        }
        print_json(about | _figures(found) | {"exact": exact._asdict()})
        return
    say(f"{rules.title}: {plural(games, 'game')}, seed {seed}", "bold")
    if rules.has_decisions:
        say(f"Levels: {levels[0]} batting first, {levels[1]} batting second.")
    line()
    print_grid(("", "Simulated", "95% interval", "Exact"), _rows(rules, found, exact))
    line()
    if why := too_big(rules) if not rules.has_decisions or not asked else None:
        say(why)
    say(f"{plural(found.rolls, 'roll')} in {seconds:.2f} seconds.", "dim")


def _levels(rules: Rules, asked: list[str]) -> list[str]:
    levels = [level.strip().casefold() for level in asked]
    for level in levels:
        check_level(level)
    if not levels or "perfect" in levels:
        wait_for_solver(rules)
    why = too_big(rules) if rules.has_decisions else None
    if why and "perfect" in levels:
        raise DiceSportsError(f"{why} Use --level medium or --level easy.")
    return (2 * (levels or ["medium" if why else "perfect"]))[:2]


def _figures(found: Simulation) -> dict[str, Any]:
    games, sides = found.games, (0, 1)
    return {
        "games": games,
        "wins": found.wins,
        "ties": found.ties,
        "chance": [found.chance(side).value for side in sides],
        "mean_totals": [found.mean_total(side).value for side in sides],
        "rolls_a_game": found.rolls / games,
        "intervals": {
            "chance": [found.chance(side)[1:] for side in sides],
            "wins": [share(wins, games)[1:] for wins in found.wins],
            "ties": share(found.ties, games)[1:],
            "mean_totals": [found.mean_total(side)[1:] for side in sides] if games > 1 else None,
        },
    }


def _rows(rules: Rules, found: Simulation, exact: Expected) -> Iterator[tuple[str, ...]]:
    games = found.games
    # Enough places to see the interval.
    places = 1 + (games >= 10**4) + (games >= 10**6) + (games >= 10**8)

    def chance(what: str, estimate: Estimate, known: float | None) -> tuple[str, ...]:
        value, low, high = (percent(each, places) for each in estimate)
        return what, value, f"{low} to {high}", "-" if known is None else percent(known, places)

    for side, name in enumerate(_SIDES):
        yield chance(
            f"{name} wins", share(found.wins[side], games), exact.wins and exact.wins[side]
        )
    first = found.chance(0), exact.chance and exact.chance[0]
    if rules.tie_stands or found.ties:
        yield chance(
            "Tied" if rules.innings_alike else "Neither wins", share(found.ties, games), exact.ties
        )
        yield chance(f"First side, {'ties' if rules.innings_alike else 'those'} as half", *first)
    elif exact.chance and not exact.wins:
        yield chance("First side's chance", *first)
    for side, name in enumerate(_SIDES):
        value, low, high = (f"{max(each, 0):,.{places}f}" for each in found.mean_total(side))
        known = f"{exact.mean_totals[side]:,.{places}f}" if exact.mean_totals else "-"
        yield f"{name}'s mean total", value, f"{low} to {high}" if games > 1 else "", known
    known = f"{exact.rolls_a_game:,.2f}" if exact.rolls_a_game else "-"
    yield "Rolls a game", f"{found.rolls / games:,.2f}", "", known
