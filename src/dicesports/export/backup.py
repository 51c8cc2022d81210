"""Everything that a user has, as one file."""

from typing import NamedTuple

from dicesports import limits
from dicesports.club.storage.database import DamagedGame
from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.export.class_backup import classes_to_back_up
from dicesports.export.envelope import BACKUP, Json, Spooled, checksum, seal, spool
from dicesports.export.game_file import fields
from dicesports.rulefile.catalogue import own_games


class Backup(NamedTuple):
    content: bytes
    # A sentence for each game that could not be restored, and so is left out.
    problems: list[str]


def write(store: Store) -> Backup:
    """Its parts name one another by the ids that they have here."""
    with store.reading(), spool() as waiting:
        teams, competitions = store.backups.teams(), store.backups.competitions()
        games, problems, used = [], [], {each["rules"] for each in competitions}
        for row in store.backups.games():
            try:
                transcript = store.transcript(row["id"])
            except DamagedGame:
                problems.append(f"Game {row['id']} is damaged, and is not in the backup.")
                continue
            if transcript.log.count(" ") >= limits.MOVES_A_SAVED_GAME:
                problems.append(f"Game {row['id']} is too long, and is not in the backup.")
                continue
            sides, fixture = store.line_ups(row["id"]), store.competitions.fixture_of(row["id"])
            row["sides"] = {name: side._asdict() for name, side in sides.items()}
            game = fields(transcript) | row | {"fixture": fixture and fixture._asdict()}
            games.append(Spooled(waiting, game | {"checksum": checksum(game)[:16]}))
            used.add(row["rules"])
        classes = classes_to_back_up(store)
        used.update(each["rules"] for each in classes)
        rules = [row for row in store.backups.rules() if row["id"] in used]
        content = {"rules": rules, "teams": teams, "competitions": competitions, "games": games}
        cards = _cards(store, competitions)
        content |= {"classes": classes} if classes else {}
        version = 2 if cards or classes else 1
        sealed = seal(BACKUP, content | {"house_rules": _house_rules()} | cards, version)
    if len(sealed) > limits.BACKUP_FILE:
        raise DiceSportsError(
            f"A backup would be past the limit of {limits.BACKUP_FILE // limits.MB} MB, and could"
            f" not be restored. Copy the folder {store.path.parent} instead."
        )
    return Backup(sealed, problems)


def _cards(store: Store, competitions: list[Json]) -> Json:
    """What version 2 adds, or nothing if there is none of it."""
    from dicesports.export import backup_cards

    copies = {each["uid"]: store.competitions.cards(each["id"]) for each in competitions}
    cards = {
        "card_sets": backup_cards.packed(),
        "entrant_cards": {uid: own for uid, own in copies.items() if own},
    }
    return cards if any(cards.values()) else {}


def _house_rules() -> dict[str, str]:
    """Byte for byte, whatever the encoding, and even if the file has problems."""
    paths = own_games().values()
    return {path.name: path.read_bytes().decode(errors="surrogateescape") for path in paths}
