"""Exact chances for every position of a game without decisions.

Runs are never taken away, so stopping a chase early, or not batting at all, doesn't change who
wins. The winner is whoever would have more if every innings were played out.
"""

from collections.abc import Iterable
from functools import cached_property

from dicesports.analysis.cache import cached_by_rules
from dicesports.analysis.exact import budget
from dicesports.analysis.exact.leads import Leads, Split
from dicesports.analysis.exact.markov_chain import Chain, Floats, explore
from dicesports.analysis.exact.runs import Runs, trimmed
from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.analysis.sides import for_each_side, sides_alike
from dicesports.core.position import Position, Result, Tiebreak
from dicesports.core.rules import Rules

# An edge and its event take about the room of this many numbers.
_EDGE = 50


class Exact:
    """Pairs are by side."""

    def __init__(self, rules: Rules, chains: tuple[Chain, Chain]) -> None:
        self.rules, self.chains, self.cells = rules, chains, 0
        self.runs = for_each_side(rules, self._runs)
        # The chance of each total in one whole innings.
        self.distributions = for_each_side(rules, lambda side: trimmed(self.runs[side].at()))
        # The distribution of the side that bats first.
        self.innings = self.distributions[rules.schedule.side(0)]
        # What the last n turns of the match add to the lead, by n.
        self.later = [Leads.certain()]
        for side in reversed(rules.schedule.order[1:]):
            self.later.append(self.later[-1].after(side, self.distributions[side]))
            self.cells += 4 * len(self.later[-1].chances)
            budget.check(cells=self.cells)

    def _runs(self, side: int) -> Runs:
        runs = Runs(self.chains[side], held=self.cells)
        self.cells += runs.cells
        return runs

    def rest(self, position: Position) -> Floats:
        """The chance of each number of further runs in this innings, were it played out."""
        side = position.batting
        return self.runs[side].at(self.chains[side].locate(position.situation))

    def split(self, position: Position) -> Split:
        """How the scheduled play, or the extra inning or tie-break in hand, will end."""
        if position.result:
            return decided(position.result)
        if position.tiebreak:
            return tiebreaks(self.rules).split(position.tiebreak)
        later = self.later[self.rules.schedule.last_turn(position.turn) - position.turn]
        lead = position.totals[0] - position.totals[1]
        return later.split(lead, position.batting, self.rest(position), self._if_level)

    def decider(self) -> Split:
        """How one whole tie-break or extra inning will end."""
        schedule = self.rules.schedule
        if schedule.tie == "tiebreak":
            return tiebreaks(self.rules).split(Tiebreak())
        side = schedule.order[-2]
        return self.later[1].split(0, side, self.runs[side].at())

    @cached_property
    def _if_level(self) -> float:
        even = self.rules.tie_stands or sides_alike(self.rules)
        return 0.5 if even else self.decider().if_repeated


def decided(result: Result) -> Split:
    return Split(float(result.winner == 0), float(result.winner is None), float(result.winner == 1))


def _chain_cells(chains: Iterable[Chain]) -> int:
    return sum(_EDGE * len(chain.events) for chain in set(chains))


@cached_by_rules(_chain_cells)
def chains_of(rules: Rules) -> tuple[Chain, Chain]:
    """Each side's innings. Raises OverBudget."""
    return for_each_side(rules, lambda side: explore(rules.for_side(side)))


def chain_of(rules: Rules) -> Chain:
    """The innings of the side that bats first. Raises OverBudget."""
    return chains_of(rules)[rules.schedule.side(0)]


def exact(rules: Rules) -> Exact:
    """The exact chances for a game without decisions. Raises OverBudget."""
    if not rules.innings_alike:
        raise budget.OverBudget("its innings are not all alike")
    return as_if_alike(rules)


@cached_by_rules(lambda found: found.cells + _chain_cells(found.chains))
def as_if_alike(rules: Rules) -> Exact:
    """The same, were every innings like the first. Its figures for that innings always hold."""
    return Exact(rules, chains_of(rules))
