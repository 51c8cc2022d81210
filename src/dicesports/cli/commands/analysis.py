"""The commands that work out chances: odds, review, simulate and solve."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import dicesports
from dicesports import limits
from dicesports.cli import options
from dicesports.cli.options import GameId, GameName, Seed, Settings, TeamNames
from dicesports.cli.output import Json, asked_json, line, say, wait_for_solver, working
from dicesports.cli.reports import print_blocks, show_result
from dicesports.errors import DiceSportsError
from dicesports.text import plural

if TYPE_CHECKING:
    from dicesports.api.game import Rows

app = typer.Typer()
_ROWS_AT_ONCE = 1 << 16


@app.command()
def odds(
    game: GameName,
    after: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The rolls so far. Use - for standard input."),
    ] = None,
    settings: Settings = None,
    teams: TeamNames = None,
    orders: options.Orders = None,
    starters: options.Starters = None,
    swaps: options.Swaps = None,
) -> Json:
    """Work out exact chances, at the start or after some rolls.

    Where there are decisions, the chances are under best play by both sides. Rules too big to solve
    are simulated instead, and the answer says so.
    """
    from dicesports.core.game import Game

    rules, sides = options.game_from(game, settings, teams, None, orders, starters, swaps)
    played = Game(rules, sides)
    if after is not None:
        options.enter_rolls(played, after)
    if not played.finished:
        wait_for_solver(rules)
    with working("Working out the chances"):
        found = dicesports.odds(played)
    return show_result(found)


@app.command()
def review(
    game_id: GameId,
    every: Annotated[
        bool, typer.Option("--all", help="List every decision, not only the costliest.")
    ] = False,
) -> Json:
    """Show a saved game's turning points, mistakes and luck."""
    game = dicesports.Game.open(game_id)
    wait_for_solver(game.rules)
    with working("Reviewing"):
        found = dicesports.review(game)
    if not asked_json.get():
        print_blocks(found.report(every))
    return {"id": game_id} | found.as_json()


@app.command()
def simulate(
    game: GameName,
    games: Annotated[
        int,
        typer.Option(
            "-n", "--games", metavar="N", min=1, max=limits.SIMULATED_GAMES, help="Games to play."
        ),
    ] = 100_000,
    seed: Seed = None,
    levels: Annotated[
        list[str] | None,
        typer.Option(
            "--level",
            metavar="LEVEL",
            help="Where there are decisions: easy, medium or perfect (the default)."
            " Give it twice to set the side batting first and then the other.",
        ),
    ] = None,
    cores: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Cores to use. Default: all.")
    ] = None,
    settings: Settings = None,
    teams: options.CardTeams = None,
    orders: options.Orders = None,
    starters: options.Starters = None,
    swaps: options.Swaps = None,
    rows: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Also write a row for each game.")
    ] = None,
    force: options.Force = False,
) -> Json:
    """Play many whole games, and set them beside the exact figures.

    The same seed gives the same result on any number of cores.
    """
    from dicesports import saving

    if levels and len(levels) > 2:
        raise DiceSportsError(f"A game has two sides, but --level is given {len(levels)} times.")
    rules = options.rules_with_cards(game, settings, teams, orders, starters, swaps)
    if rows:
        saving.check_free(rows, replace=force)
    from dicesports.analysis.best_play.computer import check_level
    from dicesports.analysis.winning import evaluator

    levels = [level.strip().casefold() for level in levels or ()]
    # A misspelt level is refused before anyone waits for the solver.
    for level in levels:
        check_level(level)
    if not levels or "perfect" in levels:
        wait_for_solver(rules)
    players, began = (2 * levels)[:2] or None, time.perf_counter()
    with working("Playing", "Nothing was written." if rows else "") as show:
        result = dicesports.simulate(
            rules,
            games,
            seed=seed,
            players=players,
            rows=bool(rows),
            cores=cores,
            progress=lambda played: show(played / games),
        )
        seconds = time.perf_counter() - began
        if rows:
            saving.save(rows, _csv(result.rows), replace=force)
    keys = show_result(result)
    if not (rules.has_decisions and levels) and (why := evaluator(rules).status().too_big):
        say(why)
    say(f"{plural(round(result.rolls_a_game * games), 'roll')} in {seconds:.2f} seconds.", "dim")
    if rows:
        line(f"Wrote {rows}, with a row for each game.")
    return keys


def _csv(rows: "Rows") -> bytes:
    """Every cell is a whole number, so none needs quoting."""
    parts = [f"{','.join(rows)}\r\n".encode()]
    for first in range(0, len(rows["winner"]), _ROWS_AT_ONCE):
        some = (column[first : first + _ROWS_AT_ONCE].tolist() for column in rows.values())
        parts.append("".join(map("{},{},{}\r\n".format, *some)).encode())
    return b"".join(parts)


@app.command()
def solve(game: GameName, settings: Settings = None) -> Json:
    """Work out best play now, so that nothing waits for it later.

    Only games with choices need this. It otherwise happens by itself, the first time that it is
    needed. One solve serves every head start and both ways of settling a tie.
    """
    rules = options.rules_from(game, settings)
    if not rules.has_decisions:
        say(f"No choice changes the chances in {rules.title}, so there is nothing to solve.")
        say("'dicesports odds' gives its chances at once.")
        return {"decisions": False, "chance": None, "already_solved": None, "file": None}
    from dicesports.analysis.sport import best_play
    from dicesports.core.match import start

    known = best_play(rules).job().done
    wait_for_solver(rules)
    first = best_play(rules).solve().value(start(rules))
    file = best_play(rules).file()
    say(f"{rules.title} {'was already' if known else 'is'} solved.", "bold")
    ties = ", a tie counting half" if rules.tie_stands else ""
    say(f"With best play by both, the side batting first has a {first:.3%} chance{ties}.")
    if file:
        say(f"The solution is kept in {file.parent}.")
    else:
        say("The solution is not kept on disk, so it will be worked out again when needed.")
    found = {"chance": [first, 1 - first], "already_solved": known, "file": file and str(file)}
    return {"decisions": True} | found
