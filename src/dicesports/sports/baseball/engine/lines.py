"""The lines of a box score: one for each batter and one for each pitcher."""

from dataclasses import dataclass

from dicesports.sports.baseball.engine.plays import HITS, OUTS_A_HALF

WALKS = ("walk", "intentional walk")
# Rule 9.02(a)(1).
_NO_AT_BAT = (*WALKS, "hit by pitch", "sacrifice fly", "sacrifice bunt")


def innings_pitched(outs: int, all_outs: int = OUTS_A_HALF) -> str:
    """As a scorer writes it: 8.1 is eight innings and one out."""
    return f"{outs // all_outs}.{outs % all_outs}"


@dataclass(slots=True)
class Batting:
    # The player's number. The starters have 1 to 9, and substitutes those above.
    position: int
    # The place in the batting order.
    place: int
    at_bats: int = 0
    runs: int = 0
    hits: int = 0
    rbi: int = 0
    walks: int = 0
    strikeouts: int = 0
    doubles: int = 0
    triples: int = 0
    home_runs: int = 0
    hit_by_pitch: int = 0
    sacrifice_flies: int = 0
    sacrifice_bunts: int = 0
    intentional_walks: int = 0
    stolen_bases: int = 0
    caught_stealing: int = 0

    def credit(self, kind: str, times: int = 1) -> None:
        """Enter a turn at bat or, with -1 `times`, strike it out again."""
        self.at_bats += times * (kind not in _NO_AT_BAT)
        self.hits += times * (kind in HITS)
        self.walks += times * (kind in WALKS)
        if column := _BATTERS_COLUMNS.get(kind):
            setattr(self, column, getattr(self, column) + times)


_BATTERS_COLUMNS = {
    "strikeout": "strikeouts",
    "double": "doubles",
    "triple": "triples",
    "home run": "home_runs",
    "hit by pitch": "hit_by_pitch",
    "sacrifice fly": "sacrifice_flies",
    "sacrifice bunt": "sacrifice_bunts",
    "intentional walk": "intentional_walks",
}


@dataclass(slots=True)
class Pitching:
    """Earned runs are not here, because a later play can change them. `SideBook` has them."""

    # Counting from 1 in the side's staff.
    number: int
    # The lead of the pitcher's own side, and the runners on base, as the pitcher came in.
    lead: int
    runners_on: int
    # Those of the runners that an earlier pitcher left, and how many of them then scored.
    inherited: int = 0
    inherited_scored: int = 0
    batters_faced: int = 0
    outs: int = 0
    hits: int = 0
    runs: int = 0
    walks: int = 0
    strikeouts: int = 0
    home_runs: int = 0

    def charge(self, kind: str, times: int = 1) -> None:
        self.batters_faced += times
        self.hits += times * (kind in HITS)
        self.walks += times * (kind in WALKS)
        self.strikeouts += times * (kind == "strikeout")
        self.home_runs += times * (kind == "home run")
