"""The envelope of a game file or a backup: its kind, its version and its checksums.

A backup can hold 100,000 games, which as Python objects would fill a gigabyte. So it is read and
written an item at a time, in a job's short steps, and its long lists wait in a temporary file.
"""

import codecs
import json
import re
from array import array
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import SEEK_END, BytesIO
from tempfile import SpooledTemporaryFile
from types import UnionType
from typing import IO, Any

from dicesports import limits
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, Stopped, finish, part
from dicesports.nesting import TooDeep, check_nesting

Json = dict[str, Any]

GAME, BACKUP = "dicesports-game", "dicesports-backup"
VERSIONS = {GAME: 1, BACKUP: 3}
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
_NOT_OURS = "it is not a backup, or a game that dicesports exported as JSON"
# With a checksum of the rest and one in each game, damage to one game costs only that game.
_REST = "checksum_without_games"
_READ_AT_ONCE = 64 * 1024
_NOT_BLANK = re.compile(r"\S")
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def scratch_file() -> IO[bytes]:
    return SpooledTemporaryFile(4 * limits.MB)


class Spool:
    """A list whose items wait in a scratch file, a line of canonical JSON each."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._file, self.offsets = scratch, array("q")

    def append(self, item: object) -> None:
        self.offsets.append(self._file.seek(0, SEEK_END))
        self._file.write(f"{_canonical(item)}\n".encode())

    def encoded(self, index: int) -> bytes:
        self._file.seek(self.offsets[index])
        return self._file.readline().rstrip()

    def __len__(self) -> int:
        return len(self.offsets)

    def __getitem__(self, index: int) -> Any:
        return json.loads(self.encoded(index))

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))


def _encode(document: Json, write: Callable[[bytes], object]) -> Steps[None]:
    """Write the document as canonical JSON, which is compact and has sorted keys."""
    for place, (key, value) in enumerate(sorted(document.items())):
        write(f"{',' if place else '{'}{_canonical(key)}:".encode())
        if not isinstance(value, Spool):
            write(_canonical(value).encode())
            continue
        write(b"[")
        for index in range(len(value)):
            write((b"," if index else b"") + value.encoded(index))
            yield (place + index / len(value)) / len(document)
        write(b"]")
    write(b"}")


def checksum(document: Json, *left_out: str) -> Steps[str]:
    """Of the content and not its layout, so that an editor's line ends or indents do no harm."""
    digest = sha256()
    content = {key: value for key, value in document.items() if key not in ("checksum", *left_out)}
    yield from _encode(content, digest.update)
    return digest.hexdigest()


def game_checksum(game: Json) -> str:
    return finish(checksum(game))[:16]


def seal_game(content: Json) -> bytes:
    document = {"format": GAME, "version": VERSIONS[GAME], **content}
    document["checksum"] = finish(checksum(document))
    return f"{json.dumps(document, indent=2)}\n".encode()


def seal_backup(content: Json) -> Steps[bytes]:
    document = {"format": BACKUP, "version": VERSIONS[BACKUP], **content}
    document[_REST] = yield from part(checksum(document, "games"), 0, 0.2)
    document["checksum"] = yield from part(checksum(document), 0.2, 0.6)
    sealed = BytesIO()
    yield from part(_encode(document, sealed.write), 0.6, 1)
    sealed.write(b"\n")
    return sealed.getvalue()


def unseal(file: IO[bytes], scratch: IO[bytes]) -> Steps[tuple[Json, bool]]:
    """The document, and whether it is whole. If not, each game must be held to its own checksum.

    Each of the document's own lists is a Spool. Call this inside `whole_or_refused`.
    """
    document = yield from part(_Reader(file).document(scratch), 0, 0.8)
    if document.get("format") not in (GAME, BACKUP):
        raise DiceSportsError(_NOT_OURS)
    version, newest = document.get("version"), VERSIONS[document["format"]]
    if isinstance(version, int) and version > newest:
        raise DiceSportsError(
            f"a newer dicesports wrote it (version {version}; this one reads {newest})."
            " Upgrade dicesports"
        )
    if document.get("checksum") == (yield from part(checksum(document), 0.8, 1)):
        return document, True
    if document.get(_REST) == (yield from part(checksum(document, _REST, "games"), 1, 1)):
        return document, False
    raise DiceSportsError("its checksum fails, so it has been damaged or edited")


class _Reader:
    """Reads a file's one JSON object, with no more of its text in memory than an item needs."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._size = file, file.seek(0, SEEK_END)
        if self._size > limits.BACKUP_FILE:
            raise DiceSportsError(f"it is past the limit of {limits.BACKUP_FILE // limits.MB} MB")
        file.seek(0)
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(4)))("replace")
        file.seek(0)
        self._text, self._at, self._nesting_checked = "", 0, False
        # Where in the file `_text` begins.
        self._line, self._column = 1, 1

    def document(self, scratch: IO[bytes]) -> Steps[Json]:
        if not self._skip("{"):
            raise DiceSportsError(_NOT_OURS)
        document: Json = {}
        for _ in self._items_until("}"):
            key = self._value()
            if not (isinstance(key, str) and self._skip(":")):
                raise self._damaged(self._at)
            if self._skip("["):
                spool = document[key] = Spool(scratch)
                for _ in self._items_until("]"):
                    spool.append(self._value())
                    yield self._file.tell() / self._size
            else:
                document[key] = self._value()
            yield self._file.tell() / self._size
        if self._next_character():
            raise self._damaged(self._at)
        return document

    def _items_until(self, bracket: str) -> Iterator[None]:
        """Pause before each item, for the caller to read it."""
        first = True
        while not self._skip(bracket):
            if not (first or self._skip(",")):
                raise self._damaged(self._at)
            first = False
            yield

    def _value(self) -> object:
        self._next_character()
        while True:
            if not self._nesting_checked:
                check_nesting(self._text[self._at :])
                self._nesting_checked = True
            try:
                value, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # The longest thing that can be cut in two, but for a string, is an escaped emoji.
                is_cut = "Unterminated" in error.msg or len(self._text) - error.pos <= 12
                if not (is_cut and self._read_more()):
                    raise self._damaged(error.pos) from None
                continue
            # A number at the very end may have more digits.
            if end < len(self._text) or not self._read_more():
                self._at = end
                return value

    def _skip(self, character: str) -> bool:
        found = self._next_character() == character
        self._at += found
        return found

    def _next_character(self) -> str:
        """Move past any blanks. It is empty at the end of the file."""
        while not (found := _NOT_BLANK.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def _read_more(self) -> bool:
        # Doubling keeps the time linear, though a long value is parsed again after each read.
        data = self._file.read(max(_READ_AT_ONCE, len(self._text) - self._at))
        if data:
            self._line, self._column = self._place(self._at)
            self._text, self._at = self._text[self._at :] + self._decoder.decode(data), 0
            self._nesting_checked = False
        return bool(data)

    def _place(self, at: int) -> tuple[int, int]:
        if lines := self._text.count("\n", 0, at):
            return self._line + lines, at - self._text.rindex("\n", 0, at)
        return self._line, self._column + at

    def _damaged(self, at: int) -> DiceSportsError:
        line, column = self._place(at)
        return DiceSportsError(
            f"it is not JSON, or is cut short or damaged at line {line}, column {column}"
        )


def shaped(value: Any, shape: Any) -> Any:
    """The value, tidied, if it has this shape. If not, it raises one of MISSHAPEN.

    A shape is a type, a function that checks and tidies, `[shape]` for a list, or `{key: shape}`
    for an object. A missing key reads as None, and keys that the shape lacks are dropped.
    """
    if isinstance(shape, dict):
        return {key: shaped(value.get(key), each) for key, each in shape.items()}
    if isinstance(shape, list):
        return [shaped(each, shape[0]) for each in shaped(value, list)]
    if not isinstance(shape, type | UnionType):
        return shape(value)
    if not isinstance(value, shape):
        raise TypeError
    return value


def optional(shape: Any) -> Callable[[Any], Any]:
    return lambda value: None if value is None else shaped(value, shape)


def one_of(choices: Container[object]) -> Callable[[Any], Any]:
    def check(value: object) -> object:
        if value not in choices:
            raise ValueError
        return value

    return check


def reason_for(error: Exception) -> str:
    """Why something was refused, as the end of a sentence."""
    if isinstance(error, TooDeep):
        return f"it is {error}"
    if isinstance(error, DiceSportsError):
        return str(error).rstrip(".")
    return "a part of it is missing, or is not what it should be"


@contextmanager
def whole_or_refused(name: str) -> Iterator[None]:
    """Refuse a file of the wrong shape. Anyone can work out a checksum, so that proves nothing."""
    try:
        yield
    except Stopped:
        raise
    except (DiceSportsError, *MISSHAPEN) as error:
        raise DiceSportsError(f"Nothing was imported from {name}: {reason_for(error)}.") from None
    except OSError as error:
        raise DiceSportsError(f"Nothing was imported from {name}: {error.strerror}.") from None
