"""Baseball's cards: their rows, as a set stores them and as the counts that a game plays."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from dicesports.cards.charts import (
    WAYS,
    Card,
    Counts,
    card_of,
    charts_on,
    counts_of,
    is_sound,
    is_whole,
)
from dicesports.cards.sets import BATTING, Player

GAME = "baseball-cards"

LONG_DRIVE, PITCHERS_CARD = "long drive", "pitcher's card"
# Each chart's rows, from 111 up. A turn at bat begins on the first, and two of its rows send it on.
BATTING_ROWS = (
    LONG_DRIVE,
    "long single",
    "single",
    "walk",
    "hit by pitch",
    "strikeout",
    "double play",
    "ground out",
    "deep fly",
    "fly out",
    PITCHERS_CARD,
)
DRIVE_ROWS = ("home run", "triple", "double")
PITCHING_ROWS = (
    "home run",
    "double",
    "single",
    "walk",
    "hit by pitch",
    "error",
    "strikeout",
    "double play",
    "ground out",
    "fly out",
)
ON_CARDS = tuple(dict.fromkeys((*DRIVE_ROWS, *BATTING_ROWS[1:-1], *PITCHING_ROWS)))
# Every play of the shipped game: those on the cards, and then those that a manager calls for.
PLAYED = (
    *ON_CARDS,
    *("stolen base", "caught stealing", "intentional walk"),
    *("bunt single", "sacrifice bunt", "pop out"),
)
# What two dice must add up to for a steal, from the fastest runner to the slowest.
STEAL_NUMBERS = range(4, 10)
MOST_ON_BENCH, MOST_ON_STAFF = 6, 9

PITCHING = "pitching"


class BatterCard(NamedTuple):
    name: str
    # A fielding position, such as SS.
    role: str
    batting: Counts
    drive: Counts
    # What two dice must add up to for a steal.
    steal: int
    # How often the player really ran, in a hundred chances to steal second. It is stored as `runs`.
    steal_rate: int


class PitcherCard(NamedTuple):
    name: str
    pitching: Counts
    # The innings of a usual outing, as a starter if this pitcher is first on the staff.
    innings: int
    # The pitcher's number among the batters, or 0 for one who doesn't bat.
    bats: int = 0


class Squad(NamedTuple):
    """One side's players. Each list is numbered from 1."""

    # As `--team` takes it.
    team: str
    name: str
    # The batting order, then the bench, then any relievers who bat.
    batters: tuple[BatterCard, ...]
    bench: int
    # The starter, then the relievers from the closer down.
    staff: tuple[PitcherCard, ...]

    @property
    def pitchers_place(self) -> int:
        """The pitcher's place in the batting order, or 0 where a designated hitter bats."""
        return self.staff[0].bats


def reaches_base(batter: BatterCard, pitcher: PitcherCard) -> float:
    """The chance of anything but an out."""

    def safe(rows: tuple[str, ...], counts: Counts) -> float:
        return sum(counts[: rows.index("strikeout")]) / WAYS

    sent = batter.batting[-1] / WAYS
    return safe(BATTING_ROWS, batter.batting) + sent * safe(PITCHING_ROWS, pitcher.pitching)


def steal_chance(number: int) -> float:
    return sum(a + b >= number for a, b in product(range(1, 7), repeat=2)) / 36


def batting_card(batting: Counts, drive: Counts, steal: int) -> Card:
    """Two small charts follow the batter's own."""
    drives = {f"drive {rolls}": row for rolls, row in card_of(DRIVE_ROWS, drive).items()}
    return {**card_of(BATTING_ROWS, batting), **drives, f"steal {steal}-12": "stolen base"}


def batter(player: Player) -> BatterCard:
    read = _read_batting(tuple(player.cards[BATTING].items()))
    return BatterCard(player.name, player.role, *read, int(player.details.get("runs", 0)))


@lru_cache(maxsize=1_024)
def _read_batting(rows: tuple[tuple[str, str], ...]) -> tuple[Counts, Counts, int]:
    """Picking one line-up reads each card many times."""
    charts = charts_on(dict(rows))
    (steal,) = charts["steal"]
    batting, drive = counts_of(BATTING_ROWS, charts[""]), counts_of(DRIVE_ROWS, charts["drive"])
    return batting, drive, int(steal.partition("-")[0])


def pitching(player: Player) -> Counts:
    return counts_of(PITCHING_ROWS, player.cards[PITCHING])


def is_playable(player: Player, kind: str) -> bool:
    """Whether this card of the player's gives every roll one result, in the usual order."""
    if kind != BATTING:
        return kind == PITCHING and is_sound(PITCHING_ROWS, player.cards[kind])
    try:
        own = batter(player)
    except (KeyError, ValueError):
        return False
    whole = is_whole(BATTING_ROWS, own.batting) and is_whole(DRIVE_ROWS, own.drive)
    in_range = own.steal in STEAL_NUMBERS and 0 <= own.steal_rate <= 100
    return (
        whole and in_range and player.cards[kind] == batting_card(own.batting, own.drive, own.steal)
    )
