"""Reading a club's or a school's own tables of averages, with whatever usual columns they have."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dicesports.cards.reading.sources import Source
from dicesports.cards.reading.tables import Row, Table
from dicesports.text import quoted

HEADINGS = {
    "games": "g gp games gamesplayed",
    "plate_appearances": "pa tpa plateappearances",
    "at_bats": "ab atbats atbat",
    "hits": "h hits",
    "singles": "1b singles",
    "doubles": "2b doubles",
    "triples": "3b triples",
    "home_runs": "hr hrs homeruns homers",
    "total_bases": "tb totalbases",
    "walks": "bb walks baseonballs basesonballs",
    "strikeouts": "so k ks strikeouts",
    "hit_by_pitch": "hbp hp hb hitbypitch hitbatters",
    "flies": "sf sacflies sacrificeflies",
    "bunts": "sh sac sacbunts",
    "stolen_bases": "sb stolenbases steals",
    "caught_stealing": "cs caughtstealing",
    "double_plays": "gidp gdp",
    "average": "avg ba average battingaverage",
    "on_base": "obp ob% onbase% onbasepercentage",
    "slugging": "slg slg% slugging",
    "position": "pos position",
    "innings": "ip inningspitched innings inn",
    "batters_faced": "bf bfp tbf battersfaced",
    "starts": "gs starts gamesstarted",
    "appearances": "app appearances",
    "saves": "sv saves",
    "earned_runs": "er earnedruns",
    "era": "era",
    "whip": "whip",
}
# Those that only a table of pitchers has, and those of its others that mean something there.
_PITCHERS_OWN = ("innings", "batters_faced", "earned_runs", "era", "whip", "saves", "appearances")
_SHARED = ("games", "starts", "hits", "home_runs", "walks", "strikeouts", "hit_by_pitch")
_PITCHED = {"hits", "era", "whip", "earned_runs", "strikeouts", "walks"}
# Cricket's tables have an average, innings and games too.
_TELLING = {*HEADINGS} - {"games", "average", "innings", "position", "appearances", "bunts"}
_EXTRA_BASES = ("doubles", "triples", "home_runs")
_NEEDLESS_BESIDE = (
    ("singles", ("hits",)),
    ("average", ("hits", "at_bats")),
    ("on_base", ("walks",)),
    ("on_base", ("plate_appearances", "at_bats")),
    ("total_bases", _EXTRA_BASES),
    ("slugging", _EXTRA_BASES),
    ("slugging", ("total_bases",)),
    ("era", ("earned_runs",)),
    ("whip", ("hits",)),
)
_THIRDS = re.compile(r"(\d{1,5})?(?:[.,]([012])0*|\s*([12])/3|\s*([⅓⅔]))?")


@dataclass(frozen=True)
class Part:
    """A table's batting columns or its pitching columns. One table may have both."""

    table: Table
    pitching: bool
    # For each meaning, which of the table's columns with that meaning is this part's.
    which: dict[str, int]

    def count(self, row: Row, meaning: str) -> int | None:
        return row.count(meaning, self.which[meaning]) if meaning in self.which else None

    def number(self, row: Row, meaning: str) -> float | None:
        return row.number(meaning, self.which[meaning]) if meaning in self.which else None

    def rate(self, row: Row, meaning: str) -> float | None:
        """Such as a batting average, which some write as 312 for .312."""
        number = self.number(row, meaning)
        return number / 1000 if number and number > 4 else number

    def outs(self, row: Row) -> int | None:
        """Innings as a scorer writes them, 8.1 or 8 1/3, or as a spreadsheet does, 8.33."""
        text = row.text("innings", self.which["innings"]) if "innings" in self.which else ""
        if text and (found := _THIRDS.fullmatch(text)):
            thirds = found[2] or found[3] or " ⅓⅔".index(found[4] or " ")
            return 3 * int(found[1] or 0) + int(thirds)
        innings = self.number(row, "innings")
        if innings is not None and round(innings % 1, 6) in (0.1, 0.2):
            return 3 * int(innings) + round(innings % 1 * 10)
        if innings is not None and abs(3 * innings - round(3 * innings)) > 0.11:
            raise row.fault(f"{quoted(text)} is no number of innings. Write thirds as .1 or .2.")
        return None if innings is None else round(3 * innings)

    @property
    def used(self) -> list[str]:
        """Its meanings, but for those that other columns make needless."""
        needless = {key for key, others in _NEEDLESS_BESIDE if {*others} <= self.which.keys()}
        return [key for key in self.which if key not in needless]

    def heading(self, meaning: str) -> str:
        return self.table.heading(meaning, self.which[meaning])


def signs(source: Source) -> int:
    return max((len(_TELLING & {*table.columns}) for table in source.tables(HEADINGS)), default=0)


def parts(table: Table) -> Iterator[Part]:
    """A heading that both have goes to the pitchers if it stands among their own columns."""
    columns = table.columns
    turns = [columns[key][0] for key in ("at_bats", "plate_appearances") if key in table]
    own = [columns[key][0] for key in _PITCHERS_OWN if key in table]
    hits = [at for key in ("hits", "singles", "average") for at in columns.get(key, ())]
    pitches = bool({"innings", "batters_faced"} & {*columns}) and bool(_PITCHED & {*columns})
    bats = bool(turns or (hits and not pitches))
    theirs = range(len(table.header) if pitches else 0)
    if pitches and turns and min(turns) > min(own):
        theirs = range(min(turns))
        # A table of pitchers may end with the at-bats against them.
        if "hits" in table and max(columns["hits"]) < min(turns):
            bats, theirs = False, range(len(table.header))
    elif pitches and turns:
        theirs = range(max(min(own), min(hits, default=0) + 1), len(table.header))
    batting = {*HEADINGS} - {*_PITCHERS_OWN, "starts"}
    for pitching, meant in [(False, batting)] * bats + [
        (True, {*_PITCHERS_OWN, *_SHARED})
    ] * pitches:
        which: dict[str, int] = {}
        for key in (each for each in HEADINGS if each in meant and each in table):
            shared = key in _SHARED and key != "starts"
            for number, at in enumerate(columns[key]):
                if not shared or (at in theirs) == pitching:
                    which.setdefault(key, number)
        yield Part(table, pitching, which)
