from collections import Counter, defaultdict

import numpy as np
import pytest
from best_play import LONGER, house, wander

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.simulate import sampling
from dicesports.analysis.simulate.matches import TIE
from dicesports.analysis.sport import best_play
from dicesports.core.match import options, start, step, table_in_play
from dicesports.core.position import Tiebreak
from dicesports.errors import DiceSportsError
from dicesports.rulefile.loading import load
from dicesports.sports.cricket.solver import playouts
from dicesports.sports.cricket.solver.players import move_arrays
from dicesports.sports.cricket.solver.playouts import Playouts


class NotedDice(Playouts):
    def __init__(self, rules, levels):
        super().__init__(rules, levels, np.random.default_rng(5))
        self.arrays, self.noted = move_arrays(rules), defaultdict(list)

    def roll(self, games, tables):
        outcomes = super().roll(games, tables)
        for game, number in zip(games.tolist(), outcomes.tolist(), strict=True):
            if number < len(self.arrays.outcomes):
                self.noted[game].append(self.arrays.outcomes[number])
        return outcomes


def check_against_the_engine(rules, levels, games, first=None):
    simulator = NotedDice(rules, levels)
    totals, winners, rolls, _ = simulator.play(games, first)
    assert rolls == sum(map(len, simulator.noted.values()))
    for game in range(games):
        position, rolled = first or start(rules), simulator.noted[game][::-1]
        while not position.result:
            if options(rules, position):
                move = decide(rules, position, levels[position.mover])
            else:
                table, outcome = rolled.pop()
                assert table == table_in_play(rules, position).name
                move = outcome.roll
            position = step(rules, position, move)[0]
        assert not rolled
        assert tuple(totals[game]) == position.totals
        assert winners[game] == (TIE if position.result.winner is None else position.result.winner)


@pytest.mark.parametrize(
    ("levels", "games"),
    [(("easy", "medium"), 30), (("perfect", "easy"), 5), (("perfect", "perfect"), 5)],
)
@pytest.mark.parametrize("name", LONGER)
@pytest.mark.usefixtures("solves_kept")
def test_the_same_dice_give_the_same_games_as_the_engine(name, levels, games):
    check_against_the_engine(LONGER[name](), levels, games)


@pytest.mark.parametrize("levels", [("medium", "easy"), ("perfect", "perfect")])
def test_games_can_begin_from_any_position(levels):
    rules = load("owzthat", {"overs": 2, "wickets": 3, "tie": "tiebreak"})
    for position in wander(rules, 2):
        check_against_the_engine(rules, levels, 1, position)
    tied = start(rules)._replace(turn=1, tiebreak=Tiebreak(8, (12, 4)))
    check_against_the_engine(rules, levels, 40, tied)
    check_against_the_engine(rules, levels, 2, step(rules, start(rules), "concede")[0])


def test_close_finishes_and_ties_in_several_batches(monkeypatch):
    monkeypatch.setattr(playouts, "BATCH_SIZE", 64)
    rules = house(["1", "dot", "out", "2", "wide"], {"overs": 1, "wickets": 2}, [2, 1], [2, 1])
    check_against_the_engine(rules, ("medium", "medium"), 200)


def test_rules_too_big_to_solve_are_still_played():
    rules = load("owzthat", {"overs": 200})
    check_against_the_engine(rules, ("perfect", "easy"), 3)


@pytest.mark.parametrize("name", ["owzthat, 6 overs", "dice with no common multiple"])
def test_the_dice_are_fair(name):
    rules = LONGER[name]()
    arrays, rolls = move_arrays(rules), 100_000
    dice = Playouts(rules, ("easy", "easy"), np.random.default_rng(1))
    for table in rules.tables.values():
        numbers = dice.roll(np.arange(rolls), np.full(rolls, arrays.table[table.name]))
        seen = {arrays.outcomes[n]: count for n, count in Counter(numbers.tolist()).items()}
        expected = {(table.name, o): rolls * o.weight / table.cup.ways for o in table.outcomes}
        assert seen == pytest.approx(expected, abs=4 * (rolls / 4) ** 0.5)


@pytest.mark.usefixtures("solves_kept")
def test_perfect_play_wins_as_often_as_the_solver_says_and_each_level_beats_the_one_below():
    rules, games = load("owzthat", {"overs": 6}), 60_000
    error = 4 * 0.5 / games**0.5

    def first_wins(*levels):
        winners = sampling.play(rules, levels, games, np.random.default_rng(3))[1]
        return np.mean(winners == 0) + np.mean(winners == TIE) / 2

    value = best_play(rules).solve().value(start(rules))
    assert first_wins("perfect", "perfect") == pytest.approx(value, abs=error)
    assert first_wins("perfect", "medium") > 0.5 + error
    assert first_wins("easy", "medium") < 0.5 - 2 * error


def test_an_unknown_level_is_refused():
    with pytest.raises(DiceSportsError, match="Did you mean 'perfect'"):
        sampling.play(load("owzthat"), ("easy", "prefect"), 1, np.random.default_rng(0))
