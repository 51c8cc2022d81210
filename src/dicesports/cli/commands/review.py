from typing import Annotated

import typer

from dicesports.cli import options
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
    from dataclasses import asdict

    with options.open_store() as store:
        *_, transcript, game = store.load(game_id)

    from dicesports.analysis.review import review as analysis
    from dicesports.cli.review import print_review
    from dicesports.cli.solving import wait_for_solver

    wait_for_solver(game.rules)
    found = analysis.review(game, transcript.own_decisions(game), transcript.computers)
    if as_json:
        about = {"id": game_id, "teams": [team.name for team in game.teams]}
        print_json(about | {"finished": game.finished} | asdict(found))
    else:
        print_review(game, found, every)
