"""Exact chances for every position of a game without decisions.

Runs are never taken away, so stopping a chase early, or not batting at all, doesn't change who
wins. The winner is whoever would have more if every innings were played out.
"""

from collections.abc import Callable
from typing import TypeVar

from dicesports.analysis.cache import Shelf
from dicesports.analysis.exact import budget
from dicesports.analysis.exact.leads import Leads, Split
from dicesports.analysis.exact.markov_chain import Chain, Floats, explore, locate, timeless
from dicesports.analysis.exact.runs import Runs, trimmed
from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.core.position import Position, Result
from dicesports.core.rules import Rules

Item = TypeVar("Item")


class Exact:
    def __init__(self, rules: Rules, chain: Chain) -> None:
        self.rules, self.chain = rules, chain
        self._endless = timeless(rules)
        self.runs = Runs(chain)
        # The chance of each total in one whole innings.
        self.innings = trimmed(self.runs.at())
        self.cells = self.runs.cells
        # What the last n innings of the match add to the lead, by n.
        self.later = self._stacked(self.innings, [1, 0] * rules.innings)

    def _stacked(self, runs: Floats, sides: list[int]) -> list[Leads]:
        stack = [Leads.certain()]
        for side in sides[:-1]:
            stack.append(stack[-1].after(side, runs))
            self.cells += 4 * len(stack[-1].chances)
            budget.check(cells=self.cells)
        return stack

    def rest(self, position: Position) -> Floats:
        """The chance of each number of further runs in this innings, were it played out."""
        return self.runs.at(locate(self.chain, self._endless, position.situation))

    def split(self, position: Position) -> Split:
        """How the scheduled play, or the extra inning or tie-break in hand, will end."""
        if position.result:
            return decided(position.result)
        if position.tiebreak:
            return tiebreaks(self.rules).split(position.tiebreak)
        last = last_turn(self.rules, position)
        lead = position.totals[0] - position.totals[1]
        return self.later[last - position.turn].split(lead, position.batting, self.rest(position))


def last_turn(rules: Rules, position: Position) -> int:
    """The innings that ends the scheduled play, or the extra inning in hand."""
    return max(2 * rules.innings - 1, position.turn | 1)


def decided(result: Result) -> Split:
    return Split(float(result.winner == 0), float(result.winner is None), float(result.winner == 1))


# An edge and its event take about the room of this many numbers.
_EDGE = 50
_chains: Shelf[Chain | str] = Shelf(
    lambda found: 0 if isinstance(found, str) else _EDGE * len(found.events)
)
_solved: Shelf[Exact | str] = Shelf(
    lambda found: 0 if isinstance(found, str) else found.cells + _EDGE * len(found.chain.events)
)


def chain_of(rules: Rules) -> Chain:
    """Raises OverBudget, at once the second time."""
    return _remembered(_chains, rules, lambda: explore(rules))


def exact(rules: Rules) -> Exact:
    """The tables for a game without decisions. Raises OverBudget, at once the second time."""
    return _remembered(_solved, rules, lambda: Exact(rules, chain_of(rules)))


def _remembered(shelf: Shelf[Item | str], rules: Rules, make: Callable[[], Item]) -> Item:
    def attempt() -> Item | str:
        try:
            return make()
        except budget.OverBudget as reason:
            return str(reason)

    found = shelf.get(rules.text, attempt)
    if isinstance(found, str):
        raise budget.OverBudget(found)
    return found
