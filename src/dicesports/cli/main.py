"""The `dicesports` command."""

import atexit
import codecs
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer
from typer.core import TyperCommand

from dicesports import __version__
from dicesports.cli.options import Command, Group
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS
from dicesports.text import listed, printable, sentence

# Each module's commands, in the order that --help lists them.
_MODULES = {
    "serve": ("serve", "site"),
    "play": ("play", "resume", "games", "rules"),
    "learn": ("learn", "puzzle"),
    "history": ("score", "history", "show", "delete"),
    "analysis": ("odds", "review", "simulate", "solve"),
    "house": ("check", "compare", "head-start", "tune"),
    "exchange": ("sheet", "worksheet", "export", "import", "backup"),
    **{group: (group,) for group in ("records", "team", "league", "cards")},
}
_PLAIN = str.maketrans("─│┌┐└┘●○•◆◇…–—█░▁▂▃▄▅▆▇·▀±", "-|++++*o.#o.--#.__..==#.#~")


def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        print(f"dicesports {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from dicesports.cli.commands.serve import serve

        serve()


def build(command: str = "") -> typer.Typer:
    """The command that was typed is built alone, which starts sooner."""
    sports = sentence(listed(f"dice {sport}" for sport in SPORTS))
    app = typer.Typer(
        cls=Group,
        help=f"{sports}. With no command, it opens the table in your browser.",
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    holders = [module for module, names in _MODULES.items() if command in names]
    for module in holders or _MODULES:
        commands = import_module(f"dicesports.cli.commands.{module}").app
        for each in commands.registered_commands:
            each.cls = Command if each.cls is TyperCommand else each.cls
            name = each.name or each.callback.__name__
            if not commands.info.name and (name == command or not holders):
                app.registered_commands.append(each)
        # A module whose app has a name is a group, such as `team`.
        if commands.info.name:
            app.add_typer(commands)
    return app


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Something to show for a character that this terminal's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_PLAIN)
    return plain.encode("ascii", "replace").decode(), error.end


def main() -> None:
    # Our matrices are small. On a busy machine OpenBLAS's threads made a tune 60 times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A last sweep for garbage would only delay the exit.
    atexit.register(gc.freeze)
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")
    try:
        try:
            build(*sys.argv[1:2])(prog_name="dicesports")
        finally:
            sys.stdout.flush()
    except DiceSportsError as error:
        print(*map(printable, str(error).splitlines()), sep="\n", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        # Otherwise Python tries the failed write again on the way out, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        place = printable(str(error.filename or "The output"))
        print(f"{place}: {error.strerror or error}.", file=sys.stderr)
        sys.exit(2)
