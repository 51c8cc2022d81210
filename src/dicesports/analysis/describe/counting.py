"""A game's rates, from how often each event happens in one whole innings of the first side."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.describe.measures import Measures
from dicesports.analysis.exact.budget import OverBudget
from dicesports.analysis.exact.chances import chain_of
from dicesports.analysis.exact.runs import edge_counts
from dicesports.core.events import Event
from dicesports.core.moves import Move
from dicesports.core.position import Position
from dicesports.core.rules import Rules

_FEWEST_ROLLS, _FEWEST_INNINGS = 12_000, 3


def rates_of(measures: Measures) -> dict[str, float | None]:
    counts = defaultdict(float, innings=1.0)
    for event, times in _mean_events(measures.rules) if measures.rates else ():
        for name, count in measures.count(event).items():
            counts[name] += count * times
    return {rate.key: rate.value(counts) for rate in measures.rates}


def _mean_events(rules: Rules) -> Iterable[tuple[Event, float]]:
    """Exact if it can be, and otherwise from a few innings played by the medium computer."""
    if not rules.has_decisions:
        with suppress(OverBudget):
            chain = chain_of(rules)
            return zip(chain.events, edge_counts(chain).tolist(), strict=True)
    dice, seen, batting = Random(0), Counter[Event](), rules.for_side(0)
    innings = rolls = 0
    while innings < _FEWEST_INNINGS or rolls < _FEWEST_ROLLS:
        situation, over = batting.opening(), False
        while not over:
            position = Position(rules.schedule, 0, (0, 0), situation)
            if position.choice:
                move: Move = decide(rules, position, "medium")
            else:
                cup = batting.tables[situation.table].cup
                move, rolls = cup.throw(dice.randrange(cup.ways)), rolls + 1
            situation, _, over, events = batting.step(situation, move)
            seen.update(events)
        innings += 1
    return [(event, times / innings) for event, times in seen.items()]
