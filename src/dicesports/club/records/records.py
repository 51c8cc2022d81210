"""Leader boards and the record book."""

from collections.abc import Callable
from typing import NamedTuple

from dicesports.club.records import appearances, averages
from dicesports.club.records.averages import BATTING, BOWLING, Scope
from dicesports.club.records.comebacks import Backlog, catch_up
from dicesports.club.records.entries import PLACES, TITLES
from dicesports.club.reports import GAME, OPPONENT, PLAYER, TEAM, Column, Page, Report, Row
from dicesports.club.storage.store import Store
from dicesports.core.rules import Rules
from dicesports.text import plural

PARTS = {
    "book": "Record book",
    "leaders": "Leaders",
    "batting": "Batting",
    "bowling": "Bowling",
    "teams": "Teams",
}
_LEADERS = 10
_LATEST = Page(10)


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
    elif name == "batting":
        found = [averages.batting(scope, averages.players(store, scope))]
    elif scope.sport == "baseball":
        found = [averages.pitching(store, scope)]
    else:
        found = [averages.bowling(scope, averages.players(store, scope))]
    return [report._replace(among=scope.among()) for report in found if report.rows]


def why_empty(store: Store, scope: Scope, name: str) -> str:
    """What to say when one of PARTS has nothing in it."""
    with store.database.reading() as db:
        query = f"SELECT 1 FROM results WHERE sport = :sport AND {scope.clause()} LIMIT 1"
        played = db.execute(query, scope._asdict()).fetchone()
    if not played:
        chosen = "" if scope == Scope(scope.sport) else " of those chosen"
        return f"No {scope.sport} game{chosen} is finished yet. Records come from finished games."
    if name == "bowling" and scope.sport == "cricket":
        return "No bowler is named in these games. Bowling figures come from games such as Owzthat."
    return "Nobody has done anything to list here in the games so far."


def head_to_head(
    store: Store, scope: Scope, opponent_id: int, page: Page = _LATEST
) -> list[Report]:
    against = averages.team_figures(store, scope, by_opponent=True)
    rows = [row for row in against.rows if row["team_id"] == opponent_id]
    return [against._replace(rows=rows), appearances.of_team(store, scope, opponent_id, page)]


def games_of(store: Store, scope: Scope) -> Report:
    """The latest results of the scope's team."""
    return appearances.of_team(store, scope, None, _LATEST)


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
    """Of equal feats, the first done comes first. Names are today's."""
    columns = [
        Column("figure", "Record"),
        Column("who", "By"),
        Column("detail", ""),
        OPPONENT,
        GAME,
    ]
    found = []
    with store.database.reading() as db:
        for kind, title in TITLES[scope.sport].items():
            rows = db.execute(
                "SELECT game_id, figure, detail, r.team_id, own.name AS team, player_id,"
                " players.name AS player, opponent_id, other.name AS against"
                " FROM (SELECT game_id, number, side, position, figure, detail, merit FROM feats"
                f" WHERE sport = :sport AND kind = :kind AND {scope.clause()}"
                " ORDER BY merit DESC, game_id LIMIT :most)"
                " LEFT JOIN (SELECT * FROM lines WHERE turn = 0) USING (game_id, side, position)"
                " LEFT JOIN players ON players.id = player_id JOIN results r USING (game_id, side)"
                " JOIN teams own ON own.id = r.team_id JOIN teams other ON other.id = opponent_id"
                " ORDER BY merit DESC, game_id, number",
                scope._asdict() | {"kind": kind, "most": -1 if kind == "no_hitter" else PLACES},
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
    who = f"{row['player']}, {row['team']}" if row["player_id"] else row["team"]
    return row | {"record": kind, "who": who}


def played_under(store: Store) -> list[tuple[str, str, str]]:
    """The sport, name and title of all rules that have figures, the last used first."""
    with store.database.reading() as db:
        rows = db.execute(
            "SELECT sport, name, title, max(id) FROM rules"
            " WHERE name IN (SELECT DISTINCT game FROM totals) GROUP BY sport, name ORDER BY 4 DESC"
        )
        return [tuple(row)[:3] for row in rows]
