"""Solving a match backwards: the last innings first, and in each the last over first.

A turn is one side's innings. Its ending is what each lead is worth to the batting side when it
ends: for the chase, 0 when behind, ½ when level and 1 when ahead. Working back through the overs
gives the chances before the first ball, and those are the ending of the turn before.
The balls inside an over are worked out again when they are asked for, from the next checkpoint.

The lead is the batting side's total less the other side's, so it is negative while they trail.

A roll is worth max(floor, min(it stands, ceiling)). The floor is the chance if the striker spends
a life to roll again, and the ceiling is the chance if the bowler does. A row is the mean of that
over all the rolls.

The rows of a block lie end to end in memory. The chances after scoring 4 are therefore the same
memory, read 4 places further on, with no copy. Each row ends in a margin of certain wins, as wide
as the biggest score, so that such a read never takes chances from the next row.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.arrays import Ints
from dicesports.jobs import Steps, part
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.layout import ALL_OUT, Block, Branch, Group, Layout, Rows
from dicesports.sports.cricket.solver.plan import Plan

Chances = NDArray[np.float32]

# Packing rounds to 2 ** -19. That error never builds up, as the solve itself uses unrounded values.
_STEPS = 1 << 19
# A lost match is not quite 0, since some processors are very slow with floats that are nearly 0.
_LOST = 1e-24


class LeadChances(NamedTuple):
    """Rows whose first column is the lead `low`. Any lower lead loses, and any beyond them wins."""

    low: int
    chances: Chances

    def copy_into(self, low: int, into: Chances) -> None:
        """Fill rows whose first column is another lead."""
        width = into.shape[-1]
        start = min(max(self.low - low, 0), width)
        stop = min(max(self.low + self.chances.shape[-1] - low, 0), width)
        into[..., :start] = _LOST
        into[..., stop:] = 1
        if start < stop:
            shift = low - self.low
            into[..., start:stop] = self.chances[..., start + shift : stop + shift]


class Packed(NamedTuple):
    low: int
    data: bytes


def pack(rows: LeadChances) -> Packed:
    """A row is smooth, so the differences between its differences are small and compress well."""
    steps = np.rint(rows.chances * np.float32(_STEPS)).astype(np.int32)
    for _ in range(2):
        steps[:, 1:] = steps[:, 1:] - steps[:, :-1]
    # Each takes one byte. One that is too big is marked -128, and is listed in full at the end.
    small = steps.astype(np.int8).ravel()
    big = np.flatnonzero(np.abs(steps) > 127)
    small[big] = -128
    shape = np.array([*steps.shape], "<i4")
    coder = zlib.compressobj(1, strategy=zlib.Z_RLE)
    parts = (shape, small, steps.ravel()[big].astype("<i4"))
    data = b"".join(coder.compress(part.tobytes()) for part in parts)
    return Packed(rows.low, data + coder.flush())


def unpack(packed: Packed) -> LeadChances:
    data = zlib.decompress(packed.data)
    rows, width = np.frombuffer(data, "<i4", 2).tolist()
    small = np.frombuffer(data, np.int8, rows * width, 8)
    steps = small.astype(np.int32)
    steps[small == -128] = np.frombuffer(data, "<i4", offset=8 + small.size)
    grid = steps.reshape(rows, width)
    for _ in range(2):
        grid.cumsum(axis=1, out=grid)
    return LeadChances(packed.low, grid.astype(np.float32) / np.float32(_STEPS))


class OverSolver:
    """Fills in `chances`, which are by ball, row and lead, from those at the end of the over.

    Python takes as long to find each array as NumPy takes to do the sums. So the calls for a whole
    over are listed once, with their arrays, and the list is run for each bowling state.
    """

    def __init__(self, layout: Layout, width: int, after_life: Chances | None) -> None:
        """`after_life` is the same over for when the bowler has spent a life. It comes first."""
        self._layout, self._width = layout, width + layout.margin
        # There is one more ball for the over's end, and a spare row for shifted reads to run into.
        self.chances = np.ones((layout.balls_an_over + 1, layout.size + 1, self._width), np.float32)
        tallest = max(b.rows.stop - b.rows.start for group in layout.groups for b in group.blocks)
        most_blocks = max(len(group.blocks) for group in layout.groups)
        # Every ball uses the same scratch arrays, so that they stay in the processor's cache.
        scratch = np.ones((2 * most_blocks + 3, tallest + 1, self._width), np.float32)
        self._gathered, self._term, self._total = scratch[:3]
        self._known, self._floors = scratch[3::2], scratch[4::2]
        # Each is a function, its two arguments and its `out`.
        self._calls: list[tuple[Callable[..., object], Any, Any, Chances]] = []
        for ball in reversed(range(layout.balls_an_over)):
            for group in layout.groups:
                self._list_group(group, ball, None if after_life is None else after_life[ball])

    def solve(self, low: int, end: LeadChances) -> Chances:
        """`low` is the lead of the first column."""
        end.copy_into(low, self.chances[-1, : self._layout.first_rows])
        self.chances[:-1, ALL_OUT] = self.chances[-1, ALL_OUT]
        for function, one, other, out in self._calls:
            function(one, other, out=out)
        return self.chances

    def _list_group(self, group: Group, ball: int, ceilings: Chances | None) -> None:
        now, margin = self.chances[ball], self._width - self._layout.margin
        self._calls += [(_fill, 0.5, None, now[rows, :margin]) for rows in group.guessed]
        # The branches that don't loop are summed once, and each sweep adds the others.
        parts = []
        for block, out, floor_rows in zip(group.blocks, self._known, self._floors, strict=False):
            ceiling = None if ceilings is None else ceilings[block.rows].ravel()
            floor = None if block.life_loops else self._read(now, block.after_life, floor_rows)
            known = self._add(block, block.known, ball, None, floor, ceiling, out)
            parts.append((block, known, floor, ceiling, floor_rows))
        first_sweep = len(self._calls)
        for block, known, floor, ceiling, floor_rows in parts:
            if block.life_loops:
                floor = self._read(now, block.after_life, floor_rows)
            total = self._add(block, block.looping, ball, known, floor, ceiling, self._total)
            self._list(np.divide, total, block.ways, now[block.rows].ravel())
            self._calls.append((_fill, 1, None, now[block.rows, margin:]))
        self._calls += self._calls[first_sweep:] * (group.sweeps - 1)

    def _add(
        self,
        block: Block,
        branches: Sequence[Branch],
        ball: int,
        total: Chances | None,
        floor: Chances | None,
        ceiling: Chances | None,
        out: Chances,
    ) -> Chances | None:
        """`total` plus what each roll of these branches is worth, written into `out`."""
        size = (block.rows.stop - block.rows.start) * self._width
        term, out = self._term.ravel()[:size], out.ravel()[:size]
        for branch in branches:
            rows = branch.rows[ball == self._layout.balls_an_over - 1]
            source = self._read(self.chances[ball + branch.uses_ball], rows, self._gathered)
            assert source is not None
            for runs, weight in branch.scores:
                worth = source[runs : runs + size]
                into = out if total is None else term
                if ceiling is not None:
                    worth = self._list(np.minimum, worth, ceiling, into)
                if floor is not None:
                    worth = self._list(np.maximum, worth, floor[:size], into)
                if weight > 1 or (total is None and worth is not out):
                    worth = self._list(np.multiply, worth, weight, into)
                total = worth if total is None else self._list(np.add, total, worth, out)
        return total

    def _list(self, function: np.ufunc, one: object, other: object, out: Chances) -> Chances:
        self._calls.append((function, one, np.asarray(other, np.float32), out))
        return out

    def _read(self, chances: Chances, rows: Rows | None, spare: Chances) -> Chances | None:
        """These rows end to end, and more after them. Scattered rows are gathered in `spare`."""
        if rows is None:
            return None
        if isinstance(rows, slice):
            return chances[rows.start :].ravel()
        self._calls.append((_gather, chances, rows, spare[: len(rows)]))
        return spare.ravel()


def _fill(value: float, _: None, out: Chances) -> None:
    out.fill(value)


def _gather(chances: Chances, rows: Ints, out: Chances) -> None:
    chances.take(rows, 0, out, "clip")


# The ending of the chase. Level scores are worth ½ with a tie-break too, as it favours nobody.
LEVEL_IS_HALF = LeadChances(0, np.array([0.5], np.float32))
UNSOLVED = Packed(0, b"")


class Solved(NamedTuple):
    """All that is kept of a solve."""

    plan: Plan
    # The ending of each turn, and then the chances before each over: by turn, over and start.
    # `bowling_states` defines a start.
    checkpoints: list[Packed]

    @property
    def bytes(self) -> int:
        return sum(len(packed.data) for packed in self.checkpoints)


class Progress(NamedTuple):
    """A solve between two overs. Its chances are unrounded, so resuming changes no digit."""

    # The overs solved so far, and their checkpoints. The others are UNSOLVED.
    overs: int
    checkpoints: list[Packed]
    # The chances when this innings ends, and at each start of the over that was solved last.
    ending: LeadChances = LEVEL_IS_HALF
    later: Sequence[LeadChances] = ()


def solve_match(
    plan: Plan, begun: Progress | None, keep: Callable[[Progress], None]
) -> Steps[Solved]:
    """Solve in steps of a few milliseconds. `keep` is given the progress after each over."""
    done, checkpoints, ending, later = begun or Progress(0, [UNSOLVED] * plan.checkpoints)
    overs = list(product(range(plan.turns), range(len(plan.runs_to_come)), range(plan.repeats)))[
        ::-1
    ]
    costs = [plan.cost(turn, over) / plan.work for turn, over, _ in overs]
    shares = [0.0, *accumulate(costs)]
    for turn, over, repeats_left in overs[done:]:
        if not later:
            checkpoints[turn] = pack(LeadChances(ending.low, ending.chances[None]))
            later = [ending] * (len(plan.bowling_states.overs[0].starts) if plan.unlimited else 1)
        leads = range(ending.low - plan.runs_to_come[over], ending.low + len(ending.chances))
        later = yield from part(_solve_starts(plan, over, later, leads), *shares[done : done + 2])
        if not repeats_left:
            for at, start in zip(plan.starts(turn, over), later, strict=True):
                checkpoints[at] = pack(start)
                yield shares[done + 1]
        if not (over or repeats_left):
            ending, later = _ending_before(plan, turn, later[0]), ()
        done += 1
        keep(Progress(done, checkpoints, ending, later))
    return Solved(plan, checkpoints)


def _ending_before(plan: Plan, turn: int, first_over: LeadChances) -> LeadChances:
    """The chances as this turn opens, without the leads that are as good as won or lost."""
    low, chances = first_over.low, first_over.chances[plan.layout.row(plan.batting_states.first)]
    if plan.order[turn - 1] != plan.order[turn]:
        # The other side batted before, and its lead and its chance are the opposite.
        low, chances = 1 - low - len(chances), 1 - chances[::-1]
    start = int((chances > plan.tolerance).argmax())
    stop = len(chances) - int((chances[::-1] < 1 - plan.tolerance).argmax())
    return LeadChances(low + start, chances[start : max(stop, start + 1)])


def _solve_starts(
    plan: Plan, number: int, later: Sequence[LeadChances], leads: range
) -> Steps[list[LeadChances]]:
    """The chances at each start of an over, where the captain picks what is worst for the batters.

    `later` has the chances at each start of the next over.
    """
    over, layout = plan.bowling_states.overs[number], plan.layout
    picked_at = defaultdict(list)
    for start, picks in enumerate(over.starts):
        for state in picks:
            picked_at[state].append(start)
    starts = np.ones((len(over.starts), layout.first_rows, len(leads)), np.float32)
    solvers: list[OverSolver] = []
    # There is one solver for each number of lives left. In this order, the solver for one life
    # fewer still holds the state that a life leads to.
    chains = sorted(over.by_lives_left(state) for state in over.worth_solving)
    for done, chain in enumerate(chains):
        yield done / len(chains)
        lives, state = len(chain) - 1, chain[-1]
        if len(solvers) == lives:
            solvers.append(OverSolver(layout, len(leads), solvers[-1].chances if lives else None))
        balls = solvers[lives].solve(leads.start, later[over.states[state].next_start])
        for start in picked_at[state]:
            np.minimum(
                starts[start], balls[0, : layout.first_rows, : len(leads)], out=starts[start]
            )
    return [LeadChances(leads.start, chances) for chances in starts]


class SolvedOver:
    """One over of one innings, for the leads from `low` to `high`.

    A chance is the same to the last bit, whichever range of leads it is asked for in.
    """

    def __init__(self, solved: Solved, turn: int, over: int, low: int, high: int) -> None:
        self._plan, checkpoints = solved
        self.bowling = self._plan.bowling_states.overs[over]
        following = 0 if self._plan.unlimited else over + 1
        in_innings = following < len(self._plan.bowling_states.overs)
        places = self._plan.starts(turn, following) if in_innings else [turn]
        self._later = [checkpoints[at] for at in places]
        ending = unpack(checkpoints[turn])
        won = ending.low + ending.chances.shape[1]
        self.low = min(low, won - 1)
        # The first column of the margin: every lead from there on is won.
        self.width = min(high + 1 + self._plan.horizon, won) - self.low
        self._built: dict[int, Chances] = {}

    def balls(self, state: int) -> Chances:
        """The batting side's chances in this bowling state, by ball, row and lead less `low`."""
        if (balls := self._built.get(state)) is None:
            if sum(each.nbytes for each in list(self._built.values())) > budget.OVER_HELD:
                self._built = {}
            next_start, spent = self.bowling.states[state]
            after_life = None if spent is None else self.balls(spent)
            solver = OverSolver(self._plan.layout, self.width, after_life)
            balls = self._built[state] = solver.solve(self.low, unpack(self._later[next_start]))
        return balls

    def chance(self, state: int, ball: int, row: int, lead: int) -> float:
        return float(self.balls(state)[ball, row, min(lead - self.low, self.width)])
