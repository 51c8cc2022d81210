"""What `odds` adds for baseball: shutouts, no-hitters, and the runs to expect from each state."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.cache import for_each_side
from dicesports.analysis.exact.chances import Exact, Leads
from dicesports.analysis.exact.runs import END, Chain, Runs, mean_and_spread
from dicesports.analysis.measures import OddsFigures, how_often
from dicesports.core.game import Game
from dicesports.reports import Report, tabulate
from dicesports.sports.baseball.engine.half import from_choosing
from dicesports.sports.baseball.engine.plays import (
    BASE_SETS,
    BASES,
    HITS,
    NO_HITTER_INNINGS,
    Played,
    occupied,
)
from dicesports.sports.baseball.engine.rules import BaseballRules
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.text import listed, percent, sentence


class Expectancy(NamedTuple):
    outs: int
    bases: list[int]
    # The mean runs in the rest of the half-inning, and the chance of any.
    runs: float
    chance_to_score: float


def run_expectancy(solved: Exact) -> list[Expectancy]:
    """As a batter steps up, for every state that the chart can reach."""
    found, rules = [], solved.rules
    assert isinstance(rules, BaseballRules)
    for outs, bases in product(range(rules.outs), BASE_SETS):
        # The runners and the outs may call for a table of their own.
        stepping_up = from_choosing(rules, Situation(outs, bases))._replace(chosen=())
        if (number := solved.chains[0].numbers.get(stepping_up)) is not None:
            rest = solved.runs[0].at(number)
            runs, scores = mean_and_spread(rest)[0], float(rest[1:].sum())
            found.append(Expectancy(outs, occupied(bases), runs, scores))
    return found


def shutouts(solved: Exact) -> tuple[float, float]:
    """Each side's chance that the other scores no run in a whole game."""
    scoreless = [each[:1] for each in solved.distributions]
    first, second = (_held(solved, side, scoreless[side], scoreless[side], 0) for side in (1, 0))
    return first, second


def no_hitters(solved: Exact) -> tuple[float, float]:
    """Each side's chance of giving up no hit in a whole game, of nine innings or more."""
    hitless = for_each_side(solved.rules, lambda side: _hitless(solved.chains[side]))
    first, second = (_held(solved, side, *hitless[side], NO_HITTER_INNINGS) for side in (1, 0))
    return first, second


def _hitless(chain: Chain) -> tuple[Floats, Floats]:
    """The chances of the runs in a half-inning with no hit, and of those before the first hit."""
    hit = np.array([isinstance(event, Played) and event.kind in HITS for event in chain.events])
    stopped = replace(chain, target=np.where(hit, END, chain.target), runs=chain.runs * ~hit)
    return Runs(replace(chain, chance=chain.chance * ~hit)).at(), Runs(stopped).at()


def _held(solved: Exact, batting: int, held: Floats, while_held: Floats, fewest: int) -> float:
    """The chance that a side is held for the whole game, and for at least `fewest` innings.

    `held` is the chance of being held through a half-inning, by the runs scored in it anyway.
    `while_held` is by the runs scored until the hold breaks, which may be enough to walk off.
    """
    rules = solved.rules
    top, bottom = (solved.distributions[0], held) if batting else (held, solved.distributions[1])
    leads, total = Leads.certain(rules.head_start[0] - rules.head_start[1]), 0.0
    inning = 0
    while True:
        inning += 1
        arriving, halfway = float(leads.chances.sum()), leads.after(0, top)
        leads = halfway.after(1, bottom)
        if inning < rules.innings:
            continue
        lost, level = leads.chance_of(leads.values > 0), leads.chance_of(leads.values == 0)
        if batting:
            # The home side wins before its half is over, so that inning is not a whole one.
            ahead = halfway.chance_of(halfway.values < 0)
            chase = Leads(halfway.lowest, halfway.chances * (halfway.values >= 0))
            chase = chase.after(1, while_held)
            won = (ahead + chase.chance_of(chase.values < 0)) * (inning > fewest)
        else:
            won = leads.chance_of(leads.values < 0) * (inning >= fewest)
        ended = won + lost * (inning >= fewest)
        if not level or inning > max(rules.innings, fewest):
            # Every further extra inning is like this one.
            return total + (ended * arriving / (arriving - level) if level else ended)
        total += ended
        leads = Leads(0, np.array([level]))


class BaseballFigures(OddsFigures):
    turn_name = "half-inning"

    def __init__(self, solved: Exact | None) -> None:
        self._shutouts = self._no_hitters = self._expectancy = None
        if solved and solved.rules.innings_alike:
            self._shutouts, self._no_hitters = shutouts(solved), no_hitters(solved)
        # The mercy rule and the extra runner don't change what follows from bases and outs.
        if solved and solved.rules.scheduled_innings_alike:
            self._expectancy = run_expectancy(solved)

    def as_json(self) -> dict[str, Any]:
        return {
            "shutout": self._shutouts,
            "no_hitter": self._no_hitters,
            "run_expectancy": self._expectancy and [each._asdict() for each in self._expectancy],
        }

    def sections(self, game: Game) -> Iterator[Report]:
        chances = {
            f"The {('visitors pitch', 'home side pitches')[side]} {what}": chance
            for what, pair in (("a shutout", self._shutouts), ("a no-hitter", self._no_hitters))
            for side, chance in enumerate(pair or ())
        }
        if chances and not game.log:
            yield how_often("a game", chances)
        if self._expectancy and not game.finished:
            yield _grid(self._expectancy)


def _grid(states: list[Expectancy]) -> Report:
    outs = sorted({each.outs for each in states})
    rows: dict[str, dict[int, str]] = {}
    for each in sorted(states, key=lambda each: (len(each.bases), each.bases)):
        runners = sentence(listed(BASES[base - 1] for base in each.bases)) or "None"
        row = rows.setdefault("Bases full" if len(each.bases) == len(BASES) else runners, {})
        row[each.outs] = f"{each.runs:.3f} ({percent(each.chance_to_score, 0):>3})"
    return tabulate(
        "Runs to expect in the rest of a half-inning (and the chance of any)",
        ("Runners", *(f"{n} out" for n in outs)),
        [(runners, *(row.get(n, "-") for n in outs)) for runners, row in rows.items()],
    )
