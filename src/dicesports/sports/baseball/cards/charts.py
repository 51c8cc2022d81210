"""Cards as a set stores and prints them, and as the counts that a game plays."""

from functools import lru_cache

from dicesports.cards.sets import BATTING, Card, Player
from dicesports.sports.baseball.cards.squads import (
    BATTING_ROWS,
    DRIVE_ROWS,
    PITCHING_ROWS,
    STEAL_NUMBERS,
    THROWS,
    WAYS,
    BatterCard,
    Counts,
    spans,
)

PITCHING = "pitching"
# A batter's card has the rows of two small charts after its own, and these words begin them.
DRIVE, STEAL = "drive ", "steal "
_NUMBERS = {"".join(map(str, throw)): at for at, throw in enumerate(THROWS)}


def batting_card(batting: Counts, drive: Counts, steal: int) -> Card:
    card = {rolls: row for rolls, row, _ in spans(BATTING_ROWS, batting)}
    card |= {DRIVE + rolls: row for rolls, row, _ in spans(DRIVE_ROWS, drive)}
    return card | {f"{STEAL}{steal}-12": "stolen base"}


def pitching_card(pitching: Counts) -> Card:
    return {rolls: row for rolls, row, _ in spans(PITCHING_ROWS, pitching)}


def batter(player: Player) -> BatterCard:
    card = player.cards[BATTING]
    steal = next(rolls for rolls in card if rolls.startswith(STEAL))
    return BatterCard(
        player.name,
        player.role,
        _counts(card, BATTING_ROWS),
        _counts(card, DRIVE_ROWS, DRIVE),
        int(steal.removeprefix(STEAL).partition("-")[0]),
        int(player.details.get("runs", 0)),
    )


def pitching(player: Player) -> Counts:
    return _counts(player.cards[PITCHING], PITCHING_ROWS)


def is_sound(player: Player) -> bool:
    """Whether each of the player's cards gives every throw one result, in the usual order."""
    remade: dict[str, Card] = {}
    try:
        charts = []
        if BATTING in player.cards:
            own = batter(player)
            charts += [own.batting, own.drive]
            remade[BATTING] = batting_card(own.batting, own.drive, own.steal)
            if own.steal not in STEAL_NUMBERS or not 0 <= own.runs <= 100:
                return False
        if PITCHING in player.cards:
            charts.append(pitching(player))
            remade[PITCHING] = pitching_card(charts[-1])
    except (LookupError, ValueError, TypeError, StopIteration):
        return False
    return remade == player.cards and all(sum(each) == WAYS and min(each) >= 0 for each in charts)


def _counts(card: Card, rows: tuple[str, ...], prefix: str = "") -> Counts:
    sizes = {
        row: _size(rolls.removeprefix(prefix))
        for rolls, row in card.items()
        if rolls.rstrip("0123456789-") == prefix
    }
    return tuple(sizes.get(row, 0) for row in rows)


@lru_cache(maxsize=4_096)
def _size(rolls: str) -> int:
    ends = rolls.split("-")
    return _NUMBERS[ends[-1]] - _NUMBERS[ends[0]] + 1
