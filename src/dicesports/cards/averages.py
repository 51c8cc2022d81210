"""Finding the tables of averages in a source, and gathering each player's figures from them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from dicesports import jobs, limits
from dicesports.cards.cells import BadCell, is_figure, spelling
from dicesports.cards.columns import UNUSED, Assumed, Corrections, Given, Layout, Vocabulary
from dicesports.cards.sources import EVERY_SEASON, Source, cut_off, past_limit, which_season
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.lists import sheets, tables
from dicesports.lists.sheets import Line, Lines
from dicesports.lists.tables import Row, Table, meaning_of
from dicesports.text import listed, name_key, printable, quoted, some_of

_ROWS_A_STEP = 200
# No season has more of anything.
_MOST = 1_000_000
# In place of a team, a row that adds up a player's figures for several may say how many.
_SEVERAL_TEAMS = re.compile(r"(?i:\d+ ?(tms?|teams))|TOT")
_JOINED_CODES = re.compile(r"[A-Z][\w-]{1,5}( ?[,/] ?[A-Z][\w-]{1,5})+")
_TEAM_AFTER_NAME = re.compile(r"(.+) \(([^\W\d][^()]*)\)")
_MOVED = "Figures for several teams together are given to one of them: {}."
_TEAMLESS = "Left out, as they have no team: {}. Name a team to keep them."
_NAMESAKES = "A name that is twice in one table is taken for two people: {}."


@dataclass
class Member:
    name: str
    team: str
    # The counts that the tables give, or that follow from those they give. Others are left out.
    figures: dict[str, float] = field(default_factory=dict)
    # The cells that hold no number, by their meanings.
    words: dict[str, str] = field(default_factory=dict)


class Club(NamedTuple):
    title: str
    season: str
    members: list[Member]
    notes: list[str]


def find_tables(
    source: Source, vocabularies: Sequence[Vocabulary], corrections: Corrections
) -> Steps[list[tuple[Table, str]]]:
    """Each table of players, of whichever sport, with the name of its file and sheet."""
    corrected = set(map(spelling, corrections))

    def known(cells: Sequence[str]) -> int:
        words = {cell for cell in cells if not cell.isdecimal()}
        return sum(
            spelling(word) in corrected or any(each.options(word) for each in vocabularies)
            for word in words - {""}
        )

    def is_header(line: Line) -> bool:
        cells = list(filter(None, line[1]))
        # A heading may be a round number, as over hundreds or sixes.
        figures = [cell for cell in cells if is_figure(cell)]
        if len(cells) < 2 or 2 * len(figures) >= len(cells):
            return False
        if tables.names_players(cells):
            return not figures or known(cells) > 0
        named = any(meaning_of(cell)[0] == "player" for cell in cells)
        return all(map(str.isdecimal, figures)) and known(cells) >= max(3 - named, len(cells) / 3)

    def header_score(lines: Lines) -> float:
        return max((2 + known(line[1]) for line in lines if is_header(line)), default=0)

    found: list[tuple[Table, str]] = []
    for done, file in enumerate(files := source.table_files()):
        place, data = source.place(file), source.read(file)
        reading = sheets.read(data, place, header_score, source.encoding)
        by_name, guessed = yield from jobs.part(reading, done / len(files), (done + 1) / len(files))
        before = len(found)
        for name, lines in by_name.items():
            yield (done + 1) / len(files)
            where = f"{place}, sheet {quoted(name)}" if len(by_name) > 1 else place
            own = [each for each in tables.find(lines, where, is_header) if each.body]
            found += [(each, f"{PurePath(file).stem} {name}") for each in own]
        if len(found) > limits.TABLES_OF_AVERAGES:
            raise past_limit(source.name, f"{limits.TABLES_OF_AVERAGES} tables")
        # Only a text file has a sheet with no name.
        if found[before:] and "" in by_name and data.rstrip(b"\0\x1a")[-1] not in b"\r\n":
            _check_whole(found[-1][0])
        if found[before:] and guessed:
            source.notes.append(
                f"{printable(PurePath(file).name)} was read as Windows-1252. If names look wrong,"
                " save it as UTF-8 and import it again."
            )
    return found


def _check_whole(table: Table) -> None:
    """A last line that is shorter than every other, and has no line end, was cut off."""
    *others, (number, cells) = table.body
    shortest = min([len(table.header), *(len(row) for _, row in others if len(row) > 1)])
    if len(cells) < shortest and (len(cells) > 1 or not others):
        raise cut_off(table.place, f" at line {number:,}")


def gather(
    source: Source, layouts: Sequence[Layout], vocabulary: Vocabulary, season: str, team: str
) -> Steps[Club]:
    """Rows of different tables are one player's if they have the same name and team."""
    used = [each for each in layouts if each.usable]
    left_out: dict[int, Lines] = {each.number: [] for each in used}
    rows: list[list[Row]] = []
    for layout in used:
        yield 0
        rows.append(_player_rows(layout, vocabulary, left_out[layout.number]))
    season = _season(used, rows, season)
    club = team or " ".join(re.split(r"[\s_-]+", PurePath(source.name).stem)).strip() or "Club"
    tally = _Tally(vocabulary, by_id=all("player id" in each.places for each in used))
    teams = _Teams([row for own in rows for row in own], club, team, vocabulary.guest_teams)
    done, total = 0, sum(map(len, rows))
    for layout, own in zip(used, rows, strict=True):
        if season != EVERY_SEASON:
            own = [row for row in own if _cell(layout, row, "season") in ("", season)]
        placed = teams.place(layout, own, left_out[layout.number])
        by_game = _is_by_game(layout, placed, vocabulary)
        for row in placed:
            tally.add(layout, row, by_game)
            if (done := done + 1) % _ROWS_A_STEP == 0:
                yield 0.5 * done / total
    members = []
    for done, key in enumerate(tally.members, 1):
        members.append(tally.worked_out(key))
        if done % _ROWS_A_STEP == 0:
            yield 0.5 + 0.5 * done / len(tally.members)
    notes = [_what_was_used(each, left_out.get(each.number, [])) for each in layouts]
    notes += _note_on(teams.moved, "players", _MOVED)
    notes += _note_on(teams.teamless, "players", _TEAMLESS)
    notes += _note_on(tally.namesakes, "names", _NAMESAKES)
    notes += dict.fromkeys(tally.assumed)
    names = {each.team for each in members}
    title = names.pop() if len(names) == 1 else club
    season = "" if season == EVERY_SEASON else season
    return Club(title if season in title else f"{title} {season}", season, members, notes)


def teamless_notes(layouts: Sequence[Layout], vocabulary: Vocabulary) -> list[str]:
    """Who would be left out if no team were named. Any fault is left for `gather` to report."""
    used = [each for each in layouts if each.usable]
    try:
        rows = [_player_rows(each, vocabulary, []) for each in used]
    except DiceSportsError:
        return []
    teams = _Teams([row for own in rows for row in own], "Club", "", vocabulary.guest_teams)
    for layout, own in zip(used, rows, strict=True):
        teams.place(layout, own, [])
    return _note_on(teams.teamless, "players", _TEAMLESS)


def _cell(layout: Layout, row: Row, meaning: str) -> str:
    return row.cells[layout.places[meaning]] if meaning in layout.places else ""


def _player_rows(layout: Layout, vocabulary: Vocabulary, left_out: Lines) -> list[Row]:
    table, body = layout.table, []
    places = [at for meaning, at in layout.places.items() if meaning in vocabulary.meanings]
    for number, cells in table.body:
        if sum(map(bool, cells)) > 1 and any(is_figure(cells[p]) for p in places if p < len(cells)):
            body.append((number, cells))
        else:
            left_out.append((number, cells))
    rows = tables.rows(
        Table(table.place, table.line, table.header, [], body), layout.names, left_out
    )
    # Brackets after the names hold teams only if three names in four have them.
    found = [_TEAM_AFTER_NAME.fullmatch(row.name) for row in rows]
    if any(row.team for row in rows) or 4 * sum(map(bool, found)) < 3 * len(rows):
        return rows
    return [
        row._replace(name=each[1], team=each[2]) if each else row
        for row, each in zip(rows, found, strict=True)
    ]


def _season(layouts: Sequence[Layout], rows: Sequence[list[Row]], wanted: str) -> str:
    pairs = zip(layouts, rows, strict=True)
    every = sorted({_cell(layout, row, "season") for layout, own in pairs for row in own} - {""})
    if wanted.casefold() == EVERY_SEASON:
        return EVERY_SEASON
    if not every or wanted in every:
        return wanted
    if len(every) == 1 and not wanted:
        return every[0]
    fault = f"no season {quoted(wanted)}" if wanted else f"{len(every)} seasons"
    raise which_season(layouts[0].table.place, fault, every)


def _is_by_game(layout: Layout, rows: Sequence[Row], vocabulary: Vocabulary) -> bool:
    """Whether a row is one game's. With no column to say so, most players must have several."""
    keys = ("season", "player id")
    each = Counter((name_key(r.name), r.team, *(_cell(layout, r, k) for k in keys)) for r in rows)
    several = sum(count > 1 for count in each.values())
    if "game" in layout.places:
        # A date beside each player's only row may be that of a debut, and an opponent that of a
        # best score.
        is_summary = layout.places.keys() & vocabulary.summaries
        return bool(several) or (layout.names_an_opponent and not is_summary)
    return 2 * several > len(each) and (several > 1 or len(rows) > 2)


class _Teams:
    """Gives each row its team. What stands in a team's place is not always one."""

    def __init__(self, rows: Sequence[Row], club: str, asked: str, guests: Sequence[str]) -> None:
        # A table that names no teams is all the club's. In one that does, a player without a team
        # joins the one that was asked for, if any was.
        self.club, self.asked, self.guests = club, asked, guests
        self.sizes = Counter(row.team for row in rows if row.team)
        # Only among codes of three letters is a longer word taken for several codes.
        self.are_codes = 2 * sum(
            count for team, count in self.sizes.items() if len(team) == 3 and team.isupper()
        ) > len(rows)
        self.by_name: dict[str, set[str]] = defaultdict(set)
        self.spellings: dict[str, str] = {}
        for row in rows:
            if own := self._team(row.team):
                self.by_name[name_key(row.name)].add(self.spellings.setdefault(name_key(own), own))
        self.moved: list[str] = []
        self.teamless: list[str] = []

    def place(self, layout: Layout, rows: Sequence[Row], left_out: Lines) -> list[Row]:
        named = any(row.team for row in rows)
        in_one = {
            (row.name, _cell(layout, row, "season"))
            for row in rows
            if row.team and self._parts(row.team) == [row.team]
        }
        placed = []
        for row in rows:
            team, others = self._team(row.team), self.by_name.get(name_key(row.name), ())
            in_several = team != row.team or not (team or "game" in layout.places)
            if in_several and (row.name, _cell(layout, row, "season")) in in_one:
                # It adds up the same player's other rows.
                left_out.append((row.line, row.cells))
                continue
            if team and team != row.team:
                self.moved.append(f"{row.name} ({team})")
            if not team and len(others) == 1:
                (team,) = others
            if team := team or (self.asked if named else self.club):
                placed.append(row._replace(team=self.spellings.setdefault(name_key(team), team)))
            else:
                self.teamless.append(row.name)
        return placed

    def _parts(self, team: str) -> list[str]:
        """The teams in a cell such as NOR/SUD or ALBBRX. A cell such as 2TM names none."""
        if _SEVERAL_TEAMS.fullmatch(team):
            return []
        parts = [team]
        if _JOINED_CODES.fullmatch(team):
            parts = re.split(r" ?[,/] ?", team)
        elif re.fullmatch(r"([A-Z]{3}){2,5}", team):
            parts = re.findall("...", team)
        known = any(part in self.sizes or part in self.guests for part in parts)
        return parts if self.are_codes or known else [team]

    def _team(self, cell: str) -> str:
        """Of several, the player's own that has most players here, and else the last."""
        own = [part for part in self._parts(cell) if part == cell or part not in self.guests]
        return max(reversed(own), key=self.sizes.__getitem__, default="")


def _note_on(names: Sequence[str], things: str, note: str) -> list[str]:
    """The note, with the names in its braces, if there are any."""
    return [note.format(some_of(names, things))] if names else []


class _Entry(NamedTuple):
    """What one row says of one part, or the sum of a player's rows for single games."""

    layout: Layout
    line: int
    given: Given


# A team, a name, and which of the players of that name it is.
_Key = tuple[str, str, object]


class _Tally:
    """Collects each player's rows from all the tables, and then adds them up."""

    def __init__(self, vocabulary: Vocabulary, by_id: bool) -> None:
        self.vocabulary, self.by_id = vocabulary, by_id
        self.members: dict[_Key, Member] = {}
        # For each player, by season and part.
        self.entries: dict[_Key, dict[tuple[str, str], list[_Entry]]] = defaultdict(dict)
        self.rows_seen: Counter[tuple[int, str, str, str]] = Counter()
        self.namesakes: list[str] = []
        self.assumed: Assumed = []

    def add(self, layout: Layout, row: Row, by_game: bool) -> None:
        name, season = name_key(row.name), _cell(layout, row, "season")
        # Two rows of one table are two people, unless they are two seasons or two games of one.
        self.rows_seen[layout.number, row.team, name, season] += 1
        number = 1 if by_game else self.rows_seen[layout.number, row.team, name, season]
        if number > 1:
            self.namesakes.append(row.name)
        own_id = _cell(layout, row, "player id") if self.by_id else ""
        key = row.team, name, own_id or number
        member = self.members.setdefault(key, Member(row.name, row.team))
        cells = {m: row.cells[at] for m, at in layout.places.items()}
        given = self._numbers(layout, row, cells)
        member.words = {m: c for m, c in cells.items() if c and given.get(m) is None} | member.words
        if by_game:
            self.assumed.append(f"{layout.table.place} has a row for each game. They are added up.")
            self.vocabulary.one_game(given, cells)
        for part_name, part in self.vocabulary.parts.items():
            own = {m: n for m, n in given.items() if m in part.meanings}
            if any(n is not None for n in own.values()):
                entries = self.entries[key].setdefault((season, part_name), [])
                self._enter(entries, _Entry(layout, row.line, own), part_name, by_game)

    def _numbers(self, layout: Layout, row: Row, cells: Mapping[str, str]) -> Given:
        given: Given = {}
        for meaning, cell in cells.items():
            if (own := self.vocabulary.meanings.get(meaning)) and own.read:
                try:
                    given[meaning] = own.read(cell)
                    if (given[meaning] or 0) > _MOST:
                        raise BadCell(f"is past the limit of {_MOST:,}.")
                except BadCell as error:
                    heading = quoted(layout.table.header[layout.places[meaning]])
                    raise layout.table.fault(row.line, f"{heading} {error}") from None
        return given

    def _enter(self, entries: list[_Entry], new: _Entry, part: str, by_game: bool) -> None:
        meanings = self.vocabulary.meanings
        counts = {m: n for m, n in new.given.items() if meanings[m].adds}
        if by_game and counts.keys() & self.vocabulary.parts[part].needs:
            # An impossible game is refused here, since the sum of all the games could hide it.
            self._figures(part, new._replace(given=counts), [])
        for old in entries:
            if by_game and old.layout is new.layout:
                for meaning, count in counts.items():
                    if count is not None:
                        old.given[meaning] = (old.given.get(meaning) or 0) + count
                return
            # Two tables may give different columns of the same season, or the same ones twice.
            both = [(n, old.given[m]) for m, n in counts.items() if old.given.get(m) and n]
            if not by_game and both and all(ours == theirs for ours, theirs in both):
                old.given.update({m: n for m, n in new.given.items() if old.given.get(m) is None})
                return
        # A rate in a game's row is of that game, or of the season so far.
        entries.append(new._replace(given=counts) if by_game else new)

    def _figures(self, part: str, entry: _Entry, assumed: Assumed) -> dict[str, float]:
        try:
            found = self.vocabulary.parts[part].work_out(entry.given, assumed)
        except DiceSportsError as error:
            raise entry.layout.table.fault(entry.line, error) from None
        return {key: count for key, count in found.items() if count is not None}

    def worked_out(self, key: _Key) -> Member:
        member = self.members[key]
        for (_, part), entries in self.entries[key].items():
            found = [self._figures(part, each, self.assumed) for each in entries]
            if part and len(found) > 1:
                self.assumed.append("A player's figures in several tables are added together.")
            for figure in dict.fromkeys(figure for each in found for figure in each):
                counts, old = [each.get(figure, 0) for each in found], member.figures.get(figure, 0)
                if (own := self.vocabulary.meanings.get(figure)) and not own.adds:
                    member.figures[figure] = max(old, *counts)
                else:
                    # Every table counts the same games.
                    member.figures[figure] = old + (sum(counts) if part else max(counts))
        return member


def _what_was_used(layout: Layout, left_out: Lines) -> str:
    table = layout.table
    if not layout.usable:
        return f"Not used: the table at line {table.line} of {table.place}."
    pairs = [(quoted(h), layout.meaning(at)) for at, h in enumerate(table.header) if h]
    used = [f"{heading} as {meaning}" for heading, meaning in pairs if meaning != UNUSED]
    unused = [heading for heading, meaning in pairs if meaning == UNUSED]
    note = f"From {table.place}, used {listed(used)}."
    note += f" Left out: {tables.about_lines(left_out)}." if left_out else ""
    return note + (f" Not used: {listed(unused)}." if unused else "")
