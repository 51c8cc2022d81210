"""The envelope of a game file or a backup: its kind, its version and its checksum."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, TypeVar

from dicesports.errors import DiceSportsError

Json = dict[str, Any]
Kind = TypeVar("Kind")

GAME, BACKUP = "dicesports-game", "dicesports-backup"
VERSION = 1


def _checksum(document: Json) -> str:
    """Of the content and not its layout, so that an editor's line ends or indents do no harm."""
    content = {key: value for key, value in document.items() if key != "checksum"}
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def seal(kind: str, content: Json, indent: int | None = None) -> bytes:
    document = {"format": kind, "version": VERSION, **content}
    return f"{json.dumps(document | {'checksum': _checksum(document)}, indent=indent)}\n".encode()


def unseal(text: str, name: str) -> Json:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _refused(name, f"it is not JSON, or is cut short or damaged at {place}") from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") not in (GAME, BACKUP):
        raise _refused(name, "it is not a game exported as JSON by dicesports, nor a backup")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        newer = f"a newer dicesports wrote it (version {version}; this one reads {VERSION})"
        raise _refused(name, f"{newer}. Upgrade dicesports")
    if document.get("checksum") != _checksum(document):
        raise _refused(name, "its checksum fails, so it has been damaged or edited")
    return document


def _refused(name: str, reason: str) -> DiceSportsError:
    return DiceSportsError(f"Nothing was imported from {name}: {reason.rstrip('.')}.")


def typed(value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise TypeError
    return value


@contextmanager
def whole_or_refused(name: str) -> Iterator[None]:
    """A sound checksum is no proof of a sound shape, since anyone can work one out."""
    try:
        yield
    except DiceSportsError as error:
        raise _refused(name, str(error)) from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise _refused(name, "a part of it is missing, or is not what it should be") from None
