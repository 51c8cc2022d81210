# mypy: ignore-errors
"""The bowling, boiled down to the cases that differ in what the fielding side can still do.

A captain's picks matter only for which overs they leave a life in hand. So two attacks are one
case if each can copy whatever the other does, and a pick is never needed if another can copy it.
That is found, not assumed, so it also holds after picks that leave bowlers unable to take turns.
"""

from collections import Counter
from collections.abc import Iterable
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.core.rules import Rules
from dicesports.sports.cricket.engine.bowling import refusal
from dicesports.sports.cricket.engine.situation import Attack, opening
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.budget import TooBig

# Each bowler's overs, lives and whether they are on, sorted. Empty once no life can be used.
Shape = tuple[tuple[int, int, bool], ...]
Matrix = NDArray[np.bool_]
_TOO_MANY = "the overs and lives can be shared among the bowlers in too many ways"


class Spell(NamedTuple):
    """An over in progress, whoever bowls it."""

    # The start of the next over, if no more lives are spent.
    then: int
    # The spell that this becomes when the bowler spends a life, if they have one.
    poorer: int | None


class Over(NamedTuple):
    # For each way that this over can start, the spells worth picking.
    starts: list[tuple[int, ...]]
    spells: list[Spell]
    spell_of: dict[Shape, int]

    def lineage(self, spell: int) -> list[int]:
        """The spell with no lives left, then with one, and so on up to itself."""
        poorer = self.spells[spell].poorer
        return [spell] if poorer is None else [*self.lineage(poorer), spell]

    @property
    def worth_solving(self) -> set[int]:
        return {each for picks in self.starts for spell in picks for each in self.lineage(spell)}


class Attacks:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._met = 0
        if _ways_to_share(rules) > budget.WAYS_TO_SHARE_OVERS:
            raise TooBig(_TOO_MANY)
        first = self._between_overs(self._shape(opening(rules).attack))
        # With no limit on overs every over is like every other, and one stands for them all.
        self.overs = self._limited(first, rules.overs) if rules.overs else [self._endless(first)]

    def spell(self, over: int, attack: Attack | None) -> int:
        """The spell under way in this over, whose bowler has been picked."""
        return self.overs[over].spell_of[self._shape(attack)]

    def _shape(self, attack: Attack | None) -> Shape:
        if attack is None:
            return ()
        bowlers = enumerate(zip(attack.overs, attack.lives, strict=True))
        return self._tidy((overs, lives, at == attack.on) for at, (overs, lives) in bowlers)

    def _tidy(self, bowlers: Iterable[tuple[int, int, bool]]) -> Shape:
        cap = self._rules.overs_each
        shape = sorted((done, lives if on or done != cap else 0, on) for done, lives, on in bowlers)
        return tuple(shape) if any(lives for _, lives, _ in shape) else ()

    def _between_overs(self, shape: Shape) -> Shape:
        cap = self._rules.overs_each
        return self._tidy((*bowler[:2], bowler[2] and bowler[0] != cap) for bowler in shape)

    def _picks(self, shape: Shape) -> list[Shape]:
        if not shape:
            return [()]
        self._met += 1
        if self._met > budget.ATTACKS:
            raise TooBig(_TOO_MANY)
        overs, lives, on = zip(*shape, strict=True)
        attack = Attack(overs, lives, on.index(True) if any(on) else None)
        resting = [(done, left, False) for done, left, _ in shape]
        counted = self._rules.overs is not None
        return [
            self._tidy([*resting[:at], (overs[at] + counted, lives[at], True), *resting[at + 1 :]])
            for at in range(len(shape))
            if shape[at] not in shape[:at] and refusal(self._rules, attack, at) is None
        ]

    def _spells(self, picks: Iterable[Shape]) -> dict[Shape, Shape | None]:
        """These picks and what spending lives makes of them, each after its poorer self."""
        found: dict[Shape, Shape | None] = {}

        def meet(shape: Shape) -> Shape:
            if shape not in found:
                poorer = None
                if any(on and lives for _, lives, on in shape):
                    poorer = meet(self._tidy((done, lives - on, on) for done, lives, on in shape))
                found[shape] = poorer
            return shape

        for shape in picks:
            meet(shape)
        return found

    def _endless(self, first: Shape) -> Over:
        picks: dict[Shape, list[Shape]] = {}
        waiting = [first]
        while waiting:
            if (shape := waiting.pop()) not in picks:
                picks[shape] = self._picks(shape)
                waiting += self._spells(picks[shape])
                if len(picks) > budget.SPELLS_AN_OVER:
                    raise TooBig(_TOO_MANY)
        spells = self._spells(pick for each in picks.values() for pick in each)
        start_of = {shape: number for number, shape in enumerate(picks)}
        spell_of = {shape: number for number, shape in enumerate(spells)}
        return Over(
            [tuple(spell_of[pick] for pick in each) for each in picks.values()],
            [
                Spell(start_of[shape], None if poorer is None else spell_of[poorer])
                for shape, poorer in spells.items()
            ],
            spell_of,
        )

    def _limited(self, first: Shape, count: int) -> list[Over]:
        reached = []
        shapes: Iterable[Shape] = [first]
        for _ in range(count):
            picks = {shape: self._picks(shape) for shape in shapes}
            spells = self._spells(pick for each in picks.values() for pick in each)
            ends = {shape: self._between_overs(shape) for shape in spells}
            reached.append((picks, spells, ends))
            shapes = dict.fromkeys(ends.values())

        overs = []
        start_of = dict.fromkeys(shapes, 0)
        copies: Matrix = np.ones((1, 1), bool)
        for picks, spells, ends in reversed(reached):
            distinct: dict[Spell, int] = {}
            spell_of: dict[Shape, int] = {}
            for shape, poorer in spells.items():
                spell = Spell(start_of[ends[shape]], None if poorer is None else spell_of[poorer])
                spell_of[shape] = distinct.setdefault(spell, len(distinct))
            if len(distinct) > budget.SPELLS_AN_OVER:
                raise TooBig(_TOO_MANY)
            covers = _spells_copy(list(distinct), copies)
            starts: dict[tuple[int, ...], int] = {}
            best: dict[frozenset[int], tuple[int, ...]] = {}
            start_of = {}
            for shape, each in picks.items():
                options = frozenset(spell_of[pick] for pick in each)
                if options not in best:
                    best[options] = _worth_picking(sorted(options), covers)
                start_of[shape] = starts.setdefault(best[options], len(starts))
            copies = _starts_copy(list(starts), covers)
            overs.append(Over(list(starts), list(distinct), spell_of))
        return overs[::-1]


def _ways_to_share(rules: Rules) -> int:
    """A quick count of the tallies of overs, so that hopeless rules need no exploring."""
    alike = Counter(bowler.lives for bowler in rules.bowlers)
    if not any(alike):
        return 1
    return prod(comb(count + (rules.overs_each or 0), count) for count in alike.values())


def _spells_copy(spells: list[Spell], starts_copy: Matrix) -> Matrix:
    """Whether the spell of each row can do all that the spell of each column can."""
    then = [spell.then for spell in spells]
    poorer = [at if spell.poorer is None else spell.poorer for at, spell in enumerate(spells)]
    lifeless = np.array([spell.poorer is None for spell in spells])
    covers: Matrix = starts_copy[np.ix_(then, then)] & (~lifeless[:, None] | lifeless)
    while True:
        fewer = covers & (covers[np.ix_(poorer, poorer)] | lifeless)
        if np.array_equal(fewer, covers):
            return covers
        covers = fewer


def _worth_picking(options: list[int], covers: Matrix) -> tuple[int, ...]:
    # Of spells that copy each other, the first stands for all.
    firsts = sorted({int((covers[spell] & covers[:, spell]).argmax()) for spell in options})
    return tuple(a for a in firsts if not any(covers[b, a] for b in firsts if b != a))


def _starts_copy(starts: list[tuple[int, ...]], covers: Matrix) -> Matrix:
    answered = np.array([covers[list(picks)].any(axis=0) for picks in starts])
    return np.array([answered[:, list(picks)].all(axis=1) for picks in starts]).T
