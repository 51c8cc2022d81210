"""The headings of the columns that say who a player is."""

import re

from dicesports.lists.name_lists import sports_words

# For each kind of column, its headings. A later group counts only where no earlier one is there.
HEADS = {
    "player": (
        "player players playername playersname name names fullname jugador joueur spieler speler",
        " ".join(["batter batters battername member athlete", *sports_words("batting_heads")]),
        " ".join(sports_words("fielding_heads")),
    ),
    "first": ("first firstname givenname forename",),
    "last": ("last lastname surname familyname",),
    "team": ("team teamname", "club", "side"),
    "order": ("order battingorder batorder lineup",),
    "colour": ("colour color teamcolour teamcolor",),
}
_MEANINGS = {
    word: (meaning, rank)
    for meaning, groups in HEADS.items()
    for rank, words in enumerate(groups)
    for word in words.split()
}


def meaning_of(cell: str) -> tuple[str, int]:
    """The kind of column that this heads, or "", and which of its groups the heading is in."""
    return _MEANINGS.get(re.sub(r"[\W_]", "", cell.casefold()), ("", 0))
