"""The sets that ship, and the user's own. A set's name is that of its file."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from dicesports import files, limits, registry, saving
from dicesports.cards import set_files
from dicesports.cards.set_files import ENDING
from dicesports.cards.sets import CardSet
from dicesports.errors import DiceSportsError
from dicesports.home import cards_folder
from dicesports.text import quoted, suggestion

# Windows keeps these names for devices, whatever follows the dot.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class NoSuchSet(DiceSportsError):
    pass


class NameTaken(DiceSportsError):
    """One of the user's sets has this name, and replacing it was not asked for."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"You already have a set called {quoted(name)}. Choose another name, or replace it"
            " with --force."
        )


def spelt(name: str) -> str:
    """`MLB 2025` is mlb-2025."""
    return "-".join(unicodedata.normalize("NFC", name[:200]).casefold().split())


def _in(folder: Path) -> dict[str, Path]:
    try:
        found = [path for path in folder.iterdir() if path.name.endswith(ENDING)]
    except OSError:
        return {}
    named = {spelt(path.name.removesuffix(ENDING)): path for path in sorted(found)}
    return {name: path for name, path in named.items() if _is_name(name) and path.is_file()}


def _is_name(name: str) -> bool:
    letters = (each.isalnum() or unicodedata.category(each)[0] == "M" for each in name)
    allowed = all(ok or each in "-_." for ok, each in zip(letters, name, strict=True))
    fits = name[:1].isalnum() and len(name) <= limits.SET_NAME
    return allowed and fits and not _DEVICES.fullmatch(name.partition(".")[0])


def shipped_sets() -> dict[str, Path]:
    folders = (registry.folder(sport) / "cards" / "sets" for sport in registry.SPORTS)
    return {name: path for folder in folders for name, path in _in(folder).items()}


def own_sets() -> dict[str, Path]:
    return _in(cards_folder())


def all_sets() -> dict[str, Path]:
    """If a later release ships a set with the name of one of the user's, theirs keeps the name."""
    return shipped_sets() | own_sets()


def path_of(name: str) -> Path:
    known = all_sets()
    if path := known.get(spelt(name)):
        return path
    near = suggestion(spelt(name), known) or "'dicesports cards list' lists them."
    raise NoSuchSet(f"There is no set of cards called {quoted(name)}. {near}")


def load(name: str) -> CardSet:
    path = path_of(name)
    about = path.stat()
    return _read(path, spelt(name), (about.st_mtime_ns, about.st_size, about.st_ino))


@lru_cache(maxsize=6)
def _read(path: Path, name: str, _stamp: object) -> CardSet:
    card_set = set_files.from_bytes(files.read_bytes(path, limits.CARD_SET), str(path))
    if path.parent == cards_folder():
        set_files.checked(card_set, str(path))
    return replace(card_set, name=name)


def readable_sets() -> tuple[list[CardSet], list[str]]:
    """Every set that opens, and a sentence for each that doesn't."""
    found, problems = [], []
    for name in all_sets():
        try:
            found.append(load(name))
        except DiceSportsError as error:
            problems.append(str(error))
    return found, problems


def free_name(name: str, *, replace: bool = False) -> str:
    """The name as a set would have it. Raises what `save` would, before a slow import."""
    if not _is_name(tidy := spelt(name)):
        raise DiceSportsError(
            f"A set can't be called {quoted(name)}. Use letters, digits and hyphens, up to the"
            f" limit of {limits.SET_NAME} characters, such as our-club-2025."
        )
    if tidy in own_sets():
        if not replace:
            raise NameTaken(tidy)
    elif tidy in shipped_sets():
        raise DiceSportsError(f"{quoted(tidy)} comes with dicesports. Choose another name.")
    return tidy


def save(card_set: CardSet, *, replace: bool = False) -> Path:
    """Whole or not at all."""
    name, content = free_name(card_set.name, replace=replace), set_files.to_bytes(card_set)
    path = own_sets().get(name, cards_folder() / f"{name}{ENDING}")
    saving.make_folder(path.parent)
    try:
        saving.save(path, content, replace=replace)
    except saving.AlreadyThere:
        raise NameTaken(name) from None
    _read.cache_clear()
    return path


def own_path(name: str) -> Path:
    if (path := path_of(name)).parent != cards_folder():
        raise DiceSportsError(f"{quoted(name)} comes with dicesports, and can't be deleted.")
    return path


def delete(name: str) -> None:
    """Games and competitions have copies of their cards, and are not touched."""
    path = own_path(name)
    try:
        path.unlink()
    except OSError as error:
        raise DiceSportsError(f"Can't delete {path}: {error.strerror}.") from None
