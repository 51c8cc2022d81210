"""The solver and the simulator for any rules file, against a brute force over the engine's step."""

from functools import cache

import numpy as np
import pytest
from best_play import BruteForce
from house_rules import CASES, house_rules
from seeded import play

from dicesports.analysis import budget
from dicesports.analysis.best_play import solution
from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.graph import Graph, explorer_for, least_moves
from dicesports.analysis.simulate import sampling
from dicesports.analysis.simulate.matches import common_ways
from dicesports.analysis.simulate.walks import Policy, Walks
from dicesports.analysis.sport import best_play
from dicesports.analysis.winning import evaluator
from dicesports.core.game import Game
from dicesports.core.match import start, step, table_in_play
from dicesports.core.notation import enter
from dicesports.core.position import Position
from dicesports.jobs import Queue, SharedJobs, finish
from dicesports.rulefile import playable
from dicesports.rulefile.loading import from_text, load, with_settings


class WholeMatch(BruteForce):
    def __init__(self, rules, level=False):
        self.level = level
        # No case has a rule that tells innings apart after the third.
        self.alike = 6 if rules.values_tested_for("inning") else len(rules.schedule.order)
        # A lead of this much is taken as a win, which is wrong too seldom to show.
        super().__init__(rules, 21 if rules.sport == "baseball" else 61)

    def final(self, position):
        result, chance = position.result, super().final(position)
        if not self.level:
            return 0.5 if chance is None and position.tiebreak else chance
        if result:
            return float(result.by == "tie")
        if position.tiebreak or position.turn >= len(position.schedule.order):
            return 1.0
        return None if chance is None else 0.0

    def place(self, position):
        schedule, turn, _, situation = position[:4]
        if self.rules.settings.get("overs") == "none" and not situation.time:
            situation = situation._replace(balls=0, striker=1, partner=2)
        return Position(schedule, min(turn, self.alike + turn % 2), (0, 0), situation)

    def moves(self, position):
        if position.choice or not getattr(self.rules, "has_lives", False):
            return super().moves(position)
        # A roll that a life could undo is part of the position, so each face is tried.
        cup = table_in_play(self.rules, position).cup
        return [(roll, ways / cup.ways) for roll, ways in cup.weights.items()]


@cache
def rules_and_positions(name):
    rules = house_rules(name)
    steps = (each for seed in range(12) for each in play(rules, seed).steps())
    return rules, list(dict.fromkeys(each.before for each in steps if not each.before.tiebreak))


@pytest.mark.parametrize("name", CASES)
@pytest.mark.usefixtures("solves_kept")
def test_every_chance_and_hint_matches_a_brute_force(name):
    rules, positions = rules_and_positions(name)
    brute, within = WholeMatch(rules), 1e-6 if rules.has_decisions else 2e-8
    chances = evaluator(rules)
    assert chances.status(wait=True).too_big is None
    for position in positions:
        assert chances.chance(position).first == pytest.approx(brute.value(position), abs=within)
        for option, chance in chances.options(position).items():
            first = brute.value(step(rules, position, option)[0])
            assert chance == pytest.approx(1 - first if position.mover else first, abs=within)


@pytest.mark.parametrize("name", ["worn pitch", "mercy", "late innings", "slugger"])
def test_the_chance_of_level_scores_where_innings_differ(name):
    rules, positions = rules_and_positions(name)
    brute = WholeMatch(rules, level=True)
    for position in positions:
        if position.turn < len(rules.schedule.order):
            assert finish(evaluator(rules).level(position)) == pytest.approx(
                brute.value(position), abs=2e-8
            )


@pytest.mark.parametrize("name", CASES)
@pytest.mark.usefixtures("solves_kept")
def test_the_simulator_plays_as_the_engine_and_the_computer_do_on_the_same_dice(name):
    rules, ways = house_rules(name), common_ways(house_rules(name))
    for seed in range(24):
        levels = (("perfect", "medium"), ("easy", "perfect"))[seed % 2]
        block = Walks(rules, levels, np.random.default_rng(seed)).play(1)
        dice, game = np.random.default_rng(seed), Game(rules, keep_book=False)
        while not game.finished:
            if game.options:
                game.play(decide(rules, game.position, levels[game.position.mover]))
            else:
                number = int(dice.integers(0, ways, 1, dtype=np.uint16)[0])
                cup = table_in_play(rules, game.position).cup
                game.play(cup.throw(number % cup.ways))
        winner = game.position.result.winner
        assert tuple(block.totals[0]) == game.position.totals
        assert (block.winners[0], block.rolls) == (-1 if winner is None else winner, game.rolls)


@pytest.mark.parametrize("name", ["timed", "manager", "bullpen", "grades"])
@pytest.mark.usefixtures("solves_kept")
def test_many_games_at_once_come_to_the_exact_chance(name):
    rules = house_rules(name)
    winners = Walks(rules, ("perfect",) * 2, np.random.default_rng(1)).play(40_000).winners
    share = np.mean(winners == 0) + np.mean(winners < 0) / 2
    assert share == pytest.approx(evaluator(rules).chance(start(rules)).first, abs=0.008)


@pytest.mark.parametrize(
    ("game", "settings", "chance"),
    [
        ("cricket-captain", {}, 0.4816264291),
        ("cricket-captain", {"overs": 2}, 0.5011826570),
        ("baseball-manager", {}, 0.4987634292),
        ("baseball-manager", {"innings": 1}, 0.4960048832),
    ],
)
def test_the_reference_chances(game, settings, chance):
    rules = load(game, settings)
    assert evaluator(rules).chance(start(rules)).first == pytest.approx(chance, abs=1e-7)


def test_a_steal_is_best_when_level_in_the_ninth():
    game = Game(load("baseball-manager"))
    enter(game, "1/6 " * 51 + "1/3")
    visitors = {
        option: 1 - home for option, home in evaluator(game.rules).options(game.position).items()
    }
    assert visitors == pytest.approx(
        {"swing": 0.315192, "steal": 0.299528, "bunt": 0.325349}, abs=1e-6
    )
    assert decide(game.rules, game.position, "perfect") == "steal"


def test_easy_takes_the_first_option_and_medium_the_most_runs():
    """Off the last ball a slog averages 13/6 and a push 9/6."""
    game = Game(load("cricket-captain", {"overs": 1}))
    enter(game, "4 1 1 1 1 1   1 1 1 1 1")
    levels = {level: decide(game.rules, game.position, level) for level in ("easy", "medium")}
    assert levels == {"easy": "push", "medium": "slog"}
    # Two ties and three wins. A slog gives 2.5 faces in 6, a push 2, and a block 1.
    assert evaluator(game.rules).options(game.position) == pytest.approx(
        {"push": 2 / 6, "block": 1 / 6, "slog": 2.5 / 6}
    )


def test_a_solve_runs_in_the_hosts_steps_and_nothing_waits_for_it():
    rules, queue = load("cricket-captain", {"overs": 3, "wickets": 4}), Queue()
    for chances in (evaluator(rules), evaluator(rules)):
        assert chances.start(queue).solving == 0 and chances.live_chance(start(rules)) is None
    assert len(queue) == 1 and len(list(iter(queue.work, False))) > 2
    assert chances.start(queue).exact and not queue and not chances.live_chance(start(rules)).error


def test_a_solve_that_is_interrupted_begins_again(monkeypatch):
    def interrupted(*_):
        yield 0.5
        raise KeyboardInterrupt

    rules = load("baseball-manager", {"innings": 1, "head_start_first": 1, "head_start_second": 1})
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(solution, "solve_match", interrupted)
        best_play(rules).solve()
    assert best_play(rules).solve().value(start(rules)) == pytest.approx(0.4960048832, abs=1e-7)


@pytest.mark.parametrize(
    ("limit", "words"), [("MOVES", "ways"), ("MEMORY", "MB"), ("WORK", "billion")]
)
def test_past_a_limit_the_chances_are_estimates_and_say_so(limit, words, monkeypatch, run):
    monkeypatch.setattr(budget, limit, 100)
    monkeypatch.setattr(solution, "_solves", SharedJobs(1))
    game = "cricket-captain --set overs=6 --set head_start_first=4"
    found = run(f"odds {game} --json").json
    assert not found["exact"] and words in found["simulated"]["why"]
    assert found["chance"][0] == pytest.approx(0.55, abs=0.1) and found["simulated"]["chance_error"]
    assert run(f"simulate {game} -n 10 --json").json["levels"] == ["medium", "medium"]


def test_hopeless_rules_are_refused_without_exploring():
    rules = from_text(
        'extends = "cricket-captain"\n[[batters]]\npositions = "1-11"\nretires_at = 50'
    )
    assert "20,000 situations" in evaluator(rules).status().too_big


def many_choices(base, choices, each=""):
    text = f'extends = "{base}"\n'
    for choice in "abcdef"[:choices]:
        text += f'[choices.{choice}]\nby = "batting"\n{each if choice < "c" else ""}\n'
        text += "".join(f"{choice}{option} = {{}}\n" for option in "abcdef")
    return from_text(text)


@pytest.mark.parametrize("base", ["cricket-t20", "baseball"])
def test_six_choices_of_six_are_found_too_big_without_trying_them_all(base, monkeypatch):
    rules, asked, follow = many_choices(base, 6), [], Graph.follow
    monkeypatch.setattr(Graph, "follow", lambda *given: asked.append(1) or follow(*given))
    assert "150,000 different ways" in evaluator(rules).status(wait=True).too_big
    assert decide(rules, start(rules), "medium") == "aa"
    assert len(asked) < 5_000


@pytest.mark.parametrize("base", ["cricket-t20", "baseball"])
def test_many_choices_add_no_work_to_reading_or_to_an_estimate(base, monkeypatch):
    moves, edges = [], Policy.edges
    monkeypatch.setattr(Policy, "edges", lambda *at: moves.append(len(at[1])) or edges(*at))
    two = many_choices(base, 2)
    finish(sampling.rolls_a_game(two))
    with_two = sum(moves)
    monkeypatch.setattr(playable, "_explore", lambda *_: pytest.fail("It explored them."))
    finish(sampling.rolls_a_game(many_choices(base, 6)))
    assert 0 < sum(moves) - with_two < with_two


@pytest.mark.parametrize("each", ["", 'each = "over"'])
def test_the_least_moves_are_never_more_than_the_graph_has(each):
    rules = with_settings(many_choices("cricket-t20", 3, each), {"wickets": 2})
    graph = Graph(explorer_for(rules))
    graph.number(graph.explorer.rules.opening())
    assert 2 * 6**3 <= least_moves(rules) <= sum(map(len, graph.explore()))


def test_a_score_adds_up_innings_that_differ(run, tmp_path):
    """With one out a half, a home run one time in n averages 1 / (n - 1) runs."""
    (tmp_path / "late.toml").write_text(
        'extends = "baseball"\n[settings]\nouts = 1\ninnings = 3\nmercy = 1\n'
        '[chart]\ndice = 1\n1 = "home run"\nrest = "out"\n'
        '[tables.late]\nwhen = { inning = "3+" }\n"1-3" = "home run"\nrest = "out"'
    )
    found = run("check late.toml --json").json
    assert not found["exact"] and found["score"]["mean"] == pytest.approx(0.2 + 0.2 + 1, abs=0.03)
    assert (
        "Nothing leads"
        not in run("check late.toml").out + run("check cricket-captain --set overs=1").out
    )


def test_an_estimate_that_would_hold_up_play_is_left_out_of_it():
    rules = from_text(
        'extends = "owzthat"\n[tables.early]\nlike = "chart"\nwhen = { over = 1 }\n1 = 4'
    )
    assert evaluator(rules).status().too_big and evaluator(rules).live_chance(start(rules)) is None


@pytest.mark.parametrize("tie", ["stands", "tiebreak"])
def test_a_game_in_which_the_computer_never_rolls_has_figures(tie, run, tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "MOST", 100)
    (tmp_path / "sixes.toml").write_text(
        f'extends = "cricket"\nsettings = {{ overs = 1, tie = "{tie}" }}\n'
        '[choices.shot]\nsix = { then = "6 runs" }\npush = {}'
    )
    found = run("check sixes.toml --json").json
    assert (found["score"]["mean"], found["rates"]["sixes"]) == (36, 1)
    assert "nothing to tune" in run("tune sixes.toml --mean 20").err
