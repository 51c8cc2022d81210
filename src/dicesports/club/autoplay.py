"""A whole game at once, with the computer on both sides."""

from dicesports.analysis.computer import decide
from dicesports.match import chance
from dicesports.match.game import Game
from dicesports.match.position import Position, table_in_play
from dicesports.match.record import Record

# The best level that never waits for the solver.
LEVEL = "medium"


def play_out(record: Record) -> tuple[Game, list[Position]]:
    """The game that the table would play from this seed, and every position on the way."""
    rules, game = record.rules, Game(record.rules, record.teams)
    positions = []
    while not game.finished:
        position = game.position
        positions.append(position)
        if game.options:
            game.play(decide(rules, position, LEVEL))
        else:
            game.play(chance.roll(table_in_play(rules, position).cup, record.seed, game.rolls))
    return game, positions
