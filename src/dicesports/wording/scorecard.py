"""The scorecard as grids of text, which the terminal, the web and paper all draw."""

from collections.abc import Sequence
from typing import NamedTuple

from dicesports.core.game import Game
from dicesports.wording.parts import G, GameWords
from dicesports.wording.result import tiebreak_scores

Cells = tuple[str, ...]


class Grid(NamedTuple):
    # "line" for runs by turn, "tiebreaks", or a name of the sport's own.
    kind: str
    title: str
    head: Cells
    rows: list[Cells]
    foot: list[Cells]
    notes: list[str]
    # The first columns hold words, and the others figures.
    word_columns: int = 1


class Scorecard(GameWords[G]):
    module = "wording.scorecard"

    def grids(self) -> list[Grid]:
        """The whole card, except for tie-breaks."""
        lines: list[list[str]] = [[], []]
        for turn, runs in enumerate(self.game.book.turn_runs):
            lines[self.game.rules.schedule.side(turn)].append(str(runs))
        return [line_grid(self.game, "Runs by turn", lines, {"Total": self.game.position.totals})]

    def play_by_play(self) -> list[tuple[str, list[str]]]:
        """Each turn's heading and its plays, for a sport whose book keeps them."""
        return []


def grids(game: Game) -> list[Grid]:
    found = Scorecard.about(game).grids()
    if count := len(tiebreak_scores(game, 0)):
        head = cells("Tie-break", *range(1, count + 1))
        rows = [cells(game.teams[side].name, *tiebreak_scores(game, side)) for side in (0, 1)]
        found.append(Grid("tiebreaks", "Tie-break", head, rows, [], []))
    return found


def play_by_play(game: Game) -> list[tuple[str, list[str]]]:
    return Scorecard.about(game).play_by_play()


def line_grid(
    game: Game,
    title: str,
    lines: list[list[str]],
    totals: dict[str, Sequence[int]],
    innings: int = 0,
) -> Grid:
    """Each side's runs by turn, then the columns of `totals`. X is a turn that wasn't needed.

    A game that was cut short gives the `innings` that it lasted.
    """
    count, result = max(innings or game.rules.innings, *map(len, lines)), game.position.result
    starts = ["Start"] if any(game.rules.head_start) else []
    rows = []
    for side, line in enumerate(lines):
        unplayed = ["X" if result and result.by != "concession" else "", *[""] * count]
        start = [game.rules.head_start[side]] if starts else []
        figures = (column[side] for column in totals.values())
        rows.append(cells(game.teams[side].name, *start, *(line + unplayed)[:count], *figures))
    return Grid("line", title, cells("Team", *starts, *range(1, count + 1), *totals), rows, [], [])


def cells(*values: object) -> Cells:
    return tuple(map(str, values))


def rate(value: float | None, places: int = 2) -> str:
    """A rate rounded half up, as scorers do, or a dash with nothing to divide by."""
    return "-" if value is None else f"{value + 1e-9:.{places}f}"
