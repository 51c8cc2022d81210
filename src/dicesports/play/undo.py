"""How far back the log goes for an undo, or for a life spent on a roll that had been let stand."""

from collections.abc import Iterator

from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.position import options
from dicesports.core.transcript import Transcript
from dicesports.sports.cricket.engine.choices import picked


def late_lives(transcript: Transcript, game: Game) -> dict[str, tuple[int, int]]:
    """Each life that a person can still spend on the last roll: its side, and the moves to keep.

    Nobody is asked about an ordinary ball, so the offer stays open until the next roll.
    """
    found: dict[str, tuple[int, int]] = {}
    if game.finished or not game.rules.has_decisions:
        return found
    for back, step in enumerate(reversed(game.last_steps()), 1):
        if step.move != KEEP and picked(step.move) is None:
            break
        side = step.before.mover
        if step.move == KEEP and not transcript.computers[side]:
            found[options(game.rules, step.before)[1]] = side, len(game.log) - back
    return found


def undo_point(transcript: Transcript, game: Game) -> tuple[int, int] | None:
    """The side whose entry an undo takes back, and the moves to keep. None if there is none.

    The computer's moves since that entry go with it, because it bats on without being asked.
    """
    if not transcript.real_dice or all(transcript.computers):
        return None
    for back, step in enumerate(_backwards(game), 1):
        before = step.before
        side = before.batting if step.move == CONCEDE else before.mover
        forced = picked(step.move) is not None and len(options(game.rules, before)) == 1
        if not (transcript.computers[side] or step.move == KEEP or forced):
            return side, len(game.log) - back
    return None


def _backwards(game: Game) -> Iterator[Step]:
    """Every step, the latest first. The game is replayed only for those before the last roll."""
    last = game.last_steps()
    yield from reversed(last)
    yield from reversed(list(game.steps())[: -len(last)])
