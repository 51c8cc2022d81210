"""The figures kept beside each game. The store calls this inside every change to a game."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from dicesports import limits
from dicesports.club.records.entries import Feat, feats_of
from dicesports.club.records.figures import BESTS, SUMS, TEAM, player_lines, team_figures
from dicesports.club.teams import names, teams
from dicesports.core.game import Game
from dicesports.core.teams import DEFAULT_NAMES, Team

_PLAYER = (*SUMS, *BESTS)
_ADDED_UP = ", ".join([*(f"sum({c})" for c in SUMS), *(f"max({c})" for c in BESTS)])
_ONTO = [f"{c} = {c} + excluded.{c}" for c in SUMS]
_ONTO += [f"{c} = max({c}, excluded.{c})" for c in BESTS]
_ADD_GAME = (
    f"INSERT INTO totals (season, player_id, game, {', '.join(_PLAYER)})"
    f" SELECT season, player_id, game, {_ADDED_UP} FROM lines WHERE game_id = ? GROUP BY player_id"
    f" ON CONFLICT (season, player_id, game) DO UPDATE SET {', '.join(_ONTO)}"
)


class LineUp(NamedTuple):
    team_id: int
    players: list[int]


def take_sides(
    db: Connection, game_id: int, game: Game, team_ids: Sequence[int]
) -> dict[str, LineUp]:
    """Note who a game's names stand for today. A team id of 0 is whoever has that name."""
    sides = {
        team.name: _line_up(db, team, game.rules.sport, team_id)
        for team, team_id in zip(game.teams, team_ids, strict=True)
    }
    link(db, game_id, sides)
    return sides


def _line_up(db: Connection, team: Team, sport: str, team_id: int) -> LineUp:
    team_id = team_id or _team_for(db, team, sport)
    known = teams.players_of(db, team_id)
    players: list[int] = []
    for position in range(1, teams.SIDE[sport] + 1):
        name = team.player(position)
        while known.get(name.casefold()) in players:
            name = f"{name} ({position})"
        if name.casefold() not in known:
            known[name.casefold()] = teams.new_player(db, team_id, name)
        players.append(known[name.casefold()])
    return LineUp(team_id, players)


def _team_for(db: Connection, team: Team, sport: str) -> int:
    """The team of this name, unless the side only happens to share it with a saved one.

    A side that was picked brings some of the team's players. One with no players named, or with
    a name that nobody typed, counts for an unsaved namesake instead.
    """
    held = teams.holder(db, team.name, sport)
    if not (held and held["saved"]):
        return teams.known_as(db, team.name, sport)
    known = teams.players_of(db, held["id"])
    by_chance = team.name in DEFAULT_NAMES or (known and not any(team.players))
    if not by_chance or any(name.casefold() in known for name in team.players):
        return int(held["id"])
    namesake = db.execute(
        "SELECT id FROM teams WHERE sport = ? AND name = ? AND key IS NULL AND NOT EXISTS"
        " (SELECT 1 FROM players WHERE team_id = teams.id AND place IS NOT NULL)",
        (sport, team.name),
    ).fetchone()
    if namesake is None:
        (namesake,) = db.execute(
            "INSERT INTO teams VALUES (NULL, ?, ?, ?, NULL, ?, 0) RETURNING id",
            (teams.fresh_uid(), sport, team.name, names.colour_for(team.name)),
        ).fetchall()
    return int(namesake["id"])


def as_named_today(db: Connection, team: Team, side: LineUp) -> Team:
    """A game's side with the names that its team and its players have now."""
    (name,) = db.execute("SELECT name FROM teams WHERE id = ?", (side.team_id,)).fetchone()
    query = "SELECT id, name FROM players WHERE team_id = ?"
    called = dict(db.execute(query, (side.team_id,)).fetchall())
    players = (
        called[player][: limits.NAME] if old else ""
        for old, player in zip(team.players, side.players, strict=False)
    )
    return Team(name, tuple(players))


def line_ups(db: Connection, game_id: int) -> dict[str, LineUp]:
    rows = db.execute("SELECT name, team_id, players FROM line_ups WHERE game_id = ?", (game_id,))
    return {name: LineUp(team_id, json.loads(players)) for name, team_id, players in rows}


def link(db: Connection, game_id: int, sides: dict[str, LineUp]) -> None:
    db.execute("DELETE FROM line_ups WHERE game_id = ?", (game_id,))
    db.executemany(
        "INSERT INTO line_ups VALUES (?, ?, ?, ?)",
        [(game_id, name, each.team_id, json.dumps(each.players)) for name, each in sides.items()],
    )


def enter(db: Connection, game_id: int, game: Game, season: int) -> None:
    """Write a finished game's figures."""
    sides = line_ups(db, game_id)
    if sides.keys() != {team.name for team in game.teams}:
        sides = take_sides(db, game_id, game, (0, 0))
    rules = game.rules
    results, lines = [], []
    for side, team in enumerate(game.teams):
        own, other = sides[team.name], sides[game.teams[1 - side].name]
        figures = team_figures(game, side)
        about = game_id, side, season, rules.sport, rules.name, own.team_id, other.team_id
        results.append((*about, *(figures[column] for column in TEAM)))
        for position, turn, line in player_lines(game, side):
            who = game_id, side, position, turn, season, rules.name, own.players[position - 1]
            lines.append((*who, *[line.get(column, 0) for column in _PLAYER]))
    _insert(
        db, "results", "game_id, side, season, sport, game, team_id, opponent_id", TEAM, results
    )
    _insert(db, "lines", "game_id, side, position, turn, season, game, player_id", _PLAYER, lines)
    db.execute(_ADD_GAME, (game_id,))
    add_feats(db, game_id, feats_of(game))
    result = game.position.result
    if result and result.winner is not None and result.by != "concession":
        db.execute("INSERT INTO unmeasured SELECT id, rules_id FROM games WHERE id = ?", (game_id,))


def add_feats(db: Connection, game_id: int, feats: Sequence[Feat]) -> None:
    db.executemany(
        "INSERT INTO feats SELECT game_id, ?, ?, side, ?, season, sport, game, team_id, ?, ?, ?"
        " FROM results WHERE game_id = ? AND side = ?",
        [
            (f.kind, n, f.position, f.merit, f.figure, f.detail, game_id, f.side)
            for n, f in enumerate(feats)
        ],
    )


def strike(db: Connection, game_id: int) -> None:
    """Take a game's figures out, if it has any."""
    touched = _players_in(db, game_id)
    _take_from_totals(db, game_id)
    for table in ("results", "lines", "feats", "unmeasured"):
        db.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
    _mend_totals(db, touched)


def refile(
    db: Connection, game_id: int, season: int, sides: dict[str, LineUp] | None = None
) -> None:
    """Count a game in another season, or for other line-ups, which are in batting order."""
    touched = _players_in(db, game_id)
    _take_from_totals(db, game_id)
    for table in ("results", "lines", "feats"):
        db.execute(f"UPDATE {table} SET season = ? WHERE game_id = ?", (season, game_id))
    if sides:
        link(db, game_id, sides)
    for side, each in enumerate(sides.values() if sides else ()):
        mine = {"game": game_id, "side": side, "team": each.team_id}
        for change in (
            "results SET team_id = :team WHERE side = :side",
            "results SET opponent_id = :team WHERE side != :side",
            "feats SET team_id = :team WHERE side = :side",
        ):
            db.execute(f"UPDATE {change} AND game_id = :game", mine)
        db.executemany(
            "UPDATE lines SET player_id = ? WHERE game_id = ? AND side = ? AND position = ?",
            [(player, game_id, side, at) for at, player in enumerate(each.players, 1)],
        )
    db.execute(_ADD_GAME, (game_id,))
    _mend_totals(db, touched)


def _players_in(db: Connection, game_id: int) -> list[tuple[int, int, str]]:
    query = "SELECT DISTINCT season, player_id, game FROM lines WHERE game_id = ?"
    return [tuple(row) for row in db.execute(query, (game_id,))]


def _take_from_totals(db: Connection, game_id: int) -> None:
    """A best that this game may have held becomes -1, for `_mend_totals` to find again."""
    changes = [f"{c} = {c} - ?" for c in SUMS]
    changes += [f"{c} = CASE WHEN {c} > 0 AND {c} = ? THEN -1 ELSE {c} END" for c in BESTS]
    rows = db.execute(
        f"SELECT {_ADDED_UP}, season, player_id, game FROM lines WHERE game_id = ?"
        " GROUP BY player_id",
        (game_id,),
    ).fetchall()
    db.executemany(
        f"UPDATE totals SET {', '.join(changes)} WHERE season = ? AND player_id = ? AND game = ?",
        rows,
    )


def _mend_totals(db: Connection, keys: Sequence[tuple[int, int, str]]) -> None:
    theirs = "season = ?1 AND player_id = ?2 AND game = ?3"
    db.executemany(f"DELETE FROM totals WHERE {theirs} AND games = 0", keys)
    for best in BESTS:
        found = f"SELECT max({best}) FROM lines WHERE {theirs}"
        db.executemany(f"UPDATE totals SET {best} = ({found}) WHERE {theirs} AND {best} < 0", keys)


def _insert(
    db: Connection, table: str, keys: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    marks = ", ".join("?" * len(rows[0]))
    db.executemany(f"INSERT INTO {table} ({keys}, {', '.join(columns)}) VALUES ({marks})", rows)
