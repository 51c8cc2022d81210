"""Faults that are the input's, not the program's. Each message is fit to show a player."""

from collections.abc import Sequence
from typing import NamedTuple


class DiceSportsError(Exception):
    """Bad input, or something on this machine that the user can put right."""


class IllegalMove(DiceSportsError):
    """A roll or decision that the rules don't allow at this point."""


class RollsError(DiceSportsError):
    """Written rolls that can't be read or played."""


class Problem(NamedTuple):
    """One fault in a rules file, and how to mend it."""

    file: str
    line: int | None
    message: str
    mend: str = ""

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.message} {self.mend}".rstrip()


class RulesError(DiceSportsError):
    """A rules file or setting that can't be used, with every problem found."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = tuple(problems)
