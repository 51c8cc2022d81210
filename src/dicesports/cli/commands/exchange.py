"""The commands that write files to print or to send, and that bring such files in."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from dicesports import limits, saving
from dicesports.cli import options
from dicesports.cli.options import Command, Force, GameName, LineUps, Paper, Settings, TeamNames
from dicesports.cli.output import Json, line, report_written, say, wait_with_bar, warn, write_file
from dicesports.files import read_bytes
from dicesports.registry import SPORTS
from dicesports.text import listed

app = typer.Typer()


@app.command()
def sheet(
    game: GameName,
    output: Annotated[Path | None, options.output_option("GAME.pdf", "FILE.pdf")] = None,
    paper: Paper = None,
    settings: Settings = None,
    teams: TeamNames = None,
    players: LineUps = None,
    real_game: Annotated[
        bool, typer.Option("--real-game", help="A scorecard and bingo to take to a real game.")
    ] = False,
    force: Force = False,
) -> Json:
    """Make a PDF to play on, with the chart and short rules."""
    from dicesports.export.paper.outing import outing
    from dicesports.export.paper.sheet import sheet as draw

    rules = options.rules_from(game, settings)
    sides, size = options.sides_named(rules, teams, players), options.paper_or_usual(paper)
    if real_game:
        path = output or Path(f"real-{rules.sport}.pdf")
        return write_file(path, force, lambda: outing(rules.sport, sides, size))
    return write_file(output or Path(f"{rules.name}.pdf"), force, lambda: draw(rules, sides, size))


@app.command()
def worksheet(
    game: GameName,
    output: Annotated[Path | None, options.output_option("GAME-worksheet.pdf", "FILE.pdf")] = None,
    paper: Paper = None,
    settings: Settings = None,
    force: Force = False,
) -> Json:
    """Make a PDF for a class: a tally chart, questions and answers."""
    from dicesports.lesson.worksheet import worksheet as draw

    rules = options.rules_from(game, settings)
    path = output or Path(f"{rules.name}-worksheet.pdf")
    return write_file(path, force, lambda: draw(rules, options.paper_or_usual(paper)))


class _ListsFormats(Command):
    def get_help(self, ctx: Any) -> str:
        from dicesports.export.formats import own_formats

        own = own_formats(*SPORTS)
        self.parameter("kind").metavar = "|".join(["json", "csv", "pdf", "link", *own])
        folders = listed(each.title for each in own.values() if each.add_to_folder)
        self.parameter("output").help = f"A file or, for {folders}, a folder."
        return super().get_help(ctx)


@app.command(cls=_ListsFormats)
def export(
    game_id: Annotated[
        int | None,
        typer.Argument(metavar="ID", help="A saved game's number (see 'dicesports history')."),
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="Default: by the file's ending, or else json.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="PATH")] = None,
    paper: Paper = None,
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="GAME", help="Give a link to these rules, with no ID."),
    ] = None,
    address: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where a link opens. Default: 'dicesports serve' here."),
    ] = None,
    force: Force = False,
) -> Json:
    """Write a saved game as a PDF, as a link to send, or for another program."""
    from dicesports.cli import links
    from dicesports.export.formats import format_for, formats_of
    from dicesports.export.link import game_fragment

    if rules is not None or address is not None:
        kind = kind or "link"
        if kind.casefold() != "link":
            raise typer.BadParameter("--rules and --address go only with --format link.")
    if rules is not None and game_id is None:
        return links.give(links.of_rules(rules), address, output, force)
    if rules is not None or game_id is None:
        raise typer.BadParameter("Give a saved game's ID, or else --rules.")
    ending = output.suffix.casefold()[1:] if output else ""
    kind = kind.casefold() if kind else ending if ending in formats_of(*SPORTS) else "json"
    with options.open_store() as store:
        saved = store.load(game_id)
        if kind == "link":
            return links.give(game_fragment(saved.transcript), address, output, force)
        chosen = format_for(saved.game, kind)
        path = output or Path(f"game-{game_id}{chosen.ending}")
        if chosen.add_to_folder:
            return report_written(chosen.add_to_folder(store, game_id, path, force))

        def make() -> tuple[bytes, Sequence[str]]:
            if kind == "pdf":
                from dicesports.analysis.winning import evaluator

                # The graph of the chances is left out unless they are known.
                evaluator(saved.game.rules).status(wait=True)
            content, warnings = chosen.write(store, saved, options.paper_or_usual(paper))
            assert isinstance(content, bytes)
            return content, warnings

        return write_file(path, force, make)


@app.command("import")
def bring_in(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A game file, a backup, a link, or a file with a link in it."
        ),
    ],
    keep_both: Annotated[
        bool, typer.Option("--keep-both", help="Keep a link's house rules beside yours.")
    ] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Let a link replace house rules, or carry on a fixture."),
    ] = False,
) -> Json:
    """Bring in a game exported as JSON, open a link, or restore a backup.

    Every game is checked by replaying it. Nothing here is lost, and nothing comes in twice.
    """
    from dicesports.cli import links
    from dicesports.export import restoring

    if links.is_link(source):
        return links.take(source, keep_both, force)
    with _opened(Path(source)) as file:
        if message := links.message_in(file):
            return links.take(message, keep_both, force)
        with options.open_store() as store:
            carry_on = "Whatever came in is whole. Import the file again for the rest."
            imported = wait_with_bar("Importing", restoring.bring_in(store, file, source), carry_on)
    warn(*imported.problems)
    for sentence in (imported.words, *imported.notes):
        say(sentence)
    said = {"id": imported.game_id, "problems": imported.problems, "notes": imported.notes}
    return {**said, **imported.counts}


def _opened(path: Path) -> BinaryIO:
    with suppress(OSError):
        if path.is_file():
            return path.open("rb")
    # This reads a pipe, and otherwise says what is wrong with the path.
    return BytesIO(read_bytes(path, limits.BACKUP_FILE))


@app.command()
def backup(
    output: Annotated[Path | None, options.output_option("dicesports-DATE.json")] = None,
    force: Force = False,
) -> Json:
    """Write all your games, teams and house rules to one file."""
    from dicesports.export.backup import back_up

    path = output or Path(f"dicesports-{date.today()}.json")
    saving.check_free(path, replace=force)
    with options.open_store() as store:
        content, problems = wait_with_bar("Backing up", back_up(store), "Nothing was written.")
    saving.save(path, content, replace=force)
    warn(*problems)
    line(f"Wrote {path}. Restore it with: dicesports import {path}")
    return {"files": [str(path)], "problems": problems}
