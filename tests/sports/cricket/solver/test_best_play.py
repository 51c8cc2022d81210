"""The solver against the engine's own step."""

import pytest
from best_play import LONGER, ODD_PLAYS, BruteForce, backed_up, house, moves_from, wander

from dicesports.analysis.sport import best_play
from dicesports.core.game import Game
from dicesports.core.match import options, start, step
from dicesports.core.position import Tiebreak
from dicesports.rulefile.loading import load, with_settings

STANDS = {"tie": "stands"}
# Each with a lead too big to be caught.
SHORT = {
    "an appeal with a no-ball": (
        lambda: house(
            ["1", "2", "roll umpire"],
            STANDS | {"overs": 1, "wickets": 2},
            [1, 0, {"table": "tail"}],
            [1, 0],
            tables={"umpire": ["out", "out", "not out", "no-ball"], "tail": ["1", "out"]},
        ),
        20,
    ),
    "odd runs and wickets off extras": (
        lambda: house(
            ["dot"] * 25 + ["1"] * 20 + ["scramble", "stranded", "mix-up", "collapse"],
            STANDS | {"overs": 1, "wickets": 2},
            [0, 1, 1],
            plays=ODD_PLAYS,
        ),
        19,
    ),
    "bowlers who can't always take turns": (
        lambda: house(["1", "out"], STANDS | {"overs": 4, "wickets": 1}, bowlers=[1, 0, 2]),
        25,
    ),
    "a table that leads back": (
        lambda: house(
            ["1", "dot", "roll review"],
            STANDS | {"overs": 1, "wickets": 1},
            [2],
            tables={"review": ["out", "roll chart", "2"]},
        ),
        13,
    ),
    "two innings and a head start": (
        lambda: house(
            ["1", "dot", "out"],
            STANDS | {"overs": 1, "wickets": 1, "innings": 2, "head_start_second": 2},
            [1],
            [1, 0],
        ),
        99,
    ),
    "overs of four balls": (
        lambda: house(
            ["1", "2", "out"], STANDS | {"overs": 2, "wickets": 1, "balls": 4}, [1], [1, 0]
        ),
        24,
    ),
    "an over of nine balls": (
        lambda: house(
            ["1", "dot", "out"], STANDS | {"overs": 1, "wickets": 2, "balls": 9}, [1, 0, 1]
        ),
        99,
    ),
    "a free hit": (
        lambda: house(
            ["1"] * 20 + ["out"] * 12 + ["run out"] * 5 + ["no-ball", "no-ball", "wide"],
            STANDS | {"overs": 1, "balls": 4, "wickets": 1, "free_hit": "yes"},
            [1],
            [1, 0],
        ),
        17,
    ),
    "a tie-break": (lambda: house(["1", "1", "out"], {"overs": 1, "wickets": 1}, [1]), 99),
    "no limit on overs": (
        lambda: house(["1", "out", "out"], STANDS | {"wickets": 1}, [1], [1, 0]),
        20,
    ),
}


@pytest.mark.parametrize("name", SHORT)
def test_every_position_of_a_short_game_agrees_with_brute_force(name):
    make, safe_lead = SHORT[name]
    rules = make()
    solution = best_play(rules).solve()
    exact = dict(BruteForce(rules, safe_lead).chances())
    # Positions in the same over share their working, and the brute force is off near its edge.
    positions = [each for each in exact if max(each.totals) < safe_lead - 6]
    positions.sort(key=lambda each: (each.turn, each.situation.balls // rules.balls_an_over))
    assert len(positions) > 300
    assert max(abs(solution.value(each) - exact[each]) for each in positions) < 4e-6


@pytest.mark.parametrize("name", LONGER)
@pytest.mark.usefixtures("solves_kept")
def test_each_value_follows_from_the_next_whatever_the_players_do(name):
    rules = LONGER[name]()
    solution = best_play(rules).solve()
    for seed in range(3):
        for position in wander(rules, seed):
            moves, chances = zip(*moves_from(rules, position), strict=True)
            values = [solution.value(step(rules, position, move)[0]) for move in moves]
            assert solution.value(position) == pytest.approx(
                backed_up(position, chances, values), abs=4e-6
            )
            offered = solution.option_values(position)
            assert tuple(offered) == options(rules, position)
            assert not offered or list(offered.values()) == pytest.approx(values, abs=4e-6)


def test_the_last_ball_worked_on_paper():
    rules = house(["1", "4", "6", "out"], STANDS | {"overs": 1}, [1, 1])
    # Side 1 has 5 against 9, so a four ties and a six wins.
    log = "1 keep 1 keep 1 keep 1 keep 1 keep 2 keep " + "1 keep " * 5
    game = Game.from_log(rules, (), log + "2")
    assert game.position.totals == (9, 5)
    values = best_play(rules).solve().option_values(game.position)
    assert values == pytest.approx({"keep": 1 / 2, "life": 1 - (1 / 2 + 1) / 4}, abs=1e-6)


def test_one_solve_serves_every_head_start_and_tie_setting():
    rules = load("owzthat", {"overs": 3})
    best_play(rules).solve()
    chances = []
    for changes in (
        {"head_start_second": 9999},
        {"head_start_second": 20},
        {"head_start_second": 1, "tie": "tiebreak"},
        {"head_start_first": 7, "head_start_second": 7},
        {"head_start_first": 1},
        {"head_start_first": 9999},
    ):
        changed = with_settings(rules, changes)
        assert best_play(changed).job().done
        chances.append(best_play(changed).solve().value(start(changed)))
    assert chances == sorted(set(chances))
    assert chances[3] == best_play(rules).solve().value(start(rules))
    assert (chances[0], chances[-1]) == pytest.approx((0, 1), abs=1e-7)


def test_bowlers_listed_in_another_order_share_a_solve_but_not_their_names():
    chart, settings = ["1", "6", "out"], {"overs": 2, "wickets": 2}
    one, other = house(chart, settings, bowlers=[1, 0]), house(chart, settings, bowlers=[0, 1])
    first = best_play(one).solve().option_values(start(one))
    assert best_play(other).job().done
    second = best_play(other).solve().option_values(start(other))
    assert first["bowler=11"] == second["bowler=10"] != second["bowler=11"] == first["bowler=10"]


def test_the_last_roll_of_a_tie_break():
    rules = load("owzthat", {"overs": 1, "tie": "tiebreak"})
    position = start(rules)._replace(turn=1, tiebreak=Tiebreak(11, (20, 17)))
    # Owzthat, 1 and 2 lose for side 1, and 3 brings another tie-break.
    assert best_play(rules).solve().value(position) == pytest.approx(3.5 / 6)


def test_a_concession_is_a_loss():
    rules = load("owzthat", {"overs": 1})
    assert best_play(rules).solve().value(step(rules, start(rules), "concede")[0]) == 0


def test_the_innings_follow_the_schedule():
    rules = house(["1", "dot", "out"], {"overs": 1, "wickets": 1, "innings": 2}, [1])
    vars(rules)["schedule"] = rules.schedule._replace(order=(0, 1, 1, 0))
    solution = best_play(rules).solve()
    for position, chance in BruteForce(rules, 99).chances():
        assert solution.value(position) == pytest.approx(chance, abs=2e-5)


def test_the_last_ball_in_the_manual():
    chart = ["dot", "1", "2", "4", "6", "out"]
    for batters, bowlers, chance in ([1], [], 5 / 8), ([], [1, 0], 5 / 24):
        rules = house(chart, {"overs": 1, "wickets": 1}, batters, bowlers)
        position = start(rules)._replace(turn=1, totals=(2, 0))
        if bowlers:
            position = step(rules, position, "bowler=11")[0]
        position = position._replace(situation=position.situation._replace(balls=5))
        assert 1 - best_play(rules).solve().value(position) == pytest.approx(chance, abs=2e-5)
