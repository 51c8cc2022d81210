"""Every setting and rules-file key goes through every fast path that takes it, and the engine.

A fast path lists the `Rules.features` that it implements. These tests hold it to that list.
"""

import json
import tomllib
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import chain, islice

import numpy as np
import pytest
from best_play import backed_up, moves_from, wander
from fast_path_cases import CHANGES, LOADING_KEYS, changed, games

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.exact.chances import as_if_alike, exact
from dicesports.analysis.exact.runs import mean_and_spread
from dicesports.analysis.graph import explorer_for
from dicesports.analysis.simulate import sampling
from dicesports.analysis.simulate.matches import TIE, ChainMatches
from dicesports.analysis.simulate.walks import Walks
from dicesports.analysis.sport import Analysis, best_play, measures_of, uses_solver
from dicesports.analysis.tuning.preparing import other_tables
from dicesports.analysis.tuning.search import shares_in
from dicesports.cards.charts import ROLLS
from dicesports.core.match import options, start, step, table_in_play
from dicesports.core.rules import Explorer
from dicesports.core.settings import Setting
from dicesports.errors import RulesError
from dicesports.rulefile.loading import load
from dicesports.rulefile.rulebook import Rulebook
from dicesports.sports.baseball.analysis.playouts import CardSimulator
from dicesports.sports.baseball.cards.batch import Batch
from dicesports.sports.cricket.cards.simulator import CardMatches
from dicesports.sports.cricket.engine.rules import RETIRING
from dicesports.sports.cricket.solver.players import move_arrays
from dicesports.sports.cricket.solver.playouts import Playouts

MEDIUM = ("medium", "medium")
SCHEMA = json.loads((files("dicesports") / "rulefile/schema.json").read_text("utf-8"))
each_change = pytest.mark.parametrize(
    ("sport", "name"), [(sport, name) for sport in CHANGES for name in CHANGES[sport]]
)


@cache
def with_change(sport, name):
    """Each of the sport's games that can take this change."""
    found = []
    for document in games()[sport].values():
        with suppress(RulesError):
            found.append(changed(document, CHANGES[sport][name]))
    return found


def words_in(value):
    """Every key and every word, at any depth."""
    if isinstance(value, dict):
        return {*value, *words_in(list(value.values()))}
    if isinstance(value, list):
        return set().union(*map(words_in, value))
    return {value}


def keys_in(schema):
    """The keys that a part of the schema names, at any depth."""
    if isinstance(schema, list):
        return set().union(*map(keys_in, schema))
    if not isinstance(schema, dict):
        return set()
    if "$ref" in schema:
        return keys_in(SCHEMA["definitions"][schema["$ref"].rpartition("/")[2]])
    return {*schema.get("properties", ()), *keys_in(list(schema.values()))}


def used_by(*sports):
    """For each section of a file, the keys and words that the cases put in it."""
    used = defaultdict(set)
    for sport in sports:
        changes = map(tomllib.loads, CHANGES[sport].values())
        for document in chain(games()[sport].values(), changes):
            for section, value in document.items():
                # The chart is a table like any other.
                for name in ("chart", "tables") if section in ("chart", "tables") else (section,):
                    used[name] |= words_in(value)
    return used


def test_the_cases_use_every_key_of_a_rules_file():
    used, unknown = used_by(*CHANGES), set()
    for section, schema in SCHEMA["properties"].items():
        unknown |= {section} - used.keys()
        unknown |= {f"{section}.{key}" for key in keys_in(schema) - used[section]}
    assert unknown == LOADING_KEYS, "Add a change that uses each to tests/fast_path_cases.py."


@pytest.mark.parametrize("sport", CHANGES)
def test_the_cases_use_every_setting_and_condition_of_the_sport(sport):
    used, vocabulary = used_by(sport), Rulebook.class_for(sport)
    assert set(vocabulary.sections) <= used.keys()
    assert set(vocabulary.conditions) <= used["tables"]
    assert set(vocabulary.spans) <= used["choices"]
    rules = [each for name in CHANGES[sport] for each in with_change(sport, name)]
    for name, setting in Rulebook.class_for(sport).engine.usual_settings.items():
        values = {each.settings[name] for each in rules}
        assert len(values) > 1 and values >= set(setting.choices), name


def positions_in(rules, most):
    """The distinct ones among the first so many of some seeded games."""
    played = chain.from_iterable(wander(rules, seed) for seed in range(most))
    return dict.fromkeys(islice(played, most))


@each_change
def test_situations_that_an_explorer_takes_as_one_have_the_same_future(sport, name):
    assert with_change(sport, name)
    for rules in with_change(sport, name):
        for position in positions_in(rules, 30):
            if position.tiebreak:
                continue
            own = rules.for_side(position.batting)
            canonical = explorer_for(own, with_clock=False).canonical
            node = canonical(position.situation)
            for move, _ in moves_from(rules, position):
                real = own.step(position.situation, move)
                if node.choice != position.choice:
                    # The explorer passes over a choice that it says makes no difference.
                    assert canonical(real.situation) == node
                    continue
                merged = own.step(node, move)
                assert (merged.runs, merged.ends_innings) == (real.runs, real.ends_innings)
                if not real.ends_innings:
                    assert canonical(merged.situation) == canonical(real.situation)


def exact_chance(rules):
    """The function that gives side 0's exact chance, or None if there is none."""
    if not uses_solver(rules):
        solved = exact(rules)
        return cache(lambda position: solved.split(position).first)
    try:
        return cache(best_play(rules).solve().value)
    except OverBudget:
        assert rules.has_cards
        return None


@each_change
def test_an_exact_chance_is_what_the_engines_next_moves_come_to(sport, name):
    for rules in with_change(sport, name):
        if not (chance_at := exact_chance(rules)):
            continue
        for position in positions_in(rules, 200):
            moves, chances = zip(*moves_from(rules, position), strict=True)
            after = [step(rules, position, move)[0] for move in moves]
            values = [
                {0: 1.0, 1: 0.0, None: 0.5}[each.result.winner] if each.result else chance_at(each)
                for each in after
            ]
            expected = backed_up(position, chances, values)
            assert chance_at(position) == pytest.approx(expected, abs=1e-5), rules


def note_rolls(simulator, monkeypatch):
    """Gives a function that deals out, for one game, the rolls that the simulator made in it."""
    noted, ball = deque(), {}

    def note(owner, method, what):
        real = getattr(owner, method)

        def noting(self, *given):
            noted.append(what(found := real(self, *given)))
            return found

        monkeypatch.setattr(owner, method, noting)

    if isinstance(simulator, Playouts):
        outcomes = move_arrays(simulator.rules).outcomes
        note(
            Playouts,
            "roll",
            lambda found: [outcomes[n][1].roll for n in found if n < len(outcomes)],
        )
    elif isinstance(simulator, CardSimulator):
        note(Batch, "dice", np.ndarray.tolist)
    else:
        note(type(simulator), "dice", np.ndarray.tolist)
    if isinstance(simulator, CardMatches):
        real_dice = simulator.cards_dice

        def cards_dice(numbers):
            dice = real_dice(numbers)

            def both_cards(going):
                first, second = dice(going)
                noted.append([{"batter": ROLLS[first[0]], "bowler": ROLLS[second[0]]}])
                return first, second

            return both_cards

        simulator.cards_dice = cards_dice

    def next_roll(table):
        if table.name.startswith("bowler ") and ball:
            return ball["bowler"]
        while not noted[0]:
            noted.popleft()
        roll = noted[0].pop(0)
        if isinstance(roll, dict):
            ball.update(roll)
            return roll["batter"]
        return roll if isinstance(roll, tuple) else table.cup.throw(roll % table.cup.ways)

    return next_roll


@each_change
def test_a_simulated_game_is_the_one_that_the_engine_plays_on_the_same_dice(
    sport, name, monkeypatch
):
    # Otherwise one game's turns are rolled side by side, and not in the order of play.
    monkeypatch.setattr("dicesports.analysis.simulate.matches.LANES", 1)
    for rules in with_change(sport, name):
        for kind in {sampling._simulator(rules), Walks}:
            # In place of a die, the manager's steals use the totals, and Walks knows only the lead.
            by_lot = kind is Walks and sport == "baseball" and rules.has_cards
            level = "easy" if by_lot else "medium"
            for seed in range(1 if kind is Walks else 5):
                simulator = kind(rules, (level, level), np.random.default_rng(seed))
                with monkeypatch.context() as patch:
                    next_roll, block = note_rolls(simulator, patch), simulator.play(1)
                position, rolls = start(rules), 0
                while not position.result:
                    if options(rules, position):
                        move = decide(rules, position, level)
                    else:
                        move, rolls = next_roll(table_in_play(rules, position)), rolls + 1
                    position = step(rules, position, move)[0]
                winner = TIE if position.result.winner is None else position.result.winner
                found = tuple(block.totals[0]), block.winners[0], block.rolls
                assert found == (position.totals, winner, rolls), (kind, rules)


@pytest.mark.parametrize("name", CHANGES["baseball"])
def test_an_estimated_chance_is_near_that_of_simulating(name):
    for rules in with_change("baseball", name):
        if estimate := best_play(rules).estimate(start(rules)):
            winners = sampling.play(rules, MEDIUM, 10_000, np.random.default_rng(0)).winners
            assert estimate[0] == pytest.approx(np.mean(winners == 0), abs=estimate[1])


@each_change
def test_the_tuner_refuses_rules_or_estimates_them_well_enough_to_correct(sport, name):
    model = Analysis.of(sport).tuning_model()
    rules = with_change(sport, name)[0]
    if model.refusal(rules) or rules.has_decisions:
        return
    plays = [each.play for each in rules.chart.outcomes]
    shares = shares_in(rules.chart, [play.name for play in plays])
    estimate = model(measures_of(rules), plays, other_tables(rules)).estimate(shares[None])["mean"][
        0
    ]
    real = mean_and_spread(as_if_alike(rules).innings)[0] * measures_of(rules).innings_in_a_score()
    # The tuner corrects for these, from the real figures of each chart that it tries.
    rough = {"switches", "batters.table", "one table for every batter", "free_hit=yes", *RETIRING}
    two_wickets = any(getattr(play, "wickets", 0) > 1 for play in plays)
    assert estimate == pytest.approx(
        real, rel=0.7 if rules.features & rough or two_wickets else 1e-9
    )


def test_every_fast_path_is_reached():
    every = [
        each for sport in CHANGES for name in CHANGES[sport] for each in with_change(sport, name)
    ]
    simulators = {ChainMatches, Playouts, CardMatches, CardSimulator, Walks}
    assert {sampling._simulator(rules) for rules in every} == simulators


@pytest.mark.parametrize(
    "game", ["cricket-t20", "owzthat", "cricket-cards", "baseball", "baseball-cards"]
)
def test_a_setting_that_no_fast_path_knows_takes_the_general_path(game, monkeypatch):
    usual = load(game)
    assert sampling._simulator(usual) is not Walks
    wind = Setting("Wind", 0, range(9))
    monkeypatch.setitem(type(usual).usual_settings, "wind", wind)
    settings = {**usual.settings, "wind": 3}
    rules = replace(
        usual,
        settings=settings,
        offered={**usual.offered, "wind": wind},
        document={**usual.document, "settings": settings},
    )
    assert sampling._simulator(rules) is Walks
    assert type(explorer_for(rules)) is Explorer
    assert uses_solver(rules) and best_play(rules).file() is None
    assert best_play(rules).estimate(start(rules)) is None
    assert Analysis.of(rules.sport).tuning_model().refusal(rules)
