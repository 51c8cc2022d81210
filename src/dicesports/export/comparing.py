"""How two copies of one game stand to each other."""

from dataclasses import replace
from typing import Literal, NamedTuple

from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.transcript import Transcript


class Compared(NamedTuple):
    # Theirs has nothing new, or carries on from ours, or has gone another way.
    how: Literal["known", "further", "apart"]
    # The moves that both begin with.
    shared: int = 0


def compare(ours: Transcript, theirs: Transcript) -> Compared:
    tossed = _awaits_toss(ours) and not _awaits_toss(theirs)
    if _sides(_after_toss_of(theirs, ours)) != _sides(_after_toss_of(ours, theirs)):
        return Compared("apart")
    our_moves, their_moves = ours.log.split(), theirs.log.split()
    pairs = list(zip(our_moves, their_moves, strict=False))
    shared = next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))
    if shared == len(their_moves) and not tossed:
        return Compared("known", shared)
    if shared == len(our_moves) or _still_open(ours, shared):
        return Compared("further", shared)
    return Compared("known" if _still_open(theirs, shared) else "apart", shared)


def carried_on(ours: Transcript, theirs: Transcript) -> Transcript:
    """Our game with their moves. Who plays each side, and with which dice, stays as it is here."""
    return replace(_after_toss_of(theirs, ours), log=theirs.log, chosen=theirs.chosen)


def _awaits_toss(transcript: Transcript) -> bool:
    return transcript.toss is not None and not transcript.toss.choice


def _after_toss_of(other: Transcript, transcript: Transcript) -> Transcript:
    """With the toss settled as in the other copy, if only that one has settled it."""
    choice = other.toss and other.toss.choice
    return transcript.after_toss(choice) if choice and _awaits_toss(transcript) else transcript


def _sides(transcript: Transcript) -> object:
    return transcript.teams, transcript.rules.document


def _still_open(transcript: Transcript, place: int) -> bool:
    """Whether the move here only kept the last roll, a choice that stays open until the next."""
    rest = transcript.log.split()[place:]
    if rest[0] != KEEP or CONCEDE in rest:
        return False
    game = transcript.replay()
    return not game.finished and all(isinstance(move, str) for move in game.log[place:])
