from typing import Annotated

import typer

from dicesports.cli.options import AsJson, GameId
from dicesports.cli.output import print_json

app = typer.Typer()


@app.command()
def review(
    game_id: GameId,
    every: Annotated[
        bool, typer.Option("--all", help="List every decision, not only the costliest.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show a saved game's turning points, mistakes and luck.

    \b
    Examples:
      dicesports review 12
      dicesports review 12 --all
      dicesports review 12 --json
    """
    from dicesports import api
    from dicesports.cli.review import print_review
    from dicesports.cli.solving import wait_for_solver

    game = api.Game.open(game_id)
    wait_for_solver(game._match.rules)
    found = api.review(game)
    if as_json:
        print_json({"id": game_id} | found._json)
    else:
        print_review(game._match, found._found, every)
