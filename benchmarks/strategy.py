"""The chance of winning that a side gives away against best play, if it follows only the card.

That is the sum of what its decisions cost, which has far less noise than counting its wins.
"""

from collections.abc import Iterator
from random import Random
from statistics import mean, stdev

from benchmarks.harness import Figure
from dicesports.analysis.strategy.card import strategy_card
from dicesports.analysis.winning import hint
from dicesports.core import match
from dicesports.core.moves import Move
from dicesports.core.position import options, start, table_in_play
from dicesports.core.rules import Rules
from dicesports.rulefile.loading import load

GAMES = {"cricket-captain": 300, "baseball-manager": 2_000}


def given_away(rules: Rules, seed: int, by_card: bool) -> float:
    """In one game. Without the card, the side always takes the first option."""
    card, dice, position, cost = strategy_card(rules), Random(seed), start(rules), 0.0
    while not position.result:
        move: Move
        if position.choice:
            chances = hint(rules, position)
            move = max(chances, key=chances.__getitem__)
            if position.mover == seed % 2:
                first = options(rules, position)[0]
                move = card.line_for(rules, position).option if by_card else first
                cost += max(chances.values()) - chances[move]
        else:
            cup = table_in_play(rules, position).cup
            move = cup.throw(dice.randrange(cup.ways))
        position = match.step(rules, position, move)[0]
    return cost


def run() -> Iterator[Figure]:
    for name, games in GAMES.items():
        rules = load(name)
        for label, by_card in (("the card", True), ("the first option", False)):
            costs = [100 * given_away(rules, seed, by_card) for seed in range(games)]
            error = 2 * stdev(costs) / games**0.5
            yield Figure(f"{name}: given away by {label}", mean(costs), f"± {error:.2f} points")
