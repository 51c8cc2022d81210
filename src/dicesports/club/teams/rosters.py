"""Reading players from a pasted list, a CSV file or a workbook, and saving them as teams.

What a roster would do to the saved teams is worked out as a plan, so that it can be shown first.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dicesports import files, limits
from dicesports.club import names
from dicesports.club.storage.store import Store
from dicesports.club.storage.teams import Squad, filled
from dicesports.club.teams import teams
from dicesports.errors import DiceSportsError
from dicesports.jobs import finish
from dicesports.lists import name_lists, sheets, tables
from dicesports.lists.sheets import Lines
from dicesports.lists.tables import Table, meaning_of
from dicesports.text import clean_name, listed, name_key, plural, quoted

_HEADER_WITHIN = 30
CHANGED = "A team was changed somewhere else just now, so nothing was saved. Check it again."


class Roster(NamedTuple):
    # Empty where the file names no team.
    team: str
    players: list[str]
    colour: str = ""


class Reading(NamedTuple):
    rosters: list[Roster]
    # Sentences about what was left out.
    notes: list[str]
    # The encoding, where the file left it open and nobody chose one.
    guessed: str = ""


def read_file(data: bytes, source: str, encoding: str = "") -> Reading:
    found, guessed = finish(sheets.read(data, source, _sense, encoding))
    if "" not in found:
        return _from_sheets(found, source)
    return _from_lines(found[""], source)._replace(guessed=files.WINDOWS * guessed)


def read(text: str, source: str = "The list") -> Reading:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _from_lines(sheets.from_text(text, source, _sense), source)


def _sense(lines: Lines) -> float:
    """The right separator makes the widest header or, with none, divides the most lines."""
    if (top := _header_at(lines)) is not None:
        return len(lines[top][1])
    return sum(len(cells) > 1 for _, cells in lines) / (len(lines) + 1)


def _from_sheets(found: dict[str, Lines], source: str) -> Reading:
    """Where several sheets list players, each is a team unless it has a Team column."""
    used = [title for title, lines in found.items() if _header_at(lines) is not None] or [*found]
    if not used:
        raise DiceSportsError(f"{source} has no players in it.")
    rosters = []
    notes = [f"Left out the sheet {quoted(t)}: no Player column." for t in found if t not in used]
    for title in used:
        reading = _from_lines(found[title], f"{source}, sheet {quoted(title)}")
        team = clean_name(title, "team name") if len(used) > 1 else ""
        rosters += [each._replace(team=each.team or team) for each in reading.rosters]
        notes += [f"{team}: {note}" if team else note for note in reading.notes]
    last = {name_key(each.team): each for each in rosters}
    for each in rosters:
        if last[name_key(each.team)] is not each:
            raise DiceSportsError(f"{source} has {quoted(each.team)} on two sheets. Keep one.")
    return Reading(rosters, notes)


def _from_lines(lines: Lines, source: str) -> Reading:
    top = _header_at(lines)
    left_out = lines[: top or 0]
    rosters: list[Roster] | None = None
    if top is not None and len(header := lines[top][1]) > 1:
        # The header may come again, on each page.
        meanings = list(map(meaning_of, header))
        body = [each for each in lines[top:] if list(map(meaning_of, each[1])) != meanings]
        rosters = _from_table(Table(source, lines[top][0], header, [], body), left_out)
    try:
        if rosters is None:
            body = lines if top is None else lines[top + 1 :]
            rosters = [Roster("", name_lists.players_in(body, left_out))]
        for roster in rosters:
            teams.check_players(roster.players)
    except DiceSportsError as error:
        raise DiceSportsError(f"{source}: {error}") from None
    notes = [f"Left out {tables.about_lines(left_out)}."] if left_out else []
    if not any(roster.players for roster in rosters):
        raise DiceSportsError(" ".join([f"{source} has no players in it.", *notes]))
    return Reading(rosters, notes)


def _header_at(lines: Lines) -> int | None:
    for at, (_, cells) in enumerate(lines[:_HEADER_WITHIN]):
        if tables.names_players(cells):
            return at
        # 'Batter' also heads a part of a list, or stands beside a name as that player's role.
        meanings = list(map(meaning_of, cells))
        if len(cells) > 1 and (roles := [m for m in meanings if m[0] == "player"]):
            place = meanings.index(min(roles))
            column = [row[place] for _, row in lines if place < len(row) and row != cells]
            if any(column) and not any(map(name_lists.is_role, column)):
                return at
    return None


def _from_table(table: Table, left_out: Lines) -> list[Roster]:
    columns = tables.who_columns(table, table.header)
    found: dict[str, tuple[Roster, list[int | None]]] = {}
    for row in tables.rows(table, columns, left_out):
        if "team" in columns and not row.team:
            raise table.fault(row.line, f"{quoted(row.name)} has no team. Fill in that cell.")
        given = {kind: row.cells[at] for kind, at in columns.items()}
        roster, order = found.get(name_key(row.team), (Roster(row.team, []), []))
        roster.players.append(row.name)
        try:
            order.append(_place(given.get("order", ""), order))
        except DiceSportsError as error:
            raise table.fault(row.line, error) from None
        colour = roster.colour or given.get("colour", "")
        found[name_key(row.team)] = roster._replace(colour=colour), order
    return [_in_order(*each) for each in found.values()]


def _place(cell: str, taken: list[int | None]) -> int | None:
    if cell.casefold() in ("", "-", "–", "n/a", "sub", "res", "reserve", "bench"):
        return None
    number = re.fullmatch(r"(\d{1,4})([.,]0*|st|nd|rd|th)?", cell, re.IGNORECASE)
    if not number:
        raise DiceSportsError(f"The place in the order must be a number, not {quoted(cell)}.")
    if int(number[1]) in taken:
        raise DiceSportsError(f"Two players have place {int(number[1])} in the order.")
    return int(number[1])


def _in_order(roster: Roster, order: list[int | None]) -> Roster:
    pairs = sorted(zip(order, roster.players, strict=True), key=lambda p: (p[0] is None, p[0] or 0))
    return roster._replace(players=[name for _, name in pairs])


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
    before = teams.saved_as(store, roster.team, sport)
    name, saved = (before.name, before.players) if before else (roster.team, ())
    roster = roster._replace(players=_spelt_as(saved, roster.players))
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


def _spelt_as(saved: Sequence[str], players: list[str]) -> list[str]:
    """A name in full-width letters is the saved player's, unless the list has them both."""
    named = set(map(names.key_of, players))
    unlisted = {name_key(each): each for each in saved if names.key_of(each) not in named}
    return [unlisted.pop(name_key(each), each) for each in players]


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
