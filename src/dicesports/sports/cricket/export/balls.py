"""A match ball by ball, each with the dice behind it. Every export is written from these."""

from collections.abc import Iterator
from typing import NamedTuple

from dicesports.core.events import TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.core.moves import KEEP, Move
from dicesports.core.schedule import TIEBREAK_ORDER, TIEBREAK_ROLLS
from dicesports.core.tables import look_up
from dicesports.sports.cricket.engine.events import CricketPlay, Delivery
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import BAT_ON, DECLARE, picked


class Ball(NamedTuple):
    delivery: Delivery
    side: int
    # The innings of the match, or else which tie-break this is, both from 0.
    turn: int
    tiebreak: int | None
    # The options chosen for it, the rolls that settled it, and any lives spent on them.
    moves: tuple[Move, ...]

    def over_length(self, rules: CricketRules) -> int:
        """A tie-break is one over, however long the match's are."""
        return rules.balls_an_over if self.tiebreak is None else TIEBREAK_ROLLS


def by_innings(game: Game) -> tuple[list[list[Ball]], list[list[Ball]]]:
    """The balls of each innings begun, which may be none, and of each side's tie-breaks."""
    innings: list[list[Ball]] = [[] for _ in game.book.turn_runs]
    tiebreaks: dict[tuple[int, int], list[Ball]] = {}
    for ball in balls(game):
        if ball.tiebreak is None:
            innings[ball.turn].append(ball)
        else:
            tiebreaks.setdefault((ball.tiebreak, ball.side), []).append(ball)
    return innings, list(tiebreaks.values())


def balls(game: Game) -> Iterator[Ball]:
    """Every ball, tie-breaks included."""
    rolls, crease = 0, (1, 2)
    moves: tuple[Move, ...] = ()
    for before, move, _, events in game.steps():
        if move == DECLARE:
            moves = ()
        elif move not in (KEEP, BAT_ON) and not picked(move):
            moves += (move,)
        for event in events:
            if isinstance(event, Delivery):
                yield Ball(event, before.batting, before.turn, None, moves)
                moves = ()
            elif isinstance(event, TiebreakRoll):
                ball = rolls % TIEBREAK_ROLLS
                play = look_up(table_in_play(game.rules, before), move).play
                if not isinstance(play, CricketPlay) or not event.runs:
                    play = CricketPlay("dot")
                # A tie-break has no batters. The openers stand in, and change ends as usual.
                striker, partner = crease if ball else (1, 2)
                crossed = (play.total - (not play.legal)) % 2
                crease = (partner, striker) if crossed else (striker, partner)
                delivery = Delivery(play, ball, striker, partner, None, (), crease)
                yield Ball(delivery, event.side, before.turn, rolls // len(TIEBREAK_ORDER), moves)
                rolls, moves = rolls + 1, ()
