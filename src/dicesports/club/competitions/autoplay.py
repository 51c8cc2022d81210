"""A whole game at once, with the computer on both sides."""

from dicesports.analysis.best_play.computer import decide
from dicesports.core import seeded_dice
from dicesports.core.game import Game
from dicesports.core.position import Position, table_in_play
from dicesports.core.transcript import Transcript

# The best level that never waits for the solver.
LEVEL = "medium"


def play_out(transcript: Transcript) -> tuple[Game, list[Position]]:
    """The game that these dice give when played roll by roll, and every position on the way."""
    rules, game = transcript.rules, Game(transcript.rules, transcript.teams)
    positions = []
    while not game.finished:
        position = game.position
        positions.append(position)
        if game.options:
            game.play(decide(rules, position, LEVEL))
        else:
            game.play(
                seeded_dice.roll(table_in_play(rules, position).cup, transcript.seed, game.rolls)
            )
    return game, positions
