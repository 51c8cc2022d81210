"""A tie-break's exact chances, and many tie-breaks rolled at once. No lives are spent in one."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count

import numpy as np

from dicesports.analysis.exact.leads import Leads, Split
from dicesports.analysis.exact.markov_chain import Floats, Ints
from dicesports.core.position import Tiebreak
from dicesports.core.rules import Rules
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.tables import CHART
from dicesports.core.tiebreak import next_table, scores

# An outcome for each of these games, given their tables and the rolls that each has had.
# Tables are numbered in the order of the rules, and outcomes straight through all of them.
Roll = Callable[[Ints, Ints, int], Ints]
_BOTH_SIDES = 2 * TIEBREAK_ROLLS


class Tiebreaks:
    def __init__(self, rules: Rules) -> None:
        by_table = scores(rules)
        # The mean rolls in a whole tie-break, those on other tables included.
        self.rolls = _BOTH_SIDES * by_table[CHART].rolls
        self._chances: dict[str, Floats] = {
            name: np.bincount(list(each.runs), list(each.runs.values())).astype(np.float64)
            for name, each in by_table.items()
        }
        # What the last n scores add to the lead, by n.
        self._later = [Leads.certain()]
        for left in range(1, _BOTH_SIDES):
            side = int(left <= TIEBREAK_ROLLS)
            self._later.append(self._later[-1].after(side, self._chances[CHART]))

        self._names = list(rules.tables)
        plays = [each.play for table in rules.tables.values() for each in table.outcomes]
        onward = [next_table(rules, play) for play in plays]
        self._runs = np.array([rules.tiebreak_runs(play) for play in plays])
        self._counts = np.array([table is None for table in onward])
        self._onward = np.array([self._names.index(table or CHART) for table in onward])

    def split(self, now: Tiebreak) -> Split:
        """How the tie-break in hand will end."""
        later, side = self._later[_BOTH_SIDES - 1 - now.rolls], now.rolls // TIEBREAK_ROLLS
        return later.split(now.runs[0] - now.runs[1], side, self._chances[now.table])

    def play(self, now: Tiebreak, games: Ints, roll: Roll) -> tuple[Ints, int]:
        """Finish it in each of these games. Gives side 0's leads, and the rolls made in all."""
        leads = np.full(len(games), now.runs[0] - now.runs[1])
        counted = np.full(len(games), now.rolls)
        tables = np.full(len(games), self._names.index(now.table))
        rolls = 0
        for number in count(now.rolls):
            going = np.flatnonzero(counted < _BOTH_SIDES)
            if not going.size:
                break
            outcomes = roll(games[going], tables[going], number)
            leads[going] += self._runs[outcomes] * np.where(counted[going] < TIEBREAK_ROLLS, 1, -1)
            counted[going] += self._counts[outcomes]
            tables[going] = self._onward[outcomes]
            rolls += going.size
        return leads, rolls


@lru_cache(maxsize=4)
def tiebreaks(rules: Rules) -> Tiebreaks:
    return Tiebreaks(rules)
