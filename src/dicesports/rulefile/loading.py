"""Getting playable rules: by name or path, from text, or from a saved game."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from dicesports.core.rules import Rules
from dicesports.core.teams import CARDS
from dicesports.errors import Problem, RulesError
from dicesports.nesting import parse_json
from dicesports.rulefile.catalogue import find, shipped_games
from dicesports.rulefile.extends import follow, open_file
from dicesports.rulefile.nodes import Node, Problems
from dicesports.rulefile.playable import report_unplayable
from dicesports.rulefile.prose import parsed
from dicesports.rulefile.reader import read
from dicesports.rulefile.syntax import from_document, from_toml

Changes = Mapping[str, object]


def load(game: str | Path, changes: Changes | None = None) -> Rules:
    """A built-in game, saved house rules, or the rules file at a path. Never for a stranger."""
    path = game if isinstance(game, Path) else find(game)
    given = tuple((changes or {}).items())
    # A game with cards names its teams, and the user's sets of cards may change.
    fixed = path in shipped_games().values() and CARDS not in parsed(path)
    if fixed and all(type(value) in (int, str) for _, value in given):
        # The copy shares the tables, but what is remembered in play is freed with it.
        return replace(_load_once(path, given))
    return _load(path, given)


def _load(path: Path, changes: tuple[tuple[str, object], ...]) -> Rules:
    return _build(open_file(path, Problems()), path, file_stem(path.name), dict(changes))


_load_once = lru_cache(maxsize=128)(_load)


def from_text(text: str, name: str = "house-rules", changes: Changes | None = None) -> Rules:
    """Rules from a file's text. It may extend a built-in game, and reads no other file."""
    return _build(from_toml(text, name, Problems()), None, file_stem(name), changes)


def from_mapping(document: object, changes: Changes | None = None, name: str = "rules") -> Rules:
    """Rules from a parsed file, such as `Rules.document`. It reads no file of the user's."""
    return _build(from_document(document, name, Problems()), None, name, changes)


@lru_cache(maxsize=32)
def from_json(text: str) -> Rules:
    """Rules from `Rules.text`. Games under the same rules share one copy."""
    try:
        document = parse_json(text)
    except ValueError:
        raise RulesError([Problem("saved rules", None, "They are damaged.")]) from None
    return from_mapping(document, name="saved rules")


def with_settings(rules: Rules, changes: Changes) -> Rules:
    return from_mapping(rules.document, changes, rules.name) if changes else rules


def file_stem(file: str) -> str:
    # Notepad adds .txt to a name unless it is told not to.
    return re.sub(r"(\.toml)?(\.txt)?$", "", file, count=1, flags=re.IGNORECASE)


def _build(root: Node, path: Path | None, name: str, changes: Changes | None) -> Rules:
    rules, places = read(root, follow(root, path), name, changes or {})
    report_unplayable(rules, places)
    root.source.problems.stop_if_any()
    return rules


class Listing(NamedTuple):
    sport: str
    title: str
    about: str
    # The names of the file's own choices.
    choices: tuple[str, ...]


@cache
def listing(path: Path) -> Listing:
    """It checks little, so it is not for a user's file. It opens no set of cards."""
    chain = follow(open_file(path, Problems()), path)
    choices = (name for each in chain if "choices" in each for name in each["choices"].fields())
    title, about = (chain[-1][key].text() if key in chain[-1] else "" for key in ("title", "about"))
    return Listing(chain[0]["sport"].text(), title or path.stem, about, tuple(choices))
