"""A table of figures, which the terminal, the web, CSV and JSON all draw from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from dicesports.match.card import rate

Row = dict[str, Any]


class Column(NamedTuple):
    key: str
    head: str
    # What the head stands for. A column of words has none.
    means: str = ""
    show: Callable[[Any], str] = str

    def text(self, row: Row) -> str:
        return "-" if row[self.key] is None else self.show(row[self.key])


class Report(NamedTuple):
    """Rows may also hold `game_id`, `team_id`, `player_id` and `colour`, for links."""

    title: str
    columns: Sequence[Column]
    rows: list[Row]
    notes: Sequence[str] = ()

    def cells(self) -> list[list[str]]:
        return [[column.text(row) for column in self.columns] for row in self.rows]


def per(amount: float, count: float, scale: float = 1) -> float | None:
    return scale * amount / count if count else None


def one_place(value: float) -> str:
    return rate(value, 1)


def three_places(value: float) -> str:
    """As baseball writes an average: .250."""
    return rate(value, 3).removeprefix("0")


def signed(value: float) -> str:
    figure = rate(abs(value), 3)
    return f"{'-' if value < 0 else '+'}{figure}" if float(figure) else figure


TEAM = Column("team", "Team")
PLAYER = Column("player", "Player")
PLAYED = Column("played", "P", "played")
WON = Column("won", "W", "won")
LOST = Column("lost", "L", "lost")
TIED = Column("tied", "T", "tied")
RUNS = (Column("runs_for", "For", "runs scored"), Column("runs_against", "Agst", "runs conceded"))
PERCENTAGE = Column("percentage", "Pct", "winning percentage", three_places)
