"""What each heading of a club's averages means, and whether it is of batting or bowling."""

from collections.abc import Sequence
from typing import NamedTuple

from dicesports.cards.reading.sources import Source
from dicesports.cards.reading.tables import Table, spelling


def _with(prefixes: str, words: str) -> str:
    return " ".join(prefix + word for prefix in prefixes.split() for word in words.split())


_AVERAGE, _RATE = "avg ave av average", "sr s/r strikerate"
_GENERAL = {
    "matches": "m mat mats match matches games gms played pld p apps appearances matchesplayed",
    "stumpings": "st stumpings stumped stmp stumps wkstumpings",
    "season": "season year",
}
_BATTING = {
    "not outs": "no n/o nos notout notouts timesnotout",
    "outs": "outs out dismissed timesout",
    "place": "pos position battingposition battingorder order",
    "fours": "4s fours 4",
    "sixes": "6s sixes 6",
    "batting innings": _with("bat batting", "inns innings") + " inningsbatted",
    "batting runs": _with("bat batting", "runs") + " runsscored scored runsmade aggregate agg",
    "batting balls": "bf ballsfaced faced ballsreceived",
    "batting average": _with("bat batting", _AVERAGE),
    "batting rate": _with("bat batting", _RATE),
    # These are not used, but show which part of a table is batting.
    "best score": "hs highscore highest highestscore topscore bestscore",
    "milestones": "50 50s fifties 100 100s hundreds centuries ducks 0s",
}
_BOWLING = {
    "overs": "o ov ovs overs oversbowled",
    "wickets": "w wkt wkts wk wickets wicketstaken",
    "economy": "econ eco economy economyrate econrate er e/r rpo runsperover",
    "wides": "wd wds wide wides",
    "no-balls": "nb nbs noball noballs",
    "bowling runs": "runsconceded conceded runsagainst runsgiven rc bowlingruns bowlruns",
    "bowling balls": "ballsbowled deliveries",
    "bowling average": _with("bowl bowling", _AVERAGE),
    "bowling rate": _with("bowl bowling", _RATE),
    "maidens": "md mdn mdns mds maidens",
    "best figures": "bb bbi bestbowling bestfigures 5w 5wi 5wickethaul 5wickethauls",
}
# Headings that either part may have. Each becomes, say, "batting runs" or "bowling runs".
_EITHER = {
    "innings": "i inn inns innings",
    "runs": "r runs totalruns",
    "balls": "b balls",
    "average": _AVERAGE,
    "rate": _RATE,
}
HEADINGS = _GENERAL | _BATTING | _BOWLING | _EITHER
_UNUSED = ("best score", "milestones", "maidens", "best figures", "bowling innings")
# Headings that no other sport's table has.
_TELLING = ("not outs", "fours", "sixes", "best score", "overs", "maidens", "stumpings")
_TELLING_WORDS = ("wkts", "wickets", "inns", "ballsfaced", "strikerate", "sr", "econ", "economy")


class Column(NamedTuple):
    """As `Row.number` and `Table.heading` take it."""

    meaning: str
    which: int


def signs(source: Source) -> int:
    """How much its best table looks like cricket's."""
    return max(map(_signs, source.tables(HEADINGS)), default=0)


def _signs(table: Table) -> int:
    telling = sum(each in table for each in _TELLING)
    telling += sum(spelling(cell) in _TELLING_WORDS for cell in table.header)
    used = columns(table).keys() - {"season"}
    plain = (
        "batting runs" in used and len(used) > 1 and not table.unused([*HEADINGS, "player", "team"])
    )
    return len(used) + 2 * telling if telling else int(plain)


def columns(table: Table) -> dict[str, Column]:
    """The columns that cards use, by their full meanings."""
    batting, bowling = _places(table, _BATTING), _places(table, _BOWLING)
    found = {each: Column(each, 0) for each in (_GENERAL | _BATTING | _BOWLING) if each in table}
    # In the bowling figures O, M, R and W, the M is maidens.
    follows_overs = "matches" in table and table.columns["matches"][0] - 1 in table.columns.get(
        "overs", ()
    )
    if follows_overs and spelling(table.heading("matches")) == "m":
        del found["matches"]
    for each in _EITHER:
        places = table.columns.get(each, ())
        parts = [_part(table, at, batting, bowling) for at in places]
        if each == "innings" and "not outs" in table:
            # Innings come just before the not outs, even where they follow the bowling.
            before = table.columns["not outs"][0] - 1
            parts = [
                "batting" if at == before else own for at, own in zip(places, parts, strict=True)
            ]
        if len(parts) > 1 and parts[0] == parts[1]:
            bowling_first = bowling and batting and min(bowling) < min(batting)
            parts = ["bowling", "batting"] if bowling_first else ["batting", "bowling"]
        for which, part in enumerate(parts):
            found.setdefault(f"{part} {each}", Column(each, which))
    return {meaning: column for meaning, column in found.items() if meaning not in _UNUSED}


def _places(table: Table, meanings: dict[str, str]) -> list[int]:
    return [at for each in meanings for at in table.columns.get(each, ())]


def _part(table: Table, at: int, batting: Sequence[int], bowling: Sequence[int]) -> str:
    """A heading that fits both parts goes with the nearest on its left that fits only one."""
    title = table.title.casefold()
    if not batting and "bowl" in title and "bat" not in title:
        return "bowling"
    if left := [each for each in (*batting, *bowling) if each < at]:
        return "bowling" if max(left) in bowling else "batting"
    # With no overs to follow, figures such as balls, runs, wickets and economy are all bowling.
    in_detail = len(bowling) > 1 or (bowling and "balls" in table)
    return "bowling" if in_detail and not batting and "overs" not in table else "batting"
