"""The faults reported against other scorers, and finer points of the book, worked on paper."""

import pytest

from dicesports import DiceSportsError, Game

THREE_OUT = "1/6 2/5 3/4 "


def scored(name, rolls, **settings):
    game = Game(name, settings=settings)
    game.enter(rolls)
    return game.scorebook()


def test_overs_are_not_decimals():
    (innings,) = scored("cricket", "1 " * 60 + "6 " * 4)["innings"]
    assert (innings["runs"], innings["overs"], innings["run_rate"]) == (60, "10.4", 5.625)


def test_a_no_ball_then_a_four():
    (innings,) = scored("owzthat", "owzthat no-ball 4")["innings"]
    assert (innings["runs"], innings["overs"]) == (5, "0.1")
    assert (innings["batters"][0]["runs"], innings["batters"][0]["balls"]) == (4, 2)
    assert innings["bowlers"][0]["runs"] == 5


def test_the_margin_is_in_wickets_still_standing():
    assert scored("cricket", "1 " + "5 " * 10 + "5 5 5 4")["result"] == "Blues won by 7 wickets"


def test_a_tied_baseball_game_goes_on():
    book = scored("baseball", THREE_OUT * 18)
    assert not book["finished"]
    assert book["result"] == "Tied 0-0, top of the 10th"


def test_nothing_is_played_after_a_walk_off():
    assert scored("baseball", THREE_OUT * 17 + "1/1")["walk_off"]
    with pytest.raises(DiceSportsError, match="after the end of the game"):
        scored("baseball", THREE_OUT * 17 + "1/1 1/1")


def test_a_walk_off_hit_is_worth_only_the_bases_that_the_winning_run_needed():
    book = scored("baseball", THREE_OUT + "6/6 6/6", innings=1)
    assert [play["play"] for play in book["plays"][-2:]] == ["triple", "single"]


@pytest.mark.parametrize(
    ("rolls", "runs", "earned", "rbi"),
    [
        ("5/5 1/1", 2, 1, 2),
        ("1/6 2/5 5/5 1/1", 2, 0, 2),
        ("4/4 4/4 4/4 5/5 1/6 1/6 1/6", 1, 0, 0),
        ("4/4 4/4 4/4 4/4", 1, 1, 1),
        ("1/3 5/5 1/1", 3, 2, 3),
    ],
)
def test_earned_runs_and_runs_batted_in(rolls, runs, earned, rbi):
    book = scored("baseball", rolls)
    assert (book["totals"][0], book["earned_runs"][0]) == (runs, earned)
    assert sum(each["rbi"] for each in book["batters"][0]) == rbi


def test_eight_hitless_innings_by_the_losers_are_no_no_hitter():
    home_scores = THREE_OUT + "4/4 " * 4 + THREE_OUT * 16
    assert scored("baseball", home_scores)["no_hitter"] == [False, True]


def test_a_no_ball_spoils_a_maiden():
    dots = "owzthat not-out " * 6
    bowlers = scored("owzthat", dots + "owzthat no-ball " + dots)["innings"][0]["bowlers"]
    assert [each["maidens"] for each in bowlers] == [1, 0]


def test_a_head_start_counts_in_the_chase_and_in_nobodys_score():
    book = scored("cricket", "4 5 2", wickets=1, head_start_second=3)
    assert (book["totals"], book["winner"], book["innings"][1]["runs"]) == ([4, 5], 1, 2)
