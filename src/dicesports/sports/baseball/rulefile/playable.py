"""Refusing rules under which an innings can't end or a tie can't be broken."""

from collections import defaultdict
from collections.abc import Mapping

from dicesports import limits
from dicesports.core.linked_tables import settle
from dicesports.core.plays import BaseballPlay, CricketPlay
from dicesports.core.position import TIEBREAK_ROLLS
from dicesports.core.rules import CHART, Rules
from dicesports.core.tiebreak import scores
from dicesports.rulefile.reading.nodes import Node
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.events import Played

# For each situation, the chance of each next one, by whether a run scores on the way.
Graph = dict[half.Situation, dict[tuple[half.Situation, int], float]]
_TOO_LONG = f"would run past the limit of {limits.ROLLS_AN_INNINGS:,} rolls"
_LONGEST_HALF = 500
_RAREST_RUN = 1e-4


def report_unplayable(rules: Rules, places: Mapping[str, Node]) -> None:
    if rules.sport == "cricket":
        _check_cricket(rules, places)
    else:
        _check_baseball(rules, places[CHART])


def _check_cricket(rules: Rules, places: Mapping[str, Node]) -> None:
    settled = settle(rules.tables)
    for name in dict.fromkeys(batter.table for batter in rules.batters[: rules.wickets + 1]):
        plays = [(p, c) for p, c in settled[name].plays.items() if isinstance(p, CricketPlay)]
        wickets = sum(chance * play.wickets for play, chance in plays)
        legal = sum(chance for play, chance in plays if play.legal)
        # The share of the innings that one delivery uses up, by whichever limit comes first.
        pace = max(wickets / rules.wickets, legal / (6 * rules.overs) if rules.overs else 0)
        mend = 'Make a row "out"' + ("." if rules.overs else ", or set overs.")
        if not pace:
            why = "no ball counts" if rules.overs else "there is no limit on overs"
            places[name].fault(f"An innings can't end: nobody is ever out, and {why}.", mend)
        elif settled[name].rolls / pace > limits.ROLLS_AN_INNINGS:
            places[name].fault(f"A usual innings {_TOO_LONG}.", mend)
    if not rules.tie_stands:
        _check_tiebreak(rules, places[CHART])


def _check_tiebreak(rules: Rules, chart: Node) -> None:
    runs, rolls = scores(rules)[CHART]
    mend = 'Vary the runs, or set tie = "stands".'
    if len(runs) == 1:
        chart.fault("A tie can't be broken: every roll of a tie-break scores the same.", mend)
    elif rules.tiebreak_follows_tables:
        # Tie-breaks go on at least until one score is not the commonest.
        pace = min(1 - max(runs.values()), 1 / (2 * TIEBREAK_ROLLS))
        if rolls > pace * limits.ROLLS_AN_INNINGS:
            chart.fault(f"Breaking a tie {_TOO_LONG}.", mend)


def _check_baseball(rules: Rules, chart: Node) -> None:
    settled = settle(rules.tables)[CHART]
    graph = _explore({p: c for p, c in settled.plays.items() if isinstance(p, BaseballPlay)})
    totals = _possible_totals(graph)
    if not all(totals.values()):
        chart.fault("A half-inning can't always end: the outs may never come.", "Add an out.")
        return
    if len(totals[half.Situation()]) == 1:
        chart.fault(
            "A tie can't be broken: every half-inning scores the same.",
            "Add a hit or a walk, so that runs can score.",
        )
        return
    alive, scoreless = _play_out(graph)
    if alive > 0.5 or settled.rolls * _LONGEST_HALF > 10 * limits.ROLLS_AN_INNINGS:
        chart.fault(
            f"A usual half-inning would run past the limit of {_LONGEST_HALF} plays,"
            " or a play would take hundreds of rolls.",
            "Add more outs.",
        )
    elif scoreless > 1 - _RAREST_RUN:
        chart.fault(
            "A tie can hardly be broken: a run scores less than once in 10,000 innings.",
            "Add more hits.",
        )


def _explore(plays: Mapping[BaseballPlay, float]) -> Graph:
    graph: Graph = {}
    waiting = [half.Situation()]
    while waiting:
        situation = waiting.pop()
        if situation in graph or half.is_over(situation):
            continue
        graph[situation] = defaultdict(float)
        for play, chance in plays.items():
            after, (event,) = half.make_play(situation, play)
            graph[situation][after, event.runs if isinstance(event, Played) else 0] += chance
            waiting.append(after)
    return graph


def _possible_totals(graph: Graph) -> dict[half.Situation, set[int]]:
    """Up to two totals that could still be scored from each situation; none if it can't end."""
    totals: dict[half.Situation, set[int]] = {situation: set() for situation in graph}
    totals[half.RETIRED] = {0}
    growing = True
    while growing:
        growing = False
        for situation, moves in reversed(graph.items()):
            if len(totals[situation]) < 2:
                found = {runs + more for after, runs in moves for more in totals[after]}
                growing |= len(found) > len(totals[situation])
                totals[situation] = set(sorted(found)[:2])
    return totals


def _play_out(graph: Graph) -> tuple[float, float]:
    """The chances that a half-inning is still going, and that it has ended with no run.

    It stops as soon as both are known to be acceptable.
    """
    chances = {(half.Situation(), False): 1.0}
    alive, scoreless = 1.0, 0.0
    for _ in range(_LONGEST_HALF):
        following: dict[tuple[half.Situation, bool], float] = defaultdict(float)
        for (situation, scored), chance in chances.items():
            for (after, runs), share in graph.get(situation, {(situation, 0): 1.0}).items():
                following[after, scored or runs > 0] += chance * share
        chances = following
        scoreless = chances[half.RETIRED, False]
        alive = 1 - scoreless - chances[half.RETIRED, True]
        with_runs = sum(chance for (_, scored), chance in chances.items() if scored)
        if alive <= 0.5 and (with_runs >= _RAREST_RUN or scoreless > 1 - _RAREST_RUN):
            break
    return alive, scoreless
