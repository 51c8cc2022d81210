"""What cards are made from: a folder, a zip or a single file, all read alike and within limits.

Nothing is unpacked on to the disk.
"""

import csv
import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from dicesports import files, limits
from dicesports.cards import cells
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.limits import MB
from dicesports.lists import sheets
from dicesports.nesting import TooDeep, parse_json
from dicesports.text import listed, printable, quoted

# An office document is a zip with one of these in it.
_DOCUMENTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml", "Index/Document.iwa"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".html", ".htm")
_HEADER_WITHIN, _ROWS_A_STEP = 30, 5_000
EVERY_SEASON = "all"
# For each meaning, its headings with spaces between them, such as {"doubles": "2b x2b"}.
Headings = Mapping[str, str]


class SourceFile(NamedTuple):
    size: int
    read: Callable[[], bytes]


def past_limit(name: str, limit: str) -> DiceSportsError:
    return DiceSportsError(f"{name} is past the limit of {limit}.")


def cut_off(name: str, where: str = "") -> DiceSportsError:
    return DiceSportsError(f"{name} is cut off or damaged{where}. Get a whole copy of it.")


def which_season(name: str, fault: str, seasons: Sequence[str]) -> DiceSportsError:
    named = listed((printable(each)[:20] for each in seasons[-60:]), "or")
    together = f", or {EVERY_SEASON} for all of them together" * (len(seasons) > 1)
    return DiceSportsError(f"{name} has {fault}. Choose the season: {named}{together}.")


def _in_folder(path: Path) -> dict[str, SourceFile]:
    found, seen = {}, 0
    for folder, folders, names in os.walk(path, onerror=_unreadable):
        folders[:] = [name for name in folders if not _is_litter(name)]
        if (seen := seen + len(names) + len(folders)) > limits.FILES_IN_A_SOURCE:
            raise past_limit(str(path), f"{limits.FILES_IN_A_SOURCE:,} files")
        for file in (Path(folder, name) for name in names if not _is_litter(name)):
            if file.is_file():
                read = partial(files.read_bytes, file, limits.FILE_IN_A_SOURCE)
                found[file.relative_to(path).as_posix()] = SourceFile(file.stat().st_size, read)
    return found


def _in_zip(data: bytes, name: str) -> dict[str, SourceFile] | None:
    """None if it is no zip, or is a document such as a workbook."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    # Listing costs memory for every entry, so they are counted first.
    if data.count(b"PK\x01\x02") > limits.FILES_IN_A_SOURCE:
        raise past_limit(name, f"{limits.FILES_IN_A_SOURCE:,} files")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_FAULTS:
        raise cut_off(name) from None
    if _DOCUMENTS.intersection(archive.namelist()):
        return None
    parts = {part.filename.replace("\\", "/"): part for part in archive.infolist()}
    return {
        path: SourceFile(part.file_size, partial(_unzip, archive, part, name))
        for path, part in parts.items()
        if not path.endswith("/") and not any(map(_is_litter, path.split("/")))
    }


def _unzip(archive: zipfile.ZipFile, part: zipfile.ZipInfo, name: str) -> bytes:
    if part.flag_bits & 1:
        raise DiceSportsError(f"{name} has a password. Unpack it, and give the folder instead.")
    # Only these two can be unpacked a little at a time, and so held to the size that they claim.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DiceSportsError(f"{name} is an unusual zip. Unpack it, and give the folder instead.")
    try:
        with archive.open(part) as stream:
            return stream.read(part.file_size + 1)
    except _ZIP_FAULTS:
        raise cut_off(name, f" at {printable(part.filename)}") from None


def _is_litter(name: str) -> bool:
    """What macOS, Office and other programs leave beside people's files."""
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name == "__MACOSX"


def _unreadable(error: OSError) -> None:
    raise DiceSportsError(f"Can't read {error.filename}: {error.strerror}.")


class DatabaseRow(NamedTuple):
    place: str
    header: Sequence[str]
    columns: Mapping[str, int]
    line: int
    cells: Sequence[str]

    def text(self, meaning: str) -> str:
        """Empty if there is no such column."""
        return self.cells[self.columns[meaning]].strip() if meaning in self.columns else ""

    def whole_number(self, meaning: str) -> int | None:
        try:
            return cells.count(self.text(meaning))
        except cells.BadCell as error:
            raise self.fault(f"{quoted(self.header[self.columns[meaning]])} {error}") from None

    def fault(self, message: str) -> DiceSportsError:
        return DiceSportsError(f"{self.place}, line {self.line}: {message}")


def _columns(header: Sequence[str], headings: Headings) -> dict[str, int]:
    places = {cells.spelling(cell): at for at, cell in reversed(list(enumerate(header)))}
    return {
        m: places[word] for m, own in headings.items() for word in own.split() if word in places
    }


class Source:
    """Files are known by their paths inside the source. A `lone` source is one file by itself."""

    def __init__(
        self, name: str, by_path: Mapping[str, SourceFile], lone: bool, encoding: str = ""
    ) -> None:
        if sum(each.size for each in by_path.values()) > limits.UNPACKED_SOURCE:
            raise past_limit(name, f"{limits.UNPACKED_SOURCE // MB:,} MB, unpacked")
        self.name = name
        self.files = tuple(sorted(by_path))
        self._by_path, self._lone, self.encoding = by_path, lone, encoding
        # Sentences on what reading had to guess. They are added to the set's own notes.
        self.notes: list[str] = []

    def place(self, file: str) -> str:
        """A file's name for a message."""
        return self.name if self._lone else f"{printable(file)} in {self.name}"

    def find(self, name: str) -> str | None:
        """The file of this name, in any letter case and any folder, the least deep first."""
        found = (f for f in self.files if PurePosixPath(f).name.casefold() == name.casefold())
        return min(found, key=lambda file: file.count("/"), default=None)

    def ending(self, *suffixes: str) -> list[str]:
        return [file for file in self.files if file.casefold().endswith(suffixes)]

    def read(self, file: str) -> bytes:
        if self._by_path[file].size > limits.FILE_IN_A_SOURCE:
            raise past_limit(self.place(file), f"{limits.FILE_IN_A_SOURCE // MB} MB")
        return self._by_path[file].read()

    def text(self, file: str) -> str:
        return files.decode(self.read(file), self.place(file), self.encoding)

    def json(self, file: str) -> Any:
        try:
            return parse_json(self.text(file))
        except TooDeep as error:
            raise DiceSportsError(f"{self.place(file)} is {error}.") from None
        except ValueError as error:
            line = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
            raise cut_off(self.place(file), line) from None

    def rows(
        self, name: str, headings: Headings, needed: Sequence[str] = (), **only: Container[str]
    ) -> Steps[list[DatabaseRow]]:
        """The rows of a database's large CSV file, or `only` those with these texts, by meaning.

        A short row means that the file was cut off.
        """
        file = self.find(name) or name
        place = self.place(file)
        separators, text = sheets.separators_of(self.text(file))
        stream, found = io.StringIO(text), []
        reader = csv.reader(stream, delimiter=max(separators, key=text[:4096].count))
        try:
            top = islice(reader, _HEADER_WITHIN)
            header = next((row for row in top if len(_columns(row, headings)) > 1), [])
            if not header:
                stream.seek(0)
                reader = csv.reader(stream, reader.dialect)
                header = next(filter(any, reader), [])
            columns = _columns(header, headings)
            if missing := [headings[each].split()[0] for each in needed if each not in columns]:
                raise DiceSportsError(f"{place} has no column for {listed(missing, 'or')}.")
            width = max((at for at, cell in enumerate(header, 1) if cell.strip()), default=0)
            for done, row in enumerate(filter(any, reader)):
                if done % _ROWS_A_STEP == 0:
                    yield stream.tell() / len(text)
                if len(row) < width:
                    if "".join(row).strip():
                        raise cut_off(place, f" at line {reader.line_num:,}")
                elif all(row[columns[meaning]].strip() in only[meaning] for meaning in only):
                    found.append(DatabaseRow(place, header, columns, reader.line_num, row))
        except csv.Error:
            raise cut_off(place, f" near line {reader.line_num:,}") from None
        return found

    def table_files(self) -> list[str]:
        """The files that could hold tables of averages."""
        small = [f for f in self._table_files() if self._by_path[f].size <= limits.TABLE_FILE]
        if len(small) > limits.TABLE_FILES:
            raise past_limit(self.name, f"{limits.TABLE_FILES} CSV files and workbooks")
        return small

    def why_no_figures(self) -> str:
        """A sentence for a source that no sport recognises."""
        for file in self._table_files():
            if self._by_path[file].size > limits.TABLE_FILE:
                limit = f"{limits.TABLE_FILE // MB} MB for a table of averages"
                fault = past_limit(self.place(file), limit)
                return f"{fault} For a database, give its whole folder."
        if not any(each.size for each in self._by_path.values()):
            return f"{self.name} is empty."
        if not self._lone and self.ending(".zip"):
            return f"{self.name} holds {printable(self.ending('.zip')[0])}. Give that zip itself."
        return (
            f"{self.name} has no players' figures under headings that are known here. If it is a"
            " table, open it in a spreadsheet, head the names Player, and save it as CSV."
        )

    def _table_files(self) -> Sequence[str]:
        return self.files if self._lone else self.ending(*_TABLES)


def open_source(path: Path, encoding: str = "") -> Source:
    # A set's notes name its source and the set may be shared, so the folders above are left out.
    name = printable(path.name or str(path))
    if path.is_dir():
        return Source(name, _in_folder(path), False, encoding)
    if path.is_file() and path.stat().st_size > limits.SOURCE_FILE:
        raise past_limit(name, f"{limits.SOURCE_FILE // MB} MB")
    return from_bytes(files.read_bytes(path, limits.SOURCE_FILE), name, encoding)


def from_bytes(data: bytes, name: str, encoding: str = "") -> Source:
    """An uploaded zip, table or other file."""
    if len(data) > limits.SOURCE_FILE:
        raise past_limit(name, f"{limits.SOURCE_FILE // MB} MB")
    if (found := _in_zip(data, name)) is None:
        return Source(name, {Path(name).name: SourceFile(len(data), lambda: data)}, True, encoding)
    return Source(name, found, False, encoding)
