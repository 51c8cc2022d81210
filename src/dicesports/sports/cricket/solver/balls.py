"""The arithmetic: the batting side's chance at each ball of an over, from those at its end.

Each row of chances runs along the batting side's lead. Rows lie end to end in memory, so that
scoring runs is a shift of the whole block; a margin of certain wins keeps one row off the next.
"""

import numpy as np
from numpy.typing import NDArray

from dicesports.sports.cricket.solver.creases import ALL_OUT
from dicesports.sports.cricket.solver.layout import Block, Layout, Route, Rows

Chances = NDArray[np.float32]


def blank_over(layout: Layout, width: int) -> Chances:
    """Room for six balls and the over's end, with the margin, and a spare row to shift into."""
    return np.ones((7, layout.size + 1, width + layout.margin), np.float32)


def solve_over(layout: Layout, over: Chances, poorer: Chances | None) -> None:
    """Fill in an over from its end. `poorer` is the same over with a bowler's life spent."""
    over[:6, ALL_OUT] = over[6, ALL_OUT]
    room = _Room(layout, over.shape[2])
    for ball in reversed(range(6)):
        room.solve_ball(over[ball], over[ball + 1], None if poorer is None else poorer[ball], ball)


class _Room:
    """Scratch space, used again and again so that it stays in the processor's cache."""

    def __init__(self, layout: Layout, width: int) -> None:
        self.layout = layout
        self.width = width
        self.margin = slice(width - layout.margin, None)
        tallest = max(b.rows.stop - b.rows.start for knot in layout.knots for b in knot.blocks)
        self.gathered = np.ones((tallest + 1, width), np.float32)
        self.term, self.total = np.empty((2, tallest * width), np.float32)

    def solve_ball(self, now: Chances, then: Chances, poorer: Chances | None, ball: int) -> None:
        self.now, self.then, self.last = now, then, ball == 5
        for knot in self.layout.knots:
            for rows in knot.guessed:
                now[rows, : self.margin.start] = 0.5
            parts = []
            for block in knot.blocks:
                ceiling = None if poorer is None else poorer[block.rows].ravel()
                floor = None if block.life_loops else self._floor(block)
                known = self._add(block, block.settled, None, floor, ceiling, None)
                parts.append((block, known, floor, ceiling, now[block.rows]))
            for _ in range(knot.sweeps):
                for block, known, floor, ceiling, chances in parts:
                    if block.life_loops:
                        floor = self._floor(block)
                    out = self.total[: chances.size]
                    total = self._add(block, block.looping, known, floor, ceiling, out)
                    assert total is not None
                    np.divide(total, np.float32(block.ways), chances.ravel())
                    chances[:, self.margin] = 1

    def _floor(self, block: Block) -> Chances | None:
        return None if block.after_life is None else self.now[block.after_life].ravel()

    def _add(
        self,
        block: Block,
        routes: list[Route],
        total: Chances | None,
        floor: Chances | None,
        ceiling: Chances | None,
        out: Chances | None,
    ) -> Chances | None:
        """Add each roll's worth: the striker's re-roll, or the worse of it and the bowler's."""
        size = (block.rows.stop - block.rows.start) * self.width
        term = self.term[:size]
        if out is None:
            out = np.empty(size, np.float32)
        for route in routes:
            source = self._read(self.then if route.uses_ball else self.now, route.rows[self.last])
            for runs, weight in route.scores:
                worth = source[runs : runs + size]
                into = out if total is None else term
                if ceiling is not None:
                    worth = np.minimum(worth, ceiling, out=into)
                if floor is not None:
                    worth = np.maximum(worth, floor, out=into)
                if weight > 1 or (total is None and worth is not out):
                    worth = np.multiply(worth, np.float32(weight), into)
                total = worth if total is None else np.add(total, worth, out)
        return total

    def _read(self, chances: Chances, rows: Rows) -> Chances:
        if isinstance(rows, slice):
            return chances[rows.start :].ravel()
        chances.take(rows, 0, self.gathered[: len(rows)], "clip")
        return self.gathered.ravel()
