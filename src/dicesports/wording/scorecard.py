# mypy: ignore-errors
"""The scorecard as grids of text, which the terminal, the web and paper all draw."""

from collections.abc import Iterator
from typing import NamedTuple

from dicesports.core.game import Game
from dicesports.core.teams import Team
from dicesports.sports.baseball.engine.book import BaseballBook, SideBook
from dicesports.sports.baseball.engine.half import has_outs
from dicesports.sports.baseball.wording.play_by_play import tell
from dicesports.sports.cricket.engine.book import Batting, CricketBook, InningsBook, overs
from dicesports.text import ordinal, plural, sentence
from dicesports.wording.result import inning_name, tiebreak_scores, walk_off
from dicesports.wording.scorebook import pitching

Cells = tuple[str, ...]
_DOT = "•"
_EXTRA_MARKS = {"bye": "b", "leg bye": "lb", "wide": "w", "no-ball": "nb"}


class Grid(NamedTuple):
    # One of batting, bowling, tiebreaks, line, pitching.
    kind: str
    title: str
    head: Cells
    rows: list[Cells]
    foot: list[Cells]
    notes: list[str]
    # The first columns hold words, and the others figures.
    word_columns: int = 1


def rate(value: float | None, places: int = 2) -> str:
    """A rate rounded half up, as scorers do, or a dash with nothing to divide by."""
    return "-" if value is None else f"{value + 1e-9:.{places}f}"


def grids(game: Game) -> list[Grid]:
    if isinstance(game.book, CricketBook):
        return _cricket(game, game.book)
    sides = zip(game.teams, game.book.sides, strict=True)
    batting = [_box(team, side) for team, side in sides if side.halves]
    return [line_score(game, game.book), *batting, _pitching(game, game.book)]


def play_by_play(game: Game) -> list[tuple[str, list[str]]]:
    """Each half-inning's heading and its plays. Cricket has none."""
    if not isinstance(game.book, BaseballBook):
        return []
    return [
        (
            f"{sentence(inning_name(2 * half.inning - 2 + side))}: {game.teams[side].name}",
            [tell(entry, game.teams[side]) for entry in half.entries],
        )
        for side, half in game.book.halves()
    ]


def _cells(*values: object) -> Cells:
    return tuple(map(str, values))


def _cricket(game: Game, book: CricketBook) -> list[Grid]:
    found = []
    for turn, innings in enumerate(book.innings):
        found.append(_batting(game, innings, turn))
        if innings.bowlers:
            found.append(_bowling(game.teams[1 - innings.side], innings))
    if count := len(tiebreak_scores(game, 0)):
        head = _cells("Tie-break", *range(1, count + 1))
        rows = [
            _cells(team.name, *tiebreak_scores(game, side)) for side, team in enumerate(game.teams)
        ]
        found.append(Grid("tiebreaks", "Tie-break", head, rows, [], []))
    return found


def how_out(batter: Batting, fielding: Team) -> str:
    if batter.how is None or batter.bowler is None:
        return batter.how or "not out"
    bowler = f"b {fielding.player(batter.bowler)}"
    return bowler if batter.how in ("bowled", "out") else f"{batter.how} {bowler}"


def _batting(game: Game, innings: InningsBook, turn: int) -> Grid:
    team, fielding = game.teams[innings.side], game.teams[1 - innings.side]
    title = team.name + (f", {ordinal(turn // 2 + 1)} innings" if game.rules.innings > 1 else "")
    if innings.target:
        title += f" (target {innings.target})"
    rows = [
        _cells(
            *(team.player(each.position), how_out(each, fielding), each.runs, each.balls),
            *(each.fours, each.sixes, rate(each.strike_rate, 1)),
        )
        for each in innings.batters
        if each.batted
    ]
    kinds = [f"{mark} {n}" for kind, mark in _EXTRA_MARKS.items() if (n := innings.extras[kind])]
    wickets = "all out" if innings.all_out else plural(innings.wickets, "wkt")
    summary = f"{wickets}, {overs(innings.balls)} ov"
    foot = [
        _cells("Extras", ", ".join(kinds), innings.extras.total(), "", "", "", ""),
        _cells("Total", summary, innings.runs, "", "", "", ""),
    ]
    notes = [f"Run rate: {rate(innings.run_rate)} an over"]
    if turn < 2 and (start := game.rules.head_start[innings.side]):
        notes.append(f"Head start: {plural(start, 'run')}, on top of this total")
    if waiting := [team.player(each.position) for each in innings.batters if not each.batted]:
        notes.append(f"{'Did not bat' if innings.closed else 'To bat'}: {', '.join(waiting)}")
    if innings.fall:
        falls = (
            f"{wicket}-{fall.runs} ({team.player(fall.batter)}, {overs(fall.balls)} ov)"
            for wicket, fall in enumerate(innings.fall, 1)
        )
        notes.append(f"Fall of wickets: {', '.join(falls)}")
    head = ("Batter", "How out", "R", "B", "4s", "6s", "SR")
    return Grid("batting", title, head, rows, foot, notes, 2)


def _bowling(team: Team, innings: InningsBook) -> Grid:
    rows = [
        _cells(
            *(team.player(each.position), overs(each.balls), each.maidens, each.runs),
            *(each.wickets, rate(each.economy), each.no_balls, each.wides),
        )
        for each in innings.bowlers.values()
    ]
    head = ("Bowler", "O", "M", "R", "W", "Econ", "NB", "WD")
    return Grid("bowling", f"{team.name} bowling", head, rows, [], [])


def line_score(game: Game, book: BaseballBook) -> Grid:
    count = max(game.rules.innings, len(book.sides[0].halves))
    result = game.position.result
    starts = ["Start"] if any(game.rules.head_start) else []
    rows = []
    for side, batting in enumerate(book.sides):
        line = list(_innings_line(game, batting))
        if result and result.by != "concession" and len(line) < count:
            line.append("X")
        line += [""] * (count - len(line))
        start = [game.rules.head_start[side]] if starts else []
        totals = game.position.totals[side], batting.hits, book.errors(side), batting.left_on
        rows.append(_cells(game.teams[side].name, *start, *line, *totals))
    notes = []
    if any(_DOT in row[1:] for row in rows):
        notes.append(f"A dot ({_DOT}) is an inning with no hit yet: a no-hitter was alive")
    if walk_off(game) and has_outs(game.rules):
        outs = ("None", "One", "Two")[book.sides[1].halves[-1].outs]
        notes.append(f"{outs} out when the winning run scored")
    head = _cells("Team", *starts, *range(1, count + 1), "R", "H", "E", "LOB")
    return Grid("line", "Line score", head, rows, [], notes)


def _innings_line(game: Game, batting: SideBook) -> Iterator[str]:
    """Where one roll retires the side, scorers dot its innings until its first hit."""
    alive = not has_outs(game.rules)
    for half in batting.halves:
        alive = alive and not half.hits
        yield _DOT if alive and half.retired and not half.runs else str(half.runs)


def _box(team: Team, side: SideBook) -> Grid:
    columns = ("at_bats", "runs", "hits", "rbi", "walks", "strikeouts")
    figures = [[getattr(batter, column) for column in columns] for batter in side.batters]
    rows = [_cells(team.player(place), *line) for place, line in enumerate(figures, 1)]
    foot = [_cells("Totals", *map(sum, zip(*figures, strict=True)))]
    notes = []
    for label, column in (
        *(("2B", "doubles"), ("3B", "triples"), ("HR", "home_runs")),
        *(("HBP", "hit_by_pitch"), ("SF", "sacrifice_flies"), ("SH", "sacrifice_bunts")),
    ):
        counts = [(team.player(each.position), getattr(each, column)) for each in side.batters]
        if names := [f"{name} ({n})" if n > 1 else name for name, n in counts if n]:
            notes.append(f"{label}: {', '.join(names)}")
    head = ("Batter", "AB", "R", "H", "RBI", "BB", "K")
    return Grid("batting", team.name, head, rows, foot, notes)


def _pitching(game: Game, book: BaseballBook) -> Grid:
    keys = ("innings", "hits", "runs", "earned_runs", "walks", "strikeouts", "home_runs")
    rows = [
        _cells(team.name, *(pitching(book.sides[1 - side])[key] for key in keys))
        for side, team in enumerate(game.teams)
    ]
    return Grid(
        "pitching", "Pitching", ("Team", "IP", "H", "R", "ER", "BB", "K", "HR"), rows, [], []
    )
