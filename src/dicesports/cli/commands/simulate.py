from pathlib import Path
from typing import Annotated

import typer

from dicesports import limits, saving
from dicesports.cli import options
from dicesports.cli.options import AsJson, GameName, Seed, Settings
from dicesports.errors import DiceSportsError

app = typer.Typer()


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
    as_json: AsJson = False,
) -> None:
    """Play many whole games, and set them beside the exact figures.

    The same seed gives the same result on any number of cores.
    """
    if levels and len(levels) > 2:
        raise DiceSportsError(f"A game has two sides, but --level is given {len(levels)} times.")
    rules = options.rules_with_cards(game, settings, teams, orders, starters, swaps)
    if rows:
        saving.check_free(rows, replace=force)
    from dicesports.cli.simulating import run

    run(rules, games, seed, levels or [], cores, rows, as_json)
