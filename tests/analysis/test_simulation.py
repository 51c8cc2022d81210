import random
from functools import cache

import numpy as np
import pytest
from seeded import rules_of

from dicesports.analysis.simulate import sampling, simulation
from dicesports.analysis.simulate.matches import TIE, ChainMatches
from dicesports.core.events import TiebreakEnded
from dicesports.core.game import Game
from dicesports.core.match import start, table_in_play
from dicesports.jobs import Job, finish
from dicesports.rulefile.catalogue import shipped_games
from dicesports.rulefile.loading import load

GAMES = [name for name in shipped_games() if not rules_of(name).has_decisions]


@cache
def number(ways, label, roll):
    return random.Random(1_000_003 * int(label) + roll).randrange(ways)


class KnownDice(ChainMatches):
    def dice(self, games, roll):
        labels = self.turn * self.totals.shape[1] + games
        return np.array([number(self.ways, label, roll) for label in labels], np.int64)


def by_the_engine(rules, ways, which, games):
    game, stage, roll = Game(rules, keep_book=False), 0, 0
    tiebreaks = 0
    while not game.finished:
        position = game.position
        now = position.turn + (tiebreaks + 1 if position.tiebreak else 0)
        stage, roll = now, roll if now == stage else 0
        cup = table_in_play(rules, position).cup
        made = game.play(cup.throw(number(ways, stage * games + which, roll) % cup.ways))
        tiebreaks += bool(made.event(TiebreakEnded))
        roll += 1
    return game


@pytest.mark.parametrize("name", [*GAMES, "everything-baseball"])
def test_the_same_dice_give_the_same_games_as_the_engine(name):
    short = {"innings": 1} if "baseball" in name else {"overs": 1, "wickets": 1}
    for rules, games in ((rules_of(name), 4), (rules_of(name, **short), 60)):
        tables = KnownDice(rules, (), None)
        block = tables.play(games)
        played = [by_the_engine(rules, tables.ways, which, games) for which in range(games)]
        assert block.totals.tolist() == [list(game.position.totals) for game in played]
        winners = [game.position.result.winner for game in played]
        assert block.winners.tolist() == [TIE if each is None else each for each in winners]
        assert block.rolls == sum(game.rolls for game in played)


def test_a_seed_gives_the_same_result_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(simulation, "_WORTH_SHARING", 0)
    monkeypatch.setattr(simulation, "_ROLLS_A_BLOCK", 200_000)
    rules = rules_of("baseball")
    one, three = (simulation.simulate(rules, 30_000, seed=5, cores=cores) for cores in (1, 3))
    assert one == three != simulation.simulate(rules, 30_000, seed=6)


def test_the_command_counts_ties_and_totals(run):
    found = run("simulate cricket --set tie=stands -n 200000 --seed 1 --json").json
    assert found["games"] == sum(found["wins"]) + found["ties"] == 200_000
    assert found["mean_totals"][0] == pytest.approx(100, abs=0.3)
    assert found["ties"] / 200_000 == pytest.approx(0.008139, abs=0.0007)


@pytest.mark.parametrize(
    "name", ["owzthat", "cricket-captain", "baseball-manager", "cricket-cards"]
)
def test_an_estimate_is_made_in_steps_that_can_take_turns(name):
    rules = load(name, {"innings": 2} if "baseball" in name else {"overs": 3})

    def playing(seed):
        simulator = sampling._simulator(rules)(rules, ("medium",) * 2, np.random.default_rng(seed))
        return simulator.playing(300, start(rules), True)

    finish(playing(1)), finish(playing(2))
    alone, other, shares = finish(playing(1)), playing(2), []
    taking_turns = Job(lambda: playing(1))
    for share in taking_turns.steps():
        shares.append(share)
        next(other, None)
    assert np.array_equal(taking_turns.result().totals, alone.totals)
    assert len(shares) >= 3 and 0 == shares[0] < shares[-2] <= shares[-1] == 1
