"""A game play by play, each with the dice behind it. Every format is written from these."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from dicesports.club.storage.store import Listed
from dicesports.core.events import Step, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.moves import Move
from dicesports.core.position import table_in_play
from dicesports.core.rules import Rules
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.tables import look_up
from dicesports.core.transcript import Transcript
from dicesports.sports.baseball.engine.book import BaseballBook, Entry, HalfBook
from dicesports.sports.baseball.engine.events import Pitch, Played
from dicesports.sports.baseball.engine.plays import BaseballPlay
from dicesports.sports.cricket.engine.choices import BOWLER_LIFE, LIFE
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.plays import CricketPlay

# Their kind is a plain out, which the runners on base can make more of.
_NEED_RUNNERS = ("double play", "sacrifice fly")


class Ball(NamedTuple):
    delivery: Delivery
    side: int
    # The innings of the match, or else which tie-break this is, both from 0.
    turn: int
    tiebreak: int | None
    # The rolls that settled it, and any lives spent on them.
    moves: tuple[Move, ...]


class Turn(NamedTuple):
    """A baseball play: the end of a turn at bat, or runners moving during one."""

    entry: Entry
    side: int
    half: HalfBook
    balls_and_strikes: tuple[int, int]
    moves: tuple[Move, ...]
    totals: tuple[int, int]


def day_played(game: Transcript | Listed) -> date:
    """By this computer's clock."""
    return datetime.fromisoformat(game.created).astimezone().date()


def balls(game: Game) -> Iterator[Ball]:
    """Every ball of a cricket match, tie-breaks included."""
    rolls = 0
    crease = (1, 2)
    for step, event, moves in _settled(game):
        if isinstance(event, Delivery):
            yield Ball(event, step.before.batting, step.before.turn, None, moves)
        elif isinstance(event, TiebreakRoll):
            ball = rolls % TIEBREAK_ROLLS
            play = look_up(table_in_play(game.rules, step.before), step.move).play
            if not isinstance(play, CricketPlay) or not event.runs:
                play = CricketPlay("dot")
            # A tie-break has no batters. The openers stand in, and change ends as usual.
            striker, partner = crease if ball else (1, 2)
            crossed = (play.total - (not play.legal)) % 2
            crease = (partner, striker) if crossed else (striker, partner)
            delivery = Delivery(play, ball, striker, partner, None, (), crease)
            yield Ball(delivery, event.side, step.before.turn, rolls // TIEBREAK_ROLLS // 2, moves)
            rolls += 1


def turns(game: Game) -> Iterator[Turn]:
    """Every play of a baseball game."""
    assert isinstance(game.book, BaseballBook)
    entries = ((side, half, each) for side, half in game.book.halves() for each in half.entries)
    count = (0, 0)
    for step, event, moves in _settled(game):
        if isinstance(event, Pitch):
            count = event.balls, event.strikes
        elif isinstance(event, Played):
            side, half, entry = next(entries)
            yield Turn(entry, side, half, count, moves, step.after.totals)
            if event.retires_side or entry.batter in entry.runners:
                count = (0, 0)


def baseball_kinds(rules: Rules) -> set[str]:
    """Every kind of baseball play that these rules can roll."""
    plays = (each.play for table in rules.tables.values() for each in table.outcomes)
    return {
        kind
        for play in plays
        if isinstance(play, BaseballPlay)
        for case in play.cases
        for kind in (case.kind, play.name if play.name in _NEED_RUNNERS else case.kind)
    }


def _settled(game: Game) -> Iterator[tuple[Step, object, tuple[Move, ...]]]:
    """Each event, with the rolls and lives since the last play."""
    moves: tuple[Move, ...] = ()
    for step in game.steps():
        if not isinstance(step.move, str) or step.move in (LIFE, BOWLER_LIFE):
            moves += (step.move,)
        for event in step.events:
            yield step, event, moves
            if isinstance(event, Delivery | TiebreakRoll | Played):
                moves = ()
