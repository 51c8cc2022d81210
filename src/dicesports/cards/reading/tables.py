"""Tables of figures, with their columns found by what their headings mean."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from dicesports.errors import DiceSportsError
from dicesports.text import quoted

# For each meaning, its headings with spaces between them, such as {"runs": "r runs runsscored"}.
# Letter case, spaces and punctuation don't count, except for % and /.
Headings = Mapping[str, str]

_BLANK = {"", "-", "--", "–", "—", "n/a", "na", "null", "#div/0!", "#n/a", "dnb"}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' \u00a0\u202f]\d{3})+")
# Thousands marked and decimals too, as in 1,234.5 or 1.234,5.
_GROUPED = re.compile(r"[1-9]\d{0,2}(([,' \u00a0\u202f]\d{3})+\.|([.' \u00a0\u202f]\d{3})+,)\d+")
_NUMBER = re.compile(r"\d{1,9}([.,]\d*)?|[.,]\d+|\d[.,]\d+[Ee][+-]0\d")


def is_blank(cell: str) -> bool:
    return cell.strip().casefold() in _BLANK


@lru_cache(maxsize=1024)
def spelling(heading: str) -> str:
    return re.sub(r"[^\w%/]|_", "", unicodedata.normalize("NFKC", heading).casefold())


def columns_of(header: Sequence[str], headings: Headings) -> dict[str, list[int]]:
    """The places of each meaning's columns, from the left. Two meanings may share a heading."""
    meanings = _meanings(tuple(headings.items()))
    found: dict[str, list[int]] = {}
    for at, cell in enumerate(header):
        for meaning in meanings.get(spelling(cell[:80]), ()):
            found.setdefault(meaning, []).append(at)
    return found


@lru_cache(maxsize=16)
def _meanings(headings: tuple[tuple[str, str], ...]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for meaning, words in headings:
        for word in dict.fromkeys(map(spelling, words.split())):
            found.setdefault(word, []).append(meaning)
    return found


@dataclass
class Table:
    # The file, and the sheet if there are several.
    place: str
    header: Sequence[str]
    columns: Mapping[str, Sequence[int]]
    # The sheet's name and any words just above the header, such as "Bowling".
    title: str = ""
    rows: list["Row"] = field(default_factory=list)
    # The rows that are no player's, such as totals, each as its first words and its line.
    left_out: list[str] = field(default_factory=list)

    def __contains__(self, meaning: str) -> bool:
        return meaning in self.columns

    def __iter__(self) -> Iterator["Row"]:
        return iter(self.rows)

    def heading(self, meaning: str, which: int = 0) -> str:
        """As the file has it."""
        return self.header[self.columns[meaning][which]]

    def unused(self, used: Iterable[str]) -> list[str]:
        """The headings of the columns that have none of these meanings."""
        taken = {at for meaning in used for at in self.columns.get(meaning, ())}
        return [cell for at, cell in enumerate(self.header) if cell and at not in taken]


@dataclass(slots=True)
class Row:
    """`which` chooses among columns with one meaning: 0 is the first from the left, -1 the last."""

    table: Table
    line: int
    cells: Sequence[str]

    def text(self, meaning: str, which: int = 0) -> str:
        """Empty if there is no such column."""
        try:
            return self.cells[self.table.columns[meaning][which]].strip()
        except LookupError:
            return ""

    def number(self, meaning: str, which: int = 0) -> float | None:
        """None for a missing column, an empty cell or a dash. A decimal comma is understood."""
        text = self.text(meaning, which)
        if is_blank(text):
            return None
        if _GROUPED.fullmatch(text):
            whole, _, part = re.sub(r"[.,](?=\d+$)", "|", text).partition("|")
            text = re.sub(r"\D", "", whole) + f".{part}"
        # A star marks a score that was not out.
        if not _NUMBER.fullmatch(text := text.removesuffix("*")):
            raise self._not(meaning, which, "a number")
        return float(text.replace(",", "."))

    def count(self, meaning: str, which: int = 0) -> int | None:
        """A whole number from 0 up, or None as for `number`. It may have thousands marked."""
        text = self.text(meaning, which)
        if text.isdecimal() and len(text) < 10:
            return int(text)
        if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
            either = f"{text[:-4]} or {text.replace('.', '')}"
            raise self.fault(f"{quoted(text)} could be {either}. Write it with no dot.")
        if _THOUSANDS.fullmatch(text) and len(text) < 12:
            return int(re.sub(r"\D", "", text))
        number = self.number(meaning, which)
        if number is not None and not number.is_integer():
            raise self._not(meaning, which, "a whole number")
        return None if number is None else int(number)

    def fault(self, message: str) -> DiceSportsError:
        """An error to raise, which names this row's file and line."""
        return DiceSportsError(f"{self.table.place}, line {self.line}: {message}")

    def _not(self, meaning: str, which: int, wanted: str) -> DiceSportsError:
        heading, text = self.table.heading(meaning, which), self.text(meaning, which)
        return self.fault(f"{quoted(heading)} must be {wanted} from 0 up, not {quoted(text)}.")
