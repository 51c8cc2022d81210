"""The mean length and totals of a whole game, where a chase stops early and ties go on.

Every turn but a chase is played out. For a chase, `by_score` gives the mean rolls made, or runs
scored, on each score of a whole innings, and only those on scores short of the target count.
"""

from math import fsum

import numpy as np

from dicesports.analysis.exact.chances import Exact
from dicesports.analysis.exact.leads import Leads
from dicesports.analysis.exact.markov_chain import Floats, Ints, counts_in_full
from dicesports.analysis.exact.runs import Runs, mean_and_spread
from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.analysis.sides import for_each_side, sides_alike
from dicesports.core.position import start


def mean_rolls(solved: Exact) -> float:
    rules, chains = solved.rules, solved.chains
    *before, chaser = rules.schedule.order
    by_score = for_each_side(
        rules, lambda side: Runs(chains[side], np.ones((1, chains[side].size))).at()
    )
    whole = [float(each.sum()) for each in by_score]
    rolls = fsum(whole[side] for side in before) + _in_last_turn(solved, by_score[chaser])
    if rules.schedule.tie == "extra":
        decider = whole[1 - chaser] + _in_extra_chase(solved, by_score[chaser])
    else:
        decider = tiebreaks(rules).rolls
    return rolls + _deciders(solved) * decider


def mean_totals(solved: Exact) -> tuple[float, float]:
    schedule = solved.rules.schedule
    *before, chaser = schedule.order
    chain = solved.chains[chaser]
    # A run counts if the score was short of the target before its roll or, where play stops
    # at the winning run, before the run itself.
    in_full = counts_in_full(chain)
    worth = np.zeros((1 + int(chain.runs[~in_full].max(initial=0)), chain.size))
    np.add.at(worth[0], chain.source[in_full], (chain.chance * chain.runs)[in_full])
    for earlier, row in enumerate(worth):
        further = ~in_full & (chain.runs > earlier)
        np.add.at(row, chain.source[further], chain.chance[further])
    by_score = Runs(chain, worth).at()

    whole = [mean_and_spread(each)[0] for each in solved.distributions]
    totals = [schedule.head_start[side] + before.count(side) * whole[side] for side in (0, 1)]
    totals[chaser] += _in_last_turn(solved, by_score)
    if schedule.tie == "extra":
        extra = _deciders(solved)
        totals[1 - chaser] += extra * whole[1 - chaser]
        totals[chaser] += extra * _in_extra_chase(solved, by_score)
    return totals[0], totals[1]


def _deciders(solved: Exact) -> float:
    """The mean number of extra innings or tie-breaks in a game."""
    if solved.rules.tie_stands:
        return 0.0
    again = solved.decider()
    return solved.split(start(solved.rules)).level / (again.ahead + again.behind)


def _in_last_turn(solved: Exact, by_score: Floats) -> float:
    schedule = solved.rules.schedule
    order, (first, second) = schedule.order, schedule.head_start
    if sides_alike(solved.rules) and order[:-1].count(0) == order[1:].count(1):
        # All turns but the last are the mirror image of all but the first, which are known.
        leads, sign = solved.later[-1], -1
    else:
        leads, sign = Leads.certain(), 1
        for side in order[:-1]:
            leads = leads.after(side, solved.distributions[side])
    totals = first + sign * leads.values, np.array(second)
    return _in_chase(leads.chances, schedule.target(schedule.last_turn(), totals), by_score)


def _in_extra_chase(solved: Exact, by_score: Floats) -> float:
    runs_to_beat = solved.distributions[solved.rules.schedule.order[-2]]
    return _in_chase(runs_to_beat, np.arange(len(runs_to_beat)) + 1, by_score)


def _in_chase(chances: Floats, targets: Ints, by_score: Floats) -> float:
    short_of = np.concatenate([[0.0], np.cumsum(by_score)])
    return float(chances @ short_of.take(targets, mode="clip"))
