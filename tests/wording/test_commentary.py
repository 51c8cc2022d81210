"""What the commentary says, and of whom."""

import re

import pytest
from best_play import house
from seeded import play, rules_of

from dicesports.core.game import Game
from dicesports.core.notation import let_stand, steps
from dicesports.core.teams import Team
from dicesports.wording.narrator import call, headline
from dicesports.wording.why import why

TEAMS = [Team(name, tuple(f"{name[0]}{n}" for n in range(1, 12))) for name in ("Asha", "Ben")]


def calls(name, rolls, **settings):
    rules = rules_of(name, **settings)
    game = Game(rules, [team._replace(players=team.players[: rules.players]) for team in TEAMS])
    made = [call(game, step) for step in steps(game, rolls)]
    return made + [call(game, step) for step in let_stand(game)]


def words(told):
    return " ".join([told.text, *told.after])


@pytest.mark.parametrize(
    ("name", "settings", "rolls", "moment", "said"),
    [
        ("cricket", {}, "1 4", "four", "A2"),
        ("cricket", {}, "4 2 5", "wicket", "A1.* 6"),
        ("cricket", {}, "5", "wicket", "A1.* a golden duck"),
        ("cricket", {}, "6 5", "wicket", "A1.* a duck"),
        ("cricket", {"wickets": 1}, "4 5", "wicket", "Asha all out for 4. Ben will need 5 to win"),
        ("cricket", {"wickets": 1}, "4 5 2", "", "B1"),
        ("cricket", {"overs": 1}, "1 2 5 6 6 4", "four", "Asha finished on 7 for 1 after 1 over"),
        ("cricket", {"wickets": 1}, "4 5 5", "win", "Asha won by 4 runs!"),
        ("cricket", {"wickets": 1}, "5 1", "win", "Ben won by 1 wicket!"),
        ("cricket", {"wickets": 1, "tie": "stands"}, "5 5", "tie", "Match tied!"),
        ("cricket", {"wickets": 1}, "5 5 3", "", "^3 runs for Asha"),
        ("cricket", {"wickets": 1}, "5 5 1 1 1 1 1 1 5", "", "^No run for Ben"),
        ("cricket-two-dice", {"double_five": 2}, "5/5", "wicket", "A1 and A2 are both out"),
        ("owzthat", {}, "bowler=8", "", "B8 will bowl over 1"),
        ("owzthat", {}, "1 life", "life", r"^A1 spends a life \(1 left\)"),
        ("owzthat", {}, "6 bowler-life", "life", r"The bowler, B10, spends a life \(the last\)"),
        ("baseball", {}, "1/3 1/1", "home run", "A2.* A1 scores"),
        ("baseball", {}, "1/3 1/3 1/3 1/1", "grand slam", "A4 clears the bases"),
        ("baseball", {}, "1/6 1/6", "out", "A2.* Two out"),
        (
            "baseball",
            {},
            "1/3 1/5",
            "double play",
            "A2.* A1 is out. Shortstop to second .* Two out",
        ),
        ("baseball", {}, "1/1 1/3 1/6 1/6 1/6", "innings", "top of the 1st: 1 run, 2 hits, 1 left"),
        ("baseball", {}, "1/6 1/6 1/6 1/2", "hit", "B1"),
        ("baseball-even-odd", {}, "1/2 " * 9, "innings", "Not one hit given up by Ben .* the 5th"),
        ("baseball-even-odd", {}, "1/2 " * 10 + "1/3", "hit", "There goes the no-hitter"),
        ("baseball-even-odd", {"innings": 1}, "1/2 1/2", "innings", "extra innings"),
        ("baseball-even-odd", {"innings": 1}, "1/2 1/1", "walk-off", "walk-off! Ben beat Asha 1-0"),
        ("baseball-even-odd", {}, "1/1" + " 1/2" * 18, "no-hitter", "Asha pitched a no-hitter"),
    ],
)
def test_the_last_call(name, settings, rolls, moment, said):
    told = calls(name, rolls, **settings)[-1]
    assert re.search(said, words(told))
    assert told.moment == moment


def test_fifties_and_centuries_come_on_the_ball_that_reaches_them():
    # A1 takes 23 an over and keeps the strike, and so has 46, 50, 96 and 100 at these balls.
    made = calls("cricket", "4 4 4 4 4 3 " * 5)
    marks = {ball: (told.moment, *told.after) for ball, told in enumerate(made, 1) if told.after}
    assert marks == {
        13: ("fifty", "Fifty for A1, from 13 balls!"),
        26: ("century", "A century for A1, from 26 balls!"),
    }


OUT = "owzthat bowled "


@pytest.mark.parametrize(
    ("name", "settings", "rolls", "wickets"),
    [
        ("cricket", {}, "5 5 1", []),
        ("cricket", {}, "5 5 5 5", [3]),
        ("cricket", {}, "5 5 1 5", []),
        ("cricket", {}, "1 1 1 5 5 5", [3]),
        ("cricket", {}, "1 1 1 1 5 5 5", []),
        ("cricket", {}, "1 1 1 1 1 5 5 5 5", [4]),
        ("cricket", {"wickets": 2}, "1 5 5 5", []),
        ("cricket-appeals", {}, "5 3 5 6 5 4", []),
        ("cricket-two-dice", {"double_five": 2}, "5/5 5/1", []),
        ("cricket-two-dice", {"double_five": 2}, "5/5 5/1 5/1", [4]),
        ("owzthat", {}, "1 1 1 1 " + OUT * 3, []),
        ("owzthat", {}, "1 1 1 1 " + OUT * 2 + "1 " * 6 + "bowler=10 " + OUT, [3]),
    ],
)
def test_a_hat_trick_is_one_bowlers(name, settings, rolls, wickets):
    found = [told for told in calls(name, rolls, **settings) if told.moment == "hat-trick"]
    assert [told.step.after.situation.wickets for told in found] == wickets
    assert all(("hat-trick for B10" in words(told)) == (name == "owzthat") for told in found)


@pytest.mark.parametrize("name", ["cricket-test", "cricket-t20", "baseball-even-odd", "baseball"])
def test_no_verb_treats_one_person_as_a_team(name):
    rules = rules_of(name)
    plural = re.compile(r"(Asha|Ben) (are|have|need|lead|trail|finish|bat|win)\b")
    for seed in range(3):
        game = Game(rules, ["Asha", "Ben"])
        for move in play(rules, seed, keep_book=False).log:
            told = call(game, game.play(move))
            assert not plural.search(" ".join([words(told), headline(game), *why(game, told)]))


def test_a_further_roll_is_an_appeal_only_if_it_is_for_the_umpire():
    rules = house(
        ["roll shots", "roll umpire"],
        {},
        tables={"shots": ["4", "out"], "umpire": ["not out", "lbw"]},
    )
    shot, appeal = (Game(rules) for _ in "ab")
    assert call(shot, shot.play((1,))).text == "Roll again: Shots."
    assert call(appeal, appeal.play((2,))).text.endswith("Roll again to settle it.")
