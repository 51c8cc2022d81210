"""Refusing rules under which a half-inning can't end or a tie can't be broken."""

from collections import defaultdict
from collections.abc import Mapping

from dicesports import limits
from dicesports.core.linked_tables import settle
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART
from dicesports.rulefile.reading.nodes import Node
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.baseball.engine.plays import BaseballPlay

# For each situation, the chance of each next one, by whether a run scores on the way.
Graph = dict[half.Situation, dict[tuple[half.Situation, int], float]]
_LONGEST_HALF = 500
_RAREST_RUN = 1e-4


def report_unplayable(rules: Rules, places: Mapping[str, Node]) -> None:
    chart = places[CHART]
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
