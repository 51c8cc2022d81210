"""Deciding what each column of a table of averages means, from all its headings together.

A heading such as Runs fits more than one part of a table: the batting, say, or the bowling. So each
way of reading the whole header is given a cost, and the cheapest is taken. A reading is cheap if it
keeps each part's columns together, and if its rates agree with its counts. Where two readings cost
about the same, a person is asked.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from dicesports.cards.cells import BadCell, count, is_figure, spelling
from dicesports.errors import DiceSportsError
from dicesports.lists import tables
from dicesports.lists.tables import Table, meaning_of
from dicesports.text import listed, printable, quoted, suggestion

# One row's numbers by their meanings. None is an empty cell, and a missing key is a missing column.
Given = dict[str, float | None]
# Sentences on what had to be assumed. One that is added twice is shown once.
Assumed = list[str]
# What people have said that columns mean, by heading or by an id such as 1.4.
Corrections = Mapping[str, str]

UNUSED = "unused"
# The columns that say whose a row is, and which of that player's rows it is, in any sport.
_NAMES = {"player": "player", "first name": "first", "last name": "last", "team": "team"}
_OPPONENT = "opp opponent opponents opposition vs versus against"
_KEYS = {
    "season": "season year yr yearid",
    "game": "game match gameid matchid gameno matchno gamenumber date gamedate matchdate startdate"
    f" {_OPPONENT} fixture week round",
    "player id": "playerid playeradditional nameadditional 9999 mlbamid",
}
# What may be written round a heading and change nothing, as in Total runs or a merged Runs_y.
_QUALIFIER = re.compile(r"^(total|career|noof|numberof)")
_COPY_MARK = re.compile(r"(\.\d|_[xy])$")

# The costs of what is odd in a reading.
_SELDOM = 1  # A heading is in a part that seldom has it.
_NEW_PART = 2  # A column is of another part than the one before it.
_UNCLEAR_START = 1  # And its heading doesn't show that a new part begins there.
_AGAINST_TITLE = 2
_OUT_OF_ORDER, _ALONE = 2.5, 3  # What a column usually follows comes later, or not at all.
_SECOND_COLUMN, _SECOND_COPY = 4, 1  # A meaning has a column already: another, or the same again.
_LATER = 0.5  # Of those two columns, the second is used.
_TOO_LITTLE = 4  # A part has nothing to make a card from.
_UNREADABLE = 5
_AGREES, _DISAGREES = -2, 3
# Readings that are nearer in cost than this can't be told apart.
_TOO_NEAR = 0.75
_READINGS_KEPT, _ROWS_TRIED, _MOST_COLUMNS = 60, 20, 400


class Meaning(NamedTuple):
    # Headings with spaces between them. A ? follows one that seldom means this.
    headings: str
    # None if cards don't use the column, which only helps to show what the table is.
    read: Callable[[str], float | None] | None = count
    # Whether two rows' figures can be added. Rates can't.
    adds: bool = True
    # It usually comes after one of these.
    after: tuple[str, ...] = ()
    # False if it is read only to see whether it agrees with the others.
    used: bool = True

    @property
    def is_used(self) -> bool:
        return self.used and self.read is not None


def in_words(_cell: str) -> None:
    """Reads a column that is used, but holds no number."""


class TablePart(NamedTuple):
    """The columns on one side of the game, such as batting."""

    # What it is called in a title, or beside a heading.
    words: str
    meanings: Mapping[str, Meaning]
    # Cards can be made from it only if it has one of these.
    needs: tuple[str, ...] = ()
    # A row's counting figures. It raises DiceSportsError if they are impossible.
    work_out: Callable[[Given, Assumed], Mapping[str, float | None]] = lambda given, _: given


class Option(NamedTuple):
    part: str
    meaning: str
    seldom: bool


@dataclass(frozen=True)
class Vocabulary:
    """All that a sport says about its tables. The part named "" has what belongs to no side."""

    parts: Mapping[str, TablePart]
    # Whether each rate agrees with the counts beside it, by the rate's meaning. None is can't tell.
    agreements: Callable[[Given], Mapping[str, bool | None]]
    # Adds what a row for one game leaves unsaid, given the row's cells by their meanings.
    one_game: Callable[[Given, Mapping[str, str]], None]
    # Sides that borrow players for a match or two, and are listed beside a player's own.
    guest_teams: tuple[str, ...] = ()
    # The meanings that only a summary of several games has.
    summaries: tuple[str, ...] = ()

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        return {name: each for part in self.parts.values() for name, each in part.meanings.items()}

    @cached_property
    def choices(self) -> dict[str, list[str]]:
        """What a person may say that a column means, by part."""
        used = {
            name: [meaning for meaning, each in part.meanings.items() if each.is_used]
            for name, part in self.parts.items()
        }
        return used | {"": [UNUSED, *_NAMES, *_KEYS, *used[""]]}

    @cached_property
    def _options(self) -> dict[str, list[Option]]:
        found = defaultdict(list)
        for name, part in self.parts.items():
            for meaning, each in part.meanings.items():
                for word in each.headings.split():
                    found[word.rstrip("?")].append(Option(name, meaning, word.endswith("?")))
        return dict(found)

    def options(self, heading: str) -> list[Option]:
        """All that a heading could mean."""
        word = spelling(_COPY_MARK.sub("", heading))
        if found := self._options.get(word) or self._options.get(_QUALIFIER.sub("", word)):
            return found
        part, rest = self.without_part(word)
        known = self._options.get(_QUALIFIER.sub("", rest), ())
        return [each._replace(seldom=False) for each in known if each.part in (part, "")]

    def without_part(self, word: str) -> tuple[str, str]:
        """The part that a heading such as Bowling_Runs names, and the rest of it."""
        for name, part in self.parts.items():
            for each in sorted(part.words.split(), key=len, reverse=True):
                if word.startswith(each) or word.endswith(each):
                    return name, word.removeprefix(each).removesuffix(each)
        return "", word

    def part_named(self, title: str) -> str:
        """Empty if the title names none, or several."""
        words = set(re.findall(r"[^\W\d_]+", title.casefold()))
        named = [name for name, part in self.parts.items() if words & set(part.words.split())]
        return named[0] if len(named) == 1 else ""

    def option_for(self, said: str) -> Option:
        """What a person has said that a column means."""
        for part, meanings in self.choices.items():
            for meaning in meanings:
                if spelling(meaning) == spelling(said):
                    return Option(part, meaning, False)
        known = [meaning for meanings in self.choices.values() for meaning in meanings]
        mend = suggestion(said, known) or f"Choose from {listed(known, 'or')}."
        raise DiceSportsError(f"A column can't mean {quoted(said)}. {mend}")


class Layout(NamedTuple):
    """How one table is read."""

    number: int
    table: Table
    # The place of each column that is used, by its meaning.
    places: dict[str, int]
    # The places of the columns that a person must decide, and what each could mean.
    doubts: dict[int, list[str]]
    # How much the table looks like this sport's, and whether it has anything for a card.
    likeness: float
    usable: bool

    @property
    def names(self) -> dict[str, int]:
        return {kind: self.places[each] for each, kind in _NAMES.items() if each in self.places}

    @property
    def names_an_opponent(self) -> bool:
        return any(spelling(heading) in _OPPONENT.split() for heading in self.table.header)

    def meaning(self, at: int) -> str:
        return _meaning_at(self.places, at)

    def described(self) -> dict[str, Any]:
        """How each column is read, as JSON."""
        table = self.table
        columns = [
            {
                "id": column_id(self.number, at),
                "heading": printable(heading[:80]),
                "example": printable(next(filter(None, table.column(at)), "")[:80]),
                "meaning": None if at in self.doubts else self.meaning(at),
                "could_be": self.doubts.get(at, []),
            }
            for at, heading in enumerate(table.header)
        ]
        place = f"{table.place}, line {table.line}"
        return {"place": place, "used": self.usable, "columns": columns}


def column_id(table_number: int, at: int) -> str:
    return f"{table_number}.{at + 1}"


def is_meant(key: str, table_number: int, at: int, heading: str) -> bool:
    """Whether a correction is for this column."""
    if re.fullmatch(r"\d+\.\d+", key):
        return key == column_id(table_number, at)
    return (spelling(key) or key) == (spelling(heading) or heading)


def lay_out(
    number: int, table: Table, title: str, vocabulary: Vocabulary, corrections: Corrections
) -> Layout:
    """`title` is the name of the table's file and sheet."""
    if len(table.header) > _MOST_COLUMNS:
        raise table.fault(table.line, f"The table is past the limit of {_MOST_COLUMNS} columns.")
    said: dict[int, Option] = {}
    for at, heading in enumerate(table.header):
        for key, meaning in corrections.items():
            if is_meant(key, number, at, heading):
                said[at] = vocabulary.option_for(meaning)
    places: dict[str, int] = {}
    for at, (_, meaning, _) in said.items():
        if meaning != UNUSED and (first := places.setdefault(meaning, at)) != at:
            both = listed(column_id(number, each) for each in (first, at))
            raise table.fault(table.line, f"Columns {both} can't both be {meaning}.")
    free = [at for at in range(len(table.header)) if at not in said]
    keys = _key_columns(table, vocabulary, free, places.keys())
    keys |= {each: at for each, at in places.items() if each not in vocabulary.meanings}
    first_name = min((keys[each] for each in keys.keys() & _NAMES.keys() - {"team"}), default=None)

    options = {at: [each] for at, each in said.items() if each.meaning in vocabulary.meanings}
    for at in free:
        if at not in keys.values() and not _numbers_the_rows(table, at, first_name or 0):
            own = vocabulary.options(table.header[at])
            options[at] = [each for each in own if each.meaning not in places]
    search = _Search(table, title, vocabulary, {at: own for at, own in options.items() if own})
    figures, doubts = search.best()
    usable = first_name is not None and bool(figures.keys() - vocabulary.parts[""].meanings.keys())
    likeness = (len(figures) + len(search.options)) / 2
    return Layout(number, table, keys | figures, doubts if usable else {}, likeness, usable)


def _key_columns(
    table: Table, vocabulary: Vocabulary, free: Sequence[int], settled: Iterable[str]
) -> dict[str, int]:
    """The columns of names, teams, seasons, games and ids that nobody has chosen."""
    settled = {_NAMES.get(each, each) for each in settled}
    settled |= {"first", "last"} if "player" in settled else set()
    words = [""] * len(table.header)
    for at in free:
        word = spelling(table.header[at])
        word = word if meaning_of(word)[0] else vocabulary.without_part(word)[1]
        words[at] = "" if meaning_of(word)[0] in settled else word
    who = tables.who_columns(table, words)
    found = {meaning: who[kind] for meaning, kind in _NAMES.items() if kind in who}
    if not (who.keys() | settled) & {"player", "first", "last"}:
        # The names may have no heading, or one that says what the table is of.
        unknown = (at for at in free[:3] if not vocabulary.options(table.header[at]))
        worded = (at for at in unknown if _most(_sample(table, at), lambda c: c[0].isalpha()))
        if names := [at for at in worded if at != who.get("team")]:
            found["player"] = names[0]
    for meaning in (each for each in _KEYS if each not in settled):
        for at in free:
            if words[at] in _KEYS[meaning].split() and _fits(meaning, table, at, vocabulary, found):
                found.setdefault(meaning, at)
    return found


def _fits(
    meaning: str, table: Table, at: int, vocabulary: Vocabulary, found: Mapping[str, int]
) -> bool:
    """A year may be a year at school, and Match may count the matches played."""
    cells = _sample(table, at)
    if meaning == "season":
        return _most(cells, lambda cell: bool(re.search(r"(19|20)\d\d|^\d\d[/-]\d\d$", cell)))
    if meaning == "game" and _most(cells, str.isdecimal):
        people = [table.column(found[each]) for each in found.keys() & {*_NAMES, "season"}]
        rows = list(zip(*people, strict=True))
        return len(set(rows)) < len(rows) * (0.75 if vocabulary.options(table.header[at]) else 1)
    return bool(cells)


def _numbers_the_rows(table: Table, at: int, names: int) -> bool:
    """Before the names, No. is a number on a shirt or in a list, and Pos may be a rank."""
    word = spelling(table.header[at])
    if at < names and word == "no":
        return table.header[at] != "NO" or list(map(spelling, table.header)).count("no") > 1
    return at < names and word in ("pos", "position") and _sample(table, at)[:2] == ["1", "2"]


def _sample(table: Table, at: int) -> list[str]:
    return [cells[at] for _, cells in table.body[:_ROWS_TRIED] if at < len(cells) and cells[at]]


def _most(cells: Sequence[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, cells)) > len(cells)


class _Candidate(NamedTuple):
    """One way to read the columns so far."""

    cost: float
    # The part of the last column, and the place of each meaning so far.
    part: str
    places: dict[str, int]
    # The parts that were given a column which might have been another's.
    guessed: frozenset[str]


class _Search:
    """A beam search from left to right, and then a closer look at the readings that are left."""

    def __init__(
        self, table: Table, title: str, vocabulary: Vocabulary, options: Mapping[int, list[Option]]
    ) -> None:
        self.vocabulary, self.options = vocabulary, dict(sorted(options.items()))
        rows = [cells for _, cells in table.body if any(map(is_figure, cells))][:_ROWS_TRIED]
        self.cells = {at: [row[at] if at < len(row) else "" for row in rows] for at in options}
        self.rows = range(len(rows))
        self.numbers = {
            (at, each.meaning): self._read(at, each.meaning)
            for at, own in options.items()
            for each in own
        }
        needed = {meaning for part in vocabulary.parts.values() for meaning in part.needs}
        for at, own in options.items():
            # A column of words throughout is of something else, whatever its heading.
            if len(rows) > 1 and not any(
                self.numbers[at, each.meaning] or each.meaning in needed for each in own
            ):
                del self.options[at]
        above = [cells for _, cells in table.above if not any(map(is_figure, cells[1:]))]
        titles = [*(" ".join(cells) for cells in reversed(above)), title]
        self.titled = next(filter(None, map(vocabulary.part_named, titles)), "")
        # A line over the header may name several parts, each over the first of its columns.
        self.groups: dict[int, str] = {}
        named = [(at, c) for at, c in enumerate(above[-1] if above else ()) if c]
        starts = {at: vocabulary.part_named(cell) for at, cell in named}
        if len(set(starts.values()) - {""}) > 1:
            self.titled, part = "", ""
            for at in range(len(table.header)):
                self.groups[at] = part = starts.get(at, part)

    def best(self) -> tuple[dict[str, int], dict[int, list[str]]]:
        """The places of the figures that are used, and the columns that are in doubt."""
        readings = [_Candidate(0, "", {}, frozenset())]
        for at, options in self.options.items():
            pairs = product(readings, options)
            longer = (new for old, option in pairs for new in self._extended(old, at, option))
            readings = sorted(longer, key=lambda each: each.cost)[:_READINGS_KEPT]
        costed = sorted(map(self._finished, readings), key=lambda each: each[0])
        least, best = costed[0]
        doubts: dict[int, list[str]] = {}
        for cost, other in costed[1:]:
            if cost - least < _TOO_NEAR and self._figures(other) != self._figures(best):
                for at in self.options:
                    if (mine := _meaning_at(best, at)) != (theirs := _meaning_at(other, at)):
                        doubts[at] = list(dict.fromkeys([*doubts.get(at, [mine]), theirs]))
        return best, doubts

    def _read(self, at: int, meaning: str) -> dict[int, float | None]:
        """The numbers of the rows whose cells can be read with this meaning."""
        read, found = self.vocabulary.meanings[meaning].read or in_words, {}
        for row, cell in enumerate(self.cells[at]):
            with suppress(BadCell):
                found[row] = read(cell)
        return found

    def _extended(self, reading: _Candidate, at: int, option: Option) -> Iterator[_Candidate]:
        """The reading with one more column, which is given this meaning."""
        cost, last, places, guessed = reading
        part, meaning, seldom = option
        rivals = [each for each in self.options[at] if each.part != part]
        cost += _SELDOM * seldom
        cost += _UNREADABLE * (2 * len(self.numbers[at, meaning]) < len(self.rows))
        if part and last and part != last:
            cost += _NEW_PART + _UNCLEAR_START * any(not each.seldom for each in rivals)
        if part and rivals:
            cost += _AGAINST_TITLE * (self.groups.get(at, "") not in ("", part))
            guessed |= {part}
        if meaning in places and part and self.vocabulary.meanings[meaning].is_used:
            is_copy = self.cells[at] == self.cells[places[meaning]]
            cost += _SECOND_COPY if is_copy else _SECOND_COLUMN
            if not is_copy:
                # Either of the two could be the one that is meant.
                yield _Candidate(cost + _LATER, part, places | {meaning: at}, guessed)
        yield _Candidate(cost, part or last, {meaning: at} | places, guessed)

    def _finished(self, reading: _Candidate) -> tuple[float, dict[str, int]]:
        """A whole reading's cost, and the places of the figures that it uses."""
        cost, _, places, guessed = reading
        meanings, used = self.vocabulary.meanings, dict[str, int]()
        cost += _AGAINST_TITLE * bool(self.titled and guessed - {self.titled})
        for name, part in self.vocabulary.parts.items():
            if part.needs and not places.keys() & part.needs:
                cost += _TOO_LITTLE * (name in guessed)
            else:
                own = (m for m in places if m in part.meanings and meanings[m].is_used)
                used |= {meaning: places[meaning] for meaning in own}
        for meaning, at in places.items():
            before = [places[each] for each in meanings[meaning].after if each in places]
            if meanings[meaning].after and min(before, default=at) >= at:
                cost += _OUT_OF_ORDER if before else _ALONE
        votes: dict[str, list[bool]] = defaultdict(list)
        for row in self.rows:
            given = {meaning: self.numbers[at, meaning].get(row) for meaning, at in places.items()}
            for rate, agrees in self.vocabulary.agreements(given).items():
                if agrees is not None:
                    votes[rate].append(agrees)
        cost += sum(_AGREES if 2 * sum(own) > len(own) else _DISAGREES for own in votes.values())
        return cost, used

    def _figures(self, places: Mapping[str, int]) -> dict[str, list[str]]:
        return {meaning: self.cells[at] for meaning, at in places.items()}


def _meaning_at(places: Mapping[str, int], at: int) -> str:
    return next((meaning for meaning, place in places.items() if place == at), UNUSED)
