"""A season played again with its cards, and what to compare with the real one."""

from collections.abc import Callable, Generator, Mapping
from typing import Any, Literal, NamedTuple

# Means for one season. Under `real`, a row has the same figures as they really were.
Row = dict[str, Any]


class Replay(NamedTuple):
    # Each has id, name, games, won, runs_for, runs_against and real.
    teams: list[Row]
    # One for each player and team, with id, team, name, real and the sport's own figures.
    players: list[Row]
    # Sentences on the method, such as the schedule that was used.
    notes: tuple[str, ...] = ()


# It yields the share that is done, several times a second, so that a phone can work in slices.
Replaying = Generator[float, None, Replay]


class Figure(NamedTuple):
    """One column of a table of teams or players. A replay shows it twice: real and replayed."""

    key: str
    # A short heading, such as HR, and what it stands for, such as "home runs".
    head: str
    means: str
    places: int = 0
    # For a rate: how to work it out from a row's figures. Otherwise it is the row's `key`.
    formula: Callable[[Mapping[str, Any]], float | None] | None = None
    # Whether a replay gives its correlation with the real season, and a picture of that.
    compared: bool = False

    def of(self, figures: Mapping[str, Any]) -> float | None:
        if self.formula is None:
            return figures.get(self.key)
        try:
            return self.formula(figures)
        except (KeyError, TypeError, ZeroDivisionError):
            return None


class Comparison(NamedTuple):
    """One table of a replay's report."""

    title: str
    rows: Literal["teams", "players"]
    # The rows are listed by the real value of the first, highest first.
    figures: tuple[Figure, ...]
    # Who is listed and counted in correlations, given the real figures, and that rule in words.
    counts: Callable[[Mapping[str, Any]], bool] = bool
    who: str = ""
