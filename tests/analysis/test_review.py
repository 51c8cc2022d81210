import pytest
from best_play import BruteForce, house
from seeded import play, rules_of

from dicesports.analysis.review import reviewing
from dicesports.core.game import Game
from dicesports.core.notation import enter
from dicesports.jobs import finish
from dicesports.play.active_game import ActiveGame
from dicesports.play.new_game import begin, new_transcript
from dicesports.views.results import ledger
from dicesports.wording.narrator import call


def reviewed(name, rolls, **settings):
    game = Game(rules_of(name, **settings))
    enter(game, rolls)
    return finish(reviewing(game))


def test_a_decision_about_a_roll_is_told_plainly():
    graded = reviewed("owzthat", "6 life 1 owzthat bowled", overs=1).graded
    spent = next(each for each in graded if each.chosen == "life")
    assert spent.told == "chose to spend No. 1's life and roll again. Better to keep the roll (6)."


class OneTiebreak(BruteForce):
    def place(self, position):
        """A tie-break is the same however the last innings ended."""
        if position.tiebreak:
            position = position._replace(situation=self.rules.opening())
        return super().place(position)


def test_luck_and_skill_are_each_what_a_brute_force_finds():
    rules = house(["1", "2", "out", "dot"], {"overs": 1, "wickets": 2}, [1, 1, 0], [1, 0])
    worth = OneTiebreak(rules, 99).value
    skills = []
    for seed in range(8):
        game, luck, skill = play(rules, seed), [0, 0], [0, 0]
        for before, move, after, _ in game.steps():
            gain = (worth(after) - worth(before)) * (-1 if before.mover else 1)
            (skill if isinstance(move, str) else luck)[before.mover] += gain
        found = finish(reviewing(game))
        assert found.luck_by_side == pytest.approx(luck, abs=1e-5)
        assert found.cost_by_side == pytest.approx([-each for each in skill], abs=1e-5)
        assert (found.luck, found.skill) == pytest.approx(
            (luck[0] - luck[1], skill[0] - skill[1]), abs=1e-5
        )
        side = int(found.result < 0.5)
        _, dice, decisions = (float(row[1].rstrip("%")) / 100 for row in ledger(game, found).cells)
        assert (dice, decisions) == pytest.approx(
            (luck[side] - luck[1 - side], skill[side] - skill[1 - side]), abs=3e-4
        )
        skills.append(found.skill)
    assert min(skills) < -0.01 and max(skills) > 0.01


@pytest.mark.parametrize(("rolls", "lucky"), [("4 4 5 5", "Reds"), ("5 4", "Blues")])
def test_the_dice_favoured_whoever_won_a_game_of_pure_luck(rolls, lucky):
    assert reviewed("cricket", rolls, wickets=1).summary.startswith(f"The dice favoured {lucky}.")


def test_the_side_that_throws_away_the_win_is_not_the_one_that_decided_better():
    game = Game(rules_of("owzthat", overs=1))
    enter(game, f"4 {'owzthat not-out ' * 10} 6 life 1")
    found = finish(reviewing(game, [game.log.index("life")]))
    assert found.cost_by_side[0] == 0 < found.cost_by_side[1]
    assert found.summary == (
        "The dice favoured Blues. Only Blues made any decisions, and gave some chance away."
    )


def sitting_at(store, **how):
    transcript = new_transcript(rules_of("owzthat", overs=3), seed=3, **how)
    return ActiveGame(store, begin(store, transcript), call)


def test_nobody_is_blamed_for_what_skip_chose(store, run):
    active = sitting_at(store)
    while turn := active.due:
        if turn.kind == "life":
            active.decide(turn.usual, by_default=True)
        else:
            active.roll("game", take_defaults=True)
    found = run("review 1 --json").json
    assert (found["decisions"], found["cost_by_side"], found["skill"]) == ([], [0, 0], 0)
    assert found["defaults"] == finish(reviewing(active.game)).skill != 0
    assert found["start"] + found["luck"] == found["result"]
    assert "Choices made by default" in run("review 1").out


def test_a_default_that_was_chosen_is_judged_until_it_is_undone(store, run):
    def judged():
        return [each["chosen"] for each in run("review 1 --json").json["decisions"]]

    active = sitting_at(store, real_dice=True)
    active.decide("bowler=10")
    assert judged() == ["bowler=10"]
    active.undo()
    active.enter("1 life 2")
    assert judged() == ["life"]


def test_in_written_rolls_only_what_was_written_is_judged(run):
    run("score owzthat --set overs=3 --save", typed="1 1 1 1 1 1 bowler=6 1 life 2")
    decisions = run("review 1 --json").json["decisions"]
    assert [each["chosen"] for each in decisions] == ["bowler=6", "life"]


def test_re_rolling_the_winning_hit_is_a_blunder():
    dots = "owzthat not-out " * 5
    found = reviewed("owzthat", f"4 {dots} {dots} 6 life 1", overs=1)
    (worst,) = [each for each in found.decisions if each.move == len(found.chances) - 4]
    assert (worst.side, worst.chosen, worst.best, worst.grade) == (1, "life", "keep", "blunder")


def test_the_turning_point_of_a_walk_off():
    found = reviewed("baseball", "1/6 1/6 1/6 1/6 1/6 1/1", innings=1)
    last = found.turning_points[-1]
    assert (last.what, last.side, last.after) == ("No. 3 hits a home run", 1, 0)


def test_loaded_dice_are_noticed_and_even_ones_are_not():
    (loaded,) = reviewed("cricket", "4 " * 60).dice
    assert [(face.rolled, face.expected) for face in loaded.faces][2:4] == [(0, 10), (60, 10)]
    assert loaded.verdict.startswith("Suspicious")
    assert reviewed("cricket", "1 2 3 4 5 6 " * 9).dice[0].verdict.startswith("Nothing odd")


def test_a_draw_counts_half(run):
    run("score cricket --set match_overs=1 --set wickets=1 --save", typed="1 1 1 1 1 1")
    assert "Result: a draw counts half" in run("review 1").out
    assert run("review 1 --json").json["result"] == 0.5


def test_a_play_with_no_roll_is_skill_and_not_luck():
    before, after = (
        reviewed("baseball-manager", rolls, innings=1) for rolls in ("1/2", "1/2 walk")
    )
    walk = after.decisions[-1]
    assert (walk.side, walk.chosen_words, walk.best) == (1, "walk the batter", "pitch")
    assert after.result - before.result == pytest.approx(walk.cost, abs=1e-6) != 0
    assert after.luck == pytest.approx(before.luck, abs=1e-6)
