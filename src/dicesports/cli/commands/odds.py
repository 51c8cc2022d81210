from typing import Annotated

import typer

from dicesports.cli import options
from dicesports.cli.options import AsJson, GameName, Settings, TeamNames
from dicesports.cli.output import print_json

app = typer.Typer()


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
    as_json: AsJson = False,
) -> None:
    """Work out exact chances, at the start or after some rolls.

    Where there are decisions, the chances are under best play by both sides. Rules too big to solve
    are simulated instead, and the answer says so.
    """
    from dicesports.core.game import Game

    rules, sides = options.game_from(game, settings, teams, None, orders, starters, swaps)
    played = Game(rules, sides)
    if after is not None:
        options.enter_rolls(played, after)

    from dicesports import api
    from dicesports.cli.odds import print_odds
    from dicesports.cli.solving import wait_for_solver

    if not played.finished:
        wait_for_solver(rules)
    found = api.odds(api.Game._of(played))
    if as_json:
        print_json(found._json)
    else:
        print_odds(played, found._found)
