"""Skittles gets odds and simulation from shared code, held against the engine's own step."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.exact.chances import exact, mean_rolls, mean_totals
from dicesports.analysis.simulate import sampling
from dicesports.analysis.simulate.walks import Walks
from dicesports.core.match import start, step, table_in_play
from dicesports.core.position import Tiebreak
from dicesports.rulefile.loading import load

pytestmark = pytest.mark.usefixtures("skittles")
CASES = [
    (name, tie, settings)
    for name in ("skittles", "skittles-handicap")
    for tie, settings in (
        ("stands", {"head_start_second": 2}),
        ("tiebreak", {"innings": 1, "head_start_first": 3}),
        ("extra", {"innings": 1}),
        ("extra", {"head_start_first": 1}),
    )
]


def rules_with(name, tie, settings):
    """No rules file may ask for extra innings in skittles, so the setting is put in by hand."""
    rules = load(name, settings)
    settings = {**rules.settings, "tie": tie}
    return replace(rules, settings=settings, document={**rules.document, "settings": settings})


def brute_force(rules):
    """A function from a position to side 0's chance, the rolls and each side's runs to come, and
    the chance of being level when the play in hand ends."""

    @cache
    def until_level(position):
        found = np.zeros(5)
        table = table_in_play(rules, position)
        for roll, weight, _ in table.outcomes:
            after = step(rules, position, roll)[0]
            runs = [after.totals[side] - position.totals[side] for side in (0, 1)]
            extra = after.turn > rules.schedule.last_turn(position.turn)
            if after.result and after.result.winner is not None:
                rest = np.array([int(after.result.winner == 0), 0, 0, 0, 0])
            elif after.result or extra or after.tiebreak == Tiebreak():
                rest = np.array([0, 0, 0, 0, 1])
            else:
                lead = after.totals[0] - after.totals[1]
                rest = until_level(after._replace(totals=(lead, 0), begun=False))
            found += weight / table.cup.ways * (rest + np.array([0, 1, *runs, 0]))
        return found

    level = start(rules)._replace(totals=(0, 0), turn=len(rules.schedule.order))
    if rules.tie_stands:
        after_level = np.array([0.5, 0, 0, 0])
    else:
        tiebreak = Tiebreak() if rules.schedule.tie == "tiebreak" else None
        decider = until_level(level._replace(tiebreak=tiebreak))
        after_level = decider[:4] / (1 - decider[4])

    def answer(position):
        found = until_level(position)
        return [*map(float, found[:4] + found[4] * after_level), float(found[4])]

    return answer


def positions(rules, seed):
    """Those of one game, and of the tie-break or extra inning that might have followed it."""
    dice, opening = Random(seed), start(rules)
    firsts = {
        "stands": [],
        "tiebreak": [opening._replace(turn=1, totals=(4, 4), tiebreak=Tiebreak())],
        "extra": [opening._replace(turn=len(rules.schedule.order), totals=(4, 4))],
    }
    for position in (opening, *firsts[rules.schedule.tie]):
        while not position.result:
            yield position
            position = step(rules, position, (dice.randint(1, 6),))[0]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_exact_and_simulated_figures_match_a_brute_force(case):
    rules = rules_with(*case)
    solved, answer = exact(rules), brute_force(rules)
    _, rolls, first, second, _ = answer(start(rules))
    assert mean_rolls(solved) == pytest.approx(rolls, abs=1e-9)
    totals = np.add(rules.head_start, (first, second))
    assert mean_totals(solved) == pytest.approx(totals, abs=1e-9)

    rng = np.random.default_rng(1)
    for number, position in enumerate(positions(rules, 3)):
        chance, rolls, first, second, level = answer(position)
        split = solved.split(position)
        assert (split.first, split.level) == pytest.approx((chance, level), abs=1e-9)
        if number % 4:
            continue
        guess = sampling.chances(rules, position)
        assert guess.first.value == pytest.approx(chance, abs=2.5 * guess.first.error)
        assert guess.level.value == pytest.approx(level, abs=2.5 * guess.level.error)
        block = sampling.play(rules, (), 40_000, rng, position)
        assert block.rolls / 40_000 == pytest.approx(rolls, rel=0.02)
        scored = block.totals.mean(axis=0) - position.totals
        assert scored == pytest.approx((first, second), abs=0.1)

    block = Walks(rules, (), rng).play(2_000)
    chance = np.mean(block.winners == 0) + np.mean(block.winners < 0) / 2
    assert chance == pytest.approx(answer(start(rules))[0], abs=0.045)
    assert block.totals.mean(axis=0) == pytest.approx(totals, abs=0.4)


def test_a_game_with_decisions_is_played_as_the_engine_and_the_computer_play_it():
    rules, levels = load("skittles-bold", {"tie": "stands"}), ("easy", "medium")
    for seed in range(40):
        block = sampling.play(rules, levels, 1, np.random.default_rng(seed))
        dice, position, rolls = np.random.default_rng(seed), start(rules), 0
        while not position.result:
            rolls += not position.choice
            if position.choice:
                move = decide(rules, position, levels[position.mover])
            else:
                move = (int(dice.integers(0, 6, 1, dtype=np.uint16)[0]) + 1,)
            position = step(rules, position, move)[0]
        assert (tuple(block.totals[0]), block.rolls) == (position.totals, rolls)


def test_the_commands_need_nothing_from_the_sport(run):
    found = run("odds skittles-handicap --json").json
    rules = load("skittles-handicap")
    assert found["exact"]
    assert found["chance"][0] == pytest.approx(brute_force(rules)(start(rules))[0])
    simulated = run("simulate skittles-handicap -n 50000 --seed 1 --json").json
    assert simulated["chance"] == pytest.approx(simulated["exact"]["chance"], abs=0.01)
    assert "Chance of winning (exact)" in run("odds skittles").out


def test_a_sports_own_choices_are_solved_too(run):
    assert "Chance of winning (with best play)" in run("odds skittles-bold").out
    found = run("simulate skittles-bold -n 20000 --seed 1 --json").json
    assert found["levels"] == ["perfect", "perfect"]
    assert found["chance"] == pytest.approx(found["exact"]["chance"], abs=0.01)
