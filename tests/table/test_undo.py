"""Undo against the computer, which bats on without being asked."""

import pytest

from dicesports.match.loading import load
from dicesports.table.commentary import call
from dicesports.table.seating import new_record
from dicesports.table.sitting import Sitting


def against_the_computer(store, name, settings=None, computers=(None, "medium")):
    record = new_record(load(name, settings), computers=computers, real_dice=True, seed=1)
    return Sitting(store, store.add(record, record.replay()), call)


@pytest.mark.parametrize("until", ["roll", "innings"])
@pytest.mark.parametrize(
    ("name", "settings", "good", "wrong"),
    [("baseball", None, "1/1 1/6 1/6", "1/6"), ("cricket", {"wickets": 2}, "4 5 3", "5")],
)
def test_the_last_out_is_undone_with_the_computers_rolls(store, name, settings, good, wrong, until):
    sitting = against_the_computer(store, name, settings)
    sitting.enter(f"{good} {wrong}")
    sitting.roll(until)
    played = sitting.game.log_text
    sitting.undo()
    assert store.load(sitting.id).game.log_text == good
    # An undo is no way to give the computer other dice.
    sitting.enter(wrong)
    sitting.roll(until)
    assert sitting.game.log_text == played


def test_one_undo_takes_back_only_one_choice_made_while_the_computer_bats(store):
    sitting = against_the_computer(store, "owzthat", {"overs": 5, "wickets": 1})
    sitting.enter("6 6 6 owzthat bowled keep")
    all_out = sitting.game.log_text
    sitting.decide("bowler=9")
    sitting.roll()
    sitting.undo()
    assert sitting.game.log_text == all_out
    sitting.undo()
    assert sitting.game.log_text == all_out[: all_out.index(" bowled")]


def test_there_is_nothing_to_undo_before_a_person_has_entered_anything(store):
    sitting = against_the_computer(store, "baseball", computers=("medium", None))
    sitting.roll("innings")
    assert not sitting.can_undo()
