from pathlib import Path
from typing import Annotated

import typer

from dicesports.cli import options
from dicesports.cli.options import AsJson, Force, GameName, Paper, Settings
from dicesports.cli.output import report_written

app = typer.Typer()
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE.pdf", help="Default: GAME-worksheet.pdf."),
]


@app.command()
def worksheet(
    game: GameName,
    output: Output = None,
    paper: Paper = None,
    settings: Settings = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a PDF for a class: a tally chart, questions and answers."""
    from dicesports import saving
    from dicesports.lesson.worksheet import worksheet as draw

    rules = options.rules_from(game, settings)
    path = output or Path(f"{rules.name}-worksheet.pdf")
    saving.check_free(path, replace=force)
    pdf, warnings = draw(rules, options.paper_or_usual(paper))
    saving.save(path, pdf, replace=force)
    report_written([path], warnings, as_json)
