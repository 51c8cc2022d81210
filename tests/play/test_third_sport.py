"""A sport with no screens of its own is played in the terminal."""

import pytest

from dicesports.club.storage.store import Store

pytestmark = pytest.mark.usefixtures("skittles", "home")


def saved_game():
    with Store() as store:
        return store.load(1).game


def test_real_dice_are_played_to_a_result(run):
    # Reds make 7 and foul. Blues make 3 and then 2, and Reds need not throw again.
    out = run("play skittles --real-dice --no-odds", typed="6 5 1\n3 3 3\n5 1\n").out
    assert saved_game().finished and saved_game().position.totals == (7, 5)
    assert "Blues, type your roll" in out and "Reds won" in out


def test_an_option_is_taken_by_its_number_or_its_name_and_a_roll_takes_the_first(run):
    out = run("play skittles-bold --no-toss --seed 1", typed="h\n2\n\nbold\n\n\n?\ng\n").out
    decisions = [move for move in saved_game().log if isinstance(move, str)]
    assert saved_game().finished
    assert decisions[:2] == ["bold", "bold"] and set(decisions[2:]) == {"steady"}
    assert "Reds: Throw" in out and "Hint for Reds" in out
    assert "Play to the end of the turn" in out


def test_an_undo_takes_back_a_decision(run):
    run("play skittles-bold --real-dice --no-odds", typed="bold 6\nbold\nu\n")
    assert saved_game().log == ["bold", (6,)]


def test_the_computer_plays_both_sides(run):
    run("play skittles-bold --computer both --seed 1")
    assert saved_game().finished
