"""The terminal during a game: keys and lines in, and commentary, dice and a redrawn board out."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.control import Control
from rich.segment import ControlType

from dicesports import limits
from dicesports.cli.output import console, is_interactive, line, say, width, wrap
from dicesports.core.dice import Cup, Die, Face, Roll, ordinary
from dicesports.errors import DiceSportsError
from dicesports.files import decode
from dicesports.reports import Paragraph
from dicesports.text import quoted
from dicesports.wording.charts import face_words

# However many lines there are, showing them takes no longer than this many pauses.
_MOST_PAUSES = 300
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_WIDEST = 22
_NAME_ROOM = 16


def read_line() -> str | None:
    """Like `read_key`, it gives None at the end of the input."""
    if not sys.stdin or not (typed := sys.stdin.buffer.readline(limits.ROLLS_FILE + 1)):
        return None
    if len(typed) > limits.ROLLS_FILE:
        raise DiceSportsError(f"That line is past the limit of {limits.ROLLS_FILE >> 20} MB.")
    return decode(typed, "That line").strip()


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def is_waiting() -> bool:
        return bool(msvcrt.kbhit())

    def read_key() -> str | None:
        key = msvcrt.getwch()
        if key in "\x00\xe0":
            # An arrow or a function key, whose second half follows.
            msvcrt.getwch()
            return "\x1b"
        if key == "\x03":
            raise KeyboardInterrupt
        return None if key == "\x1a" else key

else:
    import re
    import select
    import termios
    import tty

    _UNFINISHED_CODE = re.compile(rb"\x1b+(O|\[[0-9;]*)?")

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Held for the whole game, so that keys pressed early are neither shown nor lost."""
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def is_waiting(seconds: float = 0) -> bool:
        """Whether something has been typed that is still to be read."""
        return bool(select.select([sys.stdin], [], [], seconds)[0])

    def read_key() -> str | None:
        key = code = os.read(sys.stdin.fileno(), 1)
        # An arrow key's code is read to its end and no further, since other keys may follow.
        while _UNFINISHED_CODE.fullmatch(code) and is_waiting(0.02):
            code += os.read(sys.stdin.fileno(), 1) or b"~"
        return None if key in (b"", b"\x04") else key.decode("latin-1")


class Display:
    def __init__(self, by_key: bool, pace: float) -> None:
        self.by_key = by_key
        self.pace = pace
        self.redraws = is_interactive() and not console().is_dumb_terminal
        # A word about what was last typed, which is shown with the next question.
        self.notice = ""
        # What was last typed, if it was a line and has been wiped from the screen.
        self._last_line = ""

    def tick(self, lines: Sequence[Paragraph]) -> None:
        for at, each in enumerate(lines):
            if at and self.pace:
                time.sleep(self.pace * min(1, _MOST_PAUSES / len(lines)))
            say(*each)

    def confirm(self, question: str) -> bool:
        answer = self.ask([Paragraph(f"{question} · n play on", "bold")])
        return (answer or "").casefold() in ("y", "yes")

    def ask(self, question: Sequence[Paragraph], board: Sequence[Paragraph] = ()) -> str | None:
        """Show the question, under the board, until a key or a line is typed."""
        notice, self.notice = self.notice, ""
        if notice and self._last_line:
            # It stays in the commentary, or the next line typed would wipe it unread.
            say(f"{quoted(self._last_line)}: {notice}", "bold yellow")
        elif notice:
            question = [Paragraph(notice, "bold yellow"), *question]
        if self.redraws and not self.by_key and is_waiting():
            # It was typed ahead, and has been echoed already.
            return self._read_line()
        rows = [(row, each.style) for each in (*board, *question) for row in wrap(each.text)]
        for row, style in rows:
            line(row, style)
        if self.by_key:
            print(end="", flush=True)
            try:
                return read_key()
            finally:
                self._erase(len(rows))
        print("> ", end="", flush=True)
        typed = self._read_line()
        if typed is None or not is_interactive():
            say(typed or "", hang="  ")
        # The echo of more lines, pasted with this one, would put the count of rows out.
        if self.redraws and not is_waiting():
            self._erase(len(rows) + 1 + cell_len(f"> {typed or ''}") // console().width)
        return typed

    def _read_line(self) -> str | None:
        typed = read_line()
        self._last_line = typed if typed and self.redraws else ""
        return typed

    def _erase(self, rows: int) -> None:
        if self.redraws:
            up = (ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2)
            console().control(Control(ControlType.CARRIAGE_RETURN, *up * rows))


def small_dice(roll: Roll) -> str:
    return "".join(f"[{face_words(face)}]" for face in roll)


def big_dice(cup: Cup, roll: Roll | None) -> list[str]:
    """Five lines, blank dice before the first roll, or no lines if the dice would not fit."""
    faces = roll or ("",) * len(cup.dice)
    drawn = [_die(die, face) for die, face in zip(cup.dice, faces, strict=True)]
    lines = ["".join(parts) for parts in zip(*drawn, strict=True)]
    return lines if len(lines[0]) <= _WIDEST else []


def _die(die: Die, face: Face) -> list[str]:
    if die.faces == ordinary(6).faces and isinstance(face, int):
        inside, room = list(_PIPS[face]), 5
    else:
        word = face_words(face).upper()
        room = max(5, *(cell_len(str(each).upper()) for each in (*die.faces, word)))
        spare = room - cell_len(word)
        inside = [" " * room, " " * (spare // 2) + word + " " * (spare - spare // 2), " " * room]
    edge = "─" * (room + 2)
    return [f"┌{edge}┐", *(f"│ {row} │" for row in inside), f"└{edge}┘"]


def short(name: str) -> str:
    return name if cell_len(name) <= _NAME_ROOM else set_cell_size(name, _NAME_ROOM - 1) + "…"


def side_by_side(columns: Sequence[Sequence[str]]) -> list[str]:
    columns = [column for column in columns if column]
    widths = [max(map(cell_len, column)) for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    lines = ("   ".join(map(set_cell_size, row, widths)) for row in rows)
    return [set_cell_size(line, width()).rstrip() for line in lines]
