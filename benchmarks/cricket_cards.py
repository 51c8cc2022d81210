"""Cricket cards: importing a season, replaying it, and the win chance after a roll."""

import json
import os
import time
from collections import deque
from collections.abc import Iterator
from datetime import date
from itertools import cycle, islice, permutations
from pathlib import Path
from random import Random

from benchmarks.harness import Figure, best_time, command
from dicesports.analysis.simulate.simulation import simulate
from dicesports.analysis.winning import evaluator
from dicesports.cards import games, library
from dicesports.cards.sport import Cards
from dicesports.core.game import Game
from dicesports.core.match import start, table_in_play
from dicesports.core.rules import Rules
from dicesports.rulefile.loading import load
from dicesports.sports.cricket.export import cricsheet

SET, MATCHES, SEASONS, SIMULATED = "ipl-2025", 74, 500, 50_000


def _played(rules: Rules, dice: Random) -> Game:
    game = Game(rules)
    while not game.finished:
        if options := game.options:
            game.play(options[0])
        else:
            cup = table_in_play(rules, game.position).cup
            game.play(cup.throw(dice.randrange(cup.ways)))
    return game


def run() -> Iterator[Figure]:
    usual, card_set, dice = load("cricket-cards"), library.load(SET), Random(1)
    sides = [games.side_for(usual, f"{SET}/{team.id}") for team in card_set.teams]
    pairs = list(islice(cycle(permutations(sides, 2)), MATCHES))
    folder = Path(os.environ["DICESPORTS_HOME"]) / "matches"
    folder.mkdir()
    # These games aren't kept, since a process's peak memory is never less than its parent's.
    for number, two in enumerate(pairs):
        written = cricsheet.match(_played(games.with_sides(usual, *two), dice), date(2025, 4, 1))
        (folder / f"{number}.json").write_text(json.dumps(written, indent=2), encoding="utf-8")
    seconds, memory = command("cards", "import", folder, "--name", "measured")
    yield Figure(f"Importing {MATCHES} T20 matches", seconds, "s", at_most=10)
    yield Figure("Its peak memory", memory, "MB", at_most=400)

    # The first time through builds each game's tables, so the second is the best.
    fixtures = [games.with_sides(usual, *two) for two in pairs]
    looped = MATCHES / best_time(lambda: [_played(rules, dice) for rules in fixtures], 2)
    matches = SEASONS * sum(count for *_, count in card_set.details["fixtures"])
    replay = Cards.of("cricket").replay
    replayed = matches / best_time(lambda: deque(replay(card_set, SEASONS, 1)), 2)
    yield Figure("A loop over Game", looped, "matches/s")
    yield Figure(f"Replaying {SET} {SEASONS} times", replayed, "matches/s")
    yield Figure("The replay beside the loop", replayed / looped, "times", at_least=50)

    for overs in (20, 50):
        rules = load("cricket-cards", {"overs": overs})
        # Only once, since a second answer would come from the cache.
        wait = best_time(lambda rules=rules: evaluator(rules).chance(start(rules)), 1)
        yield Figure(f"The win chance at the first ball of {overs} overs", wait, "s", at_most=0.3)
    began = time.perf_counter()
    simulate(usual, SIMULATED)
    yield Figure("simulate, on one core", SIMULATED / (time.perf_counter() - began), "matches/s")
