"""Exact odds, against icepool and against sums worked on paper."""

from fractions import Fraction

import icepool
import pytest
from seeded import play, rules_of

from dicesports.analysis.exact.chances import exact
from dicesports.analysis.winning import evaluator, head_start_for
from dicesports.core.match import step, table_in_play
from dicesports.rulefile.catalogue import shipped_games
from dicesports.rulefile.loading import load

WITHOUT_LIVES = [name for name in shipped_games() if not load(name).has_decisions]


def close(value):
    return pytest.approx(value, abs=1e-9)


def icepool_cricket(overs, wickets):
    def ball(down, runs, face):
        if down == wickets:
            return down, runs
        return (down + 1, runs) if face == 5 else (down, runs + face % 6)

    return icepool.Die([(0, 0)]).map(ball, icepool.d6, star=True, repeat=6 * overs).marginals[1]


def test_an_innings_and_a_match_agree_with_icepool(run):
    innings = icepool_cricket(3, 4)
    found = run("odds cricket --set overs=3 --set wickets=4 --set head_start_first=5 --json").json
    chances = found["innings"]["distribution"]
    assert chances == close([float(innings.probability(runs)) for runs in range(len(chances))])
    assert found["innings"]["spread"] == close(float(innings.sd()))
    lead = innings + 5 - innings
    assert found["level"] == close(float(lead.probability(0)))
    assert found["chance"][0] == close(float(lead.probability(">", 0) + lead.probability(0) / 2))


def test_a_half_inning_of_even_odd_agrees_with_icepool(run):
    def turn(on, runs, kind):
        if on < 0 or kind == "odd":
            return -1, runs
        return (0, runs + on + 1) if kind == "doubles" else (min(on + 1, 3), runs + (on == 3))

    dice = icepool.Die({"odd": 3, "even": 2, "doubles": 1})
    half = icepool.Die([(0, 0)]).map(turn, dice, star=True, repeat=45).marginals[1]
    chances = run("odds baseball-even-odd --json").json["innings"]["distribution"]
    assert chances[:20] == close([float(half.probability(runs)) for runs in range(20)])


def test_sums_on_paper(run):
    cricket = run("odds cricket --json").json
    # A wicket takes six rolls of mean 10/6, and an opener scores first four times in five.
    assert cricket["innings_mean"] == close(100)
    assert cricket["innings"]["spread"] == close(1300**0.5)
    assert run("odds cricket --set wickets=1 --json").json["innings"]["distribution"][0] == close(
        0.2
    )
    # Nine odd rolls, and the other side must not be held to nothing as well for ever.
    no_hitters = run("odds baseball-even-odd --json").json["no_hitter"]
    assert 0.9 * 0.5**9 < no_hitters[1] < 0.5**9
    # Three to win off the last ball: a 3 or a 4 wins, and a 2 ties.
    rolls = "2 6 6 6 6 6  6 6 6 6 6"
    last = run("odds cricket --set overs=1 --after - --json", typed=rolls).json
    assert (last["chance"][1], last["level"]) == close((Fraction(5, 12), Fraction(1, 6)))


@pytest.mark.parametrize("name", [*WITHOUT_LIVES, "everything-baseball"])
def test_each_chance_is_the_mean_of_those_after_the_next_roll(name):
    short = {"overs": 1} if "cricket" in name or "owz" in name else {"innings": 1}
    for rules, games in ((rules_of(name), 1), (rules_of(name, **short), 12)):
        chances, played = evaluator(rules), (play(rules, seed) for seed in range(games))
        for position in {taken.before for game in played for taken in list(game.steps())[-14:]}:
            table = table_in_play(rules, position)
            mean = sum(
                weight * chances.chance(step(rules, position, roll)[0]).first
                for roll, weight, _ in table.outcomes
            )
            assert exact(rules).split(position).first == close(mean / table.cup.ways)


def test_rules_too_big_to_solve_get_an_answer_labelled_as_simulated(run, tmp_path):
    (tmp_path / "big.toml").write_text('extends = "cricket"\n[chart]\n1 = 1000\n2 = 999\n')
    found = run("odds big.toml --set innings=40 --json").json
    assert not found["exact"]
    assert abs(found["chance"][0] - 0.5) < 2 * found["simulated"]["chance_error"] < 0.1
    assert "imulated" in run("odds big.toml --set innings=40").out


@pytest.mark.parametrize("side", [0, 1])
def test_a_head_start_is_the_fewest_runs_that_give_the_chance(side):
    lead = icepool_cricket(2, 2) - icepool_cricket(2, 2)
    chances = [lead.probability(">", -runs) + lead.probability(-runs) / 2 for runs in range(40)]
    runs = next(runs for runs, chance in enumerate(chances) if chance >= Fraction(7, 10))
    found = head_start_for(load("cricket", {"overs": 2, "wickets": 2}), side, 0.7)
    assert (found.runs, found.chance) == (runs, close(float(chances[runs])))
