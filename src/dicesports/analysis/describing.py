"""What a game is like to play: its scores, its length, its rates and how often it is level."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.cache import shared_by_rules
from dicesports.analysis.exact.chances import Leads, as_if_alike, chain_of, mean_rolls
from dicesports.analysis.exact.runs import edge_counts, mean_and_spread
from dicesports.analysis.graph import Edge, Graph, explorer_for
from dicesports.analysis.measures import Measures
from dicesports.analysis.simulate import sampling
from dicesports.analysis.sport import measures_of
from dicesports.analysis.winning import evaluator
from dicesports.core.dice import Roll
from dicesports.core.events import Event
from dicesports.core.match import start
from dicesports.core.moves import Move
from dicesports.core.position import Position, Situation
from dicesports.core.rules import Rules
from dicesports.core.tables import RollAgain
from dicesports.jobs import Steps, part
from dicesports.text import percent, quoted

# Rolling real dice, reading the chart and writing the result down. It fits the published times
# of two shipped games: 45 to 60 minutes for 224 rolls, and 15 to 30 for 80.
SECONDS_A_ROLL = 14
# What is played to find the rates, where they can't be exact.
_FEWEST_ROLLS, _FEWEST_INNINGS = 12_000, 3


class Forecast(NamedTuple):
    # The chance of each number of runs in one whole turn, with no target.
    distribution: Floats
    mean: float
    # The standard deviation.
    spread: float
    # The chance of level scores when the scheduled play ends.
    level: float
    # It is simulated wherever the innings are not all alike.
    rolls_a_game: float
    # The innings played to find these, and the mean's 95% error. Both 0 when they are exact.
    simulated: int = 0
    mean_error: float = 0.0


def forecast(rules: Rules, effort: int = sampling.QUICK) -> Steps[Forecast]:
    """Never waits for best play: games with decisions are simulated, by rules of thumb."""
    if not rules.has_decisions:
        with suppress(OverBudget):
            solved = as_if_alike(rules)
            level = yield from part(evaluator(rules).level(start(rules)), 0, 0.5)
            if rules.innings_alike:
                rolls = mean_rolls(solved)
            else:
                rolls = yield from part(sampling.rolls_a_game(rules, effort), 0.5, 1)
            return Forecast(solved.innings, *mean_and_spread(solved.innings), level, rolls)
    # This comes first, since it refuses a game that is too long.
    _, ties, _ = yield from part(sampling.chances_job(rules, start(rules), effort).steps(), 0, 0.4)
    distribution, mean, games = yield from part(sampling.totals(rules, effort), 0.4, 0.7)
    rolls = yield from part(sampling.rolls_a_game(rules, effort), 0.7, 1)
    spread = mean_and_spread(distribution)[1]
    return Forecast(distribution, mean.value, spread, ties.value, rolls, games, mean.error)


forecast_job = shared_by_rules(lambda found: len(found.distribution), most=16)(forecast)


def added_up(distribution: Floats, innings: int) -> Floats:
    """The chance of each total over several whole innings."""
    total = Leads.certain()
    for _ in range(innings):
        total = total.after(0, distribution)
    return np.concatenate([np.zeros(total.lowest), total.chances])


def percentile(distribution: Floats, share: float) -> int:
    """The lowest total that at least this share of innings do not pass."""
    return int(np.searchsorted(np.cumsum(distribution), share * distribution.sum() - 1e-12))


class Description(NamedTuple):
    """A score is the first side's innings, or as many of them as the sport adds together.

    It is played out with no target, and leaves out any head start.
    """

    rules: Rules
    measures: Measures
    forecast: Forecast
    rates: Mapping[str, float | None]
    # The chance of each score, and the scores between which at least eight in ten fall.
    scores: Floats
    usual: tuple[int, int]
    mean: float
    spread: float
    minutes: float


def describe(rules: Rules) -> Description:
    return description_job(rules).wait()


@shared_by_rules(lambda found: len(found.scores), most=16)
def description_job(rules: Rules) -> Steps[Description]:
    measures, outlook = measures_of(rules), (yield from part(forecast(rules), 0, 0.7))
    innings = measures.innings_in_a_score()
    scores = added_up(outlook.distribution, innings)
    mean, spread = outlook.mean * innings, float(outlook.spread * innings**0.5)
    if innings > 1 and not rules.scheduled_innings_alike:
        scores, total, games = yield from part(sampling.scheduled_totals(rules), 0.7, 0.8)
        mean, spread = mean_and_spread(scores)
        outlook = outlook._replace(simulated=games, mean_error=total.error / innings)
    usual = percentile(scores, 0.1), percentile(scores, 0.9)
    minutes = outlook.rolls_a_game * SECONDS_A_ROLL / 60
    rates = yield from part(_rates(measures), 0.8, 1)
    return Description(rules, measures, outlook, rates, scores, usual, mean, spread, minutes)


def _rates(measures: Measures) -> Steps[dict[str, float | None]]:
    """From how often each event happens in one whole innings of the first side."""
    counts = defaultdict(float, innings=1.0)
    for event, times in (yield from _mean_events(measures.rules)) if measures.rates else ():
        for name, count in measures.count(event).items():
            counts[name] += count * times
    return {rate.key: rate.value(counts) for rate in measures.rates}


def _mean_events(rules: Rules) -> Steps[Iterable[tuple[Event, float]]]:
    """Exact if it can be, and otherwise from a few innings played by the medium computer."""
    if not rules.has_decisions:
        with suppress(OverBudget):
            chain = chain_of(rules)
            return zip(chain.events, edge_counts(chain).tolist(), strict=True)
    seen, innings, rolls, played = Counter[Event](), 0, 0, medium_innings(rules)
    while innings < _FEWEST_INNINGS or rolls < _FEWEST_ROLLS:
        yield min(rolls / _FEWEST_ROLLS, 1)
        moves = next(played)
        seen.update(event for _, _, event in moves)
        # An innings may be all choices, and must still count for something.
        rolls += sum(not isinstance(move, str) for _, move, _ in moves) or len(moves)
        innings += 1
    return [(event, times / innings) for event, times in seen.items()]


def medium_innings(rules: Rules) -> Iterator[list[tuple[Situation, Move, Event]]]:
    """The moves of one seeded first innings after another, as the medium computer plays them."""
    explorer = explorer_for(rules.for_side(0), with_clock=False)
    dice, graph = Random(0), Graph(explorer, keep_events=True)

    # The same few nodes come round again and again.
    @cache
    def follow(node: int, roll: Roll | None) -> tuple[Move, Edge]:
        position = Position(rules.schedule, 0, (0, 0), graph.situations[node])
        move = roll or decide(rules, position, "medium")
        return move, graph.follow(position.situation, move)

    while True:
        node, moves = graph.number(explorer.rules.opening()), []
        while node >= 0:
            situation, roll = graph.situations[node], None
            if not situation.choice:
                table = explorer.rules.tables[situation.table]
                roll = table.first_like(table.cup.throw(dice.randrange(table.cup.ways)))
            move, edge = follow(node, roll)
            moves.append((situation, move, edge.event))
            node = edge.target
        yield moves


def figures(found: Description) -> dict[str, str]:
    """The main figures in words, by their labels."""
    low, high = found.usual
    minutes = round(found.minutes)
    return {
        "Mean score": runs_words(found.mean),
        "Spread (s.d.)": runs_words(found.spread),
        "8 in 10 scores": f"{low:,} to {high:,}",
        "Rolls a game": f"{found.forecast.rolls_a_game:,.0f}",
        "Minutes, roughly": f"{minutes:,}" if minutes else "under 1",
        "Level at the end": percent(found.forecast.level, 1),
    }


def runs_words(runs: float) -> str:
    return f"{runs:,.{2 if runs < 20 else 1}f}"


def caveat(found: Description) -> str:
    """Says so when the figures are not exact, or hold for only one side."""
    rules, measures, outlook, notes = found.rules, found.measures, found.forecast, []
    if outlook.simulated:
        why = "as it is too big to solve" if rules.innings_alike else "as its innings differ"
        why = "with choices made at the medium level" if rules.has_decisions else why
        error = runs_words(outlook.mean_error * measures.innings_in_a_score())
        rates = ", and its rates to a few parts in a hundred" if found.rates else ""
        notes.append(f"{rules.title} is simulated, {why}: its mean is good to ±{error}{rates}.")
    if found.rates and not rules.scheduled_innings_alike:
        notes.append(f"The rates for {rules.title} are those of a side's first turn to bat.")
    if rules.for_side(0) is not rules.for_side(1):
        notes.append(f"In {rules.title}, these are the scores of the side that bats first.")
    return " ".join(notes)


def unused_parts(rules: Rules) -> Iterator[str]:
    """A warning for each table, row or play that can never come up, which is often a slip."""
    chosen = [case.then for case in rules.option_cases if case.then]
    firsts = [*measures_of(rules).first_tables(), *(switch.table for switch in rules.switches)]
    firsts += [then.table for then in chosen if isinstance(then, RollAgain)]
    reached = list(dict.fromkeys(firsts))
    for name in reached:
        plays = [outcome.play for outcome in rules.tables[name].outcomes]
        links = [play.table for play in plays if isinstance(play, RollAgain)]
        reached += [link for link in dict.fromkeys(links) if link not in reached]
    for name, table in rules.tables.items():
        # The settings may have switched off a table's `when`, or the option that leads to it.
        if name not in reached and not _waits_for_a_setting(rules, name):
            yield f'Nothing leads to the table {quoted(name)}. A row would say "roll {name}".'
        for row in table.rows:
            if not row.weight:
                yield f"No roll is left for the row {quoted(row.rolls)} of [{name}]."
    used = {row.result for table in rules.tables.values() for row in table.rows}
    used |= {then.name for then in chosen}
    for name in rules.document.get("plays", ()):
        if name not in used:
            yield f"No row gives the play {quoted(name)}."


def _waits_for_a_setting(rules: Rules, table: str) -> bool:
    own = rules.document.get("tables", {}).get(table, {})
    named = f'"roll {table}"' in json.dumps(rules.document.get("choices", {}), ensure_ascii=False)
    return named or isinstance(own.get("when"), dict | list)


def as_json(found: Description) -> dict[str, Any]:
    rules, outlook = found.rules, found.forecast
    return {
        "game": rules.name,
        "title": rules.title,
        "sport": rules.sport,
        "settings": dict(rules.settings),
        "exact": not outlook.simulated,
        "innings_mean": outlook.mean,
        "innings_mean_error": outlook.mean_error,
        "score": {
            "mean": found.mean,
            "spread": found.spread,
            "usual": list(found.usual),
            "distribution": found.scores.tolist(),
        },
        "level": outlook.level,
        "rolls": outlook.rolls_a_game,
        "minutes": found.minutes,
        "rates": dict(found.rates),
        "real": {
            real.names[0]: dict(zip(found.rates, real.values, strict=True))
            for real in found.measures.real
        },
    }
