"""Which row each roll lands on, when later files write over earlier ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicesports.core.dice import Roll, written
from dicesports.rulefile.reading.extends import misplaced
from dicesports.rulefile.reading.nodes import Node
from dicesports.rulefile.reading.patterns import KEYWORDS, PatternError, Patterns
from dicesports.text import quoted


class Entry(NamedTuple):
    key: str
    node: Node


class RowLayout(NamedTuple):
    """Rows that stand alone in one file, and the one that each reading lands on."""

    entries: list[Entry]
    landing: dict[Roll, int]


def lay_out(layers: Sequence[Sequence[Entry]], patterns: Patterns) -> RowLayout:
    """Each layer's rows take their rolls from the layers before."""
    layers = [layer for layer in layers if layer] or [[]]
    entries: list[Entry] = []
    landing: dict[Roll, int] = {}
    for layer in layers:
        own = _resolve(layer, patterns, report=True) or {}
        landing |= {roll: len(entries) + row for roll, row in own.items()}
        entries += layer
    if len(layers) == 1 and not any(entry.node.source.built_in for entry in entries):
        return RowLayout(entries, landing)
    inherited = len(entries) - len(layers[-1])
    return _flatten(
        entries, landing, patterns, by_roll=min(landing.values(), default=0) < inherited
    )


def _resolve(layer: Sequence[Entry], patterns: Patterns, report: bool) -> dict[Roll, int] | None:
    """The row for each reading. Unless reporting, None if a row is faulty or two clash."""
    claims: dict[tuple[int, Roll], int] = {}
    for row, entry in enumerate(layer):
        try:
            # A built-in game's row for a face that the user's die lacks is no fault of theirs.
            strict = not (report and entry.node.source.built_in)
            matches = list(patterns.match(entry.key, strict))
        except PatternError as error:
            if not report:
                return None
            message, mend = error.args
            stray = not entry.key[:1].isdigit() and misplaced(entry.key)
            entry.node.fault(message, stray or mend)
            continue
        clashes = [
            (roll, layer[other])
            for rank, rolls in matches
            for roll in rolls
            if (other := claims.setdefault((rank, roll), row)) != row
        ]
        if clashes and not report:
            return None
        if clashes:
            roll, rival = clashes[0]
            line = f" on line {rival.node.line}" if rival.node.line else ""
            entry.node.fault(
                f"The roll {written(roll)} is given twice: here and by {quoted(rival.key)}{line}.",
                "Take it out of one row.",
            )
    # The most particular claim is written last.
    return {roll: row for (_, roll), row in sorted(claims.items(), key=lambda each: -each[0][0])}


def _flatten(
    entries: list[Entry], landing: Mapping[Roll, int], patterns: Patterns, by_roll: bool
) -> RowLayout:
    """One layer with the same effect, keeping as many keys as written as it can."""
    owned: dict[int, list[Roll]] = defaultdict(list)
    for roll in patterns.cup.weights:
        if roll in landing:
            owned[landing[roll]].append(roll)
    # Rows from several files are put in the order of their rolls, and a file's own keep theirs.
    order = (
        sorted(owned, key=lambda row: entries[row].key in KEYWORDS) if by_roll else sorted(owned)
    )
    wanted = {roll: place for place, row in enumerate(order) for roll in owned[row]}
    spelled = [entries[row]._replace(key=patterns.spell(owned[row])) for row in order]
    as_written = [entries[row] for row in order]
    mixed = [
        entry if entry.key in KEYWORDS or "*" in entry.key else plain
        for entry, plain in zip(as_written, spelled, strict=True)
    ]
    for attempt in (as_written, mixed):
        distinct = len({entry.key for entry in attempt}) == len(attempt)
        if distinct and _resolve(attempt, patterns, report=False) == wanted:
            return RowLayout(attempt, wanted)
    return RowLayout(spelled, wanted)
