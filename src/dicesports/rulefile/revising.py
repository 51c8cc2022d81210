"""Changing rules, writing the outcome over the file that they came from, and keeping it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from dicesports import limits, saving
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError, Problem
from dicesports.files import read_text
from dicesports.home import house_rules_folder
from dicesports.rulefile.catalogue import find, own_games, shipped_games
from dicesports.rulefile.editing import Document, difference, whole
from dicesports.rulefile.extends import Chain, follow, open_file, top_keys
from dicesports.rulefile.loading import file_stem, load
from dicesports.rulefile.nodes import Node, Problems
from dicesports.rulefile.playable import report_unplayable
from dicesports.rulefile.prose import TUNED, play_of
from dicesports.rulefile.reader import read
from dicesports.rulefile.syntax import from_document, from_toml
from dicesports.rulefile.writer import CANT_AMEND, amended, to_toml, with_comments
from dicesports.text import clean_name, quoted

# Windows keeps these names for devices.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Draft(NamedTuple):
    """Rules in which every roll has a result. Halfway through a change they may not be playable."""

    rules: Rules
    # Why they can't be played.
    problems: tuple[Problem, ...] = ()
    # The built-in game that their file extends, if any.
    base: str | None = None
    # The file as it was typed, before any change.
    text: str = ""


def draft_of(text: str, name: str = "house-rules", checked: bool = True) -> Draft:
    """From a file's text. It may extend a built-in game, and reads no other file."""
    root = from_toml(text, name, Problems())
    return _draft(root, follow(root, None), file_stem(name), checked)._replace(text=text)


def draft_from(game: str, rules: Rules) -> Draft:
    """From rules loaded by this name or path. A file made of it extends what theirs does."""
    if (name := game.strip().casefold()) in shipped_games():
        return Draft(rules, base=name)
    draft = Draft(rules)
    with suppress(DiceSportsError, *CANT_AMEND):
        # The new file will give the rules its own name.
        draft = Draft(rules, text=read_text(find(game), limits.RULES_FILE))
        draft = draft._replace(text=amended(draft.text, {"name": rules.name}, {}))
        draft = draft._replace(base=draft_of(draft.text).base)
    return draft


def revised(draft: Draft, changes: Mapping[str, Any]) -> Draft:
    """What a file would give that extended these rules with these keys."""
    rules, problems = draft.rules, Problems()
    beneath = from_document(rules.document, rules.name, problems).as_built_in()
    kept = {"title": rules.title, "about": rules.about}
    root = from_document(kept | dict(changes), rules.name, problems)
    after = _draft(root, [beneath.fields(top_keys()), root.fields(top_keys())], rules.name)
    untuned = "about" not in changes and play_of(after.rules) != play_of(rules)
    if untuned and rules.about.startswith(TUNED):
        return revised(draft, {**changes, "about": ""})
    return after._replace(base=draft.base, text=draft.text)


def file_for(draft: Draft) -> str:
    """A rules file that reads no other file of the user's, and keeps all that it can as typed."""
    document, name = _shortest(draft), draft.rules.name
    if draft.text:
        if "name" in from_toml(draft.text, name, Problems()).fields():
            document = {"name": name} | document
        # Rows that were typed another way can clash with new ones, and then all are put our way.
        for gently in (True, False):
            with suppress(DiceSportsError, *CANT_AMEND):
                old = _shortest(draft_of(draft.text, name, checked=False)) if gently else None
                text = amended(draft.text, old, document)
                if _gist(draft_of(text, name, checked=False).rules) == _gist(draft.rules):
                    return with_comments(text, draft.text)
    return with_comments(to_toml(document), draft.text)


def _shortest(draft: Draft) -> Document:
    if draft.base:
        short = difference(draft.rules, load(draft.base))
        with suppress(DiceSportsError):
            root = from_document(short, draft.rules.name, Problems())
            if _gist(_draft(root, follow(root, None), "", checked=False).rules) == _gist(
                draft.rules
            ):
                return short
    return whole(draft.rules)


def _draft(root: Node, chain: Chain, name: str, checked: bool = True) -> Draft:
    """Checking that rules can be played is slow, and is no use if they are only compared."""
    rules, places = read(root, chain, name, {})
    root.source.problems.stop_if_any()
    if checked:
        report_unplayable(rules, places)
    link = chain[-1].get("extends")
    base = link.text().casefold() if link else None
    return Draft(
        rules, tuple(root.source.problems.found), base if base in shipped_games() else None
    )


def _gist(rules: Rules) -> object:
    """Everything about the rules but their name and how their rows are grouped."""
    tables = {
        name: (table.title, table.cup, {roll: cell.play for roll, cell in table.cells.items()})
        for name, table in rules.tables.items()
    }
    layout = ("chart", "tables")
    sections = rules.document.get("tables", {})
    whens = [(name, section["when"]) for name, section in sections.items() if "when" in section]
    return tables, whens, {key: value for key, value in whole(rules).items() if key not in layout}


def name_for(title: str) -> str:
    """What the game is called on the command line, which is also its file's name."""
    words = re.sub(r"['’]", "", clean_name(title, "game's name").casefold())
    name = "-".join(re.split(r"[\s!-/:-@\[-`{-~]+", words)).strip("-")
    if not name or _RESERVED.fullmatch(name):
        raise DiceSportsError(f"{quoted(title)} can't be a game's name. Add a word to it.")
    if name in shipped_games():
        raise DiceSportsError(f"A built-in game is called {quoted(name)}. Choose another name.")
    return name


def place_for(title: str) -> Path:
    name = name_for(title)
    saving.make_folder(house_rules_folder())
    return own_games().get(name) or house_rules_folder() / f"{name}.toml"


def extending(path: Path) -> list[str]:
    """The other saved games that rest on this file."""
    names = []
    for name, other in own_games().items():
        with suppress(DiceSportsError):
            parents = follow(open_file(other, Problems()), other)[:-1]
            files = {node.source.file for fields in parents for node in fields.values()}
            if path.resolve() in {Path(file).resolve() for file in files}:
                names.append(name)
    return names
