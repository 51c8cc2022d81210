"""Saved games."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from hashlib import sha256
from sqlite3 import Connection
from typing import Any, NamedTuple

from dicesports import limits
from dicesports.club.storage import bookings, ledger
from dicesports.club.storage.bookings import Booking
from dicesports.club.storage.database import Database, StorageError
from dicesports.club.storage.ledger import LineUp
from dicesports.club.teams import teams
from dicesports.core.game import Game
from dicesports.core.rules import Rules
from dicesports.core.teams import Team
from dicesports.core.toss import Toss
from dicesports.core.transcript import Transcript, now
from dicesports.errors import DiceSportsError, IllegalMove, RulesError
from dicesports.rulefile.loading import from_json
from dicesports.wording.result import full_score, headline

_LARGEST_ID = 2**63 - 1


class NoSuchGame(DiceSportsError):
    def __init__(self, game_id: int) -> None:
        super().__init__(f"There is no saved game {game_id}. 'dicesports history' lists them.")


class Stale(DiceSportsError):
    """The game has moved on since the caller read it, and nothing has been changed."""

    def __init__(self) -> None:
        super().__init__("This game has moved on in another window.")


class DamagedGame(StorageError):
    """One saved game can't be read. The rest of the database may be sound."""


class Saved(NamedTuple):
    id: int
    revision: int
    owner: str
    transcript: Transcript
    game: Game


class Listed(NamedTuple):
    """A line of the history. Pairs are in batting order."""

    id: int
    game: str
    title: str
    sport: str
    created: str
    updated: str
    finished: bool
    teams: list[str]
    scores: list[str]
    totals: list[int]
    winner: int | None
    result: str
    # The competition that it counts in, if any.
    competition_id: int | None
    competition: str | None


class Store:
    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def writing(self) -> AbstractContextManager[object]:
        """Changes that happen together or not at all. One inside another joins it."""
        return self.database.writing()

    def reading(self) -> AbstractContextManager[object]:
        """Queries that all see the same moment."""
        return self.database.reading()

    def data_version(self) -> int:
        """A number that changes when another program has written."""
        with self.database.reading() as db:
            return int(db.execute("PRAGMA data_version").fetchone()[0])

    def owner_of(self, game_id: int) -> str | None:
        """The guest who began a game, "" for this computer's user, or None if there is no game."""
        try:
            return str(self._row(game_id, "owner")[0])
        except NoSuchGame:
            return None

    def competition_of(self, game_id: int) -> int:
        """The competition that a game was begun for, or 0 for a friendly."""
        with self.database.reading() as db:
            return bookings.competition_of(db, game_id)

    def line_ups(self, game_id: int) -> dict[str, LineUp]:
        """The team and the players that each side's name stands for. A guest's game has none."""
        with self.database.reading() as db:
            return ledger.line_ups(db, game_id)

    def as_named_today(self, team: Team, side: LineUp) -> Team:
        with self.database.reading() as db:
            return ledger.as_named_today(db, team, side)

    def add(
        self,
        transcript: Transcript,
        game: Game,
        owner: str = "",
        fixture: tuple[Booking, Sequence[int]] | None = None,
        sides: dict[str, LineUp] | None = None,
    ) -> int:
        """Keep a new game, at revision 0. `game` is the record replayed.

        The owner's games count for the teams and players of their names. A fixture comes with
        its teams' ids instead, in batting order, and a game from a backup with its `sides`.
        """
        with self.database.writing() as db:
            fixed = {"uid": transcript.uid, "created": transcript.created, "seed": transcript.seed}
            row = self._changing(transcript, game) | fixed | {"owner": owner, "revision": 0}
            marks = ", ".join(f":{column}" for column in row)
            game_id = db.execute(
                f"INSERT INTO games ({', '.join(row)}) VALUES ({marks})", row
            ).lastrowid
            assert game_id is not None
            if not owner:
                if sides:
                    ledger.link(db, game_id, sides)
                else:
                    ledger.take_sides(db, game_id, game, fixture[1] if fixture else (0, 0))
                if fixture:
                    bookings.book(db, game_id, fixture[0])
                if game.finished:
                    _follow(db, game_id, game)
            return game_id

    def save(self, game_id: int, revision: int, transcript: Transcript, game: Game) -> int:
        """Replace the revision that the caller read, or raise Stale. Gives the new revision."""
        with self.database.writing() as db:
            stored, owner, was_finished = self._row(game_id, "revision, owner, finished")
            if stored != revision:
                raise Stale
            row = self._changing(transcript, game) | {"revision": revision + 1}
            changes = ", ".join(f"{column} = :{column}" for column in row)
            db.execute(f"UPDATE games SET {changes} WHERE id = :id", row | {"id": game_id})
            if was_finished:
                ledger.strike(db, game_id)
            if not owner and (was_finished or game.finished):
                _follow(db, game_id, game)
        return revision + 1

    def load(self, game_id: int) -> Saved:
        with self.database.reading():
            transcript = self.transcript(game_id)
            revision, owner = self._row(game_id, "revision, owner")
        with self._whole(game_id):
            return Saved(game_id, revision, owner, transcript, transcript.replay())

    def transcript(self, game_id: int) -> Transcript:
        """Without the work of replaying it."""
        row = self._row(game_id, "games.*, document")
        with self._whole(game_id):
            setup = json.loads(row["setup"])
            first, second = (Team(name, tuple(players)) for name, players in setup["teams"])
            toss = setup["toss"]
            return Transcript(
                rules=from_json(row["document"]),
                teams=(first, second),
                log=row["log"],
                computers=(setup["computers"][0], setup["computers"][1]),
                real_dice=setup["real_dice"],
                toss=toss and Toss(tuple((a, b) for a, b in toss[0]), toss[1]),
                swapped=setup["swapped"],
                chosen=None if setup.get("chosen") is None else tuple(setup["chosen"]),
                uid=row["uid"],
                created=row["created"],
                seed=row["seed"],
            )

    def revision(self, game_id: int) -> int:
        return int(self._row(game_id, "revision")[0])

    def find(self, uid: str) -> int | None:
        with self.database.reading() as db:
            row = db.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchone()
        return int(row[0]) if row else None

    def set_updated(self, game_id: int, updated: str) -> None:
        """Give an imported game the time at which it was last played."""
        with self.database.writing() as db:
            db.execute("UPDATE games SET updated = ? WHERE id = ?", (updated, game_id))

    def rematch_of(self, game_id: int) -> int | None:
        with self.database.reading() as db:
            query = "SELECT rematch_id FROM rematches WHERE game_id = ?"
            row = db.execute(query, (game_id,)).fetchone()
        return int(row[0]) if row else None

    def note_rematch(self, game_id: int, rematch_id: int) -> None:
        with self.database.writing() as db:
            db.execute("INSERT INTO rematches VALUES (?, ?)", (game_id, rematch_id))

    def delete(self, game_id: int) -> None:
        with self.database.writing() as db:
            self.revision(game_id)
            competition_id = bookings.competition_of(db, game_id)
            team_ids = [each.team_id for each in ledger.line_ups(db, game_id).values()]
            ledger.strike(db, game_id)
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            bookings.settle(db, competition_id)
            teams.forget_unused(db, team_ids)

    def history(
        self,
        limit: int = -1,
        offset: int = 0,
        *,
        owner: str | None = None,
        finished: bool | None = None,
    ) -> list[Listed]:
        """The newest first or, of games in progress, the last played.

        They are everyone's by default. A guest's include those in which the guest has a seat.
        """
        order = "updated DESC, games.id DESC" if finished is False else "games.id DESC"
        return self._listed(
            f"{_among(owner, finished)} ORDER BY {order} LIMIT :limit OFFSET :offset",
            {"owner": owner, "finished": finished, "limit": limit, "offset": offset},
        )

    def listed(self, game_id: int) -> Listed:
        with self.database.reading():
            self.revision(game_id)
            return self._listed("games.id = :id", {"id": game_id})[0]

    def _listed(self, which: str, values: Mapping[str, object]) -> list[Listed]:
        with self.database.reading() as db:
            rows = db.execute(
                "SELECT games.id, rules.name, title, rules.sport, games.created, updated, finished,"
                " summary, c.id, c.name FROM games JOIN rules ON rules.id = games.rules_id"
                " LEFT JOIN bookings b ON b.game_id = games.id"
                " LEFT JOIN results r ON r.game_id = games.id AND r.side = 0"
                " LEFT JOIN competitions c ON c.id = coalesce(r.season, b.competition_id)"
                f" WHERE {which}",
                values,
            ).fetchall()
        listed = []
        for game_id, name, title, sport, created, updated, over, summary, cup_id, cup in rows:
            with self._whole(game_id):
                about = game_id, name, title, sport, created, updated, bool(over)
                told = json.loads(summary) | {"competition_id": cup_id, "competition": cup}
                listed.append(Listed(*about, **told))
        return listed

    def count(self, *, owner: str | None = None, finished: bool | None = None) -> int:
        with self.database.reading() as db:
            query = f"SELECT count(*) FROM games WHERE {_among(owner, finished)}"
            return int(db.execute(query, {"owner": owner, "finished": finished}).fetchone()[0])

    def rules_id(self, rules: Rules) -> int:
        """The row that holds these rules, added if they are new."""
        digest = sha256(rules.text.encode()).hexdigest()
        with self.database.writing() as db:
            if row := db.execute("SELECT id FROM rules WHERE digest = ?", (digest,)).fetchone():
                return int(row[0])
            added = db.execute(
                "INSERT INTO rules (digest, name, title, sport, document) VALUES (?, ?, ?, ?, ?)",
                (digest, rules.name, rules.title, rules.sport, rules.text),
            )
            assert added.lastrowid is not None
            return added.lastrowid

    def _row(self, game_id: int, columns: str) -> Any:
        query = f"SELECT {columns} FROM games JOIN rules ON rules.id = rules_id WHERE games.id = ?"
        with self.database.reading() as db:
            if 0 < game_id <= _LARGEST_ID and (row := db.execute(query, (game_id,)).fetchone()):
                return row
        raise NoSuchGame(game_id)

    def _changing(self, transcript: Transcript, game: Game) -> dict[str, object]:
        if len(game.log) > limits.MOVES_A_SAVED_GAME:
            raise DiceSportsError(
                f"This game has {len(game.log):,} moves, and can't be saved: the limit is"
                f" {limits.MOVES_A_SAVED_GAME:,}."
            )
        result = game.position.result
        summary = {
            "teams": [team.name for team in game.teams],
            "scores": [full_score(game, side) for side in (0, 1)],
            "totals": game.position.totals,
            "winner": result.winner if result else None,
            "result": headline(game),
        }
        setup = ("teams", "computers", "real_dice", "toss", "swapped", "chosen")
        return {
            "updated": now(),
            "rules_id": self.rules_id(transcript.rules),
            "finished": game.finished,
            "summary": json.dumps(summary),
            "setup": json.dumps({key: getattr(transcript, key) for key in setup}),
            "log": transcript.log,
        }

    @contextmanager
    def _whole(self, game_id: int) -> Iterator[None]:
        try:
            yield
        except (IllegalMove, RulesError, ValueError, LookupError, TypeError) as error:
            why = f" {error}" if isinstance(error, DiceSportsError) else ""
            raise DamagedGame(
                f"Game {game_id} in {self.database.path} is damaged, and has been left"
                f" untouched.{why}"
            ) from None


def _follow(db: Connection, game_id: int, game: Game) -> None:
    """Bring the figures and the later rounds into line with a result that has come or gone."""
    competition_id = bookings.competition_of(db, game_id)
    if game.finished:
        ledger.enter(db, game_id, game, competition_id)
    bookings.settle(db, competition_id)


def _among(owner: str | None, finished: bool | None) -> str:
    seated = "SELECT game_id FROM pass_holders JOIN passes USING (token) WHERE guest = :owner"
    whose = f"(owner = :owner OR games.id IN ({seated}))" if owner else "owner = :owner"
    terms = [whose] * (owner is not None) + ["finished = :finished"] * (finished is not None)
    return " AND ".join(terms) or "1"
