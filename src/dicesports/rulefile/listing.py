"""What a menu says of a game that ships, read without making its rules."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from dicesports.rulefile.reading.extends import follow, open_file
from dicesports.rulefile.reading.nodes import Problems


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
