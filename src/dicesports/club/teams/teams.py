"""Saved teams: a name, a colour, and a squad in batting order."""

import os
import unicodedata
from collections.abc import Sequence
from sqlite3 import Connection, Row
from typing import TYPE_CHECKING, NamedTuple

from dicesports import limits
from dicesports.club.teams import names
from dicesports.core.teams import DEFAULT_NAMES, Team
from dicesports.errors import DiceSportsError
from dicesports.text import clean_name, listed, printable, quoted

if TYPE_CHECKING:
    from dicesports.club.storage.store import Store

SIDE = {"cricket": 11, "baseball": 9}
_QUICK_GAME_NAMES = {name.casefold() for name in DEFAULT_NAMES}


class NotFound(DiceSportsError):
    """No such team, player or competition."""


class Squad(NamedTuple):
    id: int
    name: str
    sport: str
    colour: str
    # A team that was deleted, or never saved, still has its games and its figures.
    saved: bool
    # In batting order. Those past the size of a side are reserves.
    players: tuple[str, ...]
    player_ids: tuple[int, ...]

    @property
    def team(self) -> Team:
        return Team(self.name, self.players[: SIDE[self.sport]])

    @property
    def made_up(self) -> list[str]:
        """Those who filled empty places. A team's name always makes up the same players."""
        spare = filled(self.name, self.sport, [])
        return [name for name in self.players if name in spare]

    @property
    def remarked(self) -> list[tuple[str, str]]:
        """Each player, with what a list of the squad should say of them."""
        made_up, side = self.made_up, SIDE[self.sport]
        return [
            (name, ", ".join(["made up"] * (name in made_up) + ["reserve"] * (at >= side)))
            for at, name in enumerate(self.players)
        ]


def filled(team: str, sport: str, players: Sequence[str]) -> list[str]:
    """A whole side, with names made up for its empty places."""
    spare = names.player_names(SIDE[sport] - len(players), players, seed=team.casefold())
    return [*players, *spare]


def key_of(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(printable(name[:4096]).split())).casefold()


def numbered(name: str, number: int) -> str:
    mark = f" ({number})"
    return name[: limits.NAME - len(mark)].rstrip() + mark


def fresh_uid() -> str:
    return os.urandom(16).hex()


def check_sport(sport: str) -> str:
    word = sport.strip().casefold()
    if word not in SIDE:
        raise DiceSportsError(f"There is no sport {quoted(sport)}. Choose {listed(SIDE, 'or')}.")
    return word


def saved(store: "Store", sport: str | None = None) -> list[Squad]:
    query = "SELECT * FROM teams WHERE saved AND sport = coalesce(?, sport) ORDER BY key, sport"
    with store.database.reading() as db:
        return [_squad(db, row) for row in db.execute(query, (sport,)).fetchall()]


def find(store: "Store", name: str, sport: str) -> Squad | None:
    with store.database.reading() as db:
        row = holder(db, name, sport)
        return _squad(db, row) if row and row["saved"] else None


def named(store: "Store", name: str, sport: str | None = None, *, unsaved: bool = False) -> Squad:
    """The one team of this name. With `unsaved`, any name that a game was played under."""
    sports = [check_sport(sport)] if sport else list(SIDE)
    with store.database.reading() as db:
        rows = [row for each in sports if (row := holder(db, name, each))]
        rows = [row for row in rows if row["saved"]] or (rows if unsaved else [])
        if len(rows) == 1:
            return _squad(db, rows[0])
    if rows:
        raise DiceSportsError(
            f"There is a cricket team and a baseball team called {quoted(name)}."
            " Say which with --sport."
        )
    known = {each.name for each in saved(store) if each.sport in sports}
    kind = f"{sports[0]} team" if sport else "team"
    raise NotFound(f"There is no {kind} called {quoted(name)}. {near(name, known)}".rstrip())


def near(name: str, known: set[str]) -> str:
    """A suggestion that pays no heed to letter case, and keeps the right one."""
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in known}
    if close := get_close_matches(key_of(name)[:80], folded, n=1):
        return f"Did you mean {quoted(folded[close[0]])}?"
    return f"Choose from {listed(sorted(known), 'or')}." if 0 < len(known) <= 12 else ""


def load(store: "Store", team_id: int) -> Squad:
    with store.database.reading() as db:
        query = "SELECT * FROM teams WHERE id = ?"
        if 0 < team_id < 2**63 and (row := db.execute(query, (team_id,)).fetchone()):
            return _squad(db, row)
    raise NotFound("There is no such team.")


def player(store: "Store", player_id: int) -> tuple[str, Squad]:
    """A player's name, and their team."""
    with store.database.reading() as db:
        query = "SELECT name, team_id FROM players WHERE id = ?"
        if 0 < player_id < 2**63 and (row := db.execute(query, (player_id,)).fetchone()):
            return row["name"], load(store, row["team_id"])
    raise NotFound("There is no such player.")


def player_named(store: "Store", team_id: int, name: str) -> int:
    """The id of anyone who is in the squad, or has played for the team."""
    with store.database.reading() as db:
        squad = load(store, team_id)
        return players_of(db, team_id).get(key_of(name)) or squad.player_ids[place_of(squad, name)]


def colours(store: "Store", game_id: int) -> dict[str, str]:
    """The colours of the saved teams in a game, by the names they have in it."""
    with store.database.reading() as db:
        rows = db.execute(
            "SELECT line_ups.name, colour FROM line_ups JOIN teams ON teams.id = team_id"
            " WHERE game_id = ? AND saved",
            (game_id,),
        )
        return dict(rows.fetchall())


def create(
    store: "Store", name: str, sport: str, players: Sequence[str] = (), colour: str | None = None
) -> Squad:
    """Save a team, with names made up for its empty places.

    Games already played under its name become its own, unless it is a name that any quick game
    is given.
    """
    name, sport = clean_name(name, "team name"), check_sport(sport)
    with store.database.writing() as db:
        check_free(db, name, sport)
        used = [row[0] for row in db.execute("SELECT colour FROM teams WHERE saved")]
        colour = names.read_colour(colour) if colour else names.colour_for(name, used)
        if key_of(name) in _QUICK_GAME_NAMES:
            give_up(db, name, sport)
        team_id = known_as(db, name, sport)
        db.execute(
            "UPDATE teams SET name = ?, colour = ?, saved = 1, uid = coalesce(uid, ?) WHERE id = ?",
            (name, colour, fresh_uid(), team_id),
        )
        players = check_players(players or load(store, team_id).players)
        return set_players(store, team_id, filled(name, sport, players))


def rename(store: "Store", team_id: int, name: str) -> Squad:
    name = clean_name(name, "team name")
    with store.database.writing() as db:
        sport = load(store, team_id).sport
        check_free(db, name, sport, team_id)
        give_up(db, name, sport)
        db.execute("UPDATE teams SET name = ?, key = ? WHERE id = ?", (name, key_of(name), team_id))
        return load(store, team_id)


def recolour(store: "Store", team_id: int, colour: str) -> Squad:
    with store.database.writing() as db:
        db.execute("UPDATE teams SET colour = ? WHERE id = ?", (names.read_colour(colour), team_id))
        return load(store, team_id)


def delete(store: "Store", team_id: int) -> None:
    """Its games and figures stay, and it plays out any competition that it is in."""
    with store.database.writing() as db:
        db.execute("UPDATE teams SET saved = 0 WHERE id = ?", (team_id,))
        forget_unused(db, [team_id])


def set_players(store: "Store", team_id: int, players: Sequence[str]) -> Squad:
    """Make this the squad. A name that has played for the team before keeps its career."""
    return set_squad(store, team_id, [(None, name) for name in players])


def set_squad(store: "Store", team_id: int, players: Sequence[tuple[int | None, str]]) -> Squad:
    """As `set_players`, but a name that comes with a player's id renames that player."""
    wanted = check_players([name for _, name in players])
    with store.database.writing() as db:
        current = load(store, team_id).player_ids
        ids = [given if given in current else None for given, _ in players]
        known = {key: each for key, each in players_of(db, team_id).items() if each not in ids}
        db.execute("UPDATE players SET place = NULL WHERE team_id = ?", (team_id,))
        for at, name in enumerate(wanted):
            given = ids[at] if ids.index(ids[at]) == at else None
            player_id = given or known.get(name.casefold()) or new_player(db, team_id, name)
            db.execute(
                "UPDATE players SET name = ?, place = ? WHERE id = ?", (name, at + 1, player_id)
            )
        return load(store, team_id)


def check_players(players: Sequence[str]) -> list[str]:
    if len(players) > limits.SQUAD:
        raise DiceSportsError(f"{len(players):,} players is past the limit of {limits.SQUAD}.")
    cleaned = [clean_name(name, "player name") for name in players]
    folded = [name.casefold() for name in cleaned]
    for at, name in enumerate(cleaned):
        if folded.index(folded[at]) < at:
            raise DiceSportsError(
                f"Two players are called {quoted(name)}. Add an initial to tell them apart."
            )
    return cleaned


def place_of(squad: Squad, player: str) -> int:
    """Where a player is in the squad, from 0, given their name or their number."""
    folded = [name.casefold() for name in squad.players]
    numbers = [str(place) for place in range(1, len(folded) + 1)]
    for choices in (folded, numbers):
        if key_of(player) in choices:
            return choices.index(key_of(player))
    hint = near(player, set(squad.players))
    raise NotFound(f"{squad.name} have no player {quoted(player)}. {hint}".rstrip())


def holder(db: Connection, name: str, sport: str) -> Row | None:
    query = "SELECT * FROM teams WHERE sport = ? AND key = ?"
    row: Row | None = db.execute(query, (sport, key_of(name))).fetchone()
    return row


def known_as(db: Connection, name: str, sport: str) -> int:
    """The team that goes by this name, which is noted down if it is new."""
    if row := holder(db, name, sport):
        return int(row["id"])
    added = db.execute(
        "INSERT INTO teams (sport, name, key, colour, saved) VALUES (?, ?, ?, ?, 0)",
        (sport, name, key_of(name), names.colour_for(name)),
    )
    assert added.lastrowid is not None
    return added.lastrowid


def give_up(db: Connection, name: str, sport: str) -> None:
    """Free a name held by an unsaved team, which keeps its own past."""
    db.execute(
        "UPDATE teams SET key = NULL, uid = coalesce(uid, ?) WHERE sport = ? AND key = ?",
        (fresh_uid(), sport, key_of(name)),
    )


def players_of(db: Connection, team_id: int) -> dict[str, int]:
    """Everyone known to a team, by folded name. Of namesakes, it is the one in the squad."""
    query = "SELECT name, id FROM players WHERE team_id = ? ORDER BY place IS NOT NULL, id"
    return {name.casefold(): player_id for name, player_id in db.execute(query, (team_id,))}


def new_player(db: Connection, team_id: int, name: str) -> int:
    query = "INSERT INTO players (uid, team_id, name) VALUES (?, ?, ?)"
    added = db.execute(query, (fresh_uid(), team_id, name))
    assert added.lastrowid is not None
    return added.lastrowid


def forget_unused(db: Connection, team_ids: Sequence[int]) -> None:
    db.executemany(
        "DELETE FROM teams WHERE id = ?1 AND NOT saved"
        " AND NOT EXISTS (SELECT 1 FROM line_ups WHERE team_id = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM entrants WHERE team_id = ?1)",
        [(each,) for each in team_ids],
    )


def check_free(db: Connection, name: str, sport: str, but: int = 0) -> None:
    row = holder(db, name, sport)
    if row and row["saved"] and row["id"] != but:
        raise DiceSportsError(f"There is already a {sport} team called {quoted(row['name'])}.")


def _squad(db: Connection, row: Row) -> Squad:
    query = "SELECT name, id FROM players WHERE team_id = ? AND place IS NOT NULL ORDER BY place"
    players = db.execute(query, (row["id"],)).fetchall()
    called, ids = (tuple(each[column] for each in players) for column in (0, 1))
    about = (row[column] for column in ("id", "name", "sport", "colour"))
    return Squad._make((*about, bool(row["saved"]), called, ids))
