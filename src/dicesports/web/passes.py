"""Unguessable links to one seat at one game, or to watching it."""

import secrets
from typing import NamedTuple

from dicesports.club.store import Store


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
    with store.database.writing() as db:
        db.execute(
            "UPDATE passes SET holder = :guest WHERE token = :token AND holder IS NOT :guest",
            {"guest": guest, "token": token},
        )


def held_by(store: Store, guest: str) -> dict[int, str]:
    """The unfinished games in which this guest has taken a seat, each with its token."""
    with store.database.reading() as db:
        rows = db.execute(
            "SELECT game_id, token FROM passes JOIN games ON games.id = game_id"
            " WHERE holder = ? AND owner != holder AND NOT finished ORDER BY updated DESC LIMIT 6",
            (guest,),
        )
        return {row["game_id"]: row["token"] for row in rows}
