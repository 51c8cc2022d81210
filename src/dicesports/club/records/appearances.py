"""The games behind a team's or a player's figures, the newest first."""

import json
from datetime import datetime

from dicesports.club.records import figures
from dicesports.club.records.averages import BATTING, BOWLING, Scope
from dicesports.club.reports import EVERY_ROW, GAME, OPPONENT, Column, Page, Report, Row
from dicesports.club.storage.store import Store

_TITLE = "Latest games"
_OUTCOME, _DATE = Column("outcome", "Outcome"), Column("date", "Date")
_COMPETITION = Column("competition", "Season")
_PLAYED = {
    "cricket": (
        Column("score", "Runs", "runs"),
        Column("balls", "B", "balls faced"),
        *(column for column in BATTING["cricket"] if column.key in ("fours", "sixes")),
        *(column for column in BOWLING if column.key == "bowled"),
        Column("bowling", "W/R", "wickets for runs"),
    ),
    "baseball": tuple(
        column
        for column in BATTING["baseball"]
        if column.key in ("at_bats", "runs", "hits", "home_runs", "rbi", "walks", "strikeouts")
    ),
}


def of_team(store: Store, scope: Scope, opponent_id: int | None, page: Page = EVERY_ROW) -> Report:
    among = scope.among() | ({"against": opponent_id} if opponent_id else {})
    which = scope.clause() + " AND opponent_id = :against" * bool(opponent_id)
    values = scope._asdict() | {"against": opponent_id}
    rows, total = _read(store, "results", ("game_id", "side"), which, values, page)
    columns = [OPPONENT, Column("result", "Result"), Column("rules", "Rules"), _DATE, GAME]
    return Report(_TITLE, columns, list(map(_about, rows)), (), among, page.of(total))


def of_player(store: Store, scope: Scope, player_id: int, page: Page = EVERY_ROW) -> Report:
    """A row for each game or, where a side bats twice, for each innings."""
    which = f"player_id = :player AND {scope._replace(team_id=None).clause()}"
    values = scope._asdict() | {"player": player_id}
    keys = ("game_id", "side", "position", "turn")
    found, total = _read(store, "lines", keys, which, values, page)
    played = _PLAYED[scope.sport]
    rows = [_about(row) | {c.key: row[c.key] for c in played} for row in map(_line, found)]
    # Many games have no bowlers, and many players never bowl.
    shown = [c for c in played if any(row[c.key] is not None for row in rows)]
    columns = [OPPONENT, _OUTCOME, _DATE, _COMPETITION, *shown, GAME]
    return Report(_TITLE, columns, rows, (), scope.among(), page.of(total))


def _read(
    store: Store, table: str, keys: tuple[str, ...], which: str, values: Row, page: Page
) -> tuple[list[Row], int]:
    """A page of rows, and how many there are. Only those on the page are joined to their games."""
    key, order = ", ".join(keys), ", ".join(f"{each} DESC" for each in keys)
    with store.database.reading() as db:
        (total,) = db.execute(f"SELECT count(*) FROM {table} WHERE {which}", values).fetchone()
        rows = db.execute(
            "SELECT own.*, r.won, r.lost, r.opponent_id, teams.name AS against, games.created,"
            " summary, rules.title AS rules, coalesce(c.name, '') AS competition"
            f" FROM (SELECT * FROM (SELECT {key} FROM {table} WHERE {which} ORDER BY {order}"
            f" LIMIT :size OFFSET :skipped) CROSS JOIN {table} USING ({key})) own"
            " JOIN results r USING (game_id, side) JOIN teams ON teams.id = r.opponent_id"
            " JOIN games ON games.id = game_id JOIN rules ON rules.id = games.rules_id"
            f" LEFT JOIN competitions c ON c.id = r.season ORDER BY {order}",
            values | {"size": page.size or -1, "skipped": page.of(total).skipped},
        )
        return [dict(row) for row in rows], total


def _about(row: Row) -> Row:
    return {key: row[key] for key in ("game_id", "opponent_id", "against", "rules")} | {
        "competition": row["competition"],
        "date": datetime.fromisoformat(row["created"]).astimezone().date().isoformat(),
        "outcome": "Won" if row["won"] else "Lost" if row["lost"] else "Tied",
        "result": json.loads(row["summary"])["result"],
    }


def _line(row: Row) -> Row:
    """What a player had no turn at is blank, and not nought."""
    blank = [] if row["innings"] else ["balls", "fours", "sixes"]
    blank += [] if row["best"] else ["bowled"]
    texts = {"score": figures.score_text(row["high"]), "bowling": figures.bowling_text(row["best"])}
    return row | texts | dict.fromkeys(blank)
