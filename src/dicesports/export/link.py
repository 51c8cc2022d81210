"""Packing JSON into a link's fragment, the part after "#", which a browser sends to no host.

A fragment is `#dice1.LENGTH.BODYCHECK`. 1 is the version, or 2 if it has a sender or a note. BODY
is deflated JSON in URL-safe base 64, and CHECK is its CRC-32 in eight hex digits. LENGTH counts
both, and comes first so that a link which has lost its end still says how long it was.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple
from urllib.parse import unquote

from dicesports import limits
from dicesports.core.rules import Rules
from dicesports.core.transcript import Transcript
from dicesports.errors import DiceSportsError
from dicesports.export import game_file
from dicesports.export.envelope import MISSHAPEN, Json, reason_for, shaped
from dicesports.export.game_file import SentGame
from dicesports.jobs import finish
from dicesports.nesting import parse_json
from dicesports.rulefile.loading import from_mapping
from dicesports.text import printable

VERSION = 2
# Mail programs break long lines, and put ">" before those that they quote.
_GAPS = re.compile(r"[\s>\u00ad\u200b]+")
_START = re.compile(r"#dice(?![a-z])")
_HEAD = re.compile(r"#dice([0-9]{1,9})\.(?:([0-9]{1,9})\.)?")
_LETTERS = re.compile(r"[A-Za-z0-9_-]*")
_CHECK = 8
# This asks zlib to leave out its own header and checksum.
_BARE = -15
_ASK_AGAIN = "Copy the whole link, or ask for it to be sent again"


class TooBigForALink(DiceSportsError):
    def __init__(self) -> None:
        super().__init__("This is too big for a link. Send it as a file instead.")


def pack(content: Json) -> str:
    plain = json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
    body = urlsafe_b64encode(zlib.compress(plain, 9, _BARE)).decode().rstrip("=")
    sealed = body + _check(body)
    if len(plain) > limits.UNPACKED_LINK or len(sealed) > limits.LINK:
        raise TooBigForALink
    version = VERSION if content.keys() & {"from", "note"} else 1
    return f"#dice{version}.{len(sealed)}.{sealed}"


def holds_link(text: str) -> bool:
    return _START.search(unquote(text)) is not None


def unpack(text: str) -> Json:
    """What the first link in this text carries. The address before its fragment is ignored."""
    # Some mail services put each link inside one of their own, which turns "#" into "%23".
    packed = urlsafe_b64decode(f"{_sound_body(unquote(text))}==")
    inflating = zlib.decompressobj(_BARE)
    plain = inflating.decompress(packed, limits.UNPACKED_LINK + 1)
    if len(plain) > limits.UNPACKED_LINK:
        raise DiceSportsError(f"it unpacks past the limit of {limits.UNPACKED_LINK // 1024} KB")
    content = parse_json(plain.decode())
    # JSON can spell half a character, which could be neither stored nor shown.
    json.dumps(content, ensure_ascii=False).encode()
    if not (inflating.eof and isinstance(content, dict)):
        raise ValueError
    return content


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode()):0{_CHECK}x}"


def _sound_body(text: str) -> str:
    # A message may have a hashtag such as "#dice" as well as a link.
    start = _HEAD.search(text) or _START.search(text)
    text = text[start.start() :] if start else ""
    joined = _GAPS.sub("", text)
    head = _HEAD.match(joined)
    if head and int(head[1]) > VERSION:
        raise DiceSportsError(
            f"a newer dicesports made it (version {head[1]}; this one reads {VERSION})."
            " Update dicesports"
        )
    if not (head and head[2] and int(head[1])):
        raise DiceSportsError(f"it has been cut off, or damaged, at its very start. {_ASK_AGAIN}")
    length = int(head[2])
    if length > limits.LINK:
        raise DiceSportsError(f"it is past the limit of {limits.LINK:,} characters")
    sealed = _letters(joined, head.end())[:length]
    body = sealed[:-_CHECK]
    if len(sealed) == length and sealed[-_CHECK:] == _check(body):
        return body
    # Joining the lines may have run a short link into the words after it.
    arrived = len(sealed if len(sealed) < length else _letters(text, head.end()))
    if arrived < length:
        raise DiceSportsError(f"it has been cut off, and its end is missing. {_ASK_AGAIN}")
    raise DiceSportsError(f"it has been damaged or edited on the way. {_ASK_AGAIN}")


def _letters(text: str, start: int) -> str:
    found = _LETTERS.match(text, start)
    return found[0] if found else ""


class SentRules(NamedTuple):
    # What the sender's file is called, without its ending.
    name: str
    rules: Rules
    # The file as it was typed, if it has comments to keep. Only `rules` says how it is played.
    text: str = ""


def _note(text: str) -> str:
    if len(text) > limits.NOTE:
        raise DiceSportsError(f"A note is limited to {limits.NOTE} characters.")
    return " ".join(printable(text).split())


def game_fragment(transcript: Transcript, note: str = "") -> str:
    if len(transcript.log.split()) > limits.MOVES_A_LINK:
        raise TooBigForALink
    content: Json = {"game": game_file.fields(transcript), "rules": transcript.rules.document}
    if (side := transcript.away_side) is not None:
        content["from"] = transcript.teams[1 - side].name
    return pack(content | ({"note": _note(note)} if note.strip() else {}))


def rules_fragment(name: str, rules: Rules, text: str = "") -> str:
    return pack({"name": name, "rules": rules.document} | ({"text": text} if text else {}))


def read_link(text: str) -> SentGame | SentRules:
    """Anyone can work out a link's check, so its rules are checked and its game is replayed."""
    if not holds_link(text):
        raise DiceSportsError(
            'There is no game or house rule in that text. A link to one has "#dice" in it,'
            f" and a long run of letters after that. {_ASK_AGAIN}."
        )
    try:
        content = unpack(text)
        rules = from_mapping(content["rules"], name="its rules")
        if "game" not in content:
            name, typed = shaped([content["name"], content.get("text", "")], [str])
            return SentRules(name, rules, typed)
        sent = finish(game_file.replaying(content["game"], rules, limits.MOVES_A_LINK))
        if "from" in content:
            sent = sent.with_away({"team": content["from"], "shared": sent.transcript.stage})
        return sent._replace(note=_note(shaped(content.get("note", ""), str)))
    except (DiceSportsError, zlib.error, *MISSHAPEN) as error:
        why = reason_for(error)
        raise DiceSportsError(f"That link can't be opened: {why}. Nothing has changed.") from None
