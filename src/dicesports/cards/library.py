"""The sets that ship and the user's own, and finding a team or a player from what was typed.

A set's name is that of its file.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from dicesports import files, limits, registry, saving
from dicesports.cards import set_files
from dicesports.cards.set_files import ENDING
from dicesports.cards.sets import CardSet, CardTeam, Player, Side
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.home import cards_folder
from dicesports.text import quoted, some_of, suggestion

# Windows keeps these names for devices, whatever follows the dot.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
Named = TypeVar("Named", CardTeam, Player)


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
    raise DiceSportsError(f"There is no set of cards called {quoted(name)}. {near}")


def load(name: str) -> CardSet:
    path = path_of(name)
    if path.parent != cards_folder():
        return _shipped(path, spelt(name))
    about = path.stat()
    return _own(path, spelt(name), (about.st_mtime_ns, about.st_size, about.st_ino))


def _read(path: Path, name: str) -> CardSet:
    card_set = set_files.from_bytes(files.read_bytes(path, limits.CARD_SET), str(path))
    return replace(card_set, name=name)


# These never change, so they stay when the user's own are forgotten.
_shipped = cache(_read)


@lru_cache(maxsize=6)
def _own(path: Path, name: str, _stamp: object) -> CardSet:
    return set_files.checked(_read(path, name), str(path))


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
    _own.cache_clear()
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


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name[:200].casefold())
    return re.findall(r"[^\W_]+", re.sub(r"['’\u0300-\u036f]", "", plain))


def matches(typed: str, among: Iterable[Named]) -> list[Named]:
    """Those that fit most closely. Letter case, accents and punctuation don't count."""
    if not (asked := _words(typed)):
        return [each for each in among if typed.strip() in (each.id, each.name)]
    joined = "".join(asked)

    def distance(each: Named) -> int:
        words = _words(each.name)
        # The ways that a name can fit, from the closest: the last two are initials and beginnings.
        fits = (
            typed.strip() == each.id,
            typed.strip().casefold() in (each.id.casefold(), each.name.casefold()),
            joined == "".join(words),
            words[-len(asked) :] == asked,
            set(asked) <= set(words),
            len(joined) > 1 and joined == "".join(word[0] for word in words),
            len(joined) > 2 and all(any(w.startswith(a) for w in words) for a in asked),
        )
        return fits.index(True) if any(fits) else -1

    found = [pair for pair in ((distance(one), one) for one in among) if pair[0] >= 0]
    nearest = min((far for far, _ in found), default=0)
    return [each for far, each in found if far == nearest]


def no_match(
    lacks: str, typed: str, among: Iterable[CardTeam | Player], advice: str = ""
) -> DiceSportsError:
    """`lacks` begins the message, as "mlb-1927 has no team" does. A near name is suggested."""
    names = [each.name for each in among]
    known = {key: name for name in names for key in (name.casefold(), *_words(name))}
    close = get_close_matches(typed[:80].casefold(), known, n=1, cutoff=0.7)
    hint = f"Did you mean {quoted(known[close[0]])}? " if close else ""
    return DiceSportsError(f"{lacks} {quoted(typed)}. {hint}{advice}".rstrip())


def too_many_matches(typed: str, choices: Iterable[str]) -> DiceSportsError:
    could_be = some_of(choices, joint="or", most=8)
    return DiceSportsError(f"{quoted(typed)} could be {could_be}. Say which.")


def team_in(card_set: CardSet, typed: str) -> CardTeam:
    found = matches(typed, card_set.teams)
    if len(found) > 1:
        names = (
            each.name if each.id == each.name else f"{each.name} ({each.id})" for each in found
        )
        raise too_many_matches(typed, names)
    if not found:
        advice = f"'dicesports cards show {card_set.name}' lists them."
        raise no_match(f"{card_set.name} has no team", typed, card_set.teams, advice)
    return found[0]


def player_in(team: CardTeam, typed: str) -> Player:
    found = matches(typed, team.players)
    if len(found) > 1:
        raise too_many_matches(typed, (player.name for player in found))
    if not found:
        raise no_match(f"{team.name} have no player", typed, team.players)
    return found[0]


def set_and_team(address: str, team: str = "") -> tuple[CardSet, CardTeam | None]:
    """A set, and the team that follows its name after a slash or is given apart, if any is."""
    name, _, after = address.partition("/")
    card_set, typed = load(name), (team or after).strip()
    return card_set, team_in(card_set, typed) if typed else None


def find_team(address: str, sport: str, usual_set: str = "") -> tuple[CardSet, CardTeam]:
    """SET/TEAM, a set of one team, or a team alone: that of the usual set, or else of any."""
    name, slash, typed = address.replace("\\", "/").partition("/")
    if not slash and spelt(name) not in all_sets():
        return _in_any_set(address, sport, usual_set)
    card_set = load(name)
    if card_set.sport != sport:
        game = Cards.of(card_set.sport).game
        raise DiceSportsError(f"{card_set.name} is a set for {card_set.sport}. Play it in {game}.")
    if typed.strip():
        return card_set, team_in(card_set, address[len(name) + 1 :])
    if len(card_set.teams) > 1:
        raise DiceSportsError(
            f"Say which team of {card_set.name}, such as"
            f" {quoted(f'{card_set.name}/{card_set.teams[0].id}')}."
        )
    return card_set, card_set.teams[0]


def _in_any_set(typed: str, sport: str, usual_set: str) -> tuple[CardSet, CardTeam]:
    if usual_set in all_sets():
        usual = load(usual_set)
        if usual.sport == sport and matches(typed, usual.teams):
            return usual, team_in(usual, typed)
    sets = [each for each in readable_sets()[0] if each.sport == sport]
    found = [(each, team) for each in sets for team in matches(typed, each.teams)]
    if len(found) > 1:
        raise too_many_matches(typed, [f"{each.name}/{team.id}" for each, team in found])
    if not found:
        teams = (team for each in sets for team in each.teams)
        advice = "Name a team as SET/TEAM: 'dicesports cards list' lists the sets."
        raise no_match(f"No set of {sport} cards has a team", typed, teams, advice)
    return found[0]


def usual_side(card_set: CardSet, team: CardTeam) -> Side:
    return Side(card_set, team, Cards.of(card_set.sport).usual_line_up(card_set, team))
