"""Small pieces of English, and the care of users' text."""

import unicodedata
from collections.abc import Iterable

from dicesports import limits
from dicesports.errors import DiceSportsError

_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def plural(count: int, noun: str, many: str = "") -> str:
    many = many or {"person": "people"}.get(noun) or noun + ("es" if noun.endswith("ss") else "s")
    return f"{count:,} {noun if count == 1 else many}"


def ordinal(number: int) -> str:
    teen = 10 < number % 100 < 14
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def some_of(items: Iterable[str], things: str = "", joint: str = "and", most: int = 6) -> str:
    """Each once. Of a long list, only the first few and how many more there are."""
    said = list(dict.fromkeys(items))
    if len(said) > most + 1:
        said[most:] = [f"{len(said) - most:,} more {things}".rstrip()]
    return listed(said, joint)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """The text without characters that could steer a terminal or reorder a line."""
    if text.isprintable():
        return text
    return "".join(
        " " if letter.isspace() else letter
        for letter in text
        if letter.isspace()
        or (unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_OVERRIDES)
    )


def quoted(value: object) -> str:
    """A user's word, made safe and short enough for a message."""
    text = printable(str(value)[:200])
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"


def suggestion(word: object, choices: Iterable[object]) -> str:
    """The nearest right spelling, or else the choices when they are few."""
    from difflib import get_close_matches

    names = [str(choice) for choice in choices]
    if near := get_close_matches(str(word)[:80].casefold(), names[:2000], n=1):
        return f"Did you mean {quoted(near[0])}?"
    return f"Choose from {listed(names, 'or')}." if 0 < len(names) <= 30 else ""


def clean_name(name: str, what: str = "name") -> str:
    text = unicodedata.normalize("NFC", " ".join(printable(name[:4096]).split()))
    if not text:
        raise DiceSportsError(f"A {what} can't be empty.")
    if len(text) > limits.NAME:
        raise DiceSportsError(
            f"The {what} {quoted(text)} is longer than the limit of {limits.NAME} characters."
        )
    return text


def name_key(name: str) -> str:
    """A stray full stop, or full-width letters, make no second team or player."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def percent(chance: float, places: int = 1) -> str:
    """Never rounded to 0% or 100% while the other thing can still happen."""
    step = 10.0**-places
    if 1e-12 < chance < step / 200:
        return f"<{step:.{places}f}%"
    if 1e-12 < 1 - chance < step / 200:
        return f">{100 - step:.{places}f}%"
    return f"{abs(chance):.{places}%}"
