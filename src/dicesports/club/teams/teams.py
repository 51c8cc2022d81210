"""Making, finding by name, changing and deleting saved teams."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from dicesports import limits
from dicesports.club import names
from dicesports.club.names import key_of, near
from dicesports.club.storage.database import NotFound
from dicesports.club.storage.store import Store
from dicesports.club.storage.teams import Squad, filled
from dicesports.core.teams import DEFAULT_NAMES
from dicesports.core.transcript import fresh_uid
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS
from dicesports.text import clean_name, listed, quoted


def check_sport(sport: str) -> str:
    word = sport.strip().casefold()
    if word not in SPORTS:
        raise DiceSportsError(f"There is no sport {quoted(sport)}. Choose {listed(SPORTS, 'or')}.")
    return word


def named(store: Store, name: str, sport: str | None = None, *, unsaved: bool = False) -> Squad:
    """The one team of this name. With `unsaved`, any name that a game was played under."""
    sports = [check_sport(sport)] if sport else list(SPORTS)
    found = [squad for each in sports if (squad := store.teams.holder(name, each))]
    found = [squad for squad in found if squad.saved] or (found if unsaved else [])
    if len(found) == 1:
        return found[0]
    if found:
        both = listed(f"a {squad.sport} team" for squad in found)
        raise DiceSportsError(f"There is {both} called {quoted(name)}. Say which with --sport.")
    known = set(store.teams.saved_names(sports[0] if sport else None))
    kind = f"{sports[0]} team" if sport else "team"
    hint = near(name, known)
    # A real team's name has its season in front, which people leave out.
    if unsaved and (longer := [n for each in sports for n in store.teams.containing(name, each)]):
        hint = f"Did you mean {listed(map(quoted, longer), 'or')}?"
    raise NotFound(f"There is no {kind} called {quoted(name)}. {hint}".rstrip())


def saved_as(store: Store, name: str, sport: str) -> Squad | None:
    """The saved team of this name, or else one whose name could be taken for it."""
    return store.teams.find(names.as_known(name, store.teams.saved_names(sport)), sport)


def player_named(store: Store, team_id: int, name: str) -> int:
    """The id of anyone who is in the squad, or has played for the team."""
    squad, known = store.teams.load(team_id), store.teams.players_of(team_id)
    return known.get(key_of(name)) or squad.player_ids[place_of(squad, name)]


def unused_names(store: Store, count: int, taken: Sequence[str] = ()) -> list[str]:
    """Made-up names that no saved team has."""
    return names.team_names(count, [*taken, *store.teams.saved_names()])


def create(
    store: Store, name: str, sport: str, players: Sequence[str] = (), colour: str | None = None
) -> Squad:
    """Save a team, with names made up for its empty places.

    Games already played under its name become its own, unless it is a name that any quick game
    is given.
    """
    name, sport = clean_name(name, "team name"), check_sport(sport)
    with store.writing():
        check_free(store, name, sport)
        used = store.teams.colours_in_use()
        colour = names.read_colour(colour) if colour else names.colour_for(name, used)
        if key_of(name) in map(str.casefold, DEFAULT_NAMES):
            store.teams.free_name(name, sport)
        team_id = store.teams.known_as(name, sport)
        store.teams.give_uid(team_id, fresh_uid())
        squad = store.teams.update(team_id, name=name, colour=colour, saved=1)
        players = check_players(players or squad.players)
        return set_players(store, team_id, filled(name, sport, players))


def rename(store: Store, team_id: int, name: str) -> Squad:
    """An unsaved team of that name keeps its own past, under a name that tells the two apart."""
    name = clean_name(name, "team name")
    with store.writing():
        squad = store.teams.load(team_id)
        check_free(store, name, squad.sport, team_id)
        if (holder := store.teams.holder(name, squad.sport)) and holder.id != team_id:
            store.teams.make_way(holder)
        store.teams.mark_made_up(team_id, squad.made_up)
        return store.teams.update(team_id, name=name, key=key_of(name))


def recolour(store: Store, team_id: int, colour: str) -> Squad:
    return store.teams.update(team_id, colour=names.read_colour(colour))


def delete(store: Store, team_id: int) -> None:
    """Its games and figures stay, and it plays out any competition that it is in."""
    with store.writing():
        store.teams.update(store.teams.load(team_id).id, saved=0)
        store.teams.forget_unused([team_id])


def set_players(store: Store, team_id: int, players: Sequence[str]) -> Squad:
    """Make this the squad. A name that has played for the team before keeps its career."""
    return set_squad(store, team_id, [(None, name) for name in players])


def set_squad(store: Store, team_id: int, players: Sequence[tuple[int | None, str]]) -> Squad:
    """As `set_players`, but a name that comes with a player's id renames that player."""
    wanted = check_players([name for _, name in players])
    with store.writing():
        current, everyone = store.teams.load(team_id).player_ids, store.teams.players_of(team_id)
        ids = [given if given in current else None for given, _ in players]
        known = {key: each for key, each in everyone.items() if each not in ids}
        order = []
        for at, name in enumerate(wanted):
            given = ids[at] if ids.index(ids[at]) == at else None
            player_id = given or known.get(name.casefold()) or store.teams.add_player(team_id, name)
            order.append((player_id, name))
        store.teams.set_order(team_id, order)
        return store.teams.load(team_id)


def check_players(players: Sequence[str]) -> list[str]:
    if len(players) > limits.SQUAD:
        raise DiceSportsError(f"{len(players):,} players is past the limit of {limits.SQUAD}.")
    cleaned = [clean_name(name, "player name") for name in players]
    if name := names.repeated(cleaned):
        raise DiceSportsError(
            f"Two players are called {quoted(name)}. Add an initial to tell them apart."
        )
    return cleaned


def place_of(squad: Squad, player: str) -> int:
    """Where a player is in the squad, from 0, given their name or their number."""
    folded = [name.casefold() for name in squad.players]
    numbers = [str(place) for place in range(1, len(folded) + 1)]
    for choices in (folded, numbers):
        if key_of(player) in choices:
            return choices.index(key_of(player))
    hint = near(player, set(squad.players))
    raise NotFound(f"{squad.name} have no player {quoted(player)}. {hint}".rstrip())


def check_free(store: Store, name: str, sport: str, but: int = 0) -> None:
    if (squad := saved_as(store, name, sport)) and squad.id != but:
        raise DiceSportsError(f"There is already a {sport} team called {quoted(squad.name)}.")


class Draft(NamedTuple):
    """A team as a form has it, which may have been opened before another change was saved."""

    name: str
    colour: str
    # A new player has no id, and one who is being dropped has no name.
    players: list[tuple[int | None, str]]

    @classmethod
    def of(cls, squad: Squad) -> Self:
        players = zip(squad.player_ids, squad.players, strict=True)
        return cls(squad.name, squad.colour, list(players))


def merged(was: Draft, mine: Draft, now: Draft) -> Draft:
    """The team as it is now, with whatever `mine` changed from how it was."""
    before, current = dict(was.players), dict(now.players)
    changed = {id_: name for id_, name in mine.players if id_ and name != before.get(id_)}
    order = [id_ for id_, _ in mine.players if id_]
    order = [] if order == list(before) else order
    ids = dict.fromkeys([*order, *current, *changed])
    players = [(id_, name) for id_ in ids if (name := (current | changed).get(id_))]
    here = {names.key_of(name) for _, name in players}
    players += [
        (None, name) for id_, name in mine.players if not id_ and names.key_of(name) not in here
    ]
    return Draft(
        now.name if mine.name == was.name else mine.name,
        now.colour if mine.colour == was.colour else mine.colour,
        players,
    )
