"""The engine plays a sport that it has never heard of, by that sport's own schedule."""

import pytest

from dicesports.core.game import Game
from dicesports.core.notation import enter, written_rolls
from dicesports.errors import RollsError
from dicesports.rulefile.loading import load

pytestmark = pytest.mark.usefixtures("skittles")


def played(name, rolls, **settings):
    game = Game(load(name, settings))
    enter(game, rolls)
    return game


def test_the_side_that_bats_last_chases_whichever_it_is():
    game = played("skittles", "3 3 3  5 1  6 2 2  5")
    assert (game.position.totals, game.position.batting, game.position.need) == ((5, 7), 0, 3)
    enter(game, "6")
    assert (game.position.result, game.book.turn_runs) == ((0, "runs", 3), [3, 2, 5, 7])


def test_a_side_that_is_ahead_does_not_take_its_last_turn():
    assert played("skittles", "6 1  3 1  1").position.result == (0, "runs", 4)


def test_each_side_rolls_its_own_table_even_in_a_tie_break():
    game = played("skittles-handicap", "3 3 1  3 1 1" + " 3" * 12, innings=1)
    assert (game.position.totals, game.book.tiebreaks) == ((2, 2), [(6, 12)])


def test_a_choice_takes_its_default_or_what_is_written():
    game = played("skittles-bold", "4 bold 4 steady 4")
    assert game.position.totals == (7, 0)
    assert written_rolls(game) == "steady 4 bold 4 steady 4"
    assert Game.from_log(game.rules, (), game.log_text).position == game.position
    with pytest.raises(RollsError, match="'bold' can't be chosen now"):
        played("skittles-bold", "steady bold")
