"""Best play and reviews for a sport that says nothing of them."""

import pytest

from dicesports.analysis import budget
from dicesports.analysis.best_play import solution
from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.review import reviewing
from dicesports.analysis.sport import best_play
from dicesports.analysis.winning import evaluator
from dicesports.core.game import Game
from dicesports.core.match import start
from dicesports.jobs import Queue, SharedJobs, finish
from dicesports.rulefile.loading import from_text, load

pytestmark = pytest.mark.usefixtures("skittles")


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_computer_takes_the_first_option_and_a_person_is_asked(level):
    rules = load("skittles-bold")
    assert decide(rules, start(rules), level) == "steady"
    assert best_play(rules).worth_asking(start(rules))


@pytest.fixture
def unsolvable(monkeypatch):
    monkeypatch.setattr(budget, "GUESSED_SITUATIONS", 0)
    monkeypatch.setattr(solution, "_solves", SharedJobs(1))


def test_the_chances_are_simulated_with_nothing_to_wait_for(run, unsolvable):
    rules = load("skittles-bold")
    assert "too big" in evaluator(rules).status().too_big and not evaluator(rules).status().exact
    assert evaluator(rules).start(Queue(pytest.fail)).solving is None
    chance = evaluator(rules).live_chance(start(rules))
    assert chance.error and chance.first == pytest.approx(0.5, abs=2 * chance.error)
    refused = run("solve skittles-bold")
    assert refused.status and "too big" in refused.err


def test_a_hint_for_the_last_throw():
    """Four behind, only a bold five wins, and a steady throw can't even tie."""
    rules = from_text('extends = "skittles-bold"\n[chart]\n"1-5" = "foul"\n6 = "one"')
    position = start(rules)._replace(turn=3, totals=(0, 4), begun=True)
    position = position._replace(situation=position.situation._replace(thrown=2))
    assert evaluator(rules).options(position) == pytest.approx({"steady": 0, "bold": 0.5}, abs=1e-6)


def test_a_review_checks_each_sides_own_die():
    """The second side throws a coin for 0 or 1. The first scores 2, and fouls in its last turn."""
    second = '[settings]\ntie = "stands"\n[tables.second]\ndice = "d2"\n1 = "miss"\n2 = "one"'
    rules = from_text(f'extends = "skittles"\n{second}')
    found = finish(reviewing(Game.from_log(rules, (), "5 1  2 2 2 1 1 1  1")))
    dice = [(die.throws, [face.by_side for face in die.faces]) for die in found.dice]
    assert dice == [(3, [(2, 0), (0, 0), (0, 0), (0, 0), (1, 0), (0, 0)]), (6, [(0, 3), (0, 3)])]
    assert (found.result, found.skill) == (0, 0)
    assert found.start + found.luck == 0
    # One behind with three throws left: a throw is a miss (1/6), a one (2/6), or better (2/6).
    level = behind = 0
    for throws in range(3):
        behind = (behind + 2 * (level if throws else 0.5) + 2) / 6
        level = (0.5 + (level if throws else 0.5) + 4) / 6
    assert found.chances[-2] == pytest.approx(behind)


def test_a_review_of_simulated_chances_grades_nothing(unsolvable):
    game = Game.from_log(load("skittles-bold"), (), "bold 6 bold 1")
    found = finish(reviewing(game))
    assert found.error and not found.decisions and "too big" in found.summary
