"""A grid of figures, which the terminal, the web, CSV and JSON all draw from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

Row = dict[str, Any]


class Column(NamedTuple):
    key: str
    head: str
    # What the head stands for. A column of words has none.
    means: str = ""
    show: Callable[[Any], str] = str

    def text(self, row: Row) -> str:
        return "-" if row[self.key] is None else self.show(row[self.key])


class Page(NamedTuple):
    """A stretch of a long list. With no size, it is the whole list."""

    size: int = 0
    number: int = 1
    # The rows in the whole list.
    total: int = 0

    @property
    def skipped(self) -> int:
        return self.size * (self.number - 1)

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size)) if self.size else 1

    def of(self, total: int) -> "Page":
        """The nearest page that a list of this length has."""
        sized = self._replace(total=total)
        return sized._replace(number=min(max(self.number, 1), sized.last))


EVERY_ROW = Page()


class Report(NamedTuple):
    """For links, rows may also hold `colour` and the id of a game, team, opponent or player."""

    title: str
    columns: Sequence[Column]
    rows: list[Row]
    notes: Sequence[str] = ()
    # What narrowed the games counted, so that a link can keep to the same ones.
    among: Mapping[str, object] = {}
    page: Page = EVERY_ROW

    def cut_to(self, page: Page) -> "Report":
        page = page.of(len(self.rows))
        return self._replace(rows=self.rows[page.skipped :][: page.size or None], page=page)

    def widest(self, column: Column) -> int:
        return max(len(text) for text in (column.head, *map(column.text, self.rows)))

    def cells(self) -> list[list[str]]:
        return [[column.text(row) for column in self.columns] for row in self.rows]


def per(amount: float, count: float, scale: float = 1) -> float | None:
    return scale * amount / count if count else None


TEAM = Column("team", "Team")
PLAYER = Column("player", "Player")
OPPONENT = Column("against", "Against")
GAME = Column("game_id", "Game", "the game's number")
PLAYED = Column("played", "P", "played")
WON = Column("won", "W", "won")
LOST = Column("lost", "L", "lost")
TIED = Column("tied", "T", "tied")
DRAWN = Column("drawn", "D", "drawn")
RUNS = (Column("runs_for", "For", "runs scored"), Column("runs_against", "Agst", "runs conceded"))
GAMES = Column("games", "G", "games")
