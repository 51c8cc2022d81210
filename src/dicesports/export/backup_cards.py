"""Cards in a backup: the user's own sets, and the copies that competitions keep."""

from base64 import b64decode, b64encode
from dataclasses import replace
from itertools import count

from dicesports import limits
from dicesports.cards import library, section, set_files
from dicesports.club.competitions import card_entrants
from dicesports.errors import DiceSportsError


def packed() -> dict[str, str]:
    """Each set's file, byte for byte, in Base64."""
    return {
        name: b64encode(path.read_bytes()).decode() for name, path in library.own_sets().items()
    }


def restore(name: str, content: str) -> str:
    """The name that the set is saved under, or "" if it is here already. None is replaced."""
    sent = set_files.checked(set_files.from_bytes(b64decode(content), "its file"), "its file")
    name, known = library.spelt(name), library.all_sets()
    for number in count(1):
        free = f"{name[: limits.SET_NAME - 1 - len(str(number))]}-{number}" if number > 1 else name
        if free not in known:
            break
        try:
            if library.load(free) == replace(sent, name=free):
                return ""
        except DiceSportsError:
            continue
    library.save(replace(sent, name=free))
    return free


def checked_copies(copies: list[str], sport: str, entrants: int) -> list[str]:
    """A competition's cards, once each is found to be a team of its sport that can play."""
    for copy in map(card_entrants.read_copy, copies):
        if copy.sport != sport:
            raise ValueError
        section.side_document(card_entrants.side_of(set_files.checked(copy, "its cards"), 0))
    if len(copies) != entrants:
        raise ValueError
    return list(copies)
