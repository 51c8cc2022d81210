"""What cards are made from: a folder, a zip or a single file, all read alike."""

import csv
import io
import json
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from dicesports import files, limits
from dicesports.cards.reading.tables import Headings, Row, Table, columns_of
from dicesports.errors import DiceSportsError
from dicesports.limits import MB
from dicesports.text import listed, printable


class Source:
    """Files are known by their paths inside the source. Nothing is unpacked on to the disk."""

    def __init__(self, name: str, readers: Mapping[str, Callable[[], bytes]], lone: bool) -> None:
        self.name = name
        self.files = tuple(sorted(readers))
        self._readers, self._lone = readers, lone
        self._sizes: dict[str, int] = {}
        # Sentences on what reading left out or guessed. They are added to the set's own notes.
        self.notes: list[str] = []

    def why_no_figures(self) -> str:
        return f"{self.name} has no players' figures in it."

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
        data = self._readers[file]()
        self._sizes[file] = len(data)
        if sum(self._sizes.values()) > limits.UNPACKED_SOURCE:
            raise _past(self.name, f"{limits.UNPACKED_SOURCE // MB:,} MB, unpacked")
        return data

    def text(self, file: str) -> str:
        return files.decode(self.read(file), self.place(file))

    def json(self, file: str) -> Any:
        try:
            return json.loads(self.text(file))
        except (ValueError, RecursionError) as error:
            line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise DiceSportsError(
                f"{self.place(file)} is cut off or damaged{line}. Download it again."
            ) from None

    def rows(self, file: str, headings: Headings, needed: Sequence[str] = ()) -> Iterator[Row]:
        """A database's large CSV file, a row at a time. A short row means that it was cut off."""
        place, text = self.place(file), self.text(file)
        separator = max(",;\t|", key=text[: text.find("\n")].count)
        reader = csv.reader(io.StringIO(text), delimiter=separator)
        header = next(reader, [])
        table = Table(place, header, columns_of(header, headings))
        if missing := [headings[each].split()[0] for each in needed if each not in table]:
            raise DiceSportsError(f"{place} has no column for {listed(missing, 'or')}.")
        for cells in filter(any, reader):
            row = Row(table, reader.line_num, cells)
            if len(cells) < len(header):
                raise row.fault("The row stops short, so the file is cut off or damaged.")
            yield row

    def tables(self, headings: Headings) -> list[Table]:
        """Every table of players in the source's CSV files and workbooks, as people keep them.

        A header has a column of names and two of `headings`. Every table also has the meanings
        `player` and `team`, which `headings` needn't give. Totals are left out.
        """
        found: list[Table] = []
        for file in self.files if self._lone else self.ending(".csv"):
            reader = csv.reader(io.StringIO(self.text(file)))
            header = next(reader, [])
            columns = columns_of(header, {"player": "player name", "team": "team", **headings})
            if "player" in columns and len(columns) > 2:
                found.append(table := Table(self.place(file), header, columns))
                table.rows += [Row(table, reader.line_num, cells) for cells in filter(any, reader)]
        return found


def open_source(path: Path) -> Source:
    if not path.is_dir():
        return from_bytes(files.read_bytes(path, limits.SOURCE_FILE), str(path))
    readers = {}
    for folder, _, names in os.walk(path):
        for file in (Path(folder, name) for name in names):
            inside = file.relative_to(path).as_posix()
            readers[inside] = partial(files.read_bytes, file, limits.FILE_IN_A_SOURCE)
        if len(readers) > limits.FILES_IN_A_SOURCE:
            raise _past(str(path), f"{limits.FILES_IN_A_SOURCE:,} files")
    return Source(str(path), readers, lone=False)


def from_bytes(data: bytes, name: str) -> Source:
    """An uploaded zip, table or other file."""
    if not data.startswith(b"PK") or files.kind_of(data)[0] == files.WORKBOOK:
        return Source(name, {Path(name).name: lambda: data}, lone=True)
    packed = zipfile.ZipFile(io.BytesIO(data))
    readers = {p.filename: partial(packed.read, p) for p in packed.infolist() if not p.is_dir()}
    return Source(name, readers, lone=False)


def _past(name: str, limit: str) -> DiceSportsError:
    return DiceSportsError(f"{name} is past the limit of {limit}.")
