"""Bowling states: all that the solver needs to know about the side that is fielding.

Bowlers differ only in their lives, so the captain's picks matter only for which overs are bowled
by someone with a life. That lets thousands of ways to share out the overs be solved as a few.

- A tally lists each bowler's overs and lives, without their names.
- A bowling state is an over in progress, once its bowler has been picked.
- A start is the moment before an over. It is a choice between bowling states.
- One state covers another if, from it, the fielding side can spend lives in every way that it
  could from the other. A covered state is never worth picking.

For example, with one over left, a bowler with a life covers a bowler with none. Any two bowlers
with one life then cover each other, and so are solved once. Covering is worked out from the
engine's legal picks, so it stays right after odd picks that limit who can bowl later.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicesports.sports.cricket.engine.innings import first_situation, refusal
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Attack
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.budget import TooBig

# For each bowler: overs bowled, lives left, and whether they bowl this over or bowled the last.
# It is sorted, and is empty once no life can be used.
Tally = tuple[tuple[int, int, bool], ...]
Matrix = NDArray[np.bool_]
_TOO_MANY = "the overs and lives can be shared among the bowlers in too many ways"


class BowlingState(NamedTuple):
    # The start of the next over, if no more lives are spent.
    next_start: int
    # The state that this becomes when the bowler spends a life, if they have one.
    after_life: int | None


class Over(NamedTuple):
    # For each start of this over, the numbers of the states that are worth picking.
    starts: list[tuple[int, ...]]
    states: list[BowlingState]
    number_of: dict[Tally, int]

    def by_lives_left(self, state: int) -> list[int]:
        """What this state becomes with no lives left, then with one, and so on up to itself."""
        spent = self.states[state].after_life
        return [state] if spent is None else [*self.by_lives_left(spent), state]

    @property
    def worth_solving(self) -> set[int]:
        return {n for picks in self.starts for pick in picks for n in self.by_lives_left(pick)}


class BowlingStates:
    def __init__(self, rules: CricketRules) -> None:
        self._rules = rules
        self._explored, self._tally = 0, lru_cache(1024)(self._tally_of)
        if _ways_to_share(rules) > budget.WAYS_TO_SHARE_OVERS:
            raise TooBig(_TOO_MANY)
        first = self._between_overs(self._tally(first_situation(rules).attack))
        # With no limit on overs every over is like every other, and one stands for them all.
        self.overs = self._limited(first, rules.overs) if rules.overs else [self._unlimited(first)]

    def number(self, over: int, attack: Attack | None) -> int:
        """The number of the bowling state in this over, whose bowler has been picked."""
        return self.overs[over].number_of[self._tally(attack)]

    def _tally_of(self, attack: Attack | None) -> Tally:
        if attack is None:
            return ()
        bowlers = enumerate(zip(attack.overs, attack.lives, strict=True))
        return self._tidy((overs, lives, at == attack.on) for at, (overs, lives) in bowlers)

    def _tidy(self, bowlers: Iterable[tuple[int, int, bool]]) -> Tally:
        """Sort the bowlers, and forget the lives of those who can't bowl again."""
        cap = self._rules.overs_each
        tally = sorted((done, lives if on or done != cap else 0, on) for done, lives, on in bowlers)
        return tuple(tally) if any(lives for _, lives, _ in tally) else ()

    def _between_overs(self, tally: Tally) -> Tally:
        cap = self._rules.overs_each
        return self._tidy((*bowler[:2], bowler[2] and bowler[0] != cap) for bowler in tally)

    def _picks(self, tally: Tally) -> list[Tally]:
        """The tally after each legal pick. Of bowlers who are alike, only one is tried."""
        if not tally:
            return [()]
        self._explored += 1
        if self._explored > budget.TALLIES:
            raise TooBig(_TOO_MANY)
        overs, lives, on = zip(*tally, strict=True)
        attack = Attack(overs, lives, on.index(True) if any(on) else None)
        resting = [(done, left, False) for done, left, _ in tally]
        counted = self._rules.overs is not None
        return [
            self._tidy([*resting[:at], (overs[at] + counted, lives[at], True), *resting[at + 1 :]])
            for at in range(len(tally))
            if tally[at] not in tally[:at] and refusal(self._rules, attack, at) is None
        ]

    def _with_lives_spent(self, picks: Iterable[Tally]) -> dict[Tally, Tally | None]:
        """Map each tally to the one after its bowler spends a life, which is listed earlier."""
        found: dict[Tally, Tally | None] = {}

        def add(tally: Tally) -> Tally:
            if tally not in found:
                spent = None
                if any(on and lives for _, lives, on in tally):
                    spent = add(self._tidy((done, lives - on, on) for done, lives, on in tally))
                found[tally] = spent
            return tally

        for tally in picks:
            add(tally)
        return found

    def _unlimited(self, first: Tally) -> Over:
        picks: dict[Tally, list[Tally]] = {}
        waiting = [first]
        while waiting:
            if (tally := waiting.pop()) not in picks:
                picks[tally] = self._picks(tally)
                waiting += self._with_lives_spent(picks[tally])
                if len(picks) > budget.BOWLING_STATES_AN_OVER:
                    raise TooBig(_TOO_MANY)
        states = self._with_lives_spent(pick for each in picks.values() for pick in each)
        start_of = {tally: number for number, tally in enumerate(picks)}
        number_of = {tally: number for number, tally in enumerate(states)}
        return Over(
            [tuple(number_of[pick] for pick in each) for each in picks.values()],
            [
                BowlingState(start_of[tally], None if spent is None else number_of[spent])
                for tally, spent in states.items()
            ],
            number_of,
        )

    def _limited(self, first: Tally, count: int) -> list[Over]:
        # Go forwards to find every tally that each over can have.
        reached = []
        tallies: Iterable[Tally] = [first]
        for _ in range(count):
            picks = {tally: self._picks(tally) for tally in tallies}
            states = self._with_lives_spent(pick for each in picks.values() for pick in each)
            ends = {tally: self._between_overs(tally) for tally in states}
            reached.append((picks, states, ends))
            tallies = dict.fromkeys(ends.values())

        # Then go backwards, giving one number to the tallies that have the same future.
        overs = []
        start_of = dict.fromkeys(tallies, 0)
        starts_cover: Matrix = np.ones((1, 1), bool)
        for picks, states, ends in reversed(reached):
            distinct: dict[BowlingState, int] = {}
            number_of: dict[Tally, int] = {}
            for tally, spent in states.items():
                after_life = None if spent is None else number_of[spent]
                state = BowlingState(start_of[ends[tally]], after_life)
                number_of[tally] = distinct.setdefault(state, len(distinct))
            if len(distinct) > budget.BOWLING_STATES_AN_OVER:
                raise TooBig(_TOO_MANY)
            covers = _states_cover(list(distinct), starts_cover)
            starts: dict[tuple[int, ...], int] = {}
            best: dict[frozenset[int], tuple[int, ...]] = {}
            start_of = {}
            for tally, each in picks.items():
                options = frozenset(number_of[pick] for pick in each)
                if options not in best:
                    best[options] = _worth_picking(sorted(options), covers)
                start_of[tally] = starts.setdefault(best[options], len(starts))
            starts_cover = _starts_cover(list(starts), covers)
            overs.append(Over(list(starts), list(distinct), number_of))
        return overs[::-1]


def _ways_to_share(rules: CricketRules) -> int:
    """Count the ways to share out the overs, so that hopeless rules are refused at once."""
    alike = Counter(bowler.lives for bowler in rules.bowlers)
    if not any(alike):
        return 1
    return prod(comb(count + (rules.overs_each or 0), count) for count in alike.values())


def _states_cover(states: list[BowlingState], starts_cover: Matrix) -> Matrix:
    """`[a, b]` is whether state a covers state b: both if no life is spent, and after each life."""
    next_start = [state.next_start for state in states]
    spent = [at if after_life is None else after_life for at, (_, after_life) in enumerate(states)]
    lifeless = np.array([state.after_life is None for state in states])
    covers: Matrix = starts_cover[np.ix_(next_start, next_start)] & (~lifeless[:, None] | lifeless)
    while True:
        fewer = covers & (covers[np.ix_(spent, spent)] | lifeless)
        if np.array_equal(fewer, covers):
            return covers
        covers = fewer


def _worth_picking(options: list[int], covers: Matrix) -> tuple[int, ...]:
    """The options that no other covers. Of states that cover each other, the first is used."""
    firsts = sorted({int((covers[state] & covers[:, state]).argmax()) for state in options})
    return tuple(a for a in firsts if not any(covers[b, a] for b in firsts if b != a))


def _starts_cover(starts: list[tuple[int, ...]], covers: Matrix) -> Matrix:
    """`[a, b]` is whether every pick at start b is covered by some pick at start a."""
    answered = np.array([covers[list(picks)].any(axis=0) for picks in starts])
    return np.array([answered[:, list(picks)].all(axis=1) for picks in starts]).T
