"""A whole season played at once, and the pages of a club with many seasons behind it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing

from benchmarks._serving import Client, serving
from benchmarks.harness import Figure, command
from dicesports.home import database_file

GAMES = 870
_PAGES = {
    "the history": "/history",
    "a league table": "/competitions/1",
    "the all-time leader boards": "/records?sport=baseball&part=leaders",
    "the record book": "/records?sport=baseball&part=book",
}
_GAME = {"game_id": f"game_id + {GAMES} * (:season - 1)"}
# Each table's rows for the first season, and the columns that differ in a copy of them.
_SEASON = {
    "competitions": ("id = 1", dict.fromkeys(("id", "uid", "name", "key"), ":season")),
    "entrants": ("competition_id = 1", {"competition_id": ":season"}),
    "games": (f"id <= {GAMES}", {"id": f"id + {GAMES} * (:season - 1)", "uid": "uid || :season"}),
    "bookings": (f"game_id <= {GAMES}", _GAME | {"competition_id": ":season"}),
    "line_ups": (f"game_id <= {GAMES}", _GAME),
    "results": (f"game_id <= {GAMES}", _GAME | {"season": ":season"}),
    "lines": (f"game_id <= {GAMES}", _GAME | {"season": ":season"}),
    "feats": (f"game_id <= {GAMES}", _GAME | {"season": ":season"}),
    "totals": ("season = 1", {"season": ":season"}),
}


def _copy_season(seasons: range) -> None:
    """Copying gives the same rows as playing would, in a fraction of the time."""
    with closing(sqlite3.connect(database_file())) as db, db:
        for table, (first, changed) in _SEASON.items():
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, column) for column in columns)
            db.executemany(
                f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {first}",
                [{"season": season} for season in seasons],
            )


def _opening_times() -> dict[str, float]:
    with serving() as served:
        client = Client(served)
        return {
            page: sorted(client.timed(path) for _ in range(5))[2] for page, path in _PAGES.items()
        }


def run() -> Iterator[Figure]:
    command("league", "new", "Season", "baseball", "--invent", 30, "--double")
    seconds, _ = command("league", "play", "Season", "--all", "--seed", 1)
    yield Figure(f"{GAMES} baseball games played and stored", seconds, "s", at_most=12)
    _copy_season(range(2, 13))
    small = _opening_times()
    for page, seconds in small.items():
        yield Figure(f"With {12 * GAMES:,} games: {page}", seconds * 1000, "ms", at_most=200)
    _copy_season(range(13, 121))
    for page, seconds in _opening_times().items():
        yield Figure(f"With ten times as many: {page}", seconds / small[page], "times", at_most=10)
