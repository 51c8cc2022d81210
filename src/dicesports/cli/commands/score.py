from typing import Annotated

import typer

from dicesports.cli import options
from dicesports.cli.options import AsJson, GameName, LineUps, Settings, TeamNames
from dicesports.cli.output import print_json, say

app = typer.Typer()


@app.command()
def score(
    game: GameName,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Rolls to score. Default: standard input."),
    ] = None,
    settings: Settings = None,
    teams: TeamNames = None,
    players: LineUps = None,
    orders: options.Orders = None,
    starters: options.Starters = None,
    swaps: options.Swaps = None,
    save: Annotated[bool, typer.Option("--save", help="Keep the game in the history.")] = False,
    as_json: AsJson = False,
) -> None:
    """Score a game from its written rolls.

    Spaces, commas, semicolons and line ends separate rolls, and # starts a comment.
    """
    from dicesports.core.game import Game

    played = Game(*options.game_from(game, settings, teams, players, orders, starters, swaps))
    options.enter_rolls(played, file)
    kept = {}
    if save:
        from dicesports.core.transcript import Transcript

        with options.open_store() as store:
            kept["id"] = store.add(Transcript.of(played), played)
    if as_json:
        from dicesports.wording.scorebook import scorebook

        print_json(kept | scorebook(played))
        return
    from dicesports.cli.card import print_card

    print_card(played, plays=True)
    if kept:
        say(f"Saved as game {kept['id']}.")
