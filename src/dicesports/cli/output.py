"""Writing to the terminal. Nothing here reads markup, so users' text stays text."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from threading import Timer
from typing import TYPE_CHECKING, Any, TextIO

from dicesports import saving
from dicesports.core.rules import Rules
from dicesports.jobs import Result, Steps, finish, watcher

if TYPE_CHECKING:
    from rich.console import Console

# What a command returns, for --json to print.
Json = dict[str, Any]
# Whether the running command was given --json.
asked_json = ContextVar("asked_json", default=False)
_NARROWEST = 8
# Work that is over sooner shows no bar.
_SECONDS_BEFORE_A_BAR = 0.4


def is_quiet() -> bool:
    """With --json nothing is said, unless the command has sent its words to standard error."""
    return asked_json.get() and sys.stdout is not sys.stderr


def is_interactive() -> bool:
    """Whether a person is reading what is said, and can answer."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and not is_quiet()


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def console(stderr: bool = False) -> "Console":
    return _console(sys.stderr if stderr else sys.stdout)


@lru_cache(maxsize=2)
def _console(file: TextIO) -> "Console":
    from rich.console import Console

    # A pipe gets 80 columns whatever window it was started from, so that output repeats.
    width = None if file.isatty() else 80
    return Console(file=file, markup=False, emoji=False, highlight=False, width=width)


def width() -> int:
    return min(console().width, 100)


def line(text: str = "", style: str = "") -> None:
    """One line, as it is."""
    if is_quiet():
        return
    if style and console().is_terminal:
        console().print(text, style=style, soft_wrap=True)
    else:
        print(text)


def wrap(text: str, first: str = "", hang: str | None = None) -> list[str]:
    """Lines that fit the window. `first` begins the first of them, and `hang` the others."""
    from rich.cells import cell_len

    if cell_len(first + text) <= width():
        return [(first + text).rstrip()]
    from rich.text import Text

    hang = " " * cell_len(first) if hang is None else hang
    # Whatever `first` has beyond the indent wraps with the text.
    lead, rest = first[: len(hang)], first[len(hang) :]
    rows = Text(rest + text).wrap(console(), max(width() - len(hang), _NARROWEST))
    return [f"{hang if at else lead}{row.plain}".rstrip() for at, row in enumerate(rows)]


def say(text: str = "", style: str = "", first: str = "", hang: str | None = None) -> None:
    """A paragraph, wrapped."""
    for row in () if is_quiet() else wrap(text, first, hang):
        line(row, style)


def warn(*warnings: str) -> None:
    for text in warnings:
        print(f"Warning: {text}", file=sys.stderr)


def heading(text: str) -> None:
    line()
    say(text, "bold")


@contextmanager
def working(label: str, if_stopped: str = "") -> Iterator[Callable[[float], None]]:
    """Show a person at a terminal how slow work is going. Ctrl-C stops it.

    The bar follows any job that is waited for inside, and pulses at other times. Work that is not
    a job may call the function that this gives with its share done.
    """
    if asked_json.get() or not _is_watched():
        yield lambda _: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = label, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console(), transient=True)
    task = bar.add_task("", total=None)

    def show(share: float) -> None:
        bar.tasks[0].total = 1 if share < 1 else None
        bar.update(task, completed=share % 1)

    delay, outer = Timer(_SECONDS_BEFORE_A_BAR, bar.start), watcher.set(show)
    delay.start()
    try:
        yield show
    except KeyboardInterrupt:
        print(f"Stopped. {if_stopped}".rstrip(), file=sys.stderr)
        raise
    finally:
        watcher.reset(outer)
        delay.cancel()
        delay.join()
        bar.stop()


def _is_watched() -> bool:
    return sys.stdout.isatty() and sys.stderr.isatty() and console().is_interactive


def wait_with_bar(label: str, steps: Steps[Result], if_stopped: str = "") -> Result:
    with working(label, if_stopped):
        return finish(steps)


def wait_for_solver(rules: Rules) -> None:
    """Solve if need be. It returns at once if the game needs no solver, or can't be solved."""
    from dicesports.analysis.sport import uses_solver
    from dicesports.analysis.winning import evaluator

    if uses_solver(rules) and (chances := evaluator(rules)).status().solving is not None:
        label = f"Working out {'best play' if rules.has_decisions else 'the chances'}"
        wait_with_bar(label, chances.solving())


def write_file(
    path: Path, force: bool, make: Callable[[], tuple[bytes | str, Sequence[str]]]
) -> Json:
    """`make` gives the content and any warnings. A name that is taken is refused before that."""
    saving.check_free(path, replace=force)
    with working("Writing", "Nothing was written."):
        content, warnings = make()
    saving.save(path, content, replace=force)
    return report_written([path], warnings)


def report_written(files: list[Path], warnings: Sequence[str] = ()) -> Json:
    warn(*warnings)
    line(f"Wrote {', '.join(map(str, files))}.")
    return {"files": list(map(str, files)), "warnings": warnings}
