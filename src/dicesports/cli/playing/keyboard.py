"""Reading single keys and whole lines. Both give None at the end of the input."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from dicesports import limits
from dicesports.errors import DiceSportsError
from dicesports.files import decode


def is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def read_line() -> str | None:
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
