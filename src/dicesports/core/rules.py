"""A game's rules, checked and ready to play."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from dicesports.core.dice import Cup, Face, Roll
from dicesports.core.plays import CricketPlay, Play
from dicesports.core.settings import Setting, Value

FORMAT = 1
CHART = "chart"
Sport = Literal["cricket", "baseball"]


class Row(NamedTuple):
    """A line of a chart as its file has it, with the throws that land on it."""

    rolls: str
    result: str
    weight: int


class Cell(NamedTuple):
    """One distinct reading of the dice."""

    weight: int
    row: int
    play: Play


class Outcome(NamedTuple):
    """A play, all the throws that give it, and one roll to stand for them."""

    roll: Roll
    weight: int
    play: Play


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    title: str
    cup: Cup
    rows: tuple[Row, ...]
    cells: Mapping[Roll, Cell]

    def cell(self, roll: Roll) -> Cell | None:
        return self.cells.get(self.cup.reading(roll))

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """The distinct plays. Their weights add up to `cup.ways`."""
        found: dict[Play, Outcome] = {}
        for roll, cell in self.cells.items():
            known = found.get(cell.play, Outcome(roll, 0, cell.play))
            found[cell.play] = known._replace(weight=known.weight + cell.weight)
        return tuple(found.values())


class Batter(NamedTuple):
    role: str = ""
    lives: int = 0
    table: str = CHART


class Bowler(NamedTuple):
    position: int
    role: str = ""
    lives: int = 0


@dataclass(frozen=True, eq=False)
class Rules:
    """One game with its settings applied. Get one from `load_rules`."""

    name: str
    title: str
    sport: Sport
    about: str
    source: str
    rulings: tuple[str, ...]
    # Who bats first: the toss's choice, the home side or the visitors.
    first: Literal["toss", "home", "visitors"]
    settings: Mapping[str, Value]
    offered: Mapping[str, Setting]
    tables: Mapping[str, Table]
    aliases: Mapping[str, Face]
    # One for each place in the batting order, in cricket.
    batters: tuple[Batter, ...]
    # In the order of the default rota.
    bowlers: tuple[Bowler, ...]
    # A rules file that extends nothing and gives these rules. Saved games carry it.
    document: Mapping[str, Any]

    def __repr__(self) -> str:
        return f"<Rules {self.name} {dict(self.settings)}>"

    @cached_property
    def text(self) -> str:
        """The document as JSON: equal for equal rules."""
        return json.dumps(self.document, ensure_ascii=False, separators=(",", ":"))

    @property
    def chart(self) -> Table:
        return self.tables[CHART]

    @property
    def players(self) -> int:
        return 11 if self.sport == "cricket" else 9

    @cached_property
    def innings(self) -> int:
        return int(self.settings["innings"])

    @cached_property
    def wickets(self) -> int:
        return int(self.settings.get("wickets", 0))

    @cached_property
    def overs(self) -> int | None:
        overs = self.settings.get("overs")
        return overs if isinstance(overs, int) else None

    @cached_property
    def overs_each(self) -> int | None:
        """The most overs that one bowler may bowl."""
        return -(-self.overs // len(self.bowlers)) if self.overs and self.bowlers else None

    @cached_property
    def tie_stands(self) -> bool:
        return self.settings.get("tie") == "stands"

    @cached_property
    def tiebreak_follows_tables(self) -> bool:
        """Only where the chart scores nothing by itself. Otherwise a tie-break uses it alone."""
        plays = (each.play for each in self.chart.outcomes)
        return not any(isinstance(p, CricketPlay) and p.total and not p.wickets for p in plays)

    @cached_property
    def head_start(self) -> tuple[int, int]:
        return int(self.settings["head_start_first"]), int(self.settings["head_start_second"])

    @cached_property
    def batters_alike(self) -> bool:
        """Whether it makes no difference to the dice who is on strike."""
        batting = self.batters[: self.wickets + 1]
        return not any(each.lives or each.table != batting[0].table for each in batting)

    @cached_property
    def has_decisions(self) -> bool:
        """Whether any choice can change the chances: without lives, bowlers are all the same."""
        return any(batter.lives for batter in self.batters[: self.wickets + 1]) or any(
            bowler.lives for bowler in self.bowlers
        )
