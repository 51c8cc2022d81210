"""The general solver, which solves a match from its last turn back to its first.

It first finds the turns that a match can have, how each can open, and what follows each way that
it can end. `innings.py` solves one turn, and a `MatchSolution` reads chances from them all.
"""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis import budget
from dicesports.analysis.arrays import Floats
from dicesports.analysis.best_play.innings import ByLead, InningsSolver, Layout
from dicesports.analysis.cache import for_each_side
from dicesports.analysis.exact.chances import final_chance
from dicesports.analysis.graph import Ending, Graph, components, explorer_for, least_moves
from dicesports.core.match import after_innings, options, start
from dicesports.core.position import Position, Result
from dicesports.core.rules import Rules
from dicesports.core.schedule import Schedule
from dicesports.jobs import Job, SharedJobs, Steps
from dicesports.rulefile.rulebook import Rulebook

_SITUATIONS_A_STEP = 200


class TurnKey(NamedTuple):
    """These sort into the order of play."""

    number: int
    # Whether a side has passed its turn, and so changed the order.
    reordered: bool
    schedule: Schedule


class Opening(NamedTuple):
    turn: TurnKey
    situation: int


# What follows an ending, for each band of leads: another turn, or a position in which the
# innings are over.
Successors = tuple[Opening | Position, ...]


@dataclass
class Turn:
    graph: Graph
    openings: set[int] = field(default_factory=set)
    # By the number of the ending.
    successors: dict[int, Successors] = field(default_factory=dict)


def key_of(rules: Rules, position: Position) -> TurnKey:
    """Late extra innings are all alike, so the first of them stands for the rest."""
    schedule, turn, alike = position.schedule, position.turn, rules.turns_that_differ
    number = turn if turn < alike else alike + turn % 2
    return TurnKey(number, schedule.order != rules.schedule.order, schedule)


def bands(rules: Rules) -> list[int]:
    """The batting side's leads at which a new band begins. Within one, the same thing follows."""
    return sorted({each for lead in rules.deciding_leads for each in (lead, 1 - lead)})


def following(rules: Rules, schedule: Schedule, turn: int, ending: Ending, lead: int) -> Position:
    """What follows this ending, if the side batting has this lead."""
    totals = (0, lead) if schedule.side(turn) else (lead, 0)
    if ending.passed:
        return Position(schedule.passed(turn), turn, totals, ending.situation)
    return after_innings(rules, Position(schedule, turn, totals, ending.situation))


class Turns:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.bands = rules, bands(rules)
        self.graphs = for_each_side(rules, lambda side: Graph(explorer_for(rules.for_side(side))))
        self.found: dict[TurnKey, Turn] = {}
        self._waiting: set[TurnKey] = set()
        self._endings: dict[tuple[Graph, frozenset[int]], set[int]] = {}
        self._laid_out = 0

    def explore(self) -> Iterator[None]:
        """Find them all, in short steps. Raises OverBudget."""
        self._opening(start(self.rules))
        while self._waiting:
            self._waiting.remove(key := min(self._waiting))
            turn = self.found[key]
            for explored, _ in enumerate(turn.graph.explore(), 1):
                budget.check_solve(moves=sum(graph.size for graph in set(self.graphs)))
                if not explored % _SITUATIONS_A_STEP:
                    yield
            for explored, ending in enumerate(self._endings_of(turn) - turn.successors.keys()):
                turn.successors[ending] = self._successor(key, turn.graph.endings[ending])
                if not explored % _SITUATIONS_A_STEP:
                    yield

    def _opening(self, position: Position) -> Opening:
        key, graph = key_of(self.rules, position), self.graphs[position.batting]
        turn, number = self.found.setdefault(key, Turn(graph)), graph.number(position.situation)
        if number not in turn.openings:
            turn.openings.add(number)
            self._waiting.add(key)
        return Opening(key, number)

    def _endings_of(self, turn: Turn) -> set[int]:
        graph, openings = key = turn.graph, frozenset(turn.openings)
        if key not in self._endings:
            groups = components(openings, graph.targets)
            edges = [edge for group in groups for at in group for edge in graph.edges[at]]
            self._laid_out += len(edges)
            budget.check_solve(laid_out=self._laid_out)
            # Ending 0 is the clock running out, which no edge leads to.
            timed = {0} if graph.explorer.limit else set()
            self._endings[key] = timed | {~edge.target for edge in edges if edge.target < 0}
        return self._endings[key]

    def _successor(self, key: TurnKey, ending: Ending) -> Successors:
        """Leads that would have won at once are left out."""
        winning = key.schedule.winning_lead(key.number)
        leads = [lead for lead in (self.bands[0] - 1, *self.bands) if not winning or lead < winning]
        positions = (following(self.rules, key.schedule, key.number, ending, x) for x in leads)
        # Without its last situation, one result is the same however it came about.
        plain = self.graphs[0].endings[0].situation
        return tuple(
            each._replace(situation=plain) if each.result or each.tiebreak else self._opening(each)
            for each in positions
        )


class SolvedTurn(NamedTuple):
    layout: Layout
    # By the clock, with a row for each situation that the layout keeps.
    ticks: list[ByLead]
    endings: ByLead
    ending_rows: Mapping[int, int]

    @property
    def bytes(self) -> int:
        return sum(each.values.nbytes for each in (*self.ticks, self.endings))

    def chance(self, side: int, clock: int, number: int, leads: Any) -> Any:
        """From a situation or an ending, at one lead or at an array of them."""
        if number < 0:
            return self.endings.at(self.ending_rows[~number], leads)
        if (row := self.layout.phase(clock).kept.get(number)) is not None:
            return self.ticks[clock].at(row, leads).astype(np.float64)
        after = self.after_each_edge(side, clock, number, leads)
        if choice := self.layout.graph.situations[number].choice:
            return np.min(after, axis=0) if side ^ choice.by_fielding else np.max(after, axis=0)
        return sum(after)

    def after_each_edge(self, side: int, clock: int, number: int, leads: Any) -> list[Any]:
        graph = self.layout.graph
        return [
            edge.chance * self.chance(side, *graph.onward(clock, edge), leads + edge.runs)
            for edge in graph.edges[number]
        ]


class MatchSolution:
    def __init__(
        self, rules: Rules, turns: Mapping[TurnKey, SolvedTurn], final: Callable[[Position], float]
    ) -> None:
        """`final` is the chance once the innings are over."""
        self._rules, self._turns, self._final = rules, turns, final
        self.bytes = sum(turn.bytes for turn in turns.values())

    def value(self, position: Position) -> float:
        if position.result or position.tiebreak:
            return self._final(position)
        turn, clock, number = self.locate(position)
        return _a_chance(turn.chance(position.batting, clock, number, position.lead))

    def option_values(self, position: Position) -> dict[str, float]:
        if not (offered := options(self._rules, position)):
            return {}
        values = map(_a_chance, self.by_lead(position, position.lead))
        return dict(zip(offered, values, strict=True))

    def by_lead(self, position: Position, leads: Any) -> list[Any]:
        """The chance after each option, were the batting side to have these leads."""
        turn, clock, number = self.locate(position)
        explored = turn.layout.graph.situations[number].choice
        if explored and position.choice and explored.kind == position.choice.kind:
            return turn.after_each_edge(position.batting, clock, number, leads)
        # The graph leaves out a choice that makes no difference.
        chance = turn.chance(position.batting, clock, number, leads)
        return [chance] * len(options(self._rules, position))

    def leads_in_doubt(self, position: Position) -> range:
        """Beyond these, the chances from this situation stay as they are."""
        turn, clock, _ = self.locate(position)
        return range(turn.ticks[clock].low - turn.layout.most_runs, turn.ticks[clock].high + 1)

    def locate(self, position: Position) -> tuple[SolvedTurn, int, int]:
        turn = self._turns[key_of(self._rules, position)]
        graph, situation = turn.layout.graph, position.situation
        return turn, graph.clock(situation), graph.numbers[graph.explorer.canonical(situation)]


def _a_chance(value: Any) -> float:
    """Rounding can carry a sum of chances just past 1."""
    return min(max(float(value), 0.0), 1.0)


# The share of the progress bar that exploring takes.
_EXPLORING = 0.1


def solve_match(rules: Rules, level: bool = False) -> Generator[float, None, MatchSolution]:
    """Yields the share done, in short steps. Raises OverBudget.

    With `level`, it finds the chance that the play in hand ends level, and not that of a win.
    """
    turns = Turns(rules)
    for steps, _ in enumerate(turns.explore()):
        yield _EXPLORING * steps / (steps + 20)
    solver = _MatchSolver(turns, level)
    order = sorted(turns.found, reverse=True)
    repeated = [key for key in order if key.number >= rules.turns_that_differ]
    for _ in solver.solve_extra_innings(repeated):
        yield _EXPLORING
    for done, key in enumerate(order[len(repeated) :], len(repeated)):
        for share in solver.solve(key):
            yield _EXPLORING + (1 - _EXPLORING) * (done + share) / len(order)
    return MatchSolution(rules, solver.solved, solver.final)


class _MatchSolver:
    def __init__(self, turns: Turns, level: bool) -> None:
        self.turns, self.rules, self.level = turns, turns.rules, level
        self.solved: dict[TurnKey, SolvedTurn] = {}
        self._openings: dict[Opening, ByLead] = {}
        self._layouts: dict[tuple[Graph, frozenset[int], tuple[int, ...]], Layout] = {}
        # Best play is promised to 1e-6, and odds without choices to 1e-9.
        coarse = self.rules.has_decisions
        self._innings = InningsSolver(*((1e-10, np.float32) if coarse else (1e-12, np.float64)))
        self.final: Callable[[Position], float] = (
            _is_level if level else partial(final_chance, self.rules)
        )

    def solve(self, key: TurnKey) -> Iterator[float]:
        turn = self.turns.found[key]
        successors: dict[Successors, int] = {}
        rows = {
            at: successors.setdefault(turn.successors[at], len(successors))
            for at in sorted(turn.successors)
        }
        # Turns with the same graph, openings and rows of endings share a layout.
        shape = turn.graph, frozenset(turn.openings), tuple(rows.values())
        if shape not in self._layouts:
            self._layouts[shape] = Layout(turn.graph, turn.openings, rows)
        layout, endings = self._layouts[shape], self._endings(key, list(successors))
        held = sum(each.bytes for other, each in self.solved.items() if other != key)
        side = key.schedule.side(key.number)
        first, ticks = yield from self._innings.solve(layout, side, endings, held)
        self.solved[key] = SolvedTurn(layout, ticks, endings, rows)
        for number in turn.openings:
            row = first.values[layout.phase(0).kept[number]]
            self._openings[Opening(key, number)] = self._trimmed(first.low, row)

    def solve_extra_innings(self, keys: list[TurnKey]) -> Iterator[float]:
        """An extra inning that ends level leads to another, so its chances depend on themselves.

        They are guessed and solved in turn until the guess stands. Each round shrinks the error by
        about the same ratio, so every third round jumps to where that would end.
        """
        if not keys:
            return
        openings = [Opening(keys[-1], number) for number in self.turns.found[keys[-1]].openings]
        guess, moved = np.full(len(openings), 0.5), np.zeros(len(openings))
        for number in count(1):
            for opening, chance in zip(openings, guess, strict=True):
                self._openings[opening] = ByLead(0, np.array([[chance]]))
            for key in keys:
                yield from self.solve(key)
            found = np.array([self._openings[opening].at(0, 0) for opening in openings])
            before, moved = moved, found - guess
            if self.level or np.abs(moved).max() < self._innings.tolerance:
                return
            ratio = 0.0 if number % 3 else float(moved @ before / (before @ before))
            guess = np.clip(found + moved * (ratio / (1 - ratio) if 0 < ratio < 1 else 0), 0, 1)

    def _endings(self, key: TurnKey, successors: list[Successors]) -> ByLead:
        """The chances once the turn is over, with a row for each of these successors."""
        bands, side = self.turns.bands, key.schedule.side(key.number)
        parts = {each: self._after(key, each) for successor in successors for each in successor}
        winning = key.schedule.winning_lead(key.number)
        low = min(bands[0] - 1, *(each.low for each in parts.values()))
        high = winning or max(bands[-1], *(each.high for each in parts.values()))
        starts = [low, *(lead for lead in bands if not winning or lead < winning), high + 1]
        values = np.empty((len(successors), high - low + 1))
        for row, successor in zip(values, successors, strict=True):
            for each, first, stop in zip(successor, starts, starts[1:], strict=False):
                row[first - low : stop - low] = parts[each].at(0, np.arange(first, stop))
        if winning:
            values[:, -1] = 0.0 if self.level else 1.0 - side
        return ByLead(low, values)

    def _after(self, key: TurnKey, successor: Opening | Position) -> ByLead:
        """One row, by the lead of the side that batted in this turn."""
        if isinstance(successor, Position):
            return ByLead(0, np.array([[self.final(successor)]]))
        if self.level and key.schedule.is_chase(key.number):
            # Another turn follows a chase only if the scores are level.
            return ByLead(0, np.ones((1, 1)))
        chances, (turn, _, schedule) = self._openings[successor], successor.turn
        if schedule.side(turn) == key.schedule.side(key.number):
            return chances
        return ByLead(-chances.high, chances.values[:, ::-1])

    def _trimmed(self, low: int, row: Floats) -> ByLead:
        """Without the leads at either end that make no difference."""
        rises, falls = (np.abs(row - row[end]) > self._innings.tolerance for end in (0, -1))
        if not (rises.any() and falls.any()):
            return ByLead(0, row[None, :1].copy())
        first, last = int(rises.argmax()) - 1, len(row) - int(falls[::-1].argmax())
        kept = row[min(first, last) : max(first, last) + 1].copy()
        kept[0], kept[-1] = row[0], row[-1]
        return ByLead(low + min(first, last), kept[None])


def _is_level(position: Position) -> float:
    result = position.result or Result(None, "tie")
    return float(result.by in ("tie", "tiebreak"))


# Everyone who wants the same solve shares its job.
_solves = SharedJobs[MatchSolution](16, 2 * budget.MEMORY, lambda solution: solution.bytes)


def solve_of(rules: Rules, level: bool = False) -> Job[MatchSolution]:
    """With `level`, it is for the chance of level scores, and not for that of a win.

    Raises OverBudget if that is plain before any work. Otherwise the job may raise it.
    """

    def new() -> Job[MatchSolution]:
        budget.check_solve(guessed=Rulebook.class_for(rules.sport).explorer(rules).rough_size())
        return Job(lambda: _solve(rules, level), budget.PATIENCE)

    return _solves.get((rules.text, level), new)


def _solve(rules: Rules, level: bool) -> Steps[MatchSolution]:
    budget.check_solve(moves=least_moves(rules.for_side(0)))
    with suppress(MemoryError):
        return (yield from solve_match(rules, level))
    raise budget.too_big("this machine has too little memory")
