"""Solving a match backwards: the last innings first, and in each the last over first.

Every innings is the same problem. The batting side's lead when it ends is worth some chance, and
that is carried back through the overs. For the chase it is 1, ½ or 0.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from dicesports.sports.cricket.solver.balls import Chances, blank_over, solve_over
from dicesports.sports.cricket.solver.packing import Packed, Stretch, pack
from dicesports.sports.cricket.solver.plan import Plan

# The batting side's chance by its lead at the very end. A tie-break favours neither side.
LEVEL_IS_HALF = Stretch(0, np.array([0.5], np.float32))


class Tables(NamedTuple):
    """All that is kept of a solve."""

    # What each innings' last lead is worth.
    endings: list[Packed]
    # By innings, over and the way that the over starts.
    starts: list[list[list[Packed]]]

    def each(self) -> list[Packed]:
        return self.endings + [start for turn in self.starts for over in turn for start in over]

    @property
    def bytes(self) -> int:
        return sum(len(packed.data) for packed in self.each())


def solve_match(plan: Plan) -> Generator[float, None, Tables]:
    """Solve in steps of a few milliseconds, yielding the share done after each."""
    tables = Tables([], [])
    for done in accumulate(_fill(plan, tables)):
        yield done / plan.work
    return tables


def _fill(plan: Plan, tables: Tables) -> Iterator[int]:
    ending = LEVEL_IS_HALF
    for turn in reversed(range(plan.turns)):
        tables.endings.insert(0, pack(Stretch(ending.low, ending.chances[None])))
        tables.starts.insert(0, [])
        high = ending.low + len(ending.chances)
        later = [ending] * (len(plan.attacks.overs[0].starts) if plan.endless else 1)
        for over in reversed(range(len(plan.to_come))):
            leads = range(ending.low - plan.to_come[over], high)
            for _ in range(plan.repeats):
                later = yield from _solve_starts(plan, turn, over, later, leads)
            tables.starts[0].insert(0, [pack(start) for start in later])
        opening = later[0].chances[plan.layout.row(plan.creases.first)]
        ending = _trimmed(Stretch(1 - high, 1 - opening[::-1]), plan.slip)


def _solve_starts(
    plan: Plan, turn: int, number: int, later: list[Stretch], leads: range
) -> Generator[int, None, list[Stretch]]:
    """The chances at each start of this over: the least that any pick leaves the batting side."""
    over, layout = plan.attacks.overs[number], plan.layout
    picked_at = defaultdict(list)
    for start, picks in enumerate(over.starts):
        for spell in picks:
            picked_at[spell].append(start)
    starts = np.ones((len(over.starts), layout.entries, len(leads)), np.float32)
    rooms: list[Chances] = []
    # In this order each spell follows its poorer self, still in the room for one life fewer.
    for lineage in sorted(over.lineage(spell) for spell in over.worth_solving):
        lives, spell = len(lineage) - 1, lineage[-1]
        if len(rooms) == lives:
            rooms.append(blank_over(layout, len(leads)))
        balls = rooms[lives]
        later[over.spells[spell].then].spread(leads.start, balls[6, : layout.entries])
        solve_over(layout, balls, rooms[lives - 1] if lives else None)
        for start in picked_at[spell]:
            np.minimum(starts[start], balls[0, : layout.entries, : len(leads)], out=starts[start])
        yield plan.cost(turn, number)
    return [Stretch(leads.start, chances) for chances in starts]


def _trimmed(stretch: Stretch, slip: float) -> Stretch:
    """Without the leads at which the match is as good as over."""
    start = int((stretch.chances > slip).argmax())
    stop = len(stretch.chances) - int((stretch.chances[::-1] < 1 - slip).argmax())
    return Stretch(stretch.low + start, stretch.chances[start : max(stop, start + 1)])
