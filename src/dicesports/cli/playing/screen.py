"""Commentary that scrolls, above a board that is redrawn in place where the terminal allows."""

import time
from collections.abc import Iterable

from rich.cells import cell_len
from rich.control import Control
from rich.segment import ControlType

from dicesports.cli.output import console, line, say, wrap
from dicesports.cli.playing import keyboard
from dicesports.cli.playing.ticker import Line

# However many lines there are, showing them takes no longer than this many pauses.
_MOST_PAUSES = 300

# Some text and its style.
Styled = tuple[str, str]


class Screen:
    def __init__(self, by_key: bool, pace: float) -> None:
        self.by_key = by_key
        self.pace = pace
        self.redraws = keyboard.is_interactive() and not console().is_dumb_terminal
        # What was last typed, if it was a line and has been wiped from the screen.
        self.last_line = ""

    def tick(self, lines: Iterable[Line]) -> None:
        shown = list(lines)
        for at, (lead, text, style) in enumerate(shown):
            if at and self.pace:
                time.sleep(self.pace * min(1, _MOST_PAUSES / len(shown)))
            say(text, style, lead)

    def ask(self, board: Iterable[Styled]) -> str | None:
        """Show styled lines until a key or a line is typed."""
        if self.redraws and not self.by_key and keyboard.is_waiting():
            # It was typed ahead, and has been echoed already.
            return self._read_line()
        rows = [(row, style) for text, style in board for row in wrap(text)]
        for row, style in rows:
            line(row, style)
        if self.by_key:
            print(end="", flush=True)
            try:
                return keyboard.read_key()
            finally:
                self._erase(len(rows))
        print("> ", end="", flush=True)
        typed = self._read_line()
        if typed is None or not keyboard.is_interactive():
            say(typed or "", hang="  ")
        # The echo of more lines, pasted with this one, would put the count of rows out.
        if self.redraws and not keyboard.is_waiting():
            self._erase(len(rows) + 1 + cell_len(f"> {typed or ''}") // console().width)
        return typed

    def _read_line(self) -> str | None:
        typed = keyboard.read_line()
        self.last_line = typed if typed and self.redraws else ""
        return typed

    def _erase(self, rows: int) -> None:
        if self.redraws:
            up = (ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2)
            console().control(Control(ControlType.CARRIAGE_RETURN, *up * rows))
