"""A whole game at once, with the computer on both sides."""

from dicesports.analysis.best_play.computer import decide
from dicesports.core.game import Game
from dicesports.core.position import Position
from dicesports.core.seeded_dice import next_roll
from dicesports.core.transcript import Transcript

# The best level that never waits for the solver.
LEVEL = "medium"


def play_out(transcript: Transcript) -> tuple[Game, list[Position]]:
    """The game that these dice give when played roll by roll, and every position on the way."""
    game, positions = Game(transcript.rules, transcript.teams), []
    while not game.finished:
        positions.append(game.position)
        if game.options:
            game.play(decide(game.rules, game.position, LEVEL))
        else:
            game.play(next_roll(game, transcript.seed))
    return game, positions
