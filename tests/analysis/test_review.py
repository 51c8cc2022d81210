import pytest
from seeded import play, rules_of

from dicesports.analysis.review import review
from dicesports.match.game import Game
from dicesports.match.notation import enter


def reviewed(name, rolls, **settings):
    game = Game(rules_of(name, **settings))
    enter(game, rolls)
    return review(game)


@pytest.mark.parametrize(("name", "settings"), [("owzthat", {"overs": 2}), ("baseball", {})])
def test_start_and_luck_and_skill_are_the_result_exactly(name, settings):
    for seed in range(8):
        game = play(rules_of(name, **settings), seed)
        found, winner = review(game), game.position.result.winner
        assert found.start + found.luck + found.skill == {0: 1, 1: 0, None: 0.5}[winner]
        assert (found.skill != 0) == (name == "owzthat")
        assert sum(found.ledger[1:4]) == pytest.approx(found.ledger[4])


def test_re_rolling_the_winning_hit_is_a_blunder():
    dots = "owzthat not-out " * 5
    found = reviewed("owzthat", f"4 {dots} {dots} 6 life 1", overs=1)
    (worst,) = [each for each in found.decisions if each.move == len(found.chances) - 4]
    assert (worst.side, worst.chosen, worst.best, worst.grade) == (1, "life", "keep", "blunder")


def test_the_turning_point_of_a_walk_off():
    found = reviewed("baseball", "1/6 1/6 1/6 1/6 1/6 1/1", innings=1)
    last = found.turning_points[-1]
    assert (last.what, last.side, last.after) == ("No. 3 hits a home run", 1, 0)


def test_loaded_dice_are_noticed_and_even_ones_are_not():
    (loaded,) = reviewed("cricket", "4 " * 60).dice
    assert [(face.rolled, face.expected) for face in loaded.faces][2:4] == [(0, 10), (60, 10)]
    assert loaded.verdict.startswith("Suspicious")
    assert reviewed("cricket", "1 2 3 4 5 6 " * 9).dice[0].verdict.startswith("Nothing odd")
