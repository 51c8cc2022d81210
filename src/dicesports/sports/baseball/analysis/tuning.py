"""Quick estimates for tuning. They leave out a wild pitch in the middle of a count."""

from collections.abc import Mapping, Sequence, Set
from typing import ClassVar

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.tuning.model import TINY, Columns, TuningModel, as_matrix
from dicesports.core.rules import Rules
from dicesports.core.tables import Play
from dicesports.sports.baseball.analysis.base_out import base_out_table
from dicesports.sports.baseball.engine.plays import (
    BASE_SETS,
    HITS,
    PITCHES,
    PLAYS,
    BaseballPlay,
)
from dicesports.sports.baseball.engine.rules import ENDINGS, WITHIN_A_HALF, BaseballRules
from dicesports.text import listed

# Real runners often take an extra base. Without that, real hits and walks make too few runs.
_EXTRA_BASES = {
    "long single": {"like": "single", "runners": 2},
    "long double": {"like": "double", "runners": 3},
    "slow grounder": {"like": "ground out", "runners": 1},
}


class BaseballModel(TuningModel):
    """A Markov chain on the outs and the bases, with the count worked out apart."""

    rules: BaseballRules
    implements = WITHIN_A_HALF | ENDINGS
    usual_plays = (*HITS, "walk")
    lifelike_plays = ("strikeout", "error", "double play", "sacrifice fly")
    rare_plays = ("hit by pitch",)
    main_rates = ("runs_in_nine", "hits", "home_runs", "walks", "strikeouts")
    fixed_by: ClassVar = {"runs_in_nine": "mean"}
    fine_rates = ("singles", "doubles", "triples", "double_plays")
    # Many real errors only move a runner, or let a foul drop. A half is our own round estimate.
    part_of_real: ClassVar = {"errors": 0.5}
    # A force is on, with fewer than two out, in about one turn in five.
    part_of_cell: ClassVar = {"double_plays": 0.2}

    @staticmethod
    def new_plays(rules: Rules) -> Mapping[str, object]:
        return _EXTRA_BASES if rules.settings["advance"] == "bases" else {}

    @staticmethod
    def advice(rules: Rules) -> str:
        if rules.settings["advance"] == "bases":
            return ""
        return "Real rates need runners who move with the hit, so set advance to bases."

    @staticmethod
    def why_not(lacking: Set[str]) -> str:
        causes = {
            "a table or an option depends on the inning": {"when.inning"},
            "its batters roll differently": {"batters.table", "when.batter"},
            "it changes pitchers": {"pitchers"},
        }
        why = listed(cause for cause, features in causes.items() if features & lacking)
        return why and (
            f"Tuning takes every inning to be like the first, and in this game {why}."
            " Tune the chart without that, and then add it."
        )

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
        table = base_out_table(tuple(plays), self.rules.outs)
        events = (event for row in table.events for event in row)
        self.names, counts = as_matrix([self.measures.count(event) for event in events])
        self.size = table.states
        # Each has a row for a play, which holds what it does from every state.
        self.counts = counts.reshape(len(plays), -1)
        self.moves = np.eye(self.size + 1, self.size)[table.after].reshape(len(plays), -1)

    def innings(self, chances: Floats) -> Columns:
        throws, walks, strikeouts = _through_the_count(*(chances @ self.pitches).T)
        turn = np.column_stack([chances * self.in_play * throws[:, None], walks, strikeouts])
        ended = turn.sum(axis=1) + TINY
        turn /= ended[:, None]
        visits = _visits((turn @ self.moves).reshape(-1, self.size, self.size))
        counts = np.einsum(
            "cs,csn->nc", visits, (turn @ self.counts).reshape(len(turn), self.size, -1)
        )
        throws = visits.sum(axis=1) * throws / ended
        return dict(zip(self.names, counts, strict=True)) | {"throws": throws}


def _visits(moves: Floats) -> Floats:
    """The mean turns at bat in each situation. Outs only rise, so each number is solved in turn."""
    visits, size = np.zeros(moves.shape[:2]), len(BASE_SETS)
    visits[:, 0] = 1
    for start in range(0, moves.shape[1], size):
        here, later = slice(start, start + size), slice(start + size, None)
        # The nudge keeps a chart with no outs from making the whole batch singular.
        system = (1 + TINY) * np.eye(size) - moves[:, here, here].transpose(0, 2, 1)
        visits[:, here] = np.linalg.solve(system, visits[:, here, None])[..., 0]
        visits[:, later] += (visits[:, None, here] @ moves[:, here, later])[:, 0]
    return visits


def _through_the_count(ball: Floats, strike: Floats, foul: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean throws in a turn at bat, and the chances of a fourth ball and of a third strike."""
    if not (ball.any() or strike.any() or foul.any()):
        return np.ones(len(ball)), ball, strike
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
