"""Reading players from a pasted list, or from a CSV file as spreadsheets really save it."""

import csv
import io
import re
from typing import NamedTuple

from dicesports.club import teams
from dicesports.club.store import Store
from dicesports.club.teams import Squad
from dicesports.errors import DiceSportsError
from dicesports.words import clean_name, listed, quoted

_HEADS = {
    "player": ("player", "players", "playername", "playersname", "name", "names", "fullname"),
    "first": ("first", "firstname", "givenname", "forename"),
    "last": ("last", "lastname", "surname", "familyname"),
    "team": ("team", "teamname", "club", "side"),
    "order": ("order", "battingorder", "batorder", "lineup"),
    "colour": ("colour", "color", "teamcolour", "teamcolor"),
}
_MEANINGS = {word: meaning for meaning, words in _HEADS.items() for word in words}
_SEPARATORS = "\t;,|"
_BULLET = re.compile(r"^(\d{1,2}\s*[.):]\s*|\d{1,2}\s+|[-*•–]\s+)(?=\S)")
_HEADER_WITHIN = 30

Lines = list[tuple[int, list[str]]]


class Roster(NamedTuple):
    # Empty where the file names no team.
    team: str
    players: list[str]
    colour: str = ""


def read(text: str, source: str = "The list") -> list[Roster]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    separators = _SEPARATORS
    if hint := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        separators, text = hint[1], "\n" + text[hint.end() :]
    readings = []
    for separator in separators:
        try:
            readings.append(_split(text, separator))
        except csv.Error:
            continue
    if not readings:
        raise DiceSportsError(f"{source} has a quotation mark that is never closed.")
    try:
        headed = [found for lines in readings if (found := _from_header(lines))]
        if headed:
            rosters = _under_header(max(headed, key=lambda lines: len(lines[0][1])))
        else:
            widest = max(readings, key=lambda lines: sum(len(cells) > 1 for _, cells in lines))
            rosters = [Roster("", _plain_list(widest))]
        for roster in rosters:
            teams.check_players(roster.players)
    except DiceSportsError as error:
        raise DiceSportsError(f"{source}: {error}") from None
    if not any(roster.players for roster in rosters):
        raise DiceSportsError(f"{source} has no players in it.")
    return rosters


def _split(text: str, separator: str) -> Lines:
    if text.count('"') % 2 and re.search(rf'(^|[{_SEPARATORS}])"[^"]*\Z', text, re.MULTILINE):
        raise csv.Error
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    # An apostrophe is how a name such as =1+1 is kept from running in a spreadsheet.
    rows = (
        (reader.line_num, [re.sub(r"^'(?=[=+@-])", "", c.strip()) for c in row]) for row in reader
    )
    return [(number, cells) for number, cells in rows if any(cells)]


def _meaning(cell: str) -> str | None:
    return _MEANINGS.get(re.sub(r"[\W_]", "", cell.casefold()))


def _from_header(lines: Lines) -> Lines:
    """The header and what follows it, leaving out any title above."""
    for at, (_, cells) in enumerate(lines[:_HEADER_WITHIN]):
        meanings = set(map(_meaning, cells))
        if "player" in meanings or {"first", "last"} <= meanings:
            return lines[at:]
    return []


def _under_header(lines: Lines) -> list[Roster]:
    (top, header), *body = lines
    meanings = [_meaning(cell) for cell in header]
    for meaning in _HEADS:
        if meanings.count(meaning) > 1:
            both = [quoted(c) for c, m in zip(header, meanings, strict=True) if m == meaning]
            raise DiceSportsError(
                f"On line {top}, {listed(both)} could each be the {meaning} column. Keep one."
            )
    found: dict[str, tuple[Roster, list[int | None]]] = {}
    team = ""
    for number, cells in body:
        if [_meaning(cell) for cell in cells] == meanings:
            continue
        try:
            if any(cells[len(header) :]):
                raise DiceSportsError(
                    "There are more cells than headings. Put quotation marks round a name that"
                    " has a comma in it."
                )
            row = dict(zip(meanings, cells, strict=False))
            name = row.get("player") or row.get("first", "")
            if last := row.get("last"):
                name = name if name.endswith(last) and "player" in row else f"{name} {last}"
            # A merged cell is saved with its words in the first row only.
            team = clean_name(row["team"], "team name") if row.get("team") else team
            if not name:
                continue
            if "team" in meanings and not team:
                raise DiceSportsError(f"{quoted(name)} has no team.")
            roster, order = found.get(teams.key_of(team), (Roster(team, []), []))
            roster.players.append(clean_name(name, "player name"))
            order.append(_place(row.get("order", ""), order))
            colour = roster.colour or row.get("colour", "")
            found[teams.key_of(team)] = roster._replace(colour=colour), order
        except DiceSportsError as error:
            raise DiceSportsError(f"Line {number}: {error}") from None
    return [_in_order(*each) for each in found.values()]


def _place(cell: str, taken: list[int | None]) -> int | None:
    if not cell:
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


def _plain_list(lines: Lines) -> list[str]:
    """One name to a line, or all on one line."""
    names = []
    for number, cells in lines:
        words = [_BULLET.sub("", c) for c in cells if c and not re.fullmatch(r"#?\d+\.?", c)]
        if len(words) > 1 and len(lines) > 1:
            raise DiceSportsError(
                f"Line {number} has {listed(map(quoted, words[:3]))}, which could be one player"
                " or several. Put one name on each line, or add a heading row such as"
                " 'Team,Player' or 'Last name,First name'."
            )
        try:
            names += [clean_name(word, "player name") for word in words]
        except DiceSportsError as error:
            raise DiceSportsError(f"Line {number}: {error}") from None
    return names


def keep(store: Store, rosters: list[Roster], sport: str, name: str = "") -> list[Squad]:
    """Make or refill every team, or none. `name` is for a list that names no team."""
    if name and len(rosters) > 1:
        raise DiceSportsError(
            f"That lists {len(rosters)} teams, so it can't all be {quoted(name)}."
        )
    if not (name or rosters[0].team):
        raise DiceSportsError("That list has no 'Team' column, so give the team's name too.")
    kept = []
    with store.database.writing():
        for team, players, colour in rosters:
            if squad := teams.find(store, name or team, sport):
                if colour:
                    teams.recolour(store, squad.id, colour)
                kept.append(teams.set_players(store, squad.id, players))
            else:
                kept.append(teams.create(store, name or team, sport, players, colour or None))
    return kept
