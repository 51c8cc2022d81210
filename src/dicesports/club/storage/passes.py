"""Unguessable links to one seat at one game, or to watching it."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from dicesports.club.storage.store import Store


class Pass(NamedTuple):
    token: str
    # The player as named, or None for a spectator.
    player: int | None


def passes_to(store: Store, game_id: int) -> list[Pass]:
    with store.database.reading() as db:
        rows = db.execute("SELECT token, player FROM passes WHERE game_id = ?", (game_id,))
        return [Pass(*row) for row in rows]


def issue(store: Store, game_id: int, player: int | None) -> Pass:
    """The seat's pass, made now if it has none."""
    with store.database.writing() as db:
        for each in passes_to(store, game_id):
            if each.player == player:
                return each
        made = Pass(secrets.token_urlsafe(16), player)
        db.execute(
            "INSERT INTO passes (token, game_id, player) VALUES (?, ?, ?)",
            (made.token, game_id, player),
        )
        return made


def withdraw(store: Store, game_id: int, player: int | None) -> None:
    with store.database.writing() as db:
        db.execute("DELETE FROM passes WHERE game_id = ? AND player IS ?", (game_id, player))


def hold(store: Store, token: str, guest: str) -> None:
    """Note that this guest has taken the seat."""
    with store.database.writing() as db:
        db.execute(
            "INSERT OR IGNORE INTO pass_holders SELECT ?, token FROM passes WHERE token = ?",
            (guest, token),
        )


def held_at(store: Store, game_id: int, guest: str) -> str:
    """The token of the seat that this guest has taken at a game, or an empty string."""
    with store.database.reading() as db:
        row = db.execute(
            "SELECT token FROM pass_holders JOIN passes USING (token)"
            " WHERE guest = ? AND game_id = ?",
            (guest, game_id),
        ).fetchone()
    return str(row[0]) if row else ""


def carry_over(store: Store, game_id: int, rematch_id: int, seats: Sequence[int]) -> None:
    """Give each pass a successor in the rematch. `seats` has each player's number there."""
    with store.database.writing() as db:
        for old, player in passes_to(store, game_id):
            new = issue(store, rematch_id, None if player is None else seats[player]).token
            db.execute("UPDATE passes SET follows = ? WHERE token = ?", (old, new))
            query = "INSERT INTO pass_holders SELECT guest, ? FROM pass_holders WHERE token = ?"
            db.execute(query, (new, old))


def latest_rematch(store: Store, token: str) -> tuple[int, str] | None:
    """The game and token that this pass has been carried over to, through any run of rematches."""
    found = None
    with store.database.reading() as db:
        query = "SELECT game_id, token FROM passes WHERE follows = ?"
        while row := db.execute(query, (token,)).fetchone():
            found, token = (row["game_id"], row["token"]), row["token"]
    return found
