import pytest

from dicesports.club.store import Stale, Store
from dicesports.errors import DiceSportsError, IllegalMove
from dicesports.match.loading import load
from dicesports.match.report import scorebook
from dicesports.table.commentary import call
from dicesports.table.seating import begin, new_record, rematch
from dicesports.table.sitting import Sitting
from dicesports.table.why import why


def sit(store, name, settings=None, tell=call, **how):
    return Sitting(store, begin(store, new_record(load(name, settings), **how)), tell)


def test_undo_restores_every_figure(store):
    sitting, books = sit(store, "owzthat", real_dice=True), []
    for rolled in ("4", "owzthat", "no-ball", "1", "6"):
        books.append(scorebook(sitting.game))
        sitting.enter(rolled)
        if sitting.turn.kind == "life":
            sitting.decide("keep")
    for book in reversed(books):
        sitting.undo()
        assert scorebook(store.load(sitting.id).game) == book


def test_on_screen_dice_are_not_taken_back(store):
    sitting = sit(store, "cricket")
    sitting.roll()
    with pytest.raises(IllegalMove, match="can't be taken back"):
        sitting.undo()


def test_a_slip_in_a_line_of_rolls_enters_none_of_them(store):
    sitting = sit(store, "cricket", real_dice=True)
    with pytest.raises(DiceSportsError):
        sitting.enter("4 4 9")
    assert sitting.game.log == store.load(sitting.id).game.log == []


def test_nobody_is_asked_about_an_ordinary_ball_but_the_life_is_still_there(store):
    sitting = sit(store, "owzthat", real_dice=True)
    sitting.enter("1")
    assert sitting.turn.kind == "roll"
    sitting.decide("life")
    sitting.enter("4")
    assert (sitting.game.position.totals[0], sitting.game.position.situation.striker_lives) == (
        4,
        1,
    )
    sitting.enter("owzthat bowled")
    assert (sitting.turn.kind, sitting.turn.usual) == ("life", "life")


def test_a_seed_gives_the_same_game_however_it_is_stepped_through(store):
    whole, stepped, other = (sit(store, "baseball", seed=seed) for seed in (7, 7, 8))
    whole.roll("game")
    other.roll("game")
    while not stepped.game.finished:
        stepped = Sitting(store, stepped.id, call)
        stepped.roll("innings")
    assert whole.game.log == stepped.game.log != other.game.log


def test_two_windows_cannot_both_make_the_next_roll(store):
    one = sit(store, "cricket")
    with Store() as elsewhere:
        other = Sitting(elsewhere, one.id, call)
        one.roll()
        with pytest.raises(Stale):
            other.roll("game")
        assert other.game.log == store.load(one.id).game.log == one.game.log


def test_a_head_start_follows_its_player_through_the_toss_and_a_rematch(store):
    sitting = sit(store, "cricket", {"head_start_first": 9}, teams=["Kid", "Dad"], toss=True)
    sitting.decide("bat" if sitting.turn.side else "field")
    assert [team.name for team in sitting.game.teams] == ["Dad", "Kid"]
    assert sitting.game.position.totals == (0, 9)
    again = rematch(sitting.record)
    assert (again.teams[0].name, again.rules.head_start) == ("Kid", (9, 0))


@pytest.mark.parametrize(
    ("name", "rolls", "said", "unsaid"),
    [
        ("baseball", "1/2 1/3", "No. 1 stayed on second, because nobody behind", "called a force"),
        ("baseball", "1/3 4/4", "No. 1 was forced from first to second", "stayed"),
        ("baseball", "1/3 1/2", "No. 1 was forced from first to third", "stayed"),
        ("baseball", "1/5", "It wasn't a double play", "two outs from"),
        ("baseball-sum", "5/6 1/3", "No. 1 had time to run from second to third", "force"),
        ("cricket", "3", "3 is an odd number, so they have changed ends", "even"),
        ("cricket", "6 6 6 6 6 1", "the far end faces it. That is No. 1", "No. 2"),
        ("cricket-appeals", "5 1", "so it is bowled again", "dot"),
    ],
)
def test_why(store, name, rolls, said, unsaid):
    sitting = sit(store, name, tell=lambda game, step: why(game, call(game, step)), real_dice=True)
    words = " ".join(sitting.enter(rolls)[-1])
    assert said in words
    assert unsaid not in words
