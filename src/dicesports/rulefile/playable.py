"""Refusing rules under which a roll never settles, an innings never ends or a tie never breaks."""

from collections import deque
from collections.abc import Callable, Mapping
from math import prod
from typing import NamedTuple

from dicesports import limits
from dicesports.core.match import follows_tables, scores
from dicesports.core.moves import Move
from dicesports.core.position import Situation
from dicesports.core.rules import Rules
from dicesports.core.schedule import TIEBREAK_ORDER
from dicesports.core.tables import CHART, RollAgain, Table
from dicesports.rulefile.choices import choice_place
from dicesports.rulefile.nodes import Node
from dicesports.rulefile.rulebook import Rulebook
from dicesports.text import quoted

TOO_LONG = f"would run past the limit of {limits.ROLLS_AN_INNINGS:,} rolls"
# An innings with more situations than this is not checked. The limit on moves still ends it.
_MOST_SITUATIONS = 2_500
# The rules that passed most recently, since to explore an innings takes far longer than to read it.
_playable: deque[int] = deque(maxlen=256)
_WORDS = ("name", "title", "about", "source", "rulings")


def report_loops(tables: Mapping[str, Table], places: Mapping[str, Node]) -> bool:
    """Report each table from which every roll leads to another roll, for ever."""
    endless = set(tables)
    for _ in tables:
        endless = {
            name
            for name in endless
            if all(
                isinstance(outcome.play, RollAgain) and outcome.play.table in endless
                for outcome in tables[name].outcomes
            )
        }
    for name in sorted(endless):
        places[name].fault(
            f"[{name}] never ends: every roll leads to another roll.",
            "Give at least one row a play.",
        )
    return bool(endless)


def setting_place(name: str) -> str:
    return f"settings.{name}"


def report_unplayable(rules: Rules, places: Mapping[str, Node]) -> None:
    for name, setting in rules.offered.items():
        node, why = places.get(setting_place(name)), setting.unmet(name, rules.settings)
        if node and why:
            node.fault(why)
    of_play = [(key, value) for key, value in rules.document.items() if key not in _WORDS]
    if (digest := hash(repr(of_play))) in _playable:
        return
    Rulebook.class_for(rules.sport).report_unplayable(rules, places)
    if rules.schedule.tie == "tiebreak":
        _check_tiebreak(rules, places[CHART])
    if not places[CHART].source.problems.found:
        _playable.append(digest)


def _check_tiebreak(rules: Rules, chart: Node) -> None:
    runs, rolls = scores(rules)[CHART]
    mend = 'Vary the runs, or set tie = "stands".'
    if len(runs) == 1:
        chart.fault("A tie can't be broken: every roll of a tie-break scores the same.", mend)
    elif follows_tables(rules):
        # Tie-breaks go on at least until one score is not the commonest.
        pace = min(1 - max(runs.values()), 1 / len(TIEBREAK_ORDER))
        if rolls > pace * limits.ROLLS_AN_INNINGS:
            chart.fault(f"Breaking a tie {TOO_LONG}.", mend)


class _Way(NamedTuple):
    move: Move
    # None when the innings is over.
    after: Situation | None
    runs: int


_Ways = Mapping[Situation, list[_Way]]


def report_endless_options(
    rules: Rules, opening: Situation, places: Mapping[str, Node], must_score: bool
) -> None:
    """`must_score` is for an innings that is played again for as long as the scores are level."""
    # Choices multiply, so it may be plain already that there are too many situations to explore.
    few = prod(choice.least_ways for choice in rules.choices) <= _MOST_SITUATIONS
    ways = _explore(rules, opening) if rules.choices and few else {}
    # A side in the field that gives away runs without end only beats itself.
    stuck = _trap(ways, lambda now, way: way.after is not None and not _concedes(now, way), False)
    _blame(rules, ways, stuck, places, "and the innings would never end", "Give it a 'when'.")
    if must_score and not stuck:
        scoreless = _trap(ways, lambda _, way: not way.runs, fielding_alone=True)
        if opening in scoreless:
            outcome = "and no run would ever score to break a tie"
            _blame(rules, ways, scoreless, places, outcome, "Let runs score against it.")


def _concedes(now: Situation, way: _Way) -> bool:
    return bool(way.runs and now.choice and now.choice.by_fielding)


def _explore(rules: Rules, opening: Situation) -> _Ways:
    """It is empty if there are too many situations."""
    ways: dict[Situation, list[_Way]] = {}
    waiting, seen = [opening], {opening}
    while waiting:
        if (now := waiting.pop()) in ways:
            continue
        rolls = (each.roll for each in rules.tables[now.table].outcomes)
        steps = ((move, rules.step(now, move)) for move in rules.options(now) or rolls)
        ways[now] = [
            _Way(move, None if over else after, runs) for move, (after, runs, over, _) in steps
        ]
        following = [way.after for way in ways[now] if way.after is not None]
        waiting += following
        seen.update(following)
        if len(seen) > _MOST_SITUATIONS:
            return {}
    return ways


def _trap(
    ways: _Ways, allowed: Callable[[Situation, _Way], bool], fielding_alone: bool
) -> set[Situation]:
    """The situations from which choosing can keep to allowed ways, whatever is rolled."""
    inside, shrinking = set(ways), True
    while shrinking:
        shrinking = False
        for now in [each for each in reversed(list(ways)) if each in inside]:
            chooses = now.choice and (now.choice.by_fielding or not fielding_alone)
            stays = (
                allowed(now, way) and (way.after is None or way.after in inside)
                for way in ways[now]
            )
            if not (any if chooses else all)(stays):
                inside.remove(now)
                shrinking = True
    return inside


def _blame(
    rules: Rules,
    ways: _Ways,
    trap: set[Situation],
    places: Mapping[str, Node],
    outcome: str,
    mend: str,
) -> None:
    """Name an option that keeps to the trap. The first options alone have been checked already."""
    for now in (each for each in ways if each in trap):
        if now.choice and rules.choice_rule(now.choice.kind):
            staying = [way for way in ways[now] if way.after is None or way.after in trap]
            if staying and staying[0] != ways[now][0]:
                message = f"A side could choose {quoted(staying[0].move)} for ever, {outcome}."
                places[choice_place(now.choice.kind)].fault(message, mend)
                return
