"""The toss, the rematch, and how far a roll plays on."""

import pytest

from dicesports.match.loading import load
from dicesports.match.notation import enter
from dicesports.table import rewinding, turns
from dicesports.table.seating import new_record, rematch

SEEDS = range(6)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_higher_die_chooses_whether_to_bat(seed):
    record = new_record(load("cricket"), ["Ants", "Bees"], toss=True, seed=seed)
    dice = record.toss.rolls[-1]
    higher = dice.index(max(dice))
    assert turns.whose_turn(record, record.replay()).side == higher
    assert record.after_toss("bat").teams[0] == record.teams[higher]
    assert record.after_toss("field").teams[1] == record.teams[higher]


@pytest.mark.parametrize(("game", "choice"), [("cricket", "bat"), ("owzthat", "field")])
def test_the_computer_chases_where_there_are_decisions(game, choice):
    record = new_record(load(game), computers=("easy", "easy"), toss=True)
    assert record.toss.choice == choice


def test_a_rematch_swaps_the_order_and_keeps_the_players_and_the_dice():
    rules = load("baseball", {"head_start_first": 2})
    again = rematch(new_record(rules, ["Ants", "Bees"], computers=(None, "easy"), real_dice=True))
    assert [team.name for team in again.teams] == ["Bees", "Ants"]
    assert (again.computers, again.rules.head_start) == (("easy", None), (0, 2))
    assert again.real_dice


@pytest.mark.parametrize(
    ("computers", "lives"),
    [
        ((None, None), {"life", "bowler-life"}),
        ((None, "easy"), {"life"}),
        (("easy", None), {"bowler-life"}),
    ],
)
def test_only_a_persons_life_can_be_spent_late(computers, lives):
    record = new_record(load("owzthat"), computers=computers)
    game = record.replay()
    for move in (game.options[0], (2,), "keep", "keep"):
        game.play(move)
    assert set(rewinding.late_lives(record, game)) == lives


@pytest.mark.parametrize(("until", "balls"), [("over", [6, 12]), ("innings", [12]), ("game", [])])
def test_playing_on_stops_where_it_was_asked_to(until, balls):
    game = new_record(load("cricket", {"overs": 2})).replay()
    enter(game, "1 " * 12)
    assert [at for at, step in enumerate(game.steps(), 1) if turns.reaches(step, until)] == balls
