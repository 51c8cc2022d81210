"""Plots for the terminal. Each reads without colour, and with plain ASCII stand-ins."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count, pairwise
from math import ceil

from dicesports.cli.output import line, say, width

_RISING = " ▁▂▃▄▅▆▇█"
_MARKS = "●○◆◇x+*#"
_SHARED = "·"
_HEIGHT = 9
# A plot leaves out no more than this much of each tail.
_TAIL = 0.001
_MARGIN = 8
_WIDEST_BAR = 7


def bar(share: float, room: int) -> str:
    filled = round(share * room)
    return "█" * filled + "░" * (room - filled)


def print_distribution(chances: Sequence[float], rough: bool = False) -> None:
    """Columns for the chance of each total from 0. Simulated ones are better drawn `rough`."""
    low, step, (heights,) = _binned([chances], _room() // (2 if rough else 1))
    across = min(_room() // len(heights), _WIDEST_BAR)
    gap = " " * (across > 2)
    top = max(heights)
    # Anything with a real chance gets at least a sliver.
    eighths = [max(round(each / top * _HEIGHT * 8), each >= _TAIL) for each in heights]
    rows = [
        "".join(
            _RISING[min(max(each - 8 * row, 0), 8)] * (across - len(gap)) + gap for each in eighths
        )
        for row in reversed(range(_HEIGHT))
    ]
    _print_plot(rows, _percent_scale(top), len(heights) * across)
    _print_totals(low, step, len(heights), across)


def print_overlay(series: Mapping[str, Sequence[float]]) -> None:
    """Several distributions of totals from 0 on one pair of axes, each with its own mark."""
    low, step, all_heights = _binned(list(series.values()), _room())
    bins, tall = len(all_heights[0]), _HEIGHT + 4
    across = min(_room() // bins, _WIDEST_BAR)
    top = max(map(max, all_heights))
    grid = [[" "] * (bins * across) for _ in range(tall)]
    marks = [_MARKS[at % len(_MARKS)] for at in range(len(series))]
    for mark, heights in zip(marks, all_heights, strict=True):
        for column, height in enumerate(_joined(heights, across), max(across - 2, 0) // 2):
            if height >= min(top / tall / 4, max(heights) / 2):
                row = grid[tall - ceil(height / top * tall - 1e-9)]
                row[column] = mark if row[column] == " " else _SHARED
    _print_plot(["".join(row) for row in grid], _percent_scale(top, tall), bins * across)
    _print_totals(low, step, bins, across)
    key = [f"{mark} {name}" for mark, name in zip(marks, series, strict=True)]
    if any(_SHARED in row for row in grid):
        key.append(f"{_SHARED} two or more")
    for entry in key:
        say(entry, first=" " * _MARGIN)


def print_win_chance(
    chances: Sequence[float],
    names: Sequence[str],
    stages: Mapping[int, str],
    pins: Mapping[int, str],
) -> None:
    """Side 0's chance through a game, filled from evens. Stages and pins are keyed by move."""
    columns, half = min(_room(), 4 * len(chances)), 5

    def column_of(move: int) -> int:
        return min(move * columns // len(chances), columns - 1)

    shown = [chances[((at + 1) * len(chances) - 1) // columns] for at in range(columns)]
    # How far each column reaches from evens, in eighths of a row.
    reach = [round((2 * each - 1) * half * 8) for each in shown]
    upper = ["".join(_RISING[min(max(r - 8 * row, 0), 8)] for r in reach) for row in range(half)]
    lower = [
        "".join(" ▀█"[min(max((2 - r - 8 * row) // 4, 0), 2)] for r in reach) for row in range(half)
    ]
    evens, free = ["·"] * columns, columns
    for move, pin in sorted(pins.items(), reverse=True):
        # Pins that would share a column queue up to its left.
        free = max(min(column_of(move), free - 1), 0)
        evens[free] = pin
    say(f"{names[0]} above the dotted line, and {names[1]} below.", "dim")
    rows = [*reversed(upper), "".join(evens), *lower]
    _print_plot(rows, {0: "100%", half: "50%", 2 * half: "100%"}, columns)
    line(" " * _MARGIN + _placed({column_of(move): name for move, name in stages.items()}))


def _room() -> int:
    return max(min(width(), 80) - _MARGIN - 2, 10)


def _round_numbers() -> Iterator[int]:
    for power in count():
        yield from (each * 10**power for each in (1, 2, 5))


def _binned(series: list[Sequence[float]], most: int) -> tuple[int, int, list[list[float]]]:
    """The first total, the totals to a column, and each series' chance in every column."""
    sums = [[0.0, *accumulate(each)] for each in series]
    first = min(sum(so_far <= _TAIL for so_far in each[1:]) for each in sums)
    last = max(sum(so_far < each[-1] - _TAIL for so_far in each[1:]) for each in sums)
    step = next(each for each in _round_numbers() if last // each - first // each < most)
    edges = range(first // step * step, last + step + 1, step)
    below = [[each[min(edge, len(each) - 1)] for edge in edges] for each in sums]
    return edges[0], step, [[b - a for a, b in pairwise(each)] for each in below]


def _joined(heights: list[float], across: int) -> list[float]:
    """Straight lines from each height to the next."""
    between = [a + (b - a) * at / across for a, b in pairwise(heights) for at in range(across)]
    return [*between, heights[-1]]


def _percent_scale(top: float, rows: int = _HEIGHT) -> dict[int, str]:
    return {row: f"{top * (rows - row) / rows:.1%}" for row in range(0, rows - 1, 3)}


def _print_plot(rows: list[str], scale: Mapping[int, str], columns: int) -> None:
    for at, row in enumerate(rows):
        line(f"{scale.get(at, ''):>{_MARGIN - 2}} │{row}".rstrip())
    line(" " * (_MARGIN - 1) + "└" + "─" * columns)


def _print_totals(low: int, step: int, bins: int, across: int) -> None:
    need = len(str(low + step * bins)) + (1 if across > 2 else 3)
    every = next(n for n in _round_numbers() if n % step == 0 and n // step * across >= need)
    indent = max(across - 2, 0) // 2 if step == 1 else 0
    labels = {
        at * across + indent: str(low + at * step)
        for at in range(bins)
        if (low + at * step) % every == 0
    }
    line(" " * _MARGIN + _placed(labels or {0: str(low)}))
    line(" " * _MARGIN + ("runs" if step == 1 else f"runs, {step:,} to a column"), "dim")


def _placed(labels: Mapping[int, str]) -> str:
    """Labels at their columns, without any that would touch the last or leave the window."""
    row = ""
    for column, label in sorted(labels.items()):
        fits = column + len(label) <= _room() + 2
        if fits and (not row or column > len(row)):
            row = row.ljust(column) + label
    return row
