"""A game's dice and tables in plain words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from dicesports.core.dice import Cup, Die, Face, face_order, ordinary
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Play, RollAgain, Row, Table
from dicesports.reports import Report, tabulate
from dicesports.rulefile.rulebook import AS_ROLLED
from dicesports.text import listed, ordinal
from dicesports.wording.guide import guide_of
from dicesports.wording.phrases import spelt

_ROLLS = {
    "rest": "anything else",
    "higher": "first die higher",
    "lower": "second die higher",
    "level": "dice level",
}
_READINGS = {
    "sum": "add them up",
    "low-first": "read the low die first",
    "in-order": "read them in order",
    "against": "set the first against the second",
}
_FEWEST_IN_A_GRID = 3
_DIE = ordinary(6)


class Chart(NamedTuple):
    """One of the rules' tables. Its rows are numbered as in a `Rolled` event."""

    name: str
    title: str
    how: str
    ways: int
    rows: list[Row]

    def report(self, title: str) -> Report:
        rows = [(row.rolls, row.result, f"{row.weight} in {self.ways}") for row in self.rows]
        return tabulate(title, ("Roll", "Result", "Chance"), rows, words=(0, 1))


def charts(rules: Rules) -> list[Chart]:
    return [_chart(rules, table) for table in rules.tables.values()]


def how_to_roll(cup: Cup) -> str:
    kinds = Counter(cup.dice)
    thrown = listed(_dice(die, count) for die, count in kinds.items())
    if len(cup.dice) == 1:
        return f"Roll {thrown}."
    how = f"Roll {thrown} and {_READINGS[cup.read]}."
    return f"{how} Use dice that you can tell apart." if cup.ordered else how


def face_words(face: Face) -> str:
    """A face as it is printed on the die."""
    return str(face).replace("-", " ")


def _dice(die: Die, count: int) -> str:
    noun = "die" if count == 1 else "dice"
    if die != ordinary(len(die.faces)):
        named = f"{'the' if count == 1 else spelt(count)} {die.name} {noun}"
        if len(die.faces) > 12 or die.faces == ordinary(6).faces:
            return named
        return f"{named} ({listed(map(face_words, die.faces), 'or')})"
    return f"{spelt(count)} {'' if len(die.faces) == 6 else f'{len(die.faces)}-sided '}{noun}"


def spots(die: Die, face: Face) -> int | None:
    """The spots that mean this face on an ordinary die, if one can stand in for this die."""
    meanings = [die.stand_ins.get(count, count) for count in range(1, 7)]
    same = sorted(meanings, key=face_order) == sorted(die.faces, key=face_order)
    return meanings.index(face) + 1 if same and face in meanings else None


def _with_ordinary_dice(cup: Cup) -> Iterator[str]:
    for die in dict.fromkeys(cup.dice):
        if die.stand_ins and spots(die, die.faces[0]):
            meanings = (f"{count} is {face_words(face)}" for count, face in die.stand_ins.items())
            which = f" for the {die.name} die" if len(set(cup.dice)) > 1 else ""
            yield f"An ordinary die will do{which}: {listed(meanings)}."


def _chart(rules: Rules, table: Table) -> Chart:
    plays = {cell.row: cell.play for cell in table.cells.values()}
    rows = [
        Row(_key_words(table, at), row_result(rules, table, at, plays.get(at)), row.weight)
        for at, row in enumerate(table.rows)
    ]
    how = " ".join([how_to_roll(table.cup), *_with_ordinary_dice(table.cup)])
    return Chart(table.name, table.title, how, table.cup.ways, rows)


def key_parts(key: str) -> list[str]:
    """The comma-separated parts of a row's key, each in one spelling."""
    parts = (" ".join(part.casefold().split()) for part in key.split(","))
    return ["rest" if part in ("the rest", "*") else re.sub(" ?/ ?", "/", part) for part in parts]


def part_words(cup: Cup, part: str) -> str:
    count = len(cup.dice)
    if part == "doubles":
        return f"{'both' if count == 2 else 'all'} dice the same"
    if part in ("even", "odd") and count > 1:
        return f"{part} {'first die' if cup.read == 'against' else 'total'}"
    if "*" not in part:
        return _ROLLS.get(part, part)
    named = {
        place: f"{'an' if re.match(r'[aeio8]|1[18](?![0-9])', face) else 'a'} {face}"
        for place, face in enumerate(part.split("/"), 1)
        if face != "*"
    }
    if not named:
        return "anything else"
    if cup.ordered:
        return listed(f"{face} on the {ordinal(place)} die" for place, face in named.items())
    where = "either die" if count == 2 else "any die" if len(named) == 1 else "any of the dice"
    return f"{listed(named.values())} on {where}"


def _key_words(table: Table, row: int) -> str:
    cup, parts = table.cup, key_parts(table.rows[row].rolls)
    words = ", ".join(part_words(cup, part) for part in parts)
    if parts not in (["even"], ["odd"]):
        return words
    values = (cup.value(roll) for roll, cell in table.cells.items() if cell.row != row)
    taken = any(value is not None and value % 2 == (parts == ["odd"]) for value in values)
    return f"any other {words}" if taken else words


def row_result(rules: Rules, table: Table, row: int, play: Play | None) -> str:
    """What a row gives. It has no `play` if other rows have taken all its rolls."""
    name = table.rows[row].result
    if name != AS_ROLLED:
        return result_words(rules, play) if play else name
    if len(table.cup.dice) == 1:
        return "that many runs"
    return "the first die in runs" if table.cup.read == "against" else "the total in runs"


def result_words(rules: Rules, play: Play) -> str:
    if isinstance(play, RollAgain):
        return f"roll again: {rules.tables[play.table].title}"
    return guide_of(rules).play_words(play)


class GridRow(NamedTuple):
    name: str
    title: str
    # One for each face. A second roll is shown by the title of its table.
    results: list[str]


class ChartGrid(NamedTuple):
    """Many tables for one die, set side by side so that they can be compared at a glance."""

    title: str
    how: str
    faces: list[int]
    rows: list[GridRow]


def chart_grids(rules: Rules) -> list[ChartGrid]:
    """The first rolls, and then those that they lead to. Other tables are shown one by one."""
    if not rules.conditions:
        return []
    second = {
        outcome.play.table
        for table in rules.tables.values()
        for outcome in table.outcomes
        if isinstance(outcome.play, RollAgain)
    } - {CHART}
    groups: dict[bool, list[Table]] = defaultdict(list)
    for table in rules.tables.values():
        if tuple(table.cup.dice) == (_DIE,):
            groups[table.name in second].append(table)
    faces = list(range(1, len(_DIE.faces) + 1))
    return [
        ChartGrid(
            "Second rolls" if again else "The tables",
            "Roll one die again, on the line that the first roll named."
            if again
            else "Find the line, and roll one die."
            + " If that names a table, roll again on it." * bool(second),
            faces,
            [_grid_row(rules, table, faces) for table in tables],
        )
        for again, tables in sorted(groups.items())
        if len(tables) >= _FEWEST_IN_A_GRID
    ]


def _grid_row(rules: Rules, table: Table, faces: list[int]) -> GridRow:
    plays = (table.cells[(face,)].play for face in faces)
    results = [
        rules.tables[play.table].title if isinstance(play, RollAgain) else result_words(rules, play)
        for play in plays
    ]
    return GridRow(table.name, table.title, results)
