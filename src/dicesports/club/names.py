"""Comparing names, and making up names and colours."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, product
from random import Random
from zlib import crc32

from dicesports import limits
from dicesports.errors import DiceSportsError
from dicesports.text import listed, name_key, printable, quoted, suggestion

COLOURS = {
    "red": "#d1342f",
    "blue": "#1f66d0",
    "green": "#1e8a4c",
    "orange": "#ee7d16",
    "purple": "#7c46c4",
    "teal": "#0f8f96",
    "gold": "#d6a412",
    "pink": "#e0559b",
    "navy": "#23366f",
    "maroon": "#83223a",
    "sky": "#55b1e8",
    "lime": "#84bd2a",
    "brown": "#8a5a30",
    "black": "#22262b",
    "grey": "#828a93",
    "white": "#f4f4f0",
    "yellow": "#f2d321",
}
_BRIGHT = list(COLOURS.values())[:12]
_PLACES = (
    "Ashford Bayside Birchwood Brookfield Cedarville Cliffside Copperton Eastgate Elmhurst"
    " Fairview Foxhollow Glenwood Harbour Highfield Hillcrest Ironbridge Kingsport Lakeside"
    " Maplewood Millbrook Northgate Oakdale Pinecrest Quarry Riverside Rosewood Sandhill"
    " Southbank Stonebridge Thornbury Westfield Willowby"
)
_MASCOTS = (
    "Badgers Bears Bees Bison Comets Cranes Dolphins Dragons Falcons Foxes Geckos Giants Hares"
    " Hawks Herons Jaguars Kestrels Lions Lynxes Magpies Otters Owls Pandas Pelicans Penguins"
    " Puffins Ravens Rockets Sharks Tigers Wolves Wombats"
)
_FIRST = (
    "Ada Aiko Alex Amara Anil Arjun Asha Ben Bruno Carla Chen Cleo Dara Diego Eli Elsa Emeka"
    " Esme Farah Finn Gita Hana Hugo Ida Imran Ines Isla Jack Jin Jonah Kai Kemi Kofi Lara Leo"
    " Lina Luca Mae Malik Maya Mei Milo Nadia Nico Noor Olga Omar Otto Pia Priya Rafa Ravi Rosa"
    " Ruby Sam Sana Suki Tariq Tess Theo Uma Vera Yusuf Zoe"
)
_LAST = (
    "Abara Ahmed Alvarez Bailey Banda Berg Bose Brooks Campbell Castro Clarke Costa Dube Ellis"
    " Evans Fischer Fraser Garcia Grant Gupta Haddad Hale Holm Ito Iyer Jensen Kaur Khan Kim"
    " Larsen Lee Lopez Marsh Mensah Moreau Murphy Naidoo Nguyen Novak Okafor Ortiz Park Patel"
    " Perera Quinn Rao Reid Rossi Sato Shah Silva Singh Stone Tan Torres Vega Walker Ward Webb"
    " Wong Wright Yang Young Zulu"
)


def key_of(name: str) -> str:
    """The form in which names are compared."""
    return unicodedata.normalize("NFC", " ".join(printable(name[:4096]).split())).casefold()


def as_known(name: str, known: Sequence[str]) -> str:
    """The known name that this one is, or else could be taken for. With none, it is unchanged."""
    alike = [each for each in known if name_key(each) == name_key(name)]
    return min(alike, key=lambda each: key_of(each) != key_of(name), default=name)


def repeated(names: Sequence[str]) -> str:
    """The first name that has come before, in any letter case. Empty if there is none."""
    folded = [name.casefold() for name in names]
    return next((name for at, name in enumerate(names) if folded[at] in folded[:at]), "")


def numbered(name: str, number: int | str) -> str:
    mark = f" ({number})"
    return name[: limits.NAME - len(mark)].rstrip() + mark


def numberings(name: str) -> Iterator[str]:
    """The names to try, until one is free: Lions, Lions (2), Lions (3) and so on."""
    return (numbered(name, number) if number > 1 else name for number in count(1))


def near(name: str, known: set[str]) -> str:
    """A suggestion that pays no heed to letter case, and keeps the right one."""
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in known}
    if close := get_close_matches(key_of(name)[:80], folded, n=1):
        return f"Did you mean {quoted(folded[close[0]])}?"
    return f"Choose from {listed(sorted(known), 'or')}." if 0 < len(known) <= 12 else ""


def team_names(wanted: int, taken: Iterable[str] = ()) -> list[str]:
    return _paired(_PLACES, _MASCOTS, wanted, taken, None)


def player_names(wanted: int, taken: Iterable[str] = (), seed: object = None) -> list[str]:
    return _paired(_FIRST, _LAST, wanted, taken, seed)


def _paired(
    firsts: str, seconds: str, wanted: int, taken: Iterable[str], seed: object
) -> list[str]:
    """Neither word comes round again until all have had a turn."""
    dice, size = Random(None if seed is None else str(seed)), len(firsts.split())
    one, other = dice.sample(firsts.split(), size), dice.sample(seconds.split(), size)
    names = (
        f"{one[at]} {other[(at + shift) % size]}" + (f" {lap}" if lap > 1 else "")
        for lap in count(1)
        for shift, at in product(range(size), repeat=2)
    )
    used = {name.casefold() for name in taken}
    return list(islice((name for name in names if name.casefold() not in used), max(wanted, 0)))


def colour_for(name: str, used: Sequence[str] = ()) -> str:
    """The colour in a name such as Reds, or else one of those least used."""
    for word in name.casefold().split():
        if colour := COLOURS.get(word.removesuffix("s")):
            return colour
    start = crc32(name.casefold().encode()) % len(_BRIGHT)
    return min(_BRIGHT[start:] + _BRIGHT[:start], key=used.count)


def read_colour(text: str) -> str:
    """A colour's name or hex code, as #rrggbb."""
    word = text.strip().casefold().replace("gray", "grey")
    if word in COLOURS:
        return COLOURS[word]
    if code := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        return "#" + (code[1] or "".join(digit * 2 for digit in code[2]))
    raise DiceSportsError(
        f"There is no colour {quoted(text)}. {suggestion(word, COLOURS)}"
        " A code such as #1f66d0 also works."
    )


def colour_name(colour: str) -> str:
    return next((name for name, code in COLOURS.items() if code == colour), colour)
