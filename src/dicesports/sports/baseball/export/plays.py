"""A game play by play, each with the dice behind it. Every export is written from these."""

from collections.abc import Iterator
from typing import NamedTuple

from dicesports.core.moves import Move
from dicesports.core.rules import Rules
from dicesports.sports.baseball.engine.book import Entry, HalfBook
from dicesports.sports.baseball.engine.events import Pitch, Played
from dicesports.sports.baseball.engine.plays import BaseballPlay
from dicesports.sports.baseball.sport import BaseballGame

# These are recorded as plain outs unless the right runners are on base.
_NEED_RUNNERS = ("double play", "sacrifice fly")


class ScoredPlay(NamedTuple):
    """A play: the end of a turn at bat, or runners moving during one."""

    entry: Entry
    side: int
    half: HalfBook
    balls_and_strikes: tuple[int, int]
    moves: tuple[Move, ...]
    totals: tuple[int, int]


def scored_plays(game: BaseballGame) -> Iterator[ScoredPlay]:
    entries = ((entry, side, half) for side, half in game.book.halves() for entry in half.entries)
    count = (0, 0)
    moves: tuple[Move, ...] = ()
    for _, move, after, events in game.steps():
        moves += (move,)
        for event in events:
            if isinstance(event, Pitch):
                count = event.balls, event.strikes
            elif isinstance(event, Played):
                entry, side, half = next(entries)
                yield ScoredPlay(entry, side, half, count, moves, after.totals)
                moves = ()
                if event.retires_side or entry.batter in entry.runners:
                    count = (0, 0)


def kinds_of_play(rules: Rules) -> set[str]:
    """Every kind of play that these rules can roll."""
    return {
        kind
        for play in rules.plays
        if isinstance(play, BaseballPlay)
        for case in play.cases
        for kind in (case.kind, play.name if play.name in _NEED_RUNNERS else case.kind)
    }
