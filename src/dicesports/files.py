"""Reading users' text files however they were saved."""

import codecs
from pathlib import Path
from typing import BinaryIO

from dicesports.errors import DiceSportsError
from dicesports.limits import MB

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, limit, str(path))
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise DiceSportsError(f"Can't read {path}: {reason}.") from None


def read_stream(stream: BinaryIO, limit: int, name: str) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise DiceSportsError(f"{name} is larger than the limit of {limit / MB:g} MB.")
    return decode(data, name)


def decode(data: bytes, name: str) -> str:
    """Text with plain line ends and no byte-order mark."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise DiceSportsError(f"{name} is damaged, or is not text. Save it as UTF-8.") from None
    # A DOS end-of-file mark, or a zero-filled tail, is no part of the text.
    text = text.rstrip("\x1a\0").replace("\ufeff", "")
    if "\0" in text:
        raise DiceSportsError(f"{name} is not a text file. Save it as plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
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
    # Guessing is poor on a few accents, so lone high bytes are read as Western European.
    high = [index for index, byte in enumerate(data[:65536]) if byte > 127]
    in_runs = sum(later - earlier == 2 for earlier, later in zip(high, high[2:], strict=False))
    if in_runs * 4 <= len(high):
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(data).best()
    return guess.encoding if guess else "cp1252"
