"""Listing saved games, without replaying them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dicesports.club.storage.database import DamagedGame, Queries
from dicesports.errors import DiceSportsError, IllegalMove, RulesError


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


class History(Queries):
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
        which = f"{_among(owner, finished)} ORDER BY {order} LIMIT :limit OFFSET :offset"
        return self._listed(which, owner=owner, finished=finished, limit=limit, offset=offset)

    def count(self, *, owner: str | None = None, finished: bool | None = None) -> int:
        query = f"SELECT count(*) FROM games WHERE {_among(owner, finished)}"
        return int(self._db.value(query, owner=owner, finished=finished))

    def _listed(self, which: str, **values: object) -> list[Listed]:
        rows = self._db.rows(
            "SELECT games.id, rules.name, title, rules.sport, games.created, updated, finished,"
            " summary, c.id, c.name FROM games JOIN rules ON rules.id = games.rules_id"
            " LEFT JOIN bookings b ON b.game_id = games.id"
            " LEFT JOIN results r ON r.game_id = games.id AND r.side = 0"
            " LEFT JOIN competitions c ON c.id = coalesce(r.season, b.competition_id)"
            f" WHERE {which}",
            **values,
        )
        listed = []
        for game_id, name, title, sport, created, updated, over, summary, cup_id, cup in rows:
            with self._reporting_damage(game_id):
                about = game_id, name, title, sport, created, updated, bool(over)
                told = json.loads(summary) | {"competition_id": cup_id, "competition": cup}
                listed.append(Listed(*about, **told))
        return listed

    @contextmanager
    def _reporting_damage(self, game_id: int) -> Iterator[None]:
        try:
            yield
        except (IllegalMove, RulesError, ValueError, LookupError, TypeError) as error:
            why = f" {error}" if isinstance(error, DiceSportsError) else ""
            raise DamagedGame(
                f"Game {game_id} in {self._db.path} is damaged, and has been left untouched.{why}"
            ) from None


def _among(owner: str | None, finished: bool | None) -> str:
    seated = "SELECT game_id FROM pass_holders JOIN passes USING (token) WHERE guest = :owner"
    whose = f"(owner = :owner OR games.id IN ({seated}))" if owner else "owner = :owner"
    terms = [whose] * (owner is not None) + ["finished = :finished"] * (finished is not None)
    return " AND ".join(terms) or "1"
