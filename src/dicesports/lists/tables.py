"""Tables of players in a sheet: their headers, whose each row is, and what is no player's."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dicesports.errors import DiceSportsError
from dicesports.lists import name_lists
from dicesports.lists.name_lists import sports_words
from dicesports.lists.sheets import Line, Lines
from dicesports.text import clean_name, listed, name_key, quoted, some_of

# For each kind of column, its headings. A later group counts only where no earlier one is there.
HEADS = {
    "player": (
        "player players playername playersname name names fullname lastnamefirstname"
        " jugador joueur spieler speler",
        " ".join(["batter batters battername member athlete", *sports_words("batting_heads")]),
        " ".join(sports_words("fielding_heads")),
    ),
    "first": ("first firstname givenname forename",),
    "last": ("last lastname surname familyname",),
    "team": ("team teamname tm", "club", "side"),
    "order": ("order battingorder batorder lineup",),
    "colour": ("colour color teamcolour teamcolor",),
}
_MEANINGS = {
    word: (meaning, rank)
    for meaning, groups in HEADS.items()
    for rank, words in enumerate(groups)
    for word in words.split()
}
_HAND = re.compile(r"(?i)([lrsb]|left|right|switch|both)([ -]?(h[bp]?|hand(ed|er)?))?|[lr]/[lr]|")
_NO_TEAM = re.compile(r"[-–—\s]*")
_TITLE_LINES = 3


@dataclass
class Table:
    # The file, and the sheet if there are several.
    place: str
    line: int
    header: list[str]
    # The few lines over the header, which may be a title.
    above: Lines
    body: Lines = field(default_factory=list)

    def column(self, at: int) -> list[str]:
        return [cells[at] if at < len(cells) else "" for _, cells in self.body]

    def fault(self, line: int, message: object) -> DiceSportsError:
        return DiceSportsError(f"{self.place}, line {line}: {message}")


class Row(NamedTuple):
    line: int
    # One for each heading.
    cells: list[str]
    name: str
    # Empty if the table gives this player none.
    team: str


def meaning_of(cell: str) -> tuple[str, int]:
    """The kind of column that this heads, or "", and which of its groups the heading is in."""
    return _MEANINGS.get(re.sub(r"[\W_]", "", cell[:80].casefold()), ("", 0))


def names_players(cells: Sequence[str]) -> bool:
    """Whether a line has a heading that can only be over players' names."""
    meanings = set(map(meaning_of, cells))
    return ("player", 0) in meanings or {("first", 0), ("last", 0)} <= meanings


def find(lines: Lines, place: str, is_header: Callable[[Line], bool]) -> list[Table]:
    """A header that comes again, as on each page, begins a new table only under a title."""
    tables: list[Table] = []
    for at, (number, cells) in enumerate(lines):
        if not is_header((number, cells)):
            if tables:
                tables[-1].body.append((number, cells))
        elif not tables or cells != tables[-1].header or sum(map(bool, lines[at - 1][1])) == 1:
            tables.append(Table(place, number, cells, lines[max(at - _TITLE_LINES, 0) : at]))
    return tables


def who_columns(table: Table, headings: Sequence[str]) -> dict[str, int]:
    """Where each kind of column in `HEADS` is, going by these headings."""
    meanings = list(map(meaning_of, headings))
    columns = {}
    for kind in HEADS:
        if best := min((each for each in meanings if each[0] == kind), default=None):
            places = [at for at, each in enumerate(meanings) if each == best]
            rows = zip(*map(table.column, places), strict=True)
            if any(len(set(cells) - {""}) > 1 for cells in rows):
                both = listed(quoted(table.header[at]) for at in places)
                raise table.fault(table.line, f"{both} could each be the {kind} column. Keep one.")
            columns[kind] = max(places, key=lambda at: sum(map(bool, table.column(at))))
    if "team" in columns and meanings[columns["team"]] == meaning_of("side"):
        sides = table.column(columns["team"])
        if all(_HAND.fullmatch(side.strip("-?")) for side in sides):
            del columns["team"]
    if {"player", "first", "last"} <= columns.keys() and meanings[columns["player"]][1]:
        del columns["player"]
    return columns


def rows(table: Table, columns: Mapping[str, int], left_out: Lines) -> list[Row]:
    """The players' rows. Totals, and rows with no name, are added to `left_out`."""
    found = []
    for number, cells in table.body:
        try:
            row = _row(number, _fitted(cells, len(table.header)), columns)
        except DiceSportsError as error:
            raise table.fault(number, error) from None
        if row:
            found.append(row)
        else:
            left_out.append((number, cells))
    return [r for r in _teams_filled_down(found, columns) if r.name] if "team" in columns else found


def _fitted(cells: list[str], width: int) -> list[str]:
    # In a row that fits, Jr. may be a year at school.
    cells = name_lists.with_suffixes(cells) if len(cells) > width else cells
    if any(cell.strip("-") for cell in cells[width:]):
        raise DiceSportsError(
            "There are more cells than headings. Put quotation marks round a name or a number"
            " that has a comma in it."
        )
    return cells[:width] + [""] * (width - len(cells))


def _row(number: int, cells: list[str], columns: Mapping[str, int]) -> Row | None:
    """A row that only heads a team's players has no name."""
    given = {kind: cells[at] for kind, at in columns.items()}
    first, last = given.get("player") or given.get("first", ""), given.get("last", "")
    name = first if "player" in given and first.endswith(last) else f"{first} {last}".strip()
    team = "" if _NO_TEAM.fullmatch(given.get("team", "")) else given["team"]
    # A row of totals says so in place of a name, or else beside a count of the names.
    labels = [team, cells[0]] if name.isdigit() or not name else [name, first]
    if any(map(name_lists.is_summary, labels)) or not (name or team):
        return None
    team = team and clean_name(team, "team name")
    return Row(number, cells, name and name_lists.unmarked(name), team)


def _teams_filled_down(found: list[Row], columns: Mapping[str, int]) -> Iterator[Row]:
    """A merged cell is saved with its words in the first row only.

    A gap is taken for one only where the table is grouped so. Elsewhere it means no team.
    """
    named = [name_key(row.team) for row in found if row.team]
    teams, column = len(set(named)), columns["team"]
    leads = column < max(columns.get(kind, 0) for kind in ("player", "first", "last"))
    grouped = teams == 1 or (teams == len(named) and (leads or 2 * teams <= len(found)))
    above = ""
    for row in found:
        above = row.team or above
        yield row._replace(team=above) if grouped and not row.cells[column] else row


def about_lines(lines: Lines) -> str:
    """The first few, for a note on what was left out."""
    said = [f"{quoted(' '.join(filter(None, cells)))} (line {at})" for at, cells in sorted(lines)]
    return some_of(said, "lines")
