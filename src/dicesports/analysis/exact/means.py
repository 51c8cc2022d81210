"""The mean length and totals of a whole game, where a chase stops early and ties go on."""

import numpy as np

from dicesports.analysis.exact.chances import Exact
from dicesports.analysis.exact.markov_chain import Floats, counts_in_full
from dicesports.analysis.exact.runs import Runs, mean_and_spread
from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.core.position import Tiebreak, start


def mean_rolls(solved: Exact) -> float:
    rules = solved.rules
    by_score = Runs(solved.chain, np.ones((1, solved.chain.size))).at()
    whole = float(by_score.sum())
    rolls = (2 * rules.innings - 1) * whole + _in_last_innings(solved, by_score)
    if rules.sport == "baseball":
        return rolls + _deciders(solved) * (whole + _in_extra_inning(solved, by_score))
    return rolls + _deciders(solved) * tiebreaks(rules).rolls


def mean_totals(solved: Exact) -> tuple[float, float]:
    rules, chain = solved.rules, solved.chain
    # A run counts if the score was short of the target before its roll or, where play stops
    # at the winning run, before the run itself.
    in_full = counts_in_full(rules, chain)
    worth = np.zeros((1 + int(chain.runs[~in_full].max(initial=0)), chain.size))
    np.add.at(worth[0], chain.source[in_full], (chain.chance * chain.runs)[in_full])
    for before, row in enumerate(worth):
        further = ~in_full & (chain.runs > before)
        np.add.at(row, chain.source[further], chain.chance[further])
    by_score = Runs(chain, worth).at()

    whole = mean_and_spread(solved.innings)[0]
    first = rules.head_start[0] + rules.innings * whole
    second = rules.head_start[1] + (rules.innings - 1) * whole + _in_last_innings(solved, by_score)
    extra = _deciders(solved) if rules.sport == "baseball" else 0.0
    return first + extra * whole, second + extra * _in_extra_inning(solved, by_score)


def _deciders(solved: Exact) -> float:
    """The mean number of extra innings or tie-breaks in a game."""
    rules, opening = solved.rules, start(solved.rules)
    if rules.tie_stands:
        return 0.0
    if rules.sport == "cricket":
        again = solved.split(opening._replace(tiebreak=Tiebreak()))
    else:
        again = solved.split(opening._replace(turn=2 * rules.innings, totals=(0, 0)))
    return solved.split(opening).level / (again.ahead + again.behind)


def _in_last_innings(solved: Exact, by_score: Floats) -> float:
    # All innings but the last are the mirror image of all but the first.
    mirrored = solved.later[-1]
    head_start = solved.rules.head_start
    leads = head_start[0] - head_start[1] - mirrored.values
    return float(mirrored.chances @ _short_of(by_score).take(leads + 1, mode="clip"))


def _in_extra_inning(solved: Exact, by_score: Floats) -> float:
    targets = np.arange(len(solved.innings)) + 1
    return float(solved.innings @ _short_of(by_score).take(targets, mode="clip"))


def _short_of(by_score: Floats) -> Floats:
    """The sum over all scores below each target."""
    return np.concatenate([[0.0], np.cumsum(by_score)])
