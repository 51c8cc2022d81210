"""A table gives a play for every roll of its dice. The one that a game begins on is its chart."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from dicesports.core.dice import Cup, Roll, written
from dicesports.core.moves import Move
from dicesports.errors import IllegalMove
from dicesports.text import listed, plural, quoted

CHART = "chart"


class Play(Protocol):
    """What a roll does, such as four runs or a walk. Each sport has its own hashable kind."""

    @property
    def name(self) -> str: ...

    def __hash__(self) -> int: ...


class RollAgain(NamedTuple):
    """The roll is settled on another table."""

    name: str
    table: str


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
        return self.cells.get(roll) or self.cells.get(self.cup.reading(roll))

    def first_like(self, roll: Roll) -> Roll:
        """The roll that stands for all that give the same play."""
        play = self.cells[self.cup.reading(roll)].play
        return next(each.roll for each in self.outcomes if each.play == play)

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """The distinct plays. Their weights add up to `cup.ways`."""
        firsts: dict[Play, Roll] = {}
        weights: dict[Play, int] = defaultdict(int)
        for roll, (weight, _, play) in self.cells.items():
            firsts.setdefault(play, roll)
            weights[play] += weight
        return tuple(Outcome(roll, weights[play], play) for play, roll in firsts.items())


def look_up(table: Table, move: Move) -> Cell:
    """The cell that a roll lands on."""
    if isinstance(move, str):
        raise IllegalMove(f"{quoted(move)} can't come here: a roll is due.")
    if cell := table.cell(move):
        return cell
    dice = table.cup.dice
    if len(move) != len(dice):
        raise IllegalMove(f"This roll takes {plural(len(dice), 'die', 'dice')}, not {len(move)}.")
    faces = table.cup.faces
    known = f" The faces are {listed(faces)}." if len(faces) <= 20 else ""
    raise IllegalMove(f"{quoted(written(move))} can't be rolled here.{known}")


class Settled(NamedTuple):
    """The chance of each final play from one table, and the mean rolls taken to reach it."""

    plays: dict[Play, float]
    rolls: float


def settle(tables: Mapping[str, Table]) -> dict[str, Settled]:
    """Follow every table to its final plays, by eliminating one table at a time."""
    plays: dict[str, dict[Play, float]] = {}
    links: dict[str, dict[str, float]] = {}
    rolls = dict.fromkeys(tables, 1.0)
    for name, table in tables.items():
        plays[name], links[name] = defaultdict(float), defaultdict(float)
        for _, weight, play in table.outcomes:
            if isinstance(play, RollAgain):
                links[name][play.table] += weight / table.cup.ways
            else:
                plays[name][play] += weight / table.cup.ways
    for name in tables:
        links[name].pop(name, None)
        # Summing what leaves stays exact where subtracting what returns would not.
        leaving = sum(plays[name].values()) + sum(links[name].values())
        rolls[name] /= leaving
        for play in plays[name]:
            plays[name][play] /= leaving
        for link in links[name]:
            links[name][link] /= leaving
        for other in tables:
            if share := links[other].pop(name, 0.0):
                rolls[other] += share * rolls[name]
                for play, chance in plays[name].items():
                    plays[other][play] += share * chance
                for link, chance in links[name].items():
                    links[other][link] += share * chance
    return {name: Settled(dict(plays[name]), rolls[name]) for name in tables}
