"""What one whole innings holds on average: its runs, its rolls and each kind of play."""

from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.exact.budget import OverBudget
from dicesports.analysis.exact.chances import chain_of
from dicesports.analysis.exact.runs import edge_counts
from dicesports.core.events import Event
from dicesports.core.moves import Move
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.sports.baseball.engine.events import Pitch, Played
from dicesports.sports.cricket.engine.events import Delivery

_SAMPLED_ROLLS = 12_000
_FEWEST = 3


class Tally(NamedTuple):
    runs: float
    rolls: float
    # The engine's events, each with its mean count. Read only what a play did from them:
    # the players and the ball's number are those of a situation that stands for many.
    events: list[tuple[Event, float]]
    # The innings played to find these. 0 when they are exact.
    simulated: int = 0

    def mean(self, measure: Callable[[Event], float]) -> float:
        """The mean total of anything measured on each event."""
        return sum(measure(event) * times for event, times in self.events)

    @property
    def plays(self) -> dict[str, float]:
        """The mean count of each play: by its name in cricket, as the book has it in baseball."""
        plays: dict[str, float] = defaultdict(float)
        for event, times in self.events:
            if isinstance(event, Delivery):
                plays[event.play.name] += times
            elif isinstance(event, Played | Pitch):
                plays[event.kind] += times
        return dict(plays)


def tally(rules: Rules) -> Tally:
    """Far quicker than a forecast, since it needs no distribution."""
    if not rules.has_decisions:
        try:
            chain = chain_of(rules)
            counts = edge_counts(chain)
        except OverBudget:
            return _played(rules)
        events = list(zip(chain.events, counts.tolist(), strict=True))
        return Tally(float(counts @ chain.runs), float(counts.sum()), events)
    return _played(rules)


def _played(rules: Rules) -> Tally:
    """From a few innings by the engine itself, with any decisions made by rules of thumb."""
    dice, seen = Random(0), Counter[Event]()
    innings = runs = rolls = 0
    while innings < _FEWEST or rolls < _SAMPLED_ROLLS:
        situation, over = rules.opening(), False
        while not over:
            position = Position(rules.schedule, 0, (0, 0), situation)
            move: Move
            if position.choice is None:
                cup = rules.tables[situation.table].cup
                move, rolls = cup.throw(dice.randrange(cup.ways)), rolls + 1
            else:
                move = decide(rules, position, "medium")
            situation, scored, over, events = rules.step(situation, move)
            runs += scored
            seen.update(events)
        innings += 1
    counted = [(event, times / innings) for event, times in seen.items()]
    return Tally(runs / innings, rolls / innings, counted, innings)
