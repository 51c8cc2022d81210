"""Reading users' text files however they were saved, and naming those that aren't text."""

import codecs
import re
from pathlib import Path
from typing import BinaryIO

from dicesports.errors import DiceSportsError
from dicesports.limits import MB
from dicesports.text import quoted

# What a file that isn't Unicode may be, the likeliest first.
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac_roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "cp1251": "Cyrillic",
    "koi8_r": "Cyrillic, KOI8",
    "cp866": "Cyrillic, DOS",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "euc_jp": "Japanese, EUC",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
_LATIN = list(ENCODINGS)[:6]
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
WORKBOOK = "an Excel workbook"
_ZIP, _OFFICE = rb"PK\x03\x04", rb"\xd0\xcf\x11\xe0"
_COPY = "Copy the words that you need into a plain text file."
_CELLS = "Save a roster as .xlsx or CSV, and anything else as plain text."
_TYPE = "Type what it shows into a plain text file."
# How a file begins, what it then is, and what to do about it.
_KINDS = (
    (rb"%PDF-", "a PDF", _COPY),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0\x08|MM\0\*\0\0", "a picture", _TYPE),
    (rb"BM....\0{4}.\0|....ftyp(hei|mif|avif)|(<\?xml[^>]*>\s*)?<svg", "a picture", _TYPE),
    (rb"....ftyp|RIFF....(WAVE|AVI )|ID3[\2-\4]|OggS\0", "a sound or video recording", _TYPE),
    (_ZIP + rb".*opendocument\.spreadsheet", "an OpenDocument spreadsheet", _CELLS),
    (_ZIP + rb".*opendocument\.text", "an OpenDocument text", _COPY),
    (_ZIP + rb".*word/document", "a Word document", _COPY),
    (_ZIP + rb".*ppt/slides", "a PowerPoint presentation", _COPY),
    (_ZIP + rb".*xl/work(book|sheets)", WORKBOOK, _COPY),
    (_ZIP + rb".*Index/Document\.iwa", "a Numbers or Pages document", _CELLS),
    (_ZIP + rb"|\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a", "a compressed archive", "Unpack it first."),
    (_OFFICE + rb".*E\0n\0c\0r\0y\0p\0t", "a locked Office file", "Save it with no password."),
    (_OFFICE + rb".*W\0o\0r\0d\0D\0o\0c", "an old Word document (.doc)", _COPY),
    (_OFFICE + rb".*(W\0o\0r\0k\0b|B)\0o\0o\0k\0", "an old Excel workbook (.xls)", _CELLS),
    (_OFFICE, "an old Office file, such as .xls or .doc", _CELLS),
    (rb"\{\\rtf", "a rich text document (.rtf)", _COPY),
    (rb"(\xef\xbb\xbf)?\s*<(?i:!doctype html|html)", "a web page", _COPY),
    (rb"SQLite format 3\0", "a database", "Make a backup in dicesports, and import that."),
)


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))


def read_stream(stream: BinaryIO, limit: int, name: str) -> str:
    return decode(read_within(stream, limit, name), name)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_within(stream, limit, str(path))
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise DiceSportsError(f"Can't read {path}: {reason}.") from None


def read_within(stream: BinaryIO, limit: int, name: str) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        # A smaller photograph would do no better.
        if kind_of(data)[0] != WORKBOOK:
            _check_kind(data, name)
        raise DiceSportsError(f"{name} is larger than the limit of {limit / MB:g} MB.")
    return data


def kind_of(data: bytes) -> tuple[str, str]:
    """What a file is and what to do about it, or two empty strings if it may be text."""
    found = ((kind, mend) for start, kind, mend in _KINDS if re.match(start, data, re.DOTALL))
    return next(found, ("", ""))


def _check_kind(data: bytes, name: str) -> None:
    kind, mend = kind_of(data)
    if kind:
        raise DiceSportsError(f"{name} is {kind}, which can't be read here. {mend}")


def decode(data: bytes, name: str, encoding: str = "") -> str:
    """Text with plain line ends and no byte-order mark."""
    _check_kind(data, name)
    try:
        text = data.decode(encoding or encoding_of(data))
    except UnicodeError:
        if encoding:
            raise DiceSportsError(f"{name} is not in {quoted(encoding)}. Try another.") from None
        raise DiceSportsError(f"{name} is damaged, or is not a text file.") from None
    except (LookupError, ValueError):
        raise DiceSportsError(
            f"There is no encoding {quoted(encoding)}. Try utf-8, {', '.join(ENCODINGS)}."
        ) from None
    # A DOS end-of-file mark, or a zero-filled tail, is no part of the text.
    text = text.rstrip("\x1a\0").replace("\ufeff", "")
    if "\0" in text:
        raise DiceSportsError(f"{name} is not a text file. Save it as plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    """A kind of Unicode, which is sure, or else one of `ENCODINGS`, which is a guess."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096].rstrip(b"\0")
    if head.count(0) > len(head) // 5:
        return "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _legacy_encoding(data)
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    head = data[:65536]
    high = [index for index, byte in enumerate(head) if byte > 127]
    in_runs = sum(later - earlier == 2 for earlier, later in zip(high, high[2:], strict=False))
    if in_runs * 4 > len(high):
        from charset_normalizer import from_bytes

        if guess := from_bytes(data, cp_isolation=list(ENCODINGS)).best():
            return guess.encoding
    # Statistics are poor on a few accents, so take the reading whose words look most like words.
    return min(_LATIN, key=lambda encoding: _oddities(head.decode(encoding, "replace")))


def _oddities(text: str) -> int:
    """Signs that touch a letter, and capitals inside a word, as in £ukasz and JosŽ."""
    count = 100 * text.count("\ufffd")
    for before, this, after in zip(f" {text}", text, f"{text[1:]} ", strict=False):
        if this.isascii() or this.isspace() or this in "’´–—…·†":
            continue
        if this.isupper() or this.islower():
            count += this.isupper() and before.islower()
        else:
            count += before.isalpha() and this not in "”“»®™°"
            count += after.isalpha() and this not in "‘“„«¡¿•"
    return count
