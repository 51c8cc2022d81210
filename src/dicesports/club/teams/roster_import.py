"""What a roster would do to the saved teams, worked out so that it can be shown first."""

from typing import NamedTuple

from dicesports import limits
from dicesports.club import names
from dicesports.club.squad import Squad, filled
from dicesports.club.storage.store import Store
from dicesports.club.teams import teams
from dicesports.club.teams.rosters import Reading, Roster
from dicesports.errors import DiceSportsError
from dicesports.text import clean_name, listed, plural, quoted

CHANGED = "A team was changed somewhere else just now, so nothing was saved. Check it again."


class TeamChange(NamedTuple):
    roster: Roster
    # None for a new team.
    before: Squad | None
    # Its players have no ids, and a new team has no colour unless the roster gives one.
    after: Squad
    # Saved players who aren't in the roster, and whom replacing would drop.
    unlisted: list[str]
    notes: list[str]


class Plan(NamedTuple):
    changes: list[TeamChange]
    notes: list[str]
    replace: bool


def plan(store: Store, reading: Reading, sport: str, name: str = "", replace: bool = False) -> Plan:
    """`name` is for a list that names no team. Nobody is dropped without `replace`."""
    rosters = reading.rosters
    if name and len(rosters) > 1:
        raise DiceSportsError(
            f"That lists {len(rosters)} teams, so it can't all be {quoted(name)}."
        )
    if not (name or rosters[0].team):
        raise DiceSportsError("That list has no 'Team' column, so give the team's name too.")
    if name:
        rosters = [rosters[0]._replace(team=clean_name(name, "team name"))]
    return Plan([_change(store, each, sport, replace) for each in rosters], reading.notes, replace)


def _change(store: Store, roster: Roster, sport: str, replace: bool) -> TeamChange:
    before = store.teams.find(roster.team, sport)
    name, saved = (before.name, before.players) if before else (roster.team, ())
    named = set(map(names.key_of, roster.players))
    others = [each for each in saved if names.key_of(each) not in named]
    alone = filled(name, sport, roster.players)
    unlisted = [each for each in others if each not in alone]
    players = alone if replace else filled(name, sport, [*roster.players, *others])
    colour = names.read_colour(roster.colour) if roster.colour else before.colour if before else ""
    notes = []
    if before:
        same = (tuple(players), colour) == (saved, before.colour)
        effect = "nothing changes" if same else "this becomes its batting order"
        notes.append(f"{name} is saved already, and {effect}.")
        if colour != before.colour:
            notes.append(f"Its colour becomes {names.colour_name(colour)}.")
        if replace and unlisted:
            notes.append(f"Not in the list, so dropped: {listed(unlisted)}.")
        elif kept := [each for each in unlisted if each not in before.made_up]:
            notes.append(f"Not in the list, but kept: {listed(kept)}.")
    if made_up := len(set(players) - {*roster.players, *saved}):
        count = plural(made_up, "name is", "names are")
        notes.append(f"{count} made up for {name}, to fill the side.")
    after = Squad(0, name, sport, colour, True, tuple(players), ())
    return TeamChange(roster, before, after, unlisted, notes)


def keep(store: Store, agreed: Plan) -> list[Squad]:
    """Save every team, or none."""
    with store.writing():
        return [_keep(store, each) for each in agreed.changes]


def _keep(store: Store, change: TeamChange) -> Squad:
    before, after = change.before, change.after
    if store.teams.find(after.name, after.sport) != before:
        raise DiceSportsError(CHANGED)
    if not before:
        return teams.create(store, after.name, after.sport, change.roster.players, after.colour)
    if len(after.players) > limits.SQUAD:
        raise DiceSportsError(
            f"{after.name} would have {len(after.players)} players, past the limit of"
            f" {limits.SQUAD}. Drop those who aren't in the list."
        )
    teams.recolour(store, before.id, after.colour)
    return teams.set_players(store, before.id, after.players)
