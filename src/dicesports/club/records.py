"""Leader boards, the record book, and the games behind them."""

import json
from collections.abc import Callable
from typing import NamedTuple

from dicesports.club import averages
from dicesports.club.averages import BATTING, BOWLING, Scope
from dicesports.club.comebacks import Backlog, catch_up
from dicesports.club.feats import PLACES, TITLES
from dicesports.club.reports import PLAYER, TEAM, Column, Report, Row
from dicesports.club.store import Store
from dicesports.rules.model import Rules
from dicesports.words import plural

PARTS = {
    "book": "Record book",
    "leaders": "Leaders",
    "batting": "Batting",
    "bowling": "Bowling",
    "teams": "Teams",
}
_LEADERS = 10
_NO_HITTERS = 100


class Board(NamedTuple):
    key: str
    title: str
    # A rate needs enough of this behind it to qualify: its key, and its name.
    behind: tuple[str, str] | None = None
    lowest: bool = False


_TURNS = ("plate_appearances", "plate appearance")
_BOARDS = {
    "cricket": (
        Board("runs", "Most runs"),
        Board("average", "Batting average", ("innings", "innings")),
        Board("strike_rate", "Strike rate", ("balls", "ball")),
        Board("sixes", "Most sixes"),
        Board("fours", "Most fours"),
        Board("wickets", "Most wickets"),
        Board("economy", "Economy", ("bowled", "ball"), lowest=True),
    ),
    "baseball": (
        Board("average", "Batting average", _TURNS),
        Board("home_runs", "Home runs"),
        Board("rbi", "Runs batted in"),
        Board("hits", "Hits"),
        Board("runs", "Runs"),
        Board("slugging", "Slugging", _TURNS),
    ),
}


def part(
    store: Store, scope: Scope, name: str, seconds: float, solve: Callable[[Rules], object]
) -> list[Report]:
    """One of PARTS. The book first spends up to these seconds on measuring comebacks."""
    if name == "book":
        return record_book(store, scope, catch_up(store, scope.sport, seconds, solve))
    if name == "teams":
        against = [averages.team_figures(store, scope, by_opponent=True)] if scope.team_id else []
        found = [averages.team_figures(store, scope), *against]
    elif name == "leaders":
        found = leaders(scope.sport, averages.players(store, scope))
    else:
        listing = averages.bowling if name == "bowling" else averages.batting
        found = [listing(scope, averages.players(store, scope))]
    return [report for report in found if report.rows]


def head_to_head(store: Store, scope: Scope, opponent_id: int) -> list[Report]:
    against = averages.team_figures(store, scope, by_opponent=True)
    rows = [row for row in against.rows if row["team_id"] == opponent_id]
    return [against._replace(rows=rows), games_of(store, scope, opponent_id)]


def leaders(sport: str, players: list[Row]) -> list[Report]:
    """Boards with nobody on them are left out."""
    columns = {column.key: column for column in (*BOWLING, *BATTING[sport])}
    found = []
    for key, title, behind, lowest in _BOARDS[sport]:
        rows, notes = [row for row in players if row[key] or (lowest and row[key] == 0)], []
        if rows and behind:
            least = -(-max(row[behind[0]] for row in players) // 3)
            rows = [row for row in rows if row[behind[0]] >= least]
            enough = plural(least, behind[1], "innings" * (behind[1] == "innings"))
            notes = [f"At least {enough}: a third of the most that anyone has."]
        rows.sort(key=lambda row: (row[key] if lowest else -row[key], row["player"]))
        if rows:
            found.append(Report(title, [PLAYER, TEAM, columns[key]], rows[:_LEADERS], notes))
    return found


def record_book(store: Store, scope: Scope, backlog: Backlog) -> list[Report]:
    """Of equal feats, the first done comes first. Names are as they were on the day."""
    columns = [Column("figure", "Record"), Column("who", "By"), Column("detail", "")]
    columns += [Column("against", "Against"), Column("game_id", "Game", "the game's number")]
    found = []
    with store.database.reading() as db:
        for kind, title in TITLES[scope.sport].items():
            rows = db.execute(
                "SELECT best.*, setup FROM (SELECT game_id, side, position, figure, detail, merit"
                f" FROM feats WHERE sport = :sport AND kind = :kind AND {scope.clause()}"
                " ORDER BY merit DESC, game_id LIMIT :most) best JOIN games ON id = game_id"
                " ORDER BY merit DESC, game_id",
                scope._asdict()
                | {"kind": kind, "most": _NO_HITTERS if kind == "no_hitter" else PLACES},
            )
            entries, notes = [_entry(dict(row), kind) for row in rows], []
            if kind == "comeback":
                notes = ["The lowest chance of winning from which a game was won."]
                if left := backlog.waiting + backlog.unsolved:
                    notes.append(f"Still to be measured: {plural(left, 'game')}. Look again soon.")
            if entries or len(notes) > 1:
                found.append(Report(title, columns, entries, notes))
    return found


def _entry(row: Row, kind: str) -> Row:
    sides, place = json.loads(row["setup"])["teams"], row["position"]
    (team, players), (against, _) = sides[row["side"]], sides[1 - row["side"]]
    player = (players[place - 1 : place] or [""])[0] or f"No. {place}"
    return {key: row[key] for key in ("figure", "detail", "game_id")} | {
        "record": kind,
        "who": f"{player}, {team}" if place else team,
        "against": against,
    }


def games_of(store: Store, scope: Scope, opponent_id: int | None = None, most: int = 20) -> Report:
    """The latest results of the scope's team."""
    with store.database.reading() as db:
        found = db.execute(
            f"SELECT game_id FROM results WHERE {scope.clause()}"
            " AND opponent_id = coalesce(:opponent, opponent_id) ORDER BY game_id DESC LIMIT :most",
            scope._asdict() | {"opponent": opponent_id, "most": most},
        )
        games = [store.listed(game_id) for (game_id,) in found.fetchall()]
    rows = [{"game_id": each.id, "rules": each.title, "result": each.result} for each in games]
    columns = [Column("result", "Result"), Column("rules", "Rules")]
    return Report("Latest games", [*columns, Column("game_id", "Game", "the game's number")], rows)


def played_under(store: Store) -> list[tuple[str, str, str]]:
    """The sport, name and title of all rules that have figures, the last used first."""
    with store.database.reading() as db:
        rows = db.execute(
            "SELECT sport, name, title, max(id) FROM rules"
            " WHERE name IN (SELECT DISTINCT game FROM totals) GROUP BY sport, name ORDER BY 4 DESC"
        )
        return [tuple(row)[:3] for row in rows]
