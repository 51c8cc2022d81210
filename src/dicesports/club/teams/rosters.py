"""Reading players from a pasted list, a CSV file or a workbook, as people really keep them."""

import re
import unicodedata
from typing import NamedTuple

from dicesports import files
from dicesports.club.names import key_of
from dicesports.club.teams import teams
from dicesports.errors import DiceSportsError
from dicesports.lists import name_lists, separated, workbook
from dicesports.lists.headings import HEADS, meaning_of
from dicesports.lists.workbook import Lines
from dicesports.text import clean_name, listed, quoted

_HAND = re.compile(r"(?i)([lrsb]|left|right|switch|both)([ -]?(h[bp]?|hand(ed|er)?))?|[lr]/[lr]|")
_HEADER_WITHIN = 30
_NAMED_IN_A_NOTE = 6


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
    if files.kind_of(data)[0] == files.WORKBOOK:
        return _from_sheets(workbook.sheets(data, source), source)
    reading = read(files.decode(data, source, encoding), source)
    guessed = "" if encoding else files.encoding_of(data)
    return reading._replace(guessed=guessed if guessed in files.ENCODINGS else "")


def read(text: str, source: str = "The list") -> Reading:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _from_lines(max(separated.splits(text, source), key=_width), source)


def _width(lines: Lines) -> tuple[int, int]:
    """The right separator makes the widest header or, with none, divides the most lines."""
    top = _header_at(lines)
    return (0, sum(len(c) > 1 for _, c in lines)) if top is None else (len(lines[top][1]), 0)


def _from_sheets(sheets: dict[str, Lines], source: str) -> Reading:
    """Where several sheets list players, each is a team unless it has a Team column."""
    used = [title for title, lines in sheets.items() if _header_at(lines) is not None] or [*sheets]
    if not used:
        raise DiceSportsError(f"{source} has no players in it.")
    rosters = []
    notes = [f"Left out the sheet {quoted(t)}: no Player column." for t in sheets if t not in used]
    for title in used:
        reading = _from_lines(sheets[title], f"{source}, sheet {quoted(title)}")
        team = clean_name(title, "team name") if len(used) > 1 else ""
        rosters += [each._replace(team=each.team or team) for each in reading.rosters]
        notes += [f"{team}: {note}" if team else note for note in reading.notes]
    last = {key_of(each.team): each for each in rosters}
    for each in rosters:
        if last[key_of(each.team)] is not each:
            raise DiceSportsError(f"{source} has {quoted(each.team)} on two sheets. Keep one.")
    return Reading(rosters, notes)


def _from_lines(lines: Lines, source: str) -> Reading:
    top = _header_at(lines)
    left_out = lines[: top or 0]
    try:
        if top is not None and len(lines[top][1]) > 1:
            rosters = _under_header(lines[top:], left_out)
        else:
            body = lines if top is None else lines[top + 1 :]
            rosters = [Roster("", name_lists.players_in(body, left_out))]
        for roster in rosters:
            teams.check_players(roster.players)
    except DiceSportsError as error:
        raise DiceSportsError(f"{source}: {error}") from None
    said = [f"{quoted(' '.join(filter(None, cells)))} (line {at})" for at, cells in left_out]
    if len(said) > _NAMED_IN_A_NOTE + 1:
        said[_NAMED_IN_A_NOTE:] = [f"{len(said) - _NAMED_IN_A_NOTE:,} more lines"]
    notes = [f"Left out {listed(said)}."] if said else []
    if not any(roster.players for roster in rosters):
        raise DiceSportsError(" ".join([f"{source} has no players in it.", *notes]))
    return Reading(rosters, notes)


def _column(lines: Lines, header: list[str], at: int) -> list[str]:
    return [cells[at] for _, cells in lines if at < len(cells) and cells != header]


def _header_at(lines: Lines) -> int | None:
    for at, (_, cells) in enumerate(lines[:_HEADER_WITHIN]):
        meanings = list(map(meaning_of, cells))
        if ("player", 0) in meanings or {("first", 0), ("last", 0)} <= set(meanings):
            return at
        # 'Batter' also heads a part of a list, or stands beside a name as that player's role.
        if len(cells) > 1 and (roles := [m for m in meanings if m[0] == "player"]):
            column = _column(lines, cells, meanings.index(min(roles)))
            if any(column) and not any(map(name_lists.is_role, column)):
                return at
    return None


def _columns(lines: Lines) -> dict[str, int]:
    """Where each kind of column is, given the header and what follows it."""
    top, header = lines[0]
    meanings = list(map(meaning_of, header))
    columns = {}
    for kind in HEADS:
        if best := min((each for each in meanings if each[0] == kind), default=None):
            if meanings.count(best) > 1:
                both = [quoted(c) for c, m in zip(header, meanings, strict=True) if m == best]
                raise DiceSportsError(
                    f"On line {top}, {listed(both)} could each be the {kind} column. Keep one."
                )
            columns[kind] = meanings.index(best)
    if "team" in columns and meanings[columns["team"]] == meaning_of("side"):
        sides = _column(lines, header, columns["team"])
        if all(_HAND.fullmatch(side.strip("-?")) for side in sides):
            del columns["team"]
    if {"player", "first", "last"} <= columns.keys() and meanings[columns["player"]][1]:
        del columns["player"]
    return columns


def _under_header(lines: Lines, left_out: Lines) -> list[Roster]:
    (_, header), *body = lines
    columns, meanings = _columns(lines), list(map(meaning_of, header))
    found: dict[str, tuple[Roster, list[int | None]]] = {}
    team = ""
    for number, cells in body:
        if list(map(meaning_of, cells)) == meanings:
            continue
        try:
            row = _row(cells, columns, len(header))
            name = row.get("player") or row.get("first", "")
            if last := row.get("last"):
                name = name if name.endswith(last) and "player" in row else f"{name} {last}"
            if _is_total(name.strip(), row.get("team", ""), cells[0]):
                left_out.append((number, cells))
                continue
            # A merged cell is saved with its words in the first row only.
            team = clean_name(row["team"], "team name") if row.get("team") else team
            if not name:
                continue
            if "team" in columns and not team:
                raise DiceSportsError(f"{quoted(name)} has no team.")
            roster, order = found.get(_spelling(team), (Roster(team, []), []))
            roster.players.append(name_lists.unmarked(name))
            order.append(_place(row.get("order", ""), order))
            colour = roster.colour or row.get("colour", "")
            found[_spelling(team)] = roster._replace(colour=colour), order
        except DiceSportsError as error:
            raise DiceSportsError(f"Line {number}: {error}") from None
    return [_in_order(*each) for each in found.values()]


def _spelling(team: str) -> str:
    """A stray full stop, or full-width letters, make no second team."""
    return key_of(unicodedata.normalize("NFKC", team)).rstrip(".")


def _row(cells: list[str], columns: dict[str, int], width: int) -> dict[str, str]:
    # In a row that fits, Jr. may be a year at school.
    cells = name_lists.with_suffixes(cells) if len(cells) > width else cells
    if any(cells[width:]):
        raise DiceSportsError(
            "There are more cells than headings. Put quotation marks round a name that"
            " has a comma in it."
        )
    return {kind: cells[at] for kind, at in columns.items() if at < len(cells)}


def _is_total(name: str, *labels: str) -> bool:
    """A row of totals says so in place of a name, or else beside a count of the names."""
    return any(map(name_lists.is_summary, labels if name.isdigit() or not name else [name]))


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
