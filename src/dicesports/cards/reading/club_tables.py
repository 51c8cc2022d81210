"""Finding the tables of players in a sheet, among its titles, totals and notes."""

from collections.abc import Iterator, Mapping, Sequence

from dicesports.cards.reading.packing import cut_off
from dicesports.cards.reading.tables import Headings, Row, Table, columns_of, is_blank, spelling
from dicesports.errors import DiceSportsError
from dicesports.lists import name_lists, separated
from dicesports.lists.headings import meaning_of
from dicesports.lists.workbook import Lines
from dicesports.text import clean_name, quoted

Columns = dict[str, list[int]]
_FIRST_LINES = 60


def in_text(text: str, headings: Headings, place: str, title: str) -> list[Table]:
    def known_columns(lines: Lines) -> int:
        return max((len(_header(lines, at, headings)) for at in range(len(lines))), default=0)

    # A large file that is no such table is passed over without reading it all.
    top = "\n".join(text.split("\n", _FIRST_LINES)[:_FIRST_LINES])
    if top.count('"') % 2 == 0 and not any(map(known_columns, separated.splits(top, place))):
        return []
    lines = max(separated.splits(text, place), key=lambda each: known_columns(each[:_FIRST_LINES]))
    tables = list(_tables(lines, headings, place, title))
    if tables and not text.endswith("\n"):
        _check_whole(tables[-1], lines[-1])
    return tables


def in_sheets(
    sheets: Mapping[str, Lines], headings: Headings, place: str, title: str
) -> list[Table]:
    found: list[Table] = []
    for name, lines in sheets.items():
        where = f"{place}, sheet {quoted(name)}" if len(sheets) > 1 else place
        found += _tables(lines, headings, where, f"{title} {name}")
    return found


def _check_whole(table: Table, last: tuple[int, list[str]]) -> None:
    """A last line that is shorter than every other, and has no line end, was cut off."""
    number, cells = last
    others = [len(row.cells) for row in table.rows if row.line != number]
    if len(cells) < min([len(table.header), *others]) and (len(cells) > 1 or not others):
        raise cut_off(table.place, f" at line {number:,}")


def _tables(lines: Lines, headings: Headings, place: str, title: str) -> Iterator[Table]:
    tables: list[Table] = []
    table: Table | None = None
    # The lines with no figures since the last row: the next table's title, or else left out.
    waiting: Lines = []
    for at, (number, cells) in enumerate(lines):
        if columns := _header(lines, at, headings):
            if table is None or waiting or cells != table.header:
                above = (cell for _, line in waiting[-3:] for cell in line if cell)
                table = Table(place, cells, columns, " ".join([title, *above]).strip())
                tables.append(table)
                waiting = []
        elif table and sum(map(bool, cells)) > 1 and ("player", 0) in map(meaning_of, cells):
            # It heads a table of other things, such as catches.
            table.left_out.append(f"the table that begins at line {number}")
            table, waiting = None, []
        elif table and _has_figures(table, cells):
            table.left_out += map(_about, waiting)
            waiting = []
            _add(table, number, cells)
        else:
            waiting.append((number, cells))
    if table:
        table.left_out += map(_about, waiting)
    return (each for each in tables if each.rows)


def _header(lines: Lines, at: int, headings: Headings) -> Columns:
    """What each column holds, if this line is a header."""
    cells = lines[at][1]
    if sum(cell[:1].isalpha() for cell in cells) < 2 or sum(map(str.isdecimal, cells)) > 3:
        return {}
    columns = columns_of(cells, headings)
    own = {key: columns.pop(key, []) for key in ("player", "team")}
    taken = {place for places in columns.values() for place in places}
    if len(taken) < 2:
        return {}
    meanings = [("", 0) if place in taken else meaning_of(c) for place, c in enumerate(cells)]

    def best(kind: str) -> list[int]:
        found = [(rank, place) for place, (meaning, rank) in enumerate(meanings) if meaning == kind]
        return [place for _, place in sorted(found)][:1]

    names = best("player") or own["player"][:1]
    if best("last"):
        names = [*(best("first") or names), *best("last")]
    team = [place for place in best("team") if spelling(cells[place]) != "side"] or own["team"][:1]
    if not (names := names or best("first")) and len(taken) > 2:
        # The names may have no heading, or one that says what the table is of.
        below = lines[at + 1][1] if at + 1 < len(lines) else []
        worded = (p for p, cell in enumerate(below[: min(max(taken), 3)]) if cell[:1].isalpha())
        names = [place for place in worded if place not in (*taken, *team)][:1]
    if not names:
        return {}
    # Before the names, "No." is a number on a shirt or in a list. A lone "NO" is a figure.
    alike = [place for place, cell in enumerate(cells) if spelling(cell) == "no"]
    numbering = [p for p in alike if p < names[0] and (cells[p] != "NO" or len(alike) > 1)]
    kept = {key: [p for p in places if p not in numbering] for key, places in columns.items()}
    return {
        key: places for key, places in (kept | {"player": names, "team": team}).items() if places
    }


def _has_figures(table: Table, cells: Sequence[str]) -> bool:
    kinds = (places for key, places in table.columns.items() if key not in ("player", "team"))
    figures = [cells[at] for places in kinds for at in places if at < len(cells)]
    return sum(map(bool, cells)) > 1 and any(sign.isdigit() for each in figures for sign in each)


def _add(table: Table, number: int, cells: list[str]) -> None:
    width = len(table.header)
    cells = name_lists.with_suffixes(cells) if len(cells) > width else list(cells)
    row, names = Row(table, number, cells), table.columns["player"]
    first, last = row.text("player"), row.text("player", -1)
    name = first if first.endswith(last) else f"{first} {last}".strip()
    labels = [first, last, name] if name[:1].isalpha() else [name, cells[0], row.text("team")]
    if not name or any(map(_is_total, labels)):
        table.left_out.append(_about((number, cells)))
        return
    if not all(map(is_blank, cells[width:])):
        raise row.fault(
            "There are more cells than headings. Put quotation marks round a name or a number"
            " that has a comma in it."
        )
    try:
        cells[names[0]] = name_lists.unmarked(name)
        for at in table.columns.get("team", ()):
            # A merged cell is saved with its words in the first row only.
            team = row.text("team") or (table.rows[-1].text("team") if table.rows else "")
            if team and at < len(cells):
                cells[at] = clean_name(team, "team name")
    except DiceSportsError as error:
        raise row.fault(str(error)) from None
    table.rows.append(row)


def _is_total(label: str) -> bool:
    return name_lists.is_summary(label) or spelling(label) in ("team", "opponents", "extras")


def _about(line: tuple[int, list[str]]) -> str:
    number, cells = line
    return (
        f"{quoted(' '.join(filter(None, cells[:3])) or next(filter(None, cells)))} (line {number})"
    )
