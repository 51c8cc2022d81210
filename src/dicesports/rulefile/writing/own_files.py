"""Keeping house rules with the other games."""

import re
from contextlib import suppress
from pathlib import Path

from dicesports import saving
from dicesports.errors import DiceSportsError
from dicesports.home import house_rules_folder
from dicesports.rulefile.catalogue import own_games, shipped_games
from dicesports.rulefile.reading.extends import follow, open_file
from dicesports.rulefile.reading.nodes import Problems
from dicesports.text import clean_name, quoted

# Windows keeps these names for devices.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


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
