"""Importing a game file or a backup. It adds to what is here, in one transaction.

A game or a competition that can't be restored is named and left out, and the rest come in.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection, IntegrityError
from typing import NamedTuple

from dicesports import saving
from dicesports.club.competitions import competitions
from dicesports.club.competitions.formats import Format
from dicesports.club.storage import bookings
from dicesports.club.storage.bookings import Booking
from dicesports.club.storage.database import StorageError
from dicesports.club.storage.ledger import LineUp
from dicesports.club.storage.store import DamagedGame, Store
from dicesports.club.teams import teams
from dicesports.club.teams.names import read_colour
from dicesports.errors import DiceSportsError
from dicesports.export import game_file
from dicesports.export.envelope import (
    GAME,
    MISSHAPEN,
    MISSHAPEN_WORDS,
    Json,
    Spooled,
    checksum,
    spool,
    typed,
    unseal,
    whole_or_refused,
)
from dicesports.export.game_file import Merged, moment, uid
from dicesports.home import house_rules_folder
from dicesports.rulefile.loading import from_json, from_mapping
from dicesports.text import clean_name, listed, ordinal, plural, quoted

_NOUNS = {
    "games": "game",
    "teams": "team",
    "competitions": "competition",
    "house_rules": "house rules file",
}


class Imported(NamedTuple):
    # How many of each of _NOUNS are new, and how many games were `updated` or already `known`.
    counts: dict[str, int]
    # For a file of one game.
    game_id: int | None = None
    # A sentence for each part of a backup that was left out.
    problems: Sequence[str] = ()

    @property
    def words(self) -> str:
        counts = self.counts
        if self.game_id and counts["known"]:
            return f"That game is here already, as game {self.game_id}."
        if self.game_id:
            done = "Brought up to date:" if counts["updated"] else "Imported as"
            return f"{done} game {self.game_id}."
        new = [plural(counts[key], noun) for key, noun in _NOUNS.items() if counts[key]]
        said = f"Restored {listed(new)}." if new else "Nothing in that backup is new."
        if self.problems:
            said += f" {plural(len(self.problems), 'part')} of it could not be restored."
        said += f" Brought {plural(counts['updated'], 'game')} up to date." * bool(
            counts["updated"]
        )
        return said + f" Already here: {plural(counts['known'], 'game')}." * bool(counts["known"])


def bring_in(store: Store, text: str, name: str) -> Imported:
    counts = Counter(dict.fromkeys((*_NOUNS, "updated", "known"), 0))
    with spool() as games:
        document, whole = unseal(text, name, games)
        with whole_or_refused(name), store.database.writing() as db:
            if document["format"] == GAME:
                rules = from_mapping(document["rules"], name="its rules")
                merged = game_file.merge(store, *game_file.read(document["game"], rules))
                counts["games" if merged.how == "added" else merged.how] += 1
                return Imported(dict(counts), merged.id)
            restorer = _Restorer(store, db, counts, whole)
            try:
                restorer.restore(document)
            except IntegrityError:
                raise ValueError from None
    return Imported(dict(counts), problems=restorer.problems)


def _about(game: object, place: int) -> str:
    """As much as can be made out of which game this is."""
    with suppress(*MISSHAPEN):
        given = typed(game, dict)
        sides = " v ".join(quoted(team["name"]) for team in given["teams"])
        return f"Game {given.get('id', place):d}, {sides} of {moment(given['created'])[:10]},"
    return f"The {ordinal(place)} game"


class _Restorer:
    """Its maps lead from the backup's ids to ours."""

    def __init__(self, store: Store, db: Connection, counts: Counter[str], whole: bool) -> None:
        self.store, self.db, self.counts, self.whole = store, db, counts, whole
        self.problems: list[str] = []
        self.teams: dict[int, int] = {}
        self.players: dict[int, int] = {}
        self.competitions: dict[int, int] = {}

    def restore(self, backup: Json) -> None:
        self.rules = {each["id"]: each["document"] for each in backup["rules"]}
        for team in backup["teams"]:
            self._team(team)
        for competition in backup["competitions"]:
            with self._or_left_out(f"The competition {quoted(competition['name'])}"):
                self.competitions[typed(competition["id"], int)] = self._competition(competition)
        for place, each in enumerate(typed(backup["games"], list), 1):
            game = each.load() if isinstance(each, Spooled) else each
            with self._or_left_out(_about(game, place)):
                self._game(game)
        if not (self.whole or self.problems):
            self.problems.append("The backup's checksum fails, so games may be missing from it.")
        for competition_id in self.competitions.values():
            bookings.refile_all(self.db, competition_id)
        teams.forget_unused(self.db, list(self.teams.values()))
        self._house_rules(backup["house_rules"])

    @contextmanager
    def _or_left_out(self, part: str) -> Iterator[None]:
        try:
            with self.store.database.attempt():
                yield
        except (DiceSportsError, IntegrityError, *MISSHAPEN) as error:
            if isinstance(error, StorageError) and not isinstance(error, DamagedGame):
                raise
            reason = str(error) if isinstance(error, DiceSportsError) else MISSHAPEN_WORDS
            self.problems.append(f"{part} was not restored: {reason.rstrip('.')}.")

    def _team(self, given: Json) -> None:
        db, sport, saved = self.db, teams.check_sport(given["sport"]), bool(given["saved"])
        name, own_uid = (
            clean_name(given["name"]),
            None if given["uid"] is None else uid(given["uid"]),
        )
        row = db.execute("SELECT * FROM teams WHERE uid = ?", (own_uid,)).fetchone()
        for number in count(2):
            holder = teams.holder(db, name, sport) if given["holds_name"] else None
            # Two teams that were each saved in their own right are not one, whatever their names.
            if row or not (holder and holder["uid"] and own_uid):
                break
            name = teams.numbered(clean_name(given["name"]), number)
        if not (row := row or holder):
            key = teams.key_of(name) if given["holds_name"] else None
            row = db.execute(
                "INSERT INTO teams VALUES (NULL, NULL, ?, ?, ?, ?, 0) RETURNING *",
                (sport, name, key, read_colour(given["colour"])),
            ).fetchall()[0]
        team_id = self.teams[given["id"]] = row["id"]
        db.execute("UPDATE teams SET uid = coalesce(uid, ?) WHERE id = ?", (own_uid, team_id))
        self._players(team_id, given["players"], by_name=row["uid"] is None or own_uid is None)
        if saved and not row["saved"] and row["key"] is not None:
            self.counts["teams"] += 1
            db.execute("UPDATE teams SET saved = 1 WHERE id = ?", (team_id,))
            teams.recolour(self.store, team_id, given["colour"])
            squad = sorted((p for p in given["players"] if p["place"]), key=lambda p: p["place"])
            db.execute("UPDATE players SET place = NULL WHERE team_id = ?", (team_id,))
            for place, player in enumerate(squad, 1):
                query = "UPDATE players SET place = ? WHERE id = ?"
                db.execute(query, (place, self.players[player["id"]]))

    def _players(self, team_id: int, players: list[Json], by_name: bool) -> None:
        query = "SELECT uid, id FROM players WHERE team_id = ?"
        known = dict(self.db.execute(query, (team_id,)).fetchall())
        named = teams.players_of(self.db, team_id) if by_name else {}
        for player in players:
            name, own_uid = clean_name(player["name"][:60]), uid(player["uid"])
            if not (player_id := known.get(own_uid) or named.pop(name.casefold(), 0)):
                player_id = teams.new_player(self.db, team_id, name)
                self.db.execute("UPDATE players SET uid = ? WHERE id = ?", (own_uid, player_id))
            self.players[player["id"]] = player_id

    def _competition(self, given: Json) -> int:
        query, own_uid = "SELECT id FROM competitions WHERE uid = ?", uid(given["uid"])
        if row := self.db.execute(query, (own_uid,)).fetchone():
            return int(row[0])
        form = Format(given["kind"], *(typed(given[key], int) for key in Format._fields[1:]))
        form.check(len(given["entrants"]))
        called = clean_name(given["name"])
        names = (teams.numbered(called, n) if n > 1 else called for n in count(1))
        name = next(each for each in names if not competitions.holder(self.db, each))
        entrants = [self.teams[each] for each in given["entrants"]]
        about = own_uid, name, moment(given["created"]), from_json(self.rules[given["rules"]])
        competition_id = competitions.insert(self.store, *about, form, entrants)
        self.counts["competitions"] += 1
        return competition_id

    def _game(self, given: Json) -> None:
        if not self.whole and given["checksum"] != checksum(given)[:16]:
            raise DiceSportsError("its checksum fails, so it has been damaged or edited")
        transcript, game = game_file.read(given, from_json(self.rules[given["rules"]]))
        found = game_file.reconcile(self.store, transcript, game)
        if not isinstance(found, Merged):
            sides = {
                name: LineUp(
                    self.teams[side["team_id"]], [self.players[p] for p in side["players"]]
                )
                for name, side in given["sides"].items()
            }
            added = self.store.add(found, game, typed(given["owner"], str), sides=sides)
            found = Merged(added, "added")
        if found.how != "known":
            # The first release's backups have only the day that a game began.
            self.store.set_updated(found.id, moment(given.get("updated", given["created"])))
        if (fixture := given["fixture"]) and fixture["competition_id"] in self.competitions:
            place = (typed(fixture[key], int) for key in Booking._fields[1:])
            booking = Booking(self.competitions[fixture["competition_id"]], *place)
            # A fixture that has been played here as well keeps our game.
            bookings.book(self.db, found.id, booking, if_free=True)
        self.counts["games" if found.how == "added" else found.how] += 1

    def _house_rules(self, given: Json) -> None:
        files: dict[Path, bytes | str] = {}
        for name, text in given.items():
            content = text.encode(errors="surrogateescape")
            stem = re.sub(r'[\x00-\x1f\\/:*?"<>|]|^\.', "-", name[: -len(".toml")])[:200]
            endings = (f"-{number}" if number > 1 else "" for number in count(1))
            paths = (house_rules_folder() / f"{stem}{ending}.toml" for ending in endings)
            path = next(p for p in paths if not p.exists() or p.read_bytes() == content)
            if not path.exists():
                files[path] = content
        if files:
            saving.make_folder(house_rules_folder())
            saving.save_all(files)
        self.counts["house_rules"] = len(files)
