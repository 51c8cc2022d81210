"""Quick estimates for tuning. They leave out a wild pitch in the middle of a count."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.tuning.model import TINY, Columns, TuningModel, as_matrix
from dicesports.core.tables import Play
from dicesports.sports.baseball.analysis.measures import BaseballMeasures
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.plays import (
    BASE_SETS,
    HITS,
    OUTS_A_HALF,
    PITCHES,
    PLAYS,
    BaseballPlay,
)

_SITUATIONS = [half.Situation(outs, bases) for outs in range(OUTS_A_HALF) for bases in BASE_SETS]
_SIZE = len(_SITUATIONS)


class BaseballModel(TuningModel):
    """A Markov chain on the outs and the bases, with the count worked out apart."""

    usual_plays = (*HITS, "walk")
    lifelike_plays = ("strikeout", "error", "double play", "sacrifice fly")
    rare_plays = ("hit by pitch",)
    main_rates = ("runs_in_nine", "hits", "home_runs", "walks", "strikeouts")
    fixed_by: ClassVar = {"runs_in_nine": "mean"}

    @staticmethod
    def worth(play: BaseballPlay) -> float:
        """Ranks plays: by the batter's bases, then a hit above a walk, then the runners' bases."""
        case = play.case(0, 0)
        return case.batter + (case.kind in HITS) / 2 + sum(case.runners) / 100

    @classmethod
    def is_plain_out(cls, play: Play) -> bool:
        return play.name != "strikeout" and super().is_plain_out(play)

    def prepare(self, plays: Sequence[BaseballPlay]) -> None:
        kinds = np.array([play.case(0, 0).kind for play in plays])
        self.pitches = np.array([kinds == pitch for pitch in PITCHES], float).T
        self.in_play = 1 - self.pitches.sum(axis=1)
        plays = [*plays, *(BaseballPlay(name, (PLAYS[name],)) for name in ("walk", "strikeout"))]
        steps = [half.make_play(situation, play) for play in plays for situation in _SITUATIONS]
        self.names, counts = as_matrix([BaseballMeasures.count(event) for _, (event,) in steps])
        moves = [
            [(after.outs, after.bases) == (each.outs, each.bases) for each in _SITUATIONS]
            for after, _ in steps
        ]
        # Each has a row for a play, which holds what it does from every situation.
        self.counts = counts.reshape(len(plays), -1)
        self.moves = np.array(moves, float).reshape(len(plays), -1)

    def innings(self, chances: Floats) -> Columns:
        throws, walks, strikeouts = _through_the_count(*(chances @ self.pitches).T)
        turn = np.column_stack([chances * self.in_play * throws[:, None], walks, strikeouts])
        ended = turn.sum(axis=1) + TINY
        turn /= ended[:, None]
        moves = (turn @ self.moves).reshape(-1, _SIZE, _SIZE)
        # The nudge keeps a chart with no outs from making the whole batch singular.
        system = (1 + TINY) * np.eye(_SIZE) - moves.transpose(0, 2, 1)
        visits = np.linalg.solve(system, np.eye(_SIZE)[0])
        counts = np.einsum("cs,csn->nc", visits, (turn @ self.counts).reshape(len(turn), _SIZE, -1))
        throws = visits.sum(axis=1) * throws / ended
        return dict(zip(self.names, counts, strict=True)) | {"throws": throws}


def _through_the_count(ball: Floats, strike: Floats, foul: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean throws in a turn at bat, and the chances of a fourth ball and of a third strike."""
    visits = np.zeros((4, 3, len(ball)))
    visits[0, 0] = 1
    for balls in range(4):
        for strikes in range(3):
            if balls:
                visits[balls, strikes] += visits[balls - 1, strikes] * ball
            if strikes:
                visits[balls, strikes] += visits[balls, strikes - 1] * (strike + foul)
        visits[balls, 2] /= 1 + TINY - foul
    return visits.sum(axis=(0, 1)), visits[3].sum(axis=0) * ball, visits[:, 2].sum(axis=0) * strike
