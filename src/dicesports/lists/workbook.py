"""The cells of an Excel workbook, as text."""

import io
import warnings
import zipfile
from contextlib import closing

from dicesports.errors import DiceSportsError
from dicesports.limits import MB

# The rows that have something in them, each with its number.
Lines = list[tuple[int, list[str]]]

# Sheets are read a row at a time. Styles and the rest are held whole, at many times their size.
_UNPACKED_SHEETS = 3 * MB
_UNPACKED_REST = MB
_CELLS = 2_000_000


def sheets(data: bytes, source: str) -> dict[str, Lines]:
    """Each sheet that is on show and isn't empty, by its name."""
    try:
        _check_size(data, source)
        # The warnings are of styles and extensions, which don't matter here.
        with warnings.catch_warnings(action="ignore"):
            return _read(data, source)
    except DiceSportsError:
        raise
    # A damaged part raises whatever its parser happens to.
    except Exception:
        raise DiceSportsError(
            f"{source} is an Excel workbook that can't be opened. Save it again as .xlsx or CSV."
        ) from None


def _check_size(data: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = packed.infolist()
    in_sheets = sum(p.file_size for p in parts if p.filename.startswith("xl/worksheets/"))
    rest = sum(p.file_size for p in parts) - in_sheets
    if in_sheets > _UNPACKED_SHEETS or rest > _UNPACKED_REST:
        limit = f"{_UNPACKED_SHEETS // MB} MB of sheets and {_UNPACKED_REST // MB} MB besides"
        raise _too_large(source, f"{limit}, unpacked")


def _read(data: bytes, source: str) -> dict[str, Lines]:
    from openpyxl import load_workbook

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
