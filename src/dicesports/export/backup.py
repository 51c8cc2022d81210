"""Everything that a user has, as one file."""

from dicesports.club import bookings, ledger
from dicesports.club.store import Store
from dicesports.export.game_file import fields
from dicesports.export.sealing import BACKUP, Json, seal
from dicesports.rules.catalogue import own_games


def write(store: Store) -> bytes:
    """Its parts name one another by the ids that they have here."""
    with store.database.reading() as db:

        def rows(query: str, *values: object) -> list[Json]:
            return [dict(row) for row in db.execute(query, values)]

        teams = rows("SELECT id, uid, sport, name, key, colour, saved FROM teams ORDER BY id")
        for team in teams:
            team["holds_name"] = team.pop("key") is not None
            query = "SELECT id, uid, name, place FROM players WHERE team_id = ? ORDER BY id"
            team["players"] = rows(query, team["id"])
        competitions = rows(
            "SELECT id, uid, name, created, rules_id AS rules, kind, legs, best_of, play_offs"
            " FROM competitions ORDER BY id"
        )
        for each in competitions:
            query = "SELECT team_id FROM entrants WHERE competition_id = ? ORDER BY seed"
            each["entrants"] = [row["team_id"] for row in rows(query, each["id"])]
        games = []
        for row in rows("SELECT id, rules_id, owner FROM games ORDER BY id"):
            sides, booking = ledger.line_ups(db, row["id"]), bookings.booking_of(db, row["id"])
            games.append(
                fields(store.record(row["id"]))
                | {"rules": row["rules_id"], "owner": row["owner"]}
                | {"sides": {name: side._asdict() for name, side in sides.items()}}
                | {"fixture": booking and booking._asdict()}
            )
        used = {each["rules"] for each in (*games, *competitions)}
        rules = [row for row in rows("SELECT id, document FROM rules") if row["id"] in used]
    # Byte for byte, whatever the encoding, and even if the file has problems.
    house_rules = {
        path.name: path.read_bytes().decode(errors="surrogateescape")
        for path in own_games().values()
    }
    content = {"rules": rules, "teams": teams, "competitions": competitions, "games": games}
    return seal(BACKUP, content | {"house_rules": house_rules})
