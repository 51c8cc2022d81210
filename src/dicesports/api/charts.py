"""Distributions, and the small charts and tables that a notebook shows."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import accumulate
from math import floor, log10

from dicesports.text import percent

# These can be told apart with any kind of colour blindness, and on light or dark notebooks.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999", "#b8a900")
_WIDTH, _HEIGHT, _LEFT, _TOP, _BOTTOM, _RIGHT = 560, 240, 48, 28, 38, 16
_MOST_BARS = 120
# The share at each end that is left off a chart.
_TAIL = 0.0005


class Distribution(tuple[float, ...]):
    """The chance of each score, from 0 up. A notebook shows it as a chart."""

    @property
    def mean(self) -> float:
        return sum(score * chance for score, chance in enumerate(self))

    @property
    def spread(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return float(sum((score - mean) ** 2 * chance for score, chance in enumerate(self)) ** 0.5)

    def __repr__(self) -> str:
        return f"<Distribution of 0 to {len(self) - 1} runs, mean {self.mean:.4g}>"

    def _repr_svg_(self) -> str:
        return scores_chart({f"Mean {self.mean:,.2f} runs": self})

    def _repr_html_(self) -> str:
        return self._repr_svg_()


def scores_chart(named: Mapping[str, Sequence[float]]) -> str:
    """Bars for one distribution, and lines for several."""
    spans = [_likely(chances) for chances in named.values()]
    low, high = min(span[0] for span in spans), max(span[1] for span in spans) + 1
    size = -(-(high - low) // _MOST_BARS)
    starts = range(low, high, size)
    heights = [[sum(each[at : at + size]) / size for at in starts] for each in named.values()]
    plot = _Plot(low - 0.5, starts[-1] + size - 0.5, max(map(max, heights)) * 1.05)
    marks = []
    for colour, series in zip(_COLOURS, heights, strict=False):
        middles = [(at + (size - 1) / 2, chance) for at, chance in zip(starts, series, strict=True)]
        marks.append(plot.bars(middles, size) if len(named) == 1 else plot.line(middles, colour))
    return plot.drawn(marks, list(named), "Runs")


def chances_chart(chances: Sequence[float], title: str) -> str:
    plot = _Plot(0, max(len(chances) - 1, 1), 1)
    return plot.drawn([plot.line(list(enumerate(chances)), _COLOURS[0])], [title], "Moves")


def _likely(chances: Sequence[float]) -> tuple[int, int]:
    sums = list(accumulate(chances))
    low, high = (
        next(at for at, so_far in enumerate(sums) if so_far >= share * sums[-1])
        for share in (_TAIL, 1 - _TAIL)
    )
    return low if low > high / 4 else 0, high


def _ticks(low: float, high: float, smallest: float) -> list[float]:
    rough = max((high - low) / 6, smallest)
    step = next(
        each * 10.0 ** floor(log10(rough))
        for each in (1, 2, 5, 10)
        if each * 10.0 ** floor(log10(rough)) >= rough
    )
    return [at * step for at in range(-int(-low // step), int(high / step + 1e-9) + 1)]


class _Plot:
    """Chances up the side, against whole numbers along the bottom."""

    def __init__(self, left: float, right: float, top: float) -> None:
        self._left, self._right, self._top = left, right, top

    def _x(self, value: float) -> float:
        return _LEFT + (value - self._left) / (self._right - self._left) * (_WIDTH - _LEFT - _RIGHT)

    def _y(self, chance: float) -> float:
        return _HEIGHT - _BOTTOM - chance / self._top * (_HEIGHT - _BOTTOM - _TOP)

    def bars(self, points: Iterable[tuple[float, float]], size: int) -> str:
        width = (self._x(size) - self._x(0)) * 0.85
        path = "".join(f"M{self._x(x):.1f} {self._y(0):.1f}V{self._y(y):.1f}" for x, y in points)
        return f'<path d="{path}" stroke="{_COLOURS[0]}" stroke-width="{width:.1f}"/>'

    def line(self, points: Iterable[tuple[float, float]], colour: str) -> str:
        along = " ".join(f"{self._x(x):.1f},{self._y(y):.1f}" for x, y in points)
        return f'<polyline points="{along}" fill="none" stroke="{colour}" stroke-width="2"/>'

    def drawn(self, marks: Sequence[str], names: Sequence[str], along: str) -> str:
        parts = []
        for chance in _ticks(0, self._top, 1e-9):
            y = self._y(chance)
            parts.append(f'<path d="M{_LEFT} {y:.1f}H{_WIDTH - _RIGHT}" stroke="#8884"/>')
            parts.append(_text(_LEFT - 6, y + 4, f"{100 * chance:.3g}%", "end"))
        for value in _ticks(self._left, self._right, 1):
            parts.append(_text(self._x(value), _HEIGHT - _BOTTOM + 16, f"{value:,.0f}", "middle"))
        parts.append(_text((_LEFT + _WIDTH) / 2, _HEIGHT - 4, along, "middle"))
        key = " ".join(
            f'<tspan fill="{colour}">■</tspan> {escape(name)}'
            for colour, name in zip(_COLOURS, names, strict=False)
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}"'
            f' viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(", ".join(names))}"'
            ' font-family="sans-serif" font-size="12" fill="#777">'
            f'{"".join((*parts, *marks))}<text x="{_LEFT}" y="14">{key}</text></svg>'
        )


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{words}</text>'


def table(
    title: str, head: Sequence[str], rows: Iterable[Sequence[str]], word_columns: int = 1
) -> str:
    def cells(row: Sequence[str], tag: str) -> str:
        sides = ("left" if at < word_columns else "right" for at in range(len(row)))
        tagged = (
            f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
            for side, cell in zip(sides, row, strict=True)
        )
        return f"<tr>{''.join(tagged)}</tr>"

    body = "".join(cells(row, "td") for row in rows)
    heading = f"<thead>{cells(head, 'th')}</thead>" if any(head) else ""
    return f"{paragraph(title, bold=True)}<table>{heading}<tbody>{body}</tbody></table>"


def paragraph(text: str, bold: bool = False) -> str:
    return text and (f"<p><b>{escape(text)}</b></p>" if bold else f"<p>{escape(text)}</p>")


def page(*parts: str) -> str:
    # These classes stop a notebook from reading the dollar signs in a team's name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def between(low: float, high: float) -> str:
    return f"{percent(low)} to {percent(high)}"
