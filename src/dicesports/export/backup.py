"""Everything that a user has, as one file."""

from typing import NamedTuple

from dicesports import limits
from dicesports.club.storage import bookings, ledger
from dicesports.club.storage.store import DamagedGame, Store
from dicesports.errors import DiceSportsError
from dicesports.export.envelope import BACKUP, Json, Spooled, checksum, seal, spool
from dicesports.export.game_file import fields
from dicesports.rulefile.catalogue import own_games


class Backup(NamedTuple):
    content: bytes
    # A sentence for each game that could not be restored, and so is left out.
    problems: list[str]


def write(store: Store) -> Backup:
    """Its parts name one another by the ids that they have here."""
    with store.database.reading() as db, spool() as waiting:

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
        games, problems, used = [], [], {each["rules"] for each in competitions}
        for row in db.execute("SELECT id, rules_id, owner, updated FROM games ORDER BY id"):
            try:
                transcript = store.transcript(row["id"])
            except DamagedGame:
                problems.append(f"Game {row['id']} is damaged, and is not in the backup.")
                continue
            if transcript.log.count(" ") >= limits.MOVES_A_SAVED_GAME:
                problems.append(f"Game {row['id']} is too long, and is not in the backup.")
                continue
            sides, booking = ledger.line_ups(db, row["id"]), bookings.booking_of(db, row["id"])
            game = fields(transcript) | {
                "id": row["id"],
                "updated": row["updated"],
                "rules": row["rules_id"],
                "owner": row["owner"],
                "sides": {name: side._asdict() for name, side in sides.items()},
                "fixture": booking and booking._asdict(),
            }
            games.append(Spooled(waiting, game | {"checksum": checksum(game)[:16]}))
            used.add(row["rules_id"])
        rules = [row for row in rows("SELECT id, document FROM rules") if row["id"] in used]
        content = {"rules": rules, "teams": teams, "competitions": competitions, "games": games}
        sealed = seal(BACKUP, content | {"house_rules": _house_rules()})
    if len(sealed) > limits.BACKUP_FILE:
        raise DiceSportsError(
            f"A backup would be past the limit of {limits.BACKUP_FILE // limits.MB} MB, and could"
            f" not be restored. Copy the folder {store.database.path.parent} instead."
        )
    return Backup(sealed, problems)


def _house_rules() -> dict[str, str]:
    """Byte for byte, whatever the encoding, and even if the file has problems."""
    paths = own_games().values()
    return {path.name: path.read_bytes().decode(errors="surrogateescape") for path in paths}
