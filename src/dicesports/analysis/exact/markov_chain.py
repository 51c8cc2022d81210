# mypy: ignore-errors
"""An innings explored into arrays, by asking the engine what every roll does."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.exact import budget
from dicesports.core.events import Event
from dicesports.core.rules import Rules, Situation
from dicesports.sports.cricket.engine import situation as cricket
from dicesports.sports.cricket.engine.events import Delivery

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
State = TypeVar("State", bound=Hashable)

END = -1


class Branch(NamedTuple):
    """One thing that the next roll can do."""

    chance: float
    # None when the innings is over.
    after: Any
    runs: int
    event: Event


@dataclass(frozen=True, eq=False)
class Chain:
    """Situations, numbered from the opening one, and an edge for each play from each of them.

    The limit on overs is kept apart, as a clock that some edges tick. That leaves twenty overs
    of plain cricket with ten situations, not twelve hundred.
    """

    numbers: dict[Any, int]
    # How far into the over each situation is; always 0 where that makes no difference.
    phase: Ints
    # The legal balls in an innings, if they are limited.
    balls: int | None
    source: Ints
    target: Ints
    chance: Floats
    runs: Ints
    ticks: Flags
    events: tuple[Event, ...]

    @property
    def size(self) -> int:
        return len(self.phase)

    @cached_property
    def period(self) -> int:
        return int(self.phase.max()) + 1

    def where(self, test: Callable[[Event], bool]) -> Flags:
        """Which edges have such an event."""
        return np.array([test(event) for event in self.events], dtype=bool)


def timeless(rules: Rules) -> Rules:
    """The same game with no limit on overs."""
    return replace(rules, settings={**rules.settings, "overs": "none"}) if rules.overs else rules


def essence(rules: Rules, situation: Situation) -> Situation:
    if isinstance(situation, cricket.Situation):
        return cricket.essence(rules, situation)
    return situation


def branches(rules: Rules, situation: Situation) -> Iterator[Branch]:
    """What the engine makes of each play on the table in use, in the order of its outcomes."""
    table = rules.tables[situation.table]
    for roll, weight, _ in table.outcomes:
        after, runs, over, (event,) = rules.step(situation, roll)
        yield Branch(weight / table.cup.ways, None if over else after, runs, event)


def explore(rules: Rules) -> Chain:
    """One innings, with no target, of a game without decisions."""
    endless = timeless(rules)

    def following(situation: Situation) -> Iterator[Branch]:
        for chance, after, runs, event in branches(endless, situation):
            yield Branch(chance, after and essence(endless, after), runs, event)

    def phase(situation: Situation) -> int:
        return situation.balls if isinstance(situation, cricket.Situation) else 0

    return grow([essence(endless, rules.opening())], following, phase, rules.overs)


def grow(
    firsts: list[State],
    following: Callable[[State], Iterable[Branch]],
    phase: Callable[[State], int],
    overs: int | None,
) -> Chain:
    """Everything that can be reached from `firsts`. In cricket it may raise OverBudget."""
    states, numbers = list(firsts), {state: number for number, state in enumerate(firsts)}
    edges, balls = [], 0
    for source, state in enumerate(states):
        for chance, after, runs, event in following(state):
            if after is not None and after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            edges.append((source, END if after is None else numbers[after], chance, runs, event))
            balls += isinstance(event, Delivery)
        budget.check(balls=balls)
    sources, targets, chances, scored, events = zip(*edges, strict=True)
    ticks = [bool(overs) and isinstance(each, Delivery) and each.play.legal for each in events]
    return Chain(
        numbers,
        np.array([phase(state) if overs else 0 for state in states], dtype=np.intp),
        6 * overs if overs else None,
        np.array(sources, dtype=np.intp),
        np.array(targets, dtype=np.intp),
        np.array(chances),
        np.array(scored, dtype=np.intp),
        np.array(ticks),
        events,
    )


def counts_in_full(rules: Rules, chain: Chain) -> Flags:
    """Which edges keep all their runs when fewer would win. The others stop at the winning run."""
    endless = timeless(rules)
    rolls = (
        (situation, outcome.roll)
        for situation in chain.numbers
        for outcome in rules.tables[situation.table].outcomes
    )
    return np.array(
        [
            runs < 2 or endless.step(situation, roll, 1)[1] == runs
            for (situation, roll), runs in zip(rolls, chain.runs.tolist(), strict=True)
        ]
    )


class Place(NamedTuple):
    """Where an innings stands in its chain."""

    number: int = 0
    bowled: int = 0


OPENING = Place()


def locate(chain: Chain, endless: Rules, situation: Situation) -> Place:
    """`endless` is the chain's rules made `timeless`."""
    bowled = situation.balls if chain.balls else 0
    return Place(chain.numbers[essence(endless, situation)], bowled)
