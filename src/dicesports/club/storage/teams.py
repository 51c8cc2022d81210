"""Teams, their players, and whom each side of a saved game stands for.

Every name that a game was played under has a row, whether or not the team was saved.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

from dicesports import limits
from dicesports.club import names
from dicesports.club.names import colour_for, key_of, numbered, numberings
from dicesports.club.statistician import Statistician
from dicesports.club.storage.database import NotFound, Queries
from dicesports.core.game import Game
from dicesports.core.teams import DEFAULT_NAMES, CardSide, Team, card_sides
from dicesports.core.transcript import fresh_uid
from dicesports.rulefile.rulebook import Rulebook


class Squad(NamedTuple):
    id: int
    name: str
    sport: str
    colour: str
    # A team that was deleted, or never saved, still has its games and its figures.
    saved: bool
    # In batting order. Those past the size of a side are reserves.
    players: tuple[str, ...]
    player_ids: tuple[int, ...]
    # Those who were made up while the team had another name.
    made_up_before: tuple[str, ...] = ()

    @property
    def side_size(self) -> int:
        return Rulebook.class_for(self.sport).engine.players

    @property
    def team(self) -> Team:
        return Team(self.name, self.players[: self.side_size])

    @property
    def made_up(self) -> list[str]:
        """Those who filled empty places. A team's name always makes up the same players."""
        spare = [*filled(self.name, self.sport, []), *self.made_up_before]
        return [name for name in self.players if name in spare]

    @property
    def remarked(self) -> list[tuple[str, str]]:
        """Each player, with what a list of the squad should say of them."""
        made_up, side = self.made_up, self.side_size
        return [
            (name, ", ".join(["made up"] * (name in made_up) + ["reserve"] * (at >= side)))
            for at, name in enumerate(self.players)
        ]


class LineUp(NamedTuple):
    team_id: int
    players: list[int]


def filled(team: str, sport: str, players: Sequence[str]) -> list[str]:
    """A whole side, with names made up for its empty places."""
    empty = Rulebook.class_for(sport).engine.players - len(players)
    return [*players, *names.player_names(empty, players, seed=team.casefold())]


_SQUADS = "SELECT id, name, sport, colour, saved FROM teams WHERE"


class TeamQueries(Queries):
    def saved(self, sport: str | None = None) -> list[Squad]:
        query = f"{_SQUADS} saved AND sport = coalesce(?, sport) ORDER BY key, sport"
        with self._db.reading():
            return self._db.all(self._squad, query, sport)

    def saved_names(self, sport: str | None = None) -> list[str]:
        query = "SELECT name FROM teams WHERE saved AND sport = coalesce(?, sport) ORDER BY key"
        return self._db.column(query, sport)

    def holder(self, name: str, sport: str) -> Squad | None:
        """The team, saved or not, that a new game under this name would count for."""
        return self._db.first(self._squad, f"{_SQUADS} sport = ? AND key = ?", sport, key_of(name))

    def find(self, name: str, sport: str) -> Squad | None:
        """The saved team of this name."""
        squad = self.holder(name, sport)
        return squad if squad and squad.saved else None

    def containing(self, words: str, sport: str) -> list[str]:
        """The names, saved or not, that have these words in them."""
        query = "SELECT name FROM teams WHERE sport = ? AND instr(key, ?) ORDER BY key LIMIT 6"
        return self._db.column(query, sport, key_of(words))

    def load(self, team_id: int) -> Squad:
        if squad := self._db.first(self._squad, f"{_SQUADS} id = ?", team_id):
            return squad
        raise NotFound("There is no such team.")

    def player(self, player_id: int) -> tuple[str, Squad]:
        """A player's name, and their team."""
        if row := self._db.row("SELECT name, team_id FROM players WHERE id = ?", player_id):
            return row["name"], self.load(row["team_id"])
        raise NotFound("There is no such player.")

    def players_of(self, team_id: int) -> dict[str, int]:
        """Everyone known to a team, by folded name. Of namesakes, it is the one in the squad."""
        query = "SELECT name, id FROM players WHERE team_id = ? ORDER BY place IS NOT NULL, id"
        return {name.casefold(): player_id for name, player_id in self._db.rows(query, team_id)}

    def colours(self, game_id: int) -> dict[str, str]:
        """The colours of the saved teams in a game, by the names they have in it."""
        query = (
            "SELECT line_ups.name, colour FROM line_ups JOIN teams ON teams.id = team_id"
            " WHERE game_id = ? AND saved"
        )
        return dict(self._db.rows(query, game_id))

    def colours_in_use(self) -> list[str]:
        return self._db.column("SELECT colour FROM teams WHERE saved")

    def known_as(self, name: str, sport: str) -> int:
        """The team that goes by this name, which is added, unsaved, if it is new."""
        if squad := self.holder(name, sport):
            return squad.id
        return self.add(name, sport, key=key_of(name))

    def with_cards(self, side: CardSide, sport: str) -> int:
        """A set's team, which is added, unsaved, if it is new."""
        uid = side.uid(sport)
        if team_id := self._db.value("SELECT id FROM teams WHERE uid = ?", uid):
            return int(team_id)
        names = chain((side.dated, side.in_full), numberings(side.dated))
        name = next(each for each in names if not self.holder(each, sport))
        return self.add(name, sport, key=key_of(name), uid=uid)

    def add(self, name: str, sport: str, **columns: object) -> int:
        row = {"sport": sport, "name": name, "colour": colour_for(name), "saved": 0}
        return self._db.insert("teams", **row | columns)

    def update(self, team_id: int, **changes: object) -> Squad:
        self._db.update("teams", team_id, **changes)
        return self.load(team_id)

    def give_uid(self, team_id: int, uid: str | None) -> None:
        """A uid is how a backup knows a team again, so one that it has already is kept."""
        self._db.change("UPDATE teams SET uid = coalesce(uid, ?) WHERE id = ?", uid, team_id)

    def free_name(self, name: str, sport: str) -> None:
        """Take a name from the team that holds it, which keeps its own past."""
        if squad := self.holder(name, sport):
            self.update(squad.id, key=None)
            self.give_uid(squad.id, fresh_uid())

    def make_way(self, squad: Squad) -> None:
        """Give up a team's name for another, such as "Lions (old)"."""
        marks = chain(("old",), (f"old {number}" for number in count(2)))
        names = (numbered(squad.name, mark) for mark in marks)
        name = next(each for each in names if not self.holder(each, squad.sport))
        self.update(squad.id, name=name, key=key_of(name))
        self.give_uid(squad.id, fresh_uid())

    def mark_made_up(self, team_id: int, names: Iterable[str]) -> None:
        query = "UPDATE players SET made_up = name WHERE team_id = ? AND name = ?"
        self._db.change_each(query, [(team_id, name) for name in names])

    def add_player(self, team_id: int, name: str, uid: str = "") -> int:
        return self._db.insert("players", uid=uid or fresh_uid(), team_id=team_id, name=name)

    def player_called(self, team_id: int, uid: str, name: str) -> int:
        """Whoever has this name, or was renamed from the name that made this uid, or a new one."""
        query = "SELECT id FROM players WHERE team_id = ? AND uid = ?"
        found = self.players_of(team_id).get(name.casefold()) or self._db.value(query, team_id, uid)
        return found or self.add_player(team_id, name, uid)

    def rename_player(self, player_id: int, name: str) -> None:
        self._db.update("players", player_id, name=name)

    def set_order(self, team_id: int, players: Sequence[tuple[int, str | None]]) -> None:
        """Make these the squad. Each is an id, with a new name or None."""
        self._db.change("UPDATE players SET place = NULL WHERE team_id = ?", team_id)
        self._db.change_each(
            "UPDATE players SET name = coalesce(?, name), place = ? WHERE id = ?",
            [(name, place, player_id) for place, (player_id, name) in enumerate(players, 1)],
        )

    def forget_unused(self, team_ids: Iterable[int]) -> None:
        self._db.change_each(
            "DELETE FROM teams WHERE id = ?1 AND NOT saved"
            " AND NOT EXISTS (SELECT 1 FROM line_ups WHERE team_id = ?1)"
            " AND NOT EXISTS (SELECT 1 FROM entrants WHERE team_id = ?1)",
            [(each,) for each in team_ids],
        )

    def _squad(self, team_id: int, name: str, sport: str, colour: str, saved: int) -> Squad:
        query = "SELECT * FROM players WHERE team_id = ? AND place NOT NULL ORDER BY place"
        players = self._db.rows(query, team_id)
        called, ids = (tuple(each[column] for each in players) for column in ("name", "id"))
        marked = tuple(each["name"] for each in players if each["name"] == each["made_up"])
        return Squad(team_id, name, sport, colour, bool(saved), called, ids, marked)

    def line_ups(self, game_id: int) -> dict[str, LineUp]:
        """By each side's name in the game. A guest's game has none."""
        query = "SELECT name, team_id, players FROM line_ups WHERE game_id = ?"
        rows = self._db.rows(query, game_id)
        return {name: LineUp(team_id, json.loads(players)) for name, team_id, players in rows}

    def save_line_ups(self, game_id: int, sides: dict[str, LineUp]) -> None:
        self._db.change("DELETE FROM line_ups WHERE game_id = ?", game_id)
        for name, (team_id, players) in sides.items():
            row = game_id, name, team_id, json.dumps(players)
            self._db.change("INSERT INTO line_ups VALUES (?, ?, ?, ?)", *row)

    def match_names(self, game: Game, team_ids: Sequence[int] = (0, 0)) -> dict[str, LineUp]:
        """Who a game's names stand for today. A team id of 0 is whoever has that name."""
        return {game.teams[at].name: self._line_up(game, at, team_ids[at]) for at in (0, 1)}

    def as_named_today(self, team: Team, side: LineUp) -> Team:
        """A game's side with the names that its team and its players have now."""
        name = self._db.value("SELECT name FROM teams WHERE id = ?", side.team_id)
        called = dict(self._db.rows("SELECT id, name FROM players WHERE team_id = ?", side.team_id))
        players = (
            called[player][: limits.NAME] if old else ""
            for old, player in zip(team.players, side.players, strict=False)
        )
        return Team(name, tuple(players))

    def _line_up(self, game: Game, side: int, team_id: int) -> LineUp:
        sport = game.rules.sport
        real = next(iter(card_sides(game.rules)[side:]), None)
        if real and not team_id:
            team_id = self.with_cards(real, sport)
        team_id = team_id or self._team_for(game.teams[side], sport)
        known = self.players_of(team_id)
        players: list[int] = []
        for position, name in enumerate(Statistician[Game].of(sport).names(game, side), 1):
            # No two of a real team share a name, but one may be listed both to bat and to pitch.
            while not real and known.get(name.casefold()) in players:
                name = f"{name} ({position})"
            if name.casefold() not in known:
                uid = real.uid(sport, name) if real else fresh_uid()
                known[name.casefold()] = self.player_called(team_id, uid, name)
            players.append(known[name.casefold()])
        return LineUp(team_id, players)

    def _team_for(self, team: Team, sport: str) -> int:
        """The team of this name, unless the side only happens to share it with a saved one.

        A side that was picked brings some of the team's players. One with no players named, or
        with a name that nobody typed, counts for an unsaved namesake instead.
        """
        if not (saved := self.find(team.name, sport)):
            return self.known_as(team.name, sport)
        known = self.players_of(saved.id)
        by_chance = team.name in DEFAULT_NAMES or (known and not any(team.players))
        if not by_chance or any(name.casefold() in known for name in team.players):
            return saved.id
        query = (
            "SELECT id FROM teams WHERE sport = ? AND name = ? AND key IS NULL AND NOT EXISTS"
            " (SELECT 1 FROM players WHERE team_id = teams.id AND place IS NOT NULL)"
        )
        namesake = self._db.value(query, sport, team.name)
        return namesake or self.add(team.name, sport, uid=fresh_uid())
