"""A solved match, which gives the chance from any position and after any option."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis.best_play.innings import Chances
from dicesports.analysis.best_play.layout import Layout
from dicesports.analysis.best_play.turns import TurnKey, key_of
from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.core.position import Position, options
from dicesports.core.rules import Rules


class SolvedTurn(NamedTuple):
    layout: Layout
    # By the clock, with a row for each situation that the layout keeps.
    ticks: list[Chances]
    endings: Chances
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
        return turn, graph.clock(situation), graph.numbers[graph.explorer.essence(situation)]


def _a_chance(value: Any) -> float:
    """Rounding can carry a sum of chances just past 1."""
    return min(max(float(value), 0.0), 1.0)


def final_chance(rules: Rules, position: Position) -> float:
    """Side 0's chance in a match that is over, or is in a tie-break."""
    if position.result:
        return 0.5 if position.result.winner is None else 1.0 - position.result.winner
    assert position.tiebreak
    return tiebreaks(rules).split(position.tiebreak).first
