"""A table, by each sport's custom."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Literal, NamedTuple

# What orders a table: percentage, or points and then one of two rates.
Custom = Literal["percentage", "net run rate", "quotient"]

TIE_BREAKERS: dict[Custom, str] = {
    "percentage": (
        "Teams are ranked by winning percentage, then games behind, then their games against"
        " those they are level with, then run difference, then runs scored, then the order"
        " they were entered in."
    ),
    "net run rate": (
        "Two points for a win and one for a tie. Teams level on points are ranked by net run"
        " rate, then wins, then runs scored, then the order they were entered in. Net run rate"
        " is runs per over scored less runs per over conceded, and a side bowled out is charged"
        " its full overs."
    ),
    "quotient": (
        "Two points for a win and one for a tie. Teams level on points are ranked by quotient,"
        " then wins, then runs scored, then the order they were entered in. The quotient is"
        " runs per wicket scored over runs per wicket conceded."
    ),
}


class Outcome(NamedTuple):
    """A finished fixture. Pairs are home first, and teams are seeds."""

    teams: tuple[int, int]
    winner: int | None
    runs: tuple[int, int]
    # The balls or wickets that those runs are divided by.
    charged: tuple[int, int]


@dataclass(slots=True)
class Standing:
    seed: int
    won: int = 0
    lost: int = 0
    tied: int = 0
    runs_for: int = 0
    runs_against: int = 0
    charged_for: int = 0
    charged_against: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.tied

    @property
    def points(self) -> int:
        return 2 * self.won + self.tied

    @property
    def percentage(self) -> Fraction | None:
        return Fraction(self.won, self.won + self.lost) if self.won + self.lost else None

    @property
    def net_run_rate(self) -> Fraction | None:
        if not (self.charged_for and self.charged_against):
            return None
        scored = Fraction(self.runs_for, self.charged_for)
        return 6 * (scored - Fraction(self.runs_against, self.charged_against))

    @property
    def quotient(self) -> Fraction | None:
        if not (self.charged_for and self.charged_against and self.runs_against):
            return None
        return Fraction(self.runs_for * self.charged_against, self.charged_for * self.runs_against)

    def games_behind(self, table: Iterable["Standing"]) -> float:
        return (max(each.won - each.lost for each in table) - (self.won - self.lost)) / 2


def tally(teams: int, outcomes: Iterable[Outcome]) -> list[Standing]:
    """Each team's figures, in the order entered."""
    rows = [Standing(seed) for seed in range(teams)]
    for pair, winner, runs, charged in outcomes:
        for at in (0, 1):
            row = rows[pair[at]]
            row.won += winner == pair[at]
            row.lost += winner == pair[1 - at]
            row.tied += winner is None
            row.runs_for += runs[at]
            row.runs_against += runs[1 - at]
            row.charged_for += charged[at]
            row.charged_against += charged[1 - at]
    return rows


def rank(teams: int, outcomes: list[Outcome], custom: Custom) -> list[Standing]:
    """The table, top first. title.py ranks its simulated seasons in the same way."""
    rows = tally(teams, outcomes)
    if custom != "percentage":
        return sorted(
            rows, key=lambda row: (-row.points, -_rate(row, custom), -row.won, -row.runs_for)
        )
    # A team yet to play is taken to be at .500.
    level = [
        (Fraction(1, 2) if row.percentage is None else row.percentage, row.won - row.lost)
        for row in rows
    ]
    group = [level.index(each) for each in level]
    between = Counter[int]()
    for (home, away), winner, _, _ in outcomes:
        if winner is not None and group[home] == group[away]:
            between[winner] += 1
            between[home + away - winner] -= 1

    def merit(row: Standing) -> tuple[Fraction, int, int, int, int]:
        return *level[row.seed], between[row.seed], row.runs_for - row.runs_against, row.runs_for

    return sorted(rows, key=merit, reverse=True)


def _rate(row: Standing, custom: Custom) -> Fraction | float:
    """With no rate to show, a side that has scored and lost no wicket is above all others."""
    if custom == "net run rate":
        return row.net_run_rate or 0
    above, below = row.runs_for * row.charged_against, row.charged_for * row.runs_against
    return Fraction(above, below) if below else inf if above else 1
