"""Which games are fixtures, and keeping their figures filed under the right competition."""

from sqlite3 import Connection
from typing import NamedTuple

from dicesports.club.competitions import season
from dicesports.club.storage import ledger


class Booking(NamedTuple):
    competition_id: int
    number: int
    # Seeds.
    home: int
    away: int


def book(db: Connection, game_id: int, booking: Booking, if_free: bool = False) -> None:
    insert = "INSERT OR IGNORE" if if_free else "INSERT"
    db.execute(f"{insert} INTO bookings VALUES (?, ?, ?, ?, ?)", (game_id, *booking))


def booking_of(db: Connection, game_id: int) -> Booking | None:
    query = "SELECT competition_id, number, home, away FROM bookings WHERE game_id = ?"
    row = db.execute(query, (game_id,)).fetchone()
    return Booking(*row) if row else None


def competition_of(db: Connection, game_id: int) -> int:
    """0 for a friendly."""
    booking = booking_of(db, game_id)
    return booking.competition_id if booking else 0


def settle(db: Connection, competition_id: int) -> None:
    """Follow a result that has come or gone into the later rounds.

    A game there counts only while its two teams are the ones that earned their places. Otherwise
    it is a friendly, until the same two are drawn together again.
    """
    later = db.execute(
        "SELECT 1 FROM competitions c JOIN bookings ON competition_id = c.id,"
        " (SELECT count(*) n FROM entrants WHERE competition_id = ?1)"
        " WHERE c.id = ?1 AND (kind = 'knockout' OR play_offs)"
        " AND number > CASE kind WHEN 'league' THEN legs * n * (n - 1) / 2 ELSE 0 END LIMIT 1",
        (competition_id,),
    )
    if later.fetchone():
        refile_all(db, competition_id)


def refile_all(db: Connection, competition_id: int) -> None:
    now = season.read(db, competition_id)
    counting = {each.booked.game_id for each in now.fixtures if each.booked}
    for booked in now.bookings.values():
        counts = booked.game_id in counting
        if booked.outcome and booked.filed != counts:
            ledger.refile(db, booked.game_id, competition_id if counts else 0)
