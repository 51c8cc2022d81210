"""Sending house rules with their comments, and keeping those that a link brings."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from dicesports import limits, saving
from dicesports.club.names import numbered
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.export.link import SentRules
from dicesports.rulefile import revising
from dicesports.rulefile.catalogue import own_games, shipped_games
from dicesports.rulefile.editing import Document, whole
from dicesports.rulefile.loading import from_mapping, from_text, listing, load
from dicesports.rulefile.revising import draft_from, draft_of, file_for
from dicesports.rulefile.writer import to_toml, with_comments
from dicesports.text import quoted

# What to do if the name is taken: nothing, keep both, or replace ours.
IfTaken = Literal["ask", "both", "replace"]
# This leaves room for a number after the name.
_LONGEST_NAME = limits.NAME - 10


class Kept(NamedTuple):
    name: str
    how: Literal["added", "updated", "known"]


class NameTaken(DiceSportsError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"You have other house rules called {quoted(name)}, so nothing has changed."
            " Add --keep-both, or replace yours with --force."
        )


def text_to_send(game: str, rules: Rules) -> str:
    """The user's own file, made to stand alone, or nothing if it has no comments."""
    draft = draft_from(game, rules)
    return file_for(draft) if with_comments("", draft.text) else ""


def name_here(sent: SentRules) -> str:
    """The sender's name for them, or the nearest that a file of the user's can have."""
    for wanted in (sent.name, f"our {sent.name}"[:_LONGEST_NAME]):
        with suppress(DiceSportsError):
            return revising.name_for(wanted)
    return "house-rules"


def found_among(sent: SentRules, games: dict[str, Path]) -> str | None:
    """The name of the game that is these very rules, perhaps with a number after its title."""
    shipped = set(shipped_games().values())
    for name, path in games.items():
        number = name.rpartition("-")[2]
        titles = [sent.rules.title]
        titles += [numbered(sent.rules.title, int(number))] if number.isdecimal() else []
        # Loading every game that ships would take seconds on a phone.
        if path in shipped and listing(path).title not in titles:
            continue
        with suppress(DiceSportsError):
            ours = load(path)
            if ours.title in titles and _untitled(ours) == _untitled(sent.rules):
                return name
    return None


def keep_rules(sent: SentRules, if_taken: IfTaken = "ask") -> Kept:
    own = own_games()
    if known := found_among(sent, own | shipped_games()):
        return Kept(known, "known")
    name, document = name_here(sent), whole(sent.rules)
    if name in own and if_taken == "ask":
        raise NameTaken(name)
    if name in own and if_taken == "both":
        stem = name[:_LONGEST_NAME].rstrip("-")
        number = next(n for n in count(2) if f"{stem}-{n}" not in own)
        name, document["title"] = f"{stem}-{number}", numbered(sent.rules.title, number)
    text = _as_typed(sent.text, document, name) or to_toml(document)
    # A file that could not be read back is never saved.
    from_text(text, name)
    saving.save(revising.place_for(name), text, replace=name in own)
    return Kept(name, "updated" if name in own else "added")


def _as_typed(text: str, document: Document, name: str) -> str:
    """The sender's file, mended wherever it doesn't give the rules that the user was shown."""
    with suppress(DiceSportsError):
        rules = from_mapping(document, name=name)
        return text and file_for(draft_of(text, name)._replace(rules=rules))
    return ""


def _untitled(rules: Rules) -> object:
    return whole(rules) | {"title": ""}
