"""The files in a folder or a zip, within limits. Nothing is unpacked on to the disk."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dicesports import files, limits
from dicesports.errors import DiceSportsError
from dicesports.limits import MB
from dicesports.text import printable

# An office document is a zip with one of these in it.
_DOCUMENTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml", "Index/Document.iwa"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Packed(NamedTuple):
    size: int
    read: Callable[[], bytes]


def past(name: str, limit: str) -> DiceSportsError:
    return DiceSportsError(f"{name} is past the limit of {limit}.")


def cut_off(name: str, where: str = "") -> DiceSportsError:
    return DiceSportsError(f"{name} is cut off or damaged{where}. Get a whole copy of it.")


def in_folder(path: Path) -> dict[str, Packed]:
    found, seen = {}, 0
    for folder, folders, names in os.walk(path, onerror=_unreadable):
        folders[:] = [name for name in folders if not _is_litter(name)]
        if (seen := seen + len(names) + len(folders)) > limits.FILES_IN_A_SOURCE:
            raise past(str(path), f"{limits.FILES_IN_A_SOURCE:,} files")
        for file in (Path(folder, name) for name in names if not _is_litter(name)):
            if file.is_file():
                read = partial(files.read_bytes, file, limits.FILE_IN_A_SOURCE)
                found[file.relative_to(path).as_posix()] = Packed(file.stat().st_size, read)
    return found


def in_zip(data: bytes, name: str) -> dict[str, Packed] | None:
    """None if it is no zip, or is a document such as a workbook."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    # Listing costs memory for every entry, so they are counted first.
    if data.count(b"PK\x01\x02") > limits.FILES_IN_A_SOURCE:
        raise past(name, f"{limits.FILES_IN_A_SOURCE:,} files")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_FAULTS:
        raise cut_off(name) from None
    if _DOCUMENTS.intersection(archive.namelist()):
        return None
    parts = {part.filename.replace("\\", "/"): part for part in archive.infolist()}
    return {
        path: Packed(part.file_size, partial(_unzip, archive, part, name))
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


def check_sizes(found: dict[str, Packed], name: str) -> None:
    if sum(each.size for each in found.values()) > limits.UNPACKED_SOURCE:
        raise past(name, f"{limits.UNPACKED_SOURCE // MB:,} MB, unpacked")


def _is_litter(name: str) -> bool:
    """What macOS, Office and other programs leave beside people's files."""
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name == "__MACOSX"


def _unreadable(error: OSError) -> None:
    raise DiceSportsError(f"Can't read {error.filename}: {error.strerror}.")
