"""Undo against the computer, which bats on without being asked."""

from dataclasses import replace

import pytest

from dicesports.core.transcript import Away
from dicesports.play.active_game import ActiveGame
from dicesports.play.new_game import new_transcript
from dicesports.rulefile.loading import load
from dicesports.wording.narrator import call


def against_the_computer(store, name, settings=None, computers=(None, "medium")):
    transcript = new_transcript(load(name, settings), computers=computers, real_dice=True, seed=1)
    return ActiveGame(store, store.add(transcript, transcript.replay()), call)


@pytest.mark.parametrize("until", ["roll", "innings"])
@pytest.mark.parametrize(
    ("name", "settings", "good", "wrong"),
    [("baseball", None, "1/1 1/6 1/6", "1/6"), ("cricket", {"wickets": 2}, "4 5 3", "5")],
)
def test_the_last_out_is_undone_with_the_computers_rolls(store, name, settings, good, wrong, until):
    active = against_the_computer(store, name, settings)
    active.enter(f"{good} {wrong}")
    active.roll(until)
    played = active.game.log_text
    active.undo()
    assert store.load(active.id).game.log_text == good
    # An undo is no way to give the computer other dice.
    active.enter(wrong)
    active.roll(until)
    assert active.game.log_text == played


def test_one_undo_takes_back_only_one_choice_made_while_the_computer_bats(store):
    active = against_the_computer(store, "owzthat", {"overs": 5, "wickets": 1})
    active.enter("6 6 6 owzthat bowled keep")
    all_out = active.game.log_text
    active.decide("bowler=9")
    active.roll()
    active.undo()
    assert active.game.log_text == all_out
    active.undo()
    assert active.game.log_text == all_out[: all_out.index(" bowled")]


def test_there_is_nothing_to_undo_before_a_person_has_entered_anything(store):
    active = against_the_computer(store, "baseball", computers=("medium", None))
    active.roll("innings")
    assert not active.can_undo()


def test_a_game_that_has_never_been_sent_is_undone_to_its_start_and_no_further(store):
    transcript = replace(
        new_transcript(load("cricket-captain"), real_dice=True), away=Away("Blues")
    )
    active = ActiveGame(store, store.add(transcript, transcript.replay()), call)
    assert not (active.can_undo() or active.late_options())
    active.enter("4")
    active.undo()
    assert not (active.game.rolls or active.can_undo())
