"""How far back the log goes for an undo, or for a life spent on a roll that had been let stand."""

from dicesports.match.game import Game
from dicesports.match.position import options
from dicesports.match.record import Record
from dicesports.rules.moves import CONCEDE, KEEP, Actor, picked


def late_lives(record: Record, game: Game) -> dict[str, tuple[int, int]]:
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
        if step.move == KEEP and not record.computers[side]:
            found[options(game.rules, step.before)[1]] = side, len(game.log) - back
    return found


def undo_point(record: Record, game: Game) -> tuple[int, int] | None:
    """The side whose entry an undo takes back, and the moves to keep. None if there is none."""
    if not record.real_dice:
        return None
    for back, step in enumerate(reversed(game.last_steps()), 1):
        before, kept = step.before, len(game.log) - back
        side = before.batting if step.move == CONCEDE else before.mover
        if not isinstance(step.move, str):
            return None if record.computers[side] else (side, kept)
        forced = before.actor is Actor.CAPTAIN and len(options(game.rules, before)) == 1
        if step.move == CONCEDE or not (record.computers[side] or step.move == KEEP or forced):
            return side, kept
    return None
