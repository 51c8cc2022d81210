from pathlib import Path
from typing import Annotated

import typer

from dicesports.cli import options
from dicesports.cli.options import AsJson, Force, Paper
from dicesports.cli.output import report_written


def print_cards(
    name: Annotated[str, typer.Argument(metavar="SET", help="A set's name, or SET/TEAM.")],
    team: Annotated[str, typer.Option("--team", metavar="TEAM", help="A team's id or name.")] = "",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.pdf", help="Default: SET-TEAM.pdf."),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Every player, and not just a game's squad.")
    ] = False,
    paper: Paper = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a PDF of a team's cards, to cut out and play with."""
    from dicesports import saving
    from dicesports.cards.finding import find_team, set_and_team
    from dicesports.views.card_paper import file_name, team_cards

    card_set, chosen = set_and_team(name, team)
    chosen = chosen or find_team(card_set.name, card_set.sport)[1]
    path = output or Path(file_name(card_set, chosen))
    saving.check_free(path, replace=force)
    pdf, warnings = team_cards(card_set, chosen, options.paper_or_usual(paper), everyone)
    saving.save(path, pdf, replace=force)
    report_written([path], warnings, as_json)
