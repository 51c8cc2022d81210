"""The cells of a file that holds a table: a workbook, or text with anything between its cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from html.parser import HTMLParser
from itertools import islice
from typing import NamedTuple

from dicesports import files
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.limits import MB

# The rows that have something in them, each with its number.
Line = tuple[int, list[str]]
Lines = list[Line]
# How much sense the first lines make, divided in one way. It is over 1 only with a header.
Sense = Callable[[Lines], float]

_SEPARATORS = "\t;,|"
_FIRST_LINES, _ROWS_A_STEP = 60, 100
# Sheets are read a row at a time. Styles and the rest are held whole, at many times their size.
_UNPACKED_SHEETS = 3 * MB
_UNPACKED_REST = MB
_CELLS = 2_000_000
_WIDEST_CELL, _LONGEST_LINE = 100, 400


class Sheets(NamedTuple):
    # A text file is one sheet, with no name.
    by_name: dict[str, Lines]
    guessed_encoding: bool = False


def read(data: bytes, source: str, sense: Sense, encoding: str = "") -> Steps[Sheets]:
    if zipfile.is_zipfile(io.BytesIO(data)):
        return Sheets((yield from _workbook(data, source)))
    text, guessed = files.decoded(data, source, encoding)
    return Sheets({"": from_text(text, source, sense)}, guessed)


def from_text(text: str, source: str, sense: Sense) -> Lines:
    """The text divided in the way that makes most sense."""
    separators, text = separators_of(text)
    if text.count('"') % 2 and re.search(rf'(^|[{_SEPARATORS}])"[^"]*\Z', text, re.MULTILINE):
        raise _unclosed(source)
    best: tuple[float, Lines, Iterator[Line]] | None = None
    ways = [_separated(text, each) for each in separators]
    for way in [*ways, _lined_up(text), _web_page(text)]:
        try:
            top = list(islice(way, _FIRST_LINES))
        except (csv.Error, ValueError):
            continue
        # The last two ways count only if they find a header.
        if (score := sense(top)) > (best[0] if best else -1) and (way in ways or score > 1):
            best = score, top, way
    if not best:
        raise _unclosed(source)
    try:
        return [*best[1], *best[2]]
    except csv.Error:
        raise _unclosed(source) from None


def separators_of(text: str) -> tuple[str, str]:
    """Those that may be in use, and the text without Excel's line that names one."""
    if hint := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return hint[1], "\n" + text[hint.end() :]
    return _SEPARATORS, text


def _unclosed(source: str) -> DiceSportsError:
    return DiceSportsError(f"{source} has a quotation mark that is never closed.")


def _filled(rows: Iterable[Line]) -> Iterator[Line]:
    for number, row in rows:
        # An apostrophe is how a name such as =1+1 is kept from running in a spreadsheet.
        cells = [cell.strip() for cell in row]
        if any(cells):
            yield number, [c[1:] if c[:2] in ("'=", "'+", "'@", "'-") else c for c in cells]


def _separated(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    yield from _filled((reader.line_num, row) for row in reader)


def _lined_up(text: str) -> Iterator[Line]:
    """Columns that are lined up with spaces. Each runs between two gaps that every row has."""
    lines = text.split("\n")
    short = (line for line in lines if len(line) <= _LONGEST_LINE)
    rows = [line for line in short if len(re.findall(r"\S {2,}(?=\S)", line)) > 1]
    if len(rows) < 2:
        return
    inked = {at for row in rows for at, sign in enumerate(row) if sign != " "}
    # A gap of one space may be inside every name, so it divides only where a figure follows it.
    starts = [
        at
        for at in sorted(inked)
        if at - 1 not in inked
        and (at - 2 not in inked or any(row[at : at + 1].isdigit() for row in rows))
    ]
    spans = list(zip(starts, [*starts[1:], None], strict=True))
    in_columns = set(rows)
    yield from _filled(
        (number, [line[start:end] for start, end in spans] if line in in_columns else [line])
        for number, line in enumerate(lines, 1)
    )


def _web_page(text: str) -> Iterator[Line]:
    """Some sites save a table as a web page, and name the file .xls."""
    page = _TableRows()
    try:
        page.feed(text)
    except AssertionError:
        # This is how the parser refuses text that only looks like markup.
        return
    yield from _filled(page.rows)


class _TableRows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Lines = []
        self._open_cell: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append((len(self.rows) + 1, []))
            self._open_cell = None
        elif tag in ("td", "th") and self.rows:
            cells, span = self.rows[-1][1], (dict(attrs).get("colspan") or "")[:3]
            self._open_cell = len(cells)
            cells += [""] * (min(int(span) or 1, _WIDEST_CELL) if span.isdecimal() else 1)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "table"):
            self._open_cell = None

    def handle_data(self, data: str) -> None:
        if self._open_cell is not None:
            self.rows[-1][1][self._open_cell] += data


def _workbook(data: bytes, source: str) -> Steps[dict[str, Lines]]:
    """Each sheet that is on show and isn't empty, by its name."""
    try:
        _check_size(data, source)
        return (yield from _worksheets(data, source))
    except DiceSportsError:
        raise
    # A damaged part raises whatever its parser happens to.
    except Exception:
        raise DiceSportsError(
            f"{source} can't be opened as an Excel workbook. Save it as .xlsx or CSV."
        ) from None


def _check_size(data: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = packed.infolist()
    in_sheets = sum(p.file_size for p in parts if p.filename.startswith("xl/worksheets/"))
    rest = sum(p.file_size for p in parts) - in_sheets
    if in_sheets > _UNPACKED_SHEETS or rest > _UNPACKED_REST:
        limit = f"{_UNPACKED_SHEETS // MB} MB of sheets and {_UNPACKED_REST // MB} MB besides"
        raise _too_large(source, f"{limit}, unpacked")


def _worksheets(data: bytes, source: str) -> Steps[dict[str, Lines]]:
    from openpyxl import load_workbook

    # Its warnings are of styles and extensions, which don't matter here.
    warnings.filterwarnings("ignore", module="openpyxl")
    found: dict[str, Lines] = {}
    room, widest = _CELLS, 1
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            # Some programs write the wrong size, which would cut the sheet short.
            sheet.reset_dimensions()
            for number, row in enumerate(sheet.values, 1):
                if number % _ROWS_A_STEP == 1:
                    yield 0
                widest = max(widest, len(row))
                room -= len(row) or 1
                if room < 0 or widest * len(found.get(sheet.title, ())) > _CELLS:
                    raise _too_large(source, f"{_CELLS:,} cells")
                cells = ["" if value is None else str(value).strip() for value in row]
                if any(cells):
                    found.setdefault(sheet.title, []).append((number, cells))
    return {title: _squared(lines) for title, lines in found.items()}


def _squared(lines: Lines) -> Lines:
    """Rows of one length, without the columns that are empty."""
    used = sorted({at for _, cells in lines for at, cell in enumerate(cells) if cell})
    return [(n, [cells[at] if at < len(cells) else "" for at in used]) for n, cells in lines]


def _too_large(source: str, limit: str) -> DiceSportsError:
    return DiceSportsError(
        f"{source} is past the limit of {limit}. Copy the players into a new workbook."
    )
