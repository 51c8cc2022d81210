"""What a game is waiting for, the moves that nobody is asked for, and what can be taken back."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Literal

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.sport import best_play
from dicesports.core.events import InningsEnded, Step
from dicesports.core.game import Game
from dicesports.core.match import options
from dicesports.core.moves import CONCEDE, KEEP, Move
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.seeded_dice import CHOICES
from dicesports.core.transcript import Transcript
from dicesports.play.screen import Due, Screen, manner_of
from dicesports.play.selection import ends_tap

Until = Literal["roll", "over", "innings", "game"]


def what_is_due(transcript: Transcript, game: Game) -> Due | None:
    if transcript.toss and transcript.toss.choice is None:
        return Due("toss", transcript.toss.winner, True, CHOICES, CHOICES[0])
    position, choice = game.position, game.position.choice
    if position.result:
        return None
    if transcript.is_elsewhere(position):
        return Due("roll", transcript.holder(position), True, shown="")
    computers = transcript.computers_at(position)
    if choice is None or computers[position.mover]:
        return Due("roll", position.batting, not computers[position.batting], shown="")
    due = Due(choice.kind, position.mover, True, game.options)
    if choice.rolled:
        return due._replace(usual=decide(game.rules, position, "medium"), about_roll=True)
    shown = manner_of(game.rules, position).shown
    usual = Screen.of(game.rules.sport).usual(game.rules, position)
    return due._replace(usual=usual, before_roll=shown != "outright", shown=shown)


def computers_decisions(transcript: Transcript, game: Game) -> Iterator[Move]:
    """The caller plays each move before asking for the next, here and in `unasked`."""
    while game.options and (level := transcript.computers_at(game.position)[game.position.mover]):
        yield decide(game.rules, game.position, level)


def unasked(transcript: Transcript, game: Game) -> Iterator[Move]:
    """The computer's decisions, and those of a person that are no real choice."""
    while True:
        yield from computers_decisions(transcript, game)
        offered = game.options
        if len(offered) == 1:
            yield offered[0]
        elif KEEP in offered and not best_play(game.rules).worth_asking(game.position):
            yield KEEP
        else:
            return


def reaches(sport: str, step: Step, until: Until) -> bool:
    """Whether playing on stops here. A turn or a side's tie-break rolls end an over too."""
    if until in ("roll", "game"):
        return until == "roll"
    before, after = step.before.tiebreak, step.after.tiebreak
    if before and after:
        return after.rolls != before.rolls and not after.rolls % TIEBREAK_ROLLS
    if until == "over" and any(map(Screen.of(sport).ends_over, step.events)):
        return True
    return step.event(InningsEnded) is not None


def late_options(transcript: Transcript, game: Game) -> dict[str, tuple[int, int]]:
    """Each option that a person can still take on the last roll: its side, and the moves to keep.

    Nobody is asked about an ordinary roll, so the choice stays open until the next one.
    """
    found: dict[str, tuple[int, int]] = {}
    if game.finished or not game.rules.has_decisions:
        return found
    for at, (before, move, _, _) in _backwards(transcript, game):
        if before.choice is None or (before.choice.rolled and move != KEEP):
            break
        if before.choice.rolled and not transcript.computers_at(before)[before.mover]:
            found |= dict.fromkeys(options(game.rules, before)[:0:-1], (before.mover, at))
    return dict(reversed(found.items()))


def undo_point(transcript: Transcript, game: Game) -> tuple[int, int] | None:
    """The side whose entry an undo takes back, and the moves to keep. None if there is none.

    The computer's moves since that entry go with it, because it bats on without being asked.
    """
    if transcript.real_dice and not all(transcript.computers):
        for at, step in _backwards(transcript, game):
            if step.move != KEEP and _is_entry(transcript, step):
                return step.side, at
    return None


def undo_with_options(transcript: Transcript, game: Game, kept: int, sides: Collection[int]) -> int:
    """One tap takes its options and then rolls. Gives the moves to keep if both are undone."""
    for at, step in _backwards(transcript, game):
        if at >= kept:
            continue
        if ends_tap(step) or manner_of(game.rules, step.before).shown in ("field", "outright"):
            break
        if _is_entry(transcript, step):
            if step.side not in sides:
                break
            kept = at
    return kept


def _is_entry(transcript: Transcript, step: Step) -> bool:
    """Whether a person made this move, and could have made another."""
    forced = step.move != CONCEDE and len(options(transcript.rules, step.before)) == 1
    return not (forced or transcript.computers_at(step.before)[step.side])


def _backwards(transcript: Transcript, game: Game) -> Iterator[tuple[int, Step]]:
    """Each place in the log with its step, from the latest back to what someone far away has.

    They may have played on from that. The game is replayed only for steps before the last roll.
    """
    steps, sent = game.last_steps(), max(transcript.away.shared, 0) if transcript.away else 0
    for at in reversed(range(sent, len(game.log))):
        steps = steps or list(islice(game.steps(), at + 1))
        yield at, steps.pop()
