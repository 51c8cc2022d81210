"""Reading a rules file's dice, its chart and its other tables."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dicesports import limits
from dicesports.core.dice import READS, Cup, Die, Face, Read, Roll, ordinary
from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.tables import Cell, Play, RollAgain, Row, Table
from dicesports.registry import SPORTS
from dicesports.rulefile.extends import misplaced
from dicesports.rulefile.nodes import Node
from dicesports.rulefile.rows import (
    KEYWORDS,
    Entry,
    Patterns,
    RowLayout,
    TooManyPatterns,
    lay_out,
    read_face,
)
from dicesports.rulefile.rulebook import AS_ROLLED, Rulebook
from dicesports.text import quoted, sentence, suggestion

TABLE_KEYS = ("dice", "read", "like", "title")
# A face with one of these names would be misread in a chart or in written rolls.
_TAKEN = {*KEYWORDS, *TABLE_KEYS, KEEP, CONCEDE, "undo"}
_TOO_MANY_FACES = f"A die has from 2 faces to the limit of {limits.FACES:,}.", "Change its faces."
_MOST_READINGS = 2 * limits.RESULTS


def read_die(name: str, node: Node) -> Die:
    if not 0 < len(name) <= limits.NAME:
        node.fault(f"A die's name has from 1 to {limits.NAME} characters.", "Choose another.")
    elif not isinstance(node.value, list):
        node.fault(f"The die {quoted(name)} needs its faces.", "List them: [1, 2, 3, 4, 5, 6].")
    elif not 2 <= len(node.value) <= limits.FACES:
        node.fault(*_TOO_MANY_FACES)
    else:
        return Die(name, tuple(_face(face) for face in node.each()))
    return ordinary(6)


def _face(node: Node) -> Face:
    if not isinstance(node.value, str):
        return node.number(0, limits.FACES)
    face = read_face(node.text(limits.NAME))
    if isinstance(face, int):
        return node._replace(value=face).number(0, limits.FACES)
    decisions = (
        word for sport in SPORTS for word in Rulebook.class_for(sport).engine.decision_words
    )
    if (
        face in _TAKEN
        or face in (word.rstrip("=") for word in decisions)
        or not re.fullmatch(r"[^\d/+,;#=*.-][^/+,;#=*.]*", face)
    ):
        node.fault(
            f"{quoted(node.value)} can't be a face.",
            "Use a number, or a plain word that means nothing else in a chart.",
        )
    return face


def read_aliases(nodes: Mapping[str, Node], dice: Mapping[str, Die]) -> dict[str, Face]:
    faces = dict.fromkeys(face for die in dice.values() for face in die.faces)
    aliases = {}
    for alias, node in nodes.items():
        face = read_face(str(node.value))
        if face in faces:
            aliases[str(_face(node._replace(value=alias)))] = face
        else:
            mend = suggestion(face, faces) or "Name a face of a die under [dice]."
            node.fault(f"No die has the face {quoted(face)}.", mend)
    return aliases


def read_cup(keys: Mapping[str, Node], dice: Mapping[str, Die]) -> Cup | None:
    dice_node, read_node = keys.get("dice"), keys.get("read")
    thrown = _thrown(dice_node, dice) if dice_node else [ordinary(6)]
    word = read_node.word(READS) if read_node else "sum"
    read: Read | None = next((read for read in READS if read == word), None)
    if not thrown or read is None:
        return None
    cup = Cup(tuple(thrown), read)
    if dice_node and cup.ways > limits.RESULTS:
        dice_node.fault(
            f"These dice give {cup.ways:,} results, past the limit of {limits.RESULTS:,}.",
            "Use fewer dice or fewer faces.",
        )
        return None
    if read_node and read == "against" and (len(thrown) != 2 or not cup.numeric):
        read_node.fault("'against' compares exactly two dice with numbers.", "Set dice = 2.")
        return None
    return cup


def _thrown(node: Node, dice: Mapping[str, Die]) -> list[Die]:
    thrown: list[Die] = []
    for item in node.each():
        name = str(item.value).strip().casefold()
        usual = re.fullmatch(r"(\d{1,9})|(\d{0,9})d(\d{1,9})", name)
        if name in dice:
            thrown.append(dice[name])
        elif not usual:
            mend = suggestion(name, dice) or 'Write a count, a die such as "2d8", or a name.'
            item.fault(f"There is no die called {quoted(name)} under [dice].", mend)
            return []
        elif not 2 <= (sides := int(usual[3] or 6)) <= limits.FACES:
            item.fault(*_TOO_MANY_FACES)
            return []
        else:
            thrown += [ordinary(sides)] * min(int(usual[1] or usual[2] or 1), limits.DICE + 1)
        if len(thrown) > limits.DICE:
            break
    if not 1 <= len(thrown) <= limits.DICE:
        node.fault(
            f"A table rolls from 1 die to the limit of {limits.DICE}.", "Write, say, dice = 2."
        )
        return []
    return thrown


@dataclass
class TableDraft:
    """A table as a chain of files leaves it."""

    node: Node
    keys: dict[str, Node] = field(default_factory=dict)
    layers: list[list[Entry]] = field(default_factory=list)

    def add(self, node: Node, dice: Mapping[str, Die]) -> None:
        fields = node.fields()
        keys = {key: fields.pop(key) for key in TABLE_KEYS if key in fields}
        # A die may have a face called "when", whose row gives a result and not conditions.
        is_face = any("when" in die.faces for die in dice.values())
        if "when" in fields and (not is_face or isinstance(fields["when"].value, dict | list)):
            keys["when"] = fields.pop("when")
        if "like" in keys:
            self.keys, self.layers = {}, []
        elif self.layers and ("dice" in keys or "read" in keys):
            # Rows written for other dice would mean something else.
            if read_cup(self.keys | keys, dice) != read_cup(self.keys, dice):
                self.layers = []
            self.keys.pop("like", None)
        self.node = node
        self.keys |= keys
        self.layers.append([Entry(key, value) for key, value in fields.items()])


def play_name(value: object) -> str:
    # L.B.W. loses its dots, but 1.5 must not become 15.
    text = re.sub(r"\.(?!\d)", "", str(value).casefold().replace("’", "'"))
    return " ".join(text.replace("_", " ").split())


class TableReader:
    def __init__(
        self, drafts: Mapping[str, TableDraft], dice: Mapping[str, Die], vocabulary: Rulebook
    ) -> None:
        self.drafts = drafts
        self.dice = dice
        self.vocabulary = vocabulary
        self.tables: dict[str, Table] = {}
        self.documents: dict[str, dict[str, Any]] = {}
        self._layouts: dict[str, tuple[Cup, RowLayout]] = {}
        self._readings = 0
        self._work = 0

    def read(self) -> None:
        # A table that is like another needs that one first.
        for name in sorted(self.drafts, key=lambda name: "like" in self.drafts[name].keys):
            try:
                self._read(name, self.drafts[name])
            except TooManyPatterns:
                self.drafts[name].node.fault(
                    f"These tables pass the limit of {_MOST_READINGS:,} results in all,"
                    " or their rows overlap too much.",
                    "Use fewer dice, or simpler rows.",
                )
                return
        self.tables = {name: self.tables[name] for name in self.drafts if name in self.tables}

    def _read(self, name: str, draft: TableDraft) -> None:
        # Results are checked even in rows that are faulty, so that one run finds both faults.
        for entry in draft.layers[-1]:
            if not misplaced(entry.key) or entry.key[:1].isdigit():
                self.play(entry.node, name)
        cup, beneath = self._base(draft)
        if cup is None:
            return
        self._readings += cup.ways
        if self._readings > _MOST_READINGS:
            raise TooManyPatterns
        patterns = Patterns(cup, self._work)
        own = lay_out(draft.layers, patterns)
        layout = lay_out([beneath, own.entries], patterns) if beneath else own
        self._work = patterns.work
        if "like" not in draft.keys:
            self._layouts[name] = cup, layout
        self.documents[name] = {key: node.value for key, node in draft.keys.items()} | {
            entry.key: entry.node.value for entry in own.entries
        }
        if missing := [roll for roll in cup.weights if roll not in layout.landing]:
            shown = patterns.spell(missing).split(", ")
            more = f" and {len(shown) - 8:,} more" if len(shown) > 8 else ""
            draft.node.fault(
                f"[{name}] has no result for {', '.join(shown[:8])}{more}.",
                'Add a row for each, or one for all with rest = "...".',
            )
        plays = [self.play(entry.node, name) for entry in layout.entries]
        cells = self._cells(cup, layout, plays)
        weights: Counter[int] = Counter()
        for cell in cells.values():
            weights[cell.row] += cell.weight
        rows = tuple(
            Row(entry.key, play.name if play else "", weights[row])
            for row, (entry, play) in enumerate(zip(layout.entries, plays, strict=True))
        )
        title = draft.keys["title"].text(limits.NAME) if "title" in draft.keys else ""
        if len(cells) == len(cup.weights):
            self.tables[name] = Table(name, title or sentence(name), cup, rows, cells)

    def _base(self, draft: TableDraft) -> tuple[Cup | None, list[Entry]]:
        like = draft.keys.get("like")
        if like is None:
            return read_cup(draft.keys, self.dice), []
        name = play_name(like.value)
        originals = [other for other, each in self.drafts.items() if "like" not in each.keys]
        if "dice" in draft.keys or "read" in draft.keys:
            like.fault(
                "A table that is like another uses that one's dice.", "Delete dice and read."
            )
        elif name not in originals:
            like.fault(f"There is no table {quoted(name)} to copy.", suggestion(name, originals))
        elif name in self._layouts:
            cup, layout = self._layouts[name]
            return cup, layout.entries
        return None, []

    def play(self, node: Node, within: str) -> Play | None:
        if type(node.value) not in (int, str):
            node.fault(
                f"The result for {quoted(node.key)} must be a play's name, or runs.",
                "A play of your own goes under [plays].",
            )
            return None
        name = play_name(node.value)
        if not name.startswith("roll "):
            return self.vocabulary.play(name, node)
        table = name.removeprefix("roll ")
        table = within if table == "again" else table
        if table in self.drafts:
            return RollAgain(name, table)
        node.fault(f"There is no table {quoted(table)} to roll.", suggestion(table, self.drafts))
        return None

    def _cells(self, cup: Cup, layout: RowLayout, plays: list[Play | None]) -> dict[Roll, Cell]:
        cells = {}
        for roll, weight in cup.weights.items():
            row = layout.landing.get(roll)
            if row is None or (play := plays[row]) is None:
                continue
            if play.name == AS_ROLLED:
                runs = cup.value(roll)
                if runs is None or runs > limits.RUNS_A_BALL:
                    layout.entries[row].node.fault(
                        f"'{AS_ROLLED}' needs a number of runs up to {limits.RUNS_A_BALL:,}.",
                        "Give the other rolls a row of their own.",
                    )
                    continue
                play = self.vocabulary.as_rolled(runs)
            cells[roll] = Cell(weight, row, play)
        return cells
