"""Beginning, finding, renaming and deleting competitions."""

from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from dicesports.club.competitions import season
from dicesports.club.competitions.formats import Format
from dicesports.club.competitions.season import Season
from dicesports.club.storage import bookings
from dicesports.club.storage.store import Store
from dicesports.club.teams import names, teams
from dicesports.club.teams.teams import NotFound
from dicesports.core.rules import Rules
from dicesports.core.transcript import now
from dicesports.errors import DiceSportsError, RulesError
from dicesports.rulefile.loading import with_settings
from dicesports.text import clean_name, listed, quoted


class PartOf(NamedTuple):
    competition_id: int
    competition: str
    label: str


def create(
    store: Store, name: str, rules: Rules, entrants: Sequence[str], form: Format | None = None
) -> Season:
    """Teams are seeded in the order given, and any that are missing are made."""
    form = form or Format()
    name = clean_name(name, "competition name")
    form.check(len(entrants))
    called = [clean_name(each, "team name") for each in entrants]
    folded = [each.casefold() for each in called]
    for at, each in enumerate(called):
        if folded.index(folded[at]) < at:
            raise DiceSportsError(f"{quoted(each)} is entered twice.")
    if form.in_bracket(len(called)):
        knockout_rules(rules)
    with store.database.writing() as db:
        _check_free(db, name)
        squads = [
            teams.find(store, each, rules.sport) or teams.create(store, each, rules.sport)
            for each in called
        ]
        team_ids = [squad.id for squad in squads]
        return load(store, insert(store, teams.fresh_uid(), name, now(), rules, form, team_ids))


def with_invented(store: Store, entrants: Sequence[str], more: int) -> list[str]:
    taken = [*entrants, *(each.name for each in teams.saved(store))]
    return [*entrants, *names.team_names(more, taken)]


def insert(
    store: Store, uid: str, name: str, created: str, rules: Rules, form: Format, team_ids: list[int]
) -> int:
    with store.database.writing() as db:
        added = db.execute(
            "INSERT INTO competitions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (uid, name, teams.key_of(name), created, store.rules_id(rules), *form),
        )
        assert added.lastrowid is not None
        db.executemany(
            "INSERT INTO entrants VALUES (?, ?, ?)",
            [(added.lastrowid, seed, team_id) for seed, team_id in enumerate(team_ids)],
        )
        return added.lastrowid


def knockout_rules(rules: Rules) -> Rules:
    """The same rules, but level scores go to a tie-break."""
    try:
        return with_settings(rules, {"tie": "tiebreak"} if rules.tie_stands else {})
    except RulesError:
        raise DiceSportsError(
            f"A knockout game must find a winner, and in {rules.title} a tie-break can't:"
            " every roll of it scores the same. Play a league or a series instead."
        ) from None


def load(store: Store, competition_id: int) -> Season:
    with store.database.reading() as db:
        return season.read(db, competition_id)


def index(store: Store) -> list[tuple[int, str, str]]:
    """Each competition's id, name and sport, the newest first."""
    with store.database.reading() as db:
        rows = db.execute(
            "SELECT c.id, c.name, sport FROM competitions c JOIN rules ON rules.id = rules_id"
            " ORDER BY c.id DESC"
        )
        return [tuple(row) for row in rows]


def everything(store: Store) -> list[Season]:
    with store.database.reading() as db:
        return [season.read(db, competition_id) for competition_id, _, _ in index(store)]


def named(store: Store, name: str) -> Season:
    with store.database.reading() as db:
        if competition_id := holder(db, name):
            return season.read(db, competition_id)
    hint = teams.near(name, {called for _, called, _ in index(store)})
    hint = hint or "'dicesports league list' lists them."
    raise NotFound(f"There is no competition called {quoted(name)}. {hint}")


def rename(store: Store, competition_id: int, name: str) -> None:
    name = clean_name(name, "competition name")
    with store.database.writing() as db:
        _check_free(db, name, competition_id)
        db.execute(
            "UPDATE competitions SET name = ?, key = ? WHERE id = ?",
            (name, teams.key_of(name), competition_id),
        )


def delete(store: Store, competition_id: int, games: bool = False) -> int:
    """Its games stay as friendlies unless they are to go too. Gives how many it had."""
    with store.database.writing() as db:
        old = season.read(db, competition_id)
        # Their figures stay filed under its id, which is never used again.
        db.execute("DELETE FROM competitions WHERE id = ?", (competition_id,))
        for booked in old.bookings.values() if games else ():
            store.delete(booked.game_id)
        teams.forget_unused(db, [each.id for each in old.entrants])
    return len(old.bookings)


def fixture_of(store: Store, game_id: int) -> PartOf | None:
    """The fixture that a game counts as, if any."""
    with store.database.reading() as db:
        if not (competition_id := bookings.competition_of(db, game_id)):
            return None
        found = season.read(db, competition_id)
    for fixture in found.fixtures:
        if fixture.booked and fixture.booked.game_id == game_id:
            return PartOf(competition_id, found.name, fixture.label)
    return None


def later_games(store: Store, game_id: int) -> list[str]:
    """The fixtures, begun or played, that would no longer count without this game's result."""
    with store.database.reading() as db:
        if not (competition_id := bookings.competition_of(db, game_id)):
            return []
        before = season.read(db, competition_id)
    others = {place: each for place, each in before.bookings.items() if each.game_id != game_id}
    after = replace(before, bookings=others)
    return [
        "the final" if was.label == "Final" else was.label.lower()
        for was, will in zip(before.fixtures, after.fixtures, strict=True)
        if was.booked and not will.booked and was.booked.game_id != game_id
    ]


def resting_on(store: Store, game_id: int) -> str:
    """What else would be undone with this game's result, as a sentence. Empty if nothing would."""
    if not (part_of := fixture_of(store, game_id)):
        return ""
    found, effects = load(store, part_of.competition_id), []
    if lost := later_games(store, game_id):
        games = listed(lost) if len(lost) <= 4 else f"{len(lost)} later games"
        effects.append(f"{games} would no longer count")
    if found.champions:
        names = listed(found.entrants[seed].name for seed in found.champions)
        effects.append(f"{names} would no longer hold the title")
    return f"Without this result in {found.name}, {', and '.join(effects)}." if effects else ""


def holder(db: Connection, name: str) -> int:
    query = "SELECT id FROM competitions WHERE key = ?"
    row = db.execute(query, (teams.key_of(name),)).fetchone()
    return int(row[0]) if row else 0


def _check_free(db: Connection, name: str, but: int = 0) -> None:
    if holder(db, name) not in (0, but):
        raise DiceSportsError(f"There is already a competition called {quoted(name)}.")
