"""One ball as sums over rows of chances: a row for each crease and each table it can roll on.

Rows with the same striker and table form a block, and are worked together. A wide, a no-ball or
a table that leads back makes blocks depend on each other; such a knot is swept until it settles.
"""

from collections import Counter
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.core.rules import Rules
from dicesports.core.tables import Play, RollAgain
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.creases import ALL_OUT, Creases, Kind, kind_of

Rows = slice | NDArray[np.intp]
# A chance in the middle of a ball is not built on by earlier balls, so it may be less close.
_CLOSE_MID_BALL = 1e-6


class Effect(NamedTuple):
    """What a play does: it goes on to another table, or is a delivery of some kind."""

    to: str | Kind
    runs: int

    @property
    def uses_ball(self) -> bool:
        return isinstance(self.to, Kind) and self.to.legal


def effect_of(play: Play) -> Effect:
    if isinstance(play, RollAgain):
        return Effect(play.table, 0)
    assert isinstance(play, CricketPlay)
    return Effect(kind_of(play), play.total)


def weighted_effects(rules: Rules, table: str) -> list[tuple[Effect, int]]:
    weights: Counter[Effect] = Counter()
    for outcome in rules.tables[table].outcomes:
        weights[effect_of(outcome.play)] += outcome.weight
    return sorted(weights.items(), key=repr)


class Route(NamedTuple):
    """The rolls that take a block to the same rows."""

    uses_ball: bool
    # In the middle of an over, and on its last ball.
    rows: tuple[Rows, Rows]
    # Runs, and the throws that score them.
    scores: list[tuple[int, int]]


class Block(NamedTuple):
    rows: slice
    ways: int
    # The same rows after the striker has spent a life, if they have one.
    after_life: Rows | None
    # Routes that are known before the block's knot is begun, and the others.
    settled: list[Route]
    looping: list[Route]
    # Whether spending a life stays in the knot.
    life_loops: bool


class Knot(NamedTuple):
    blocks: list[Block]
    sweeps: int
    # The rows that its sweeps need a first guess for.
    guessed: list[slice]


class _Draft(NamedTuple):
    rows: slice
    ways: int
    after_life: Rows | None
    life_block: int | None
    # Each with the blocks of this same ball that it reads.
    routes: list[tuple[Route, set[int]]]

    @property
    def reads(self) -> set[int]:
        blocks = {block for _, read in self.routes for block in read}
        return blocks if self.life_block is None else blocks | {self.life_block}


class Layout:
    """Row ALL_OUT holds the end of the innings, and the first `entries` rows begin a ball."""

    def __init__(self, rules: Rules, creases: Creases, slip: float) -> None:
        self._creases = creases
        self._effects = {name: weighted_effects(rules, name) for name in rules.tables}
        # The furthest that one roll can move the lead.
        self.margin = max(
            1, *(effect.runs for each in self._effects.values() for effect, _ in each)
        )
        strikers: dict[tuple[str, int], list[int]] = {}
        for number, crease in sorted(enumerate(creases.all[1:], 1), key=lambda each: each[1]):
            strikers.setdefault((crease.table, crease.lives), []).append(number)
        groups = [(own, members) for (own, _), members in strikers.items()]
        self._entry_blocks = len(groups)
        self.entries = len(creases.all)
        groups += [(name, members) for own, members in groups for name in self._beyond(own)]
        if sum(len(members) for _, members in groups) > budget.ROWS:
            raise TooBig("the batters' lives and tables combine in too many ways")

        self._rows = {(ALL_OUT, ""): ALL_OUT}
        self._block_of = [-1]
        for block, (table, members) in enumerate(groups):
            for number in members:
                self._rows[number, table] = len(self._rows)
                self._block_of.append(block)
        self.size = len(self._rows)
        drafts = [self._draft(table, members, rules) for table, members in groups]
        self.knots = [self._knot(drafts, members, slip) for members in _knots(drafts)]

    def row(self, crease: int, table: str | None = None) -> int:
        """The row for a roll on this table, or for the first roll of a ball."""
        return self._rows[crease, self._creases.all[crease].table if table is None else table]

    def row_or_none(self, crease: int, table: str) -> int | None:
        return self._rows.get((crease, table))

    def following(self, crease: int, effect: Effect, last: bool) -> int:
        if isinstance(effect.to, str):
            return self.row(crease, effect.to)
        return self.row(self._creases.after[effect.to, last][crease])

    def _beyond(self, table: str) -> list[str]:
        found = [table]
        for name in found:
            onward = (effect.to for effect, _ in self._effects[name])
            found += [to for to in onward if isinstance(to, str) and to not in found]
        return found[1:]

    def _draft(self, table: str, members: list[int], rules: Rules) -> _Draft:
        scores: dict[str | Kind, list[tuple[int, int]]] = {}
        for effect, weight in self._effects[table]:
            scores.setdefault(effect.to, []).append((effect.runs, weight))
        routes = []
        for to, each in scores.items():
            effect = Effect(to, 0)
            mid, last = ([self.following(c, effect, end) for c in members] for end in (False, True))
            read = set() if effect.uses_ball else {self._block_of[row] for row in mid} - {-1}
            routes.append((Route(effect.uses_ball, (_rows(mid), _rows(last)), each), read))
        first = self.row(members[0], table)
        draft = _Draft(
            slice(first, first + len(members)), rules.tables[table].cup.ways, None, None, routes
        )
        if not self._creases.all[members[0]].lives:
            return draft
        poorer = [self.row(self._creases.after_life[number], table) for number in members]
        return draft._replace(after_life=_rows(poorer), life_block=self._block_of[poorer[0]])

    def _knot(self, drafts: list[_Draft], members: list[int], slip: float) -> Knot:
        blocks = []
        guessed: set[int] = set()
        for place, member in enumerate(members):
            draft = drafts[member]
            life_loops = draft.life_block in members
            settled: list[Route] = []
            looping: list[Route] = []
            for route, read in draft.routes:
                (looping if life_loops or read & set(members) else settled).append(route)
            guessed |= draft.reads & set(members[place:])
            blocks.append(
                Block(draft.rows, draft.ways, draft.after_life, settled, looping, life_loops)
            )
        sweeps = self._sweeps(drafts, members, slip)
        return Knot(blocks, sweeps, [drafts[member].rows for member in sorted(guessed)])

    def _sweeps(self, drafts: list[_Draft], members: list[int], slip: float) -> int:
        """Sweeps enough to forget the worst first guess. The count never depends on the chances."""
        error = dict.fromkeys(members, 0.5)
        for sweeps in range(1, budget.SWEEPS + 1):
            for member in members:
                draft = drafts[member]
                life = 0.0 if draft.life_block is None else error.get(draft.life_block, 0.0)
                error[member] = sum(
                    sum(weight for _, weight in route.scores)
                    * max([life, *(error.get(block, 0.0) for block in read)])
                    for route, read in draft.routes
                )
                error[member] /= draft.ways
            if all(
                left <= (slip if member < self._entry_blocks else _CLOSE_MID_BALL)
                for member, left in error.items()
            ):
                return sweeps
        raise TooBig("one ball can take too many rolls")


def _rows(rows: list[int]) -> Rows:
    """A slice where one will do, since reading it makes no copy."""
    run = range(rows[0], rows[0] + len(rows))
    return slice(run.start, run.stop) if rows == list(run) else np.array(rows)


def _knots(drafts: list[_Draft]) -> list[list[int]]:
    """Blocks that depend on each other, each set after those that it reads."""
    leads = np.eye(len(drafts), dtype=bool)
    for block, draft in enumerate(drafts):
        leads[block, list(draft.reads)] = True
    for via in range(len(drafts)):
        leads[leads[:, via]] |= leads[via]
    first = (leads & leads.T).argmax(axis=1).tolist()
    reads: dict[int, set[int]] = {knot: set() for knot in first}
    for block, draft in enumerate(drafts):
        reads[first[block]] |= {first[read] for read in draft.reads} - {first[block]}
    # Later tables first, so that one sweep carries a whole ball back to its first roll.
    return [
        [block for block in reversed(range(len(drafts))) if first[block] == knot]
        for knot in TopologicalSorter(reads).static_order()
    ]
