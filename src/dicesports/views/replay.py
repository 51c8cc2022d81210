"""A replayed season beside the real one, as tables and as scatter plots with named points."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import ceil, floor, log10
from statistics import StatisticsError, correlation
from typing import Any, NamedTuple

from dicesports.cards.sets import CardSet
from dicesports.cards.sport import Cards, Comparison, Figure, Replay, Row
from dicesports.reports import PLAYER, TEAM, Column, Report, round_step
from dicesports.text import plural, sentence
from dicesports.views.cards import figure_column, shown

# Two points always lie on a line.
_FEWEST_POINTS = 3
# A team's id stands beside a player's name only if it is this short.
_LONGEST_ID = 5
# A scatter plot's picture is a square, and the plot is a smaller one within it.
SIZE, LEFT, TOP, PLOT = 340, 52, 10, 278
_MOST_NAMED, _MOST_TICKS = 12, 6
# About the room that a letter of a name takes, and a name's distance from its point.
_LETTER, _LINE, _GAP = 6, 13, 10


class Point(NamedTuple):
    name: str
    real: float
    replayed: float


class Scatter(NamedTuple):
    """One figure of every team or regular. A perfect replay would put each on the diagonal."""

    figure: Figure
    # "teams" or "players", the title of their table, and which of them are counted, in words.
    rows: str
    group: str
    who: str
    points: list[Point]
    # Pearson's. None if there are too few points, or they don't vary.
    correlation: float | None

    @property
    def title(self) -> str:
        return f"{self.group}: {self.figure.means}"


class ReplayView:
    """With a team's id, the tables of players have all of that team's and no others."""

    def __init__(self, card_set: CardSet, replay: Replay, seasons: int, team: str = "") -> None:
        cards, times = Cards.of(card_set.sport), "once" if seasons == 1 else plural(seasons, "time")
        self.replay, self.title = replay, f"{card_set.title}, replayed {times}"
        self.league = _league(cards.league_figures, replay.teams)
        self.scatters: list[Scatter] = []
        # A row has each figure's real value under its key, and the replay's under KEY_replayed.
        self.teams: list[Report] = []
        self.players: list[Report] = []
        for each in cards.comparisons(card_set):
            tables = self.players if each.measure else self.teams
            tables.append(_table(card_set, each, replay, team))
            self.scatters += [_scatter(f, each, replay) for f in each.figures if f.compared]
        self.notes = [f"A column marked * is the mean of {plural(seasons, 'replay')}."]
        self.notes += replay.notes
        if not any("forecast" in note for note in replay.notes):
            self.notes.append("The cards were made from this same season, so this is no forecast.")

    def as_json(self) -> dict[str, Any]:
        league = [{k: r[k] for k in ("key", "real", "replayed", "off")} for r in self.league.rows]
        correlations = [
            {"of": s.rows, "group": s.group, "key": s.figure.key}
            | {"count": len(s.points), "correlation": s.correlation}
            for s in self.scatters
        ]
        rows = {"teams": self.replay.teams, "players": self.replay.players}
        return rows | {"league": league, "correlations": correlations, "notes": self.replay.notes}


def _counted(comparison: Comparison, replay: Replay) -> list[Row]:
    if not (measure := comparison.measure):
        return replay.teams
    return [row for row in replay.players if row["real"].get(measure, 0) >= comparison.least]


def _scatter(figure: Figure, comparison: Comparison, replay: Replay) -> Scatter:
    rows, kind = _counted(comparison, replay), "players" if comparison.measure else "teams"
    pairs = ((row["name"], figure.of(row["real"]), figure.of(row)) for row in rows)
    points = [Point(name, a, b) for name, a, b in pairs if a is not None and b is not None]
    found = None
    with suppress(StatisticsError):
        if len(points) >= _FEWEST_POINTS:
            found = correlation([p.real for p in points], [p.replayed for p in points])
    return Scatter(figure, kind, comparison.title, comparison.who, points, found)


def _league(figures: Sequence[Figure], teams: Sequence[Row]) -> Report:
    real, replayed = _sums([row["real"] for row in teams]), _sums(teams)
    rows = []
    for figure in figures:
        was, now = figure.of(real), figure.of(replayed)
        row: Row = {"key": figure.key, "figure": sentence(figure.means), "real": was}
        row |= {"replayed": now, "off": now / was - 1 if was and now is not None else None}
        texts = (None if each is None else shown(each, figure.places) for each in (was, now))
        rows.append(row | dict(zip(("real_text", "replayed_text"), texts, strict=True)))
    columns = [
        Column("figure", "Figure"),
        Column("real_text", "Real", "in the real season"),
        Column("replayed_text", "Replayed", "the mean of the replays"),
        Column("off", "Off by", "the difference", "{:+z.1%}".format),
    ]
    return Report("The whole season", columns, rows)


def _sums(rows: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    sums: Counter[str] = Counter()
    for row in rows:
        sums.update({key: each for key, each in row.items() if isinstance(each, int | float)})
    return dict(sums)


def _table(card_set: CardSet, comparison: Comparison, replay: Replay, team: str) -> Report:
    of_players, figures = bool(comparison.measure), comparison.figures
    listed, notes = _counted(comparison, replay), [f"{comparison.title} counted: {comparison.who}."]
    if of_players and team:
        own = (row for row in replay.players if row["team"] == team)
        listed, notes = [row for row in own if any(f.of(row["real"]) for f in figures)], []
    labels = {t.id: t.id if len(t.id) <= _LONGEST_ID else t.name for t in card_set.teams}
    rows = []
    for each in listed:
        row: Row = {"id": each["id"], "player" if of_players else "team": each["name"]}
        if of_players:
            row["team"] = labels[each["team"]]
        for figure in figures:
            row[figure.key] = figure.of(each["real"])
            row[f"{figure.key}_replayed"] = figure.of(each)
        rows.append(row)
    rows.sort(key=lambda row: -(row[figures[0].key] or 0))
    columns = [PLAYER] * of_players + [TEAM] * (not (of_players and team))
    for figure in figures:
        # A mean of small counts needs a decimal place that the real count doesn't.
        small = max((row[figure.key] or 0 for row in rows), default=0) < 20
        key, means = f"{figure.key}_replayed", f"{figure.means}, replayed"
        mean = Figure(key, f"{figure.head}*", means, figure.places or small)
        columns += map(figure_column, (figure, mean))
    return Report(comparison.title, columns, rows, notes if comparison.who else [])


class Dot(NamedTuple):
    x: float
    y: float
    name: str
    # The name with both figures.
    words: str


class Label(NamedTuple):
    # The left end of its baseline.
    x: float
    y: float
    dot: Dot

    @property
    def right(self) -> float:
        return self.x + _LETTER * len(self.dot.name)

    def covers(self, x: float, y: float) -> bool:
        return self.x - 3 < x < self.right + 3 and self.y - _LINE < y < self.y + 5

    def meets(self, other: "Label") -> bool:
        return self.x < other.right and other.x < self.right and abs(self.y - other.y) < _LINE


class Plot(NamedTuple):
    scatter: Scatter
    # Both axes have the same scale. Each tick has its distance along an axis, and its number.
    ticks: list[tuple[float, str]]
    dots: list[Dot]
    labels: list[Label]


def plot(scatter: Scatter) -> Plot:
    values = [value for point in scatter.points for value in point[1:]]
    ticks, places = _ticks(min(values), max(values))

    def along(value: float) -> float:
        return round(PLOT * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    exact = scatter.figure.places
    dots = [
        Dot(
            LEFT + along(real),
            TOP + PLOT - along(replayed),
            name,
            f"{name}: really {shown(real, exact)}, replayed {shown(replayed, exact or 1)}",
        )
        for name, real, replayed in scatter.points
    ]
    return Plot(scatter, [(along(t), shown(t, places)) for t in ticks], dots, _labels(dots))


def _ticks(low: float, high: float) -> tuple[list[float], int]:
    """Round numbers that take in both ends, and their decimal places."""
    high = high if high > low else low + 1
    step = round_step((high - low) / _MOST_TICKS)
    steps = range(floor(low / step), ceil(high / step) + 1)
    return [each * step for each in steps], max(-floor(log10(step)), 0)


def _labels(dots: Sequence[Dot]) -> list[Label]:
    """The highest and lowest are named first, and then those that the replay missed by most."""
    by_real = sorted(dots, key=lambda dot: -dot.x)
    by_miss = sorted(dots, key=lambda dot: -abs(dot.x - LEFT - (TOP + PLOT - dot.y)))
    placed: list[Label] = []
    for dot in dict.fromkeys((*by_real[:4], by_real[-1], *by_miss[:_MOST_NAMED], *by_real[:30])):
        free = (
            label
            for label in _beside(dot)
            if label.x > LEFT and label.right < SIZE and _LINE <= label.y < TOP + PLOT
            if not any(map(label.meets, placed))
            if not any(label.covers(other.x, other.y) for other in dots)
        )
        if len(placed) < _MOST_NAMED and (label := next(free, None)):
            placed.append(label)
    return placed


def _beside(dot: Dot) -> Iterator[Label]:
    left, right = dot.x - _GAP - _LETTER * len(dot.name), dot.x + _GAP
    is_above = TOP + PLOT - dot.y > dot.x - LEFT
    for x in (left, right) if is_above else (right, left):
        for drop in (4, -4, 11):
            yield Label(round(x, 1), round(dot.y + drop, 1), dot)
