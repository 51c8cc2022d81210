"""The scorecard in the terminal."""

from rich.cells import cell_len

from dicesports.cli.output import heading, line, print_grid, say, width
from dicesports.core.game import Game
from dicesports.wording.result import headline, scores_title
from dicesports.wording.scorecard import Grid, grids, play_by_play

_NAME_ROOM = 16


def print_card(game: Game, plays: bool = False) -> None:
    say(scores_title(game), "bold")
    for grid in grids(game):
        _print_part(grid)
    for title, told in play_by_play(game) if plays else ():
        heading(title)
        for play in told:
            say(f"{play}.", first="  ", hang="    ")
    line()
    say(f"{headline(game)}.", "bold")


def _print_part(grid: Grid) -> None:
    heading(grid.title)
    for columns in _pages(grid):
        head, *rows = ([row[at] for at in columns] for row in (grid.head, *grid.rows))
        foot = [[row[at] for at in columns] for row in grid.foot]
        print_grid(head, rows, foot, grid.word_columns)
    for note in grid.notes:
        say(note, hang="  ")


def _pages(grid: Grid) -> list[list[int]]:
    """A line score too long for the window carries on underneath."""
    if grid.kind not in ("line", "tiebreaks"):
        return [list(range(len(grid.head)))]
    widths = [max(map(cell_len, column)) + 2 for column in zip(grid.head, *grid.rows, strict=True)]
    room = width() - min(widths[0], _NAME_ROOM)
    pages = [[0]]
    for at in range(1, len(widths)):
        if sum(widths[column] for column in (*pages[-1][1:], at)) > room:
            pages.append([0])
        pages[-1].append(at)
    return pages
