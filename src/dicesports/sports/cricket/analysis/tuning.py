"""Quick estimates for tuning. They leave out lives, free hits, retiring, and batters' tables."""

from collections.abc import Sequence, Set
from math import comb
from typing import ClassVar

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.tuning.model import TINY, Columns, TuningModel, as_matrix
from dicesports.sports.cricket.analysis.measures import count_ball
from dicesports.sports.cricket.engine.events import CricketPlay
from dicesports.sports.cricket.engine.rules import WITHIN_AN_INNINGS, CricketRules


class CricketModel(TuningModel):
    rules: CricketRules
    implements = WITHIN_AN_INNINGS | {"follow_on"}
    usual_plays = ("dot", "1 run", "2 runs", "3 runs", "4 runs", "6 runs")
    lifelike_plays = ("no-ball",)
    rare_plays = ("3 runs", "5 runs", "wide")
    main_rates = ("runs_an_over", "balls_a_wicket", "dots", "fours", "sixes")
    fixed_by: ClassVar = {
        "runs_a_wicket": "like",
        "runs_an_over": "mean",
        "balls_a_wicket": "rolls",
    }

    @staticmethod
    def why_not(lacking: Set[str]) -> str:
        if "match_overs" in lacking:
            return (
                "With match_overs, an innings' length is up to the captains and the clock, and not"
                " the chart. Tune with match_overs set to none, and then set it again."
            )
        if "when.innings" in lacking:
            return (
                "Tuning takes every innings to be like the first, and in this game a table or an"
                " option depends on the innings. Tune the chart without that, and then add it."
            )
        return ""

    @staticmethod
    def worth(play: CricketPlay) -> float:
        return -play.wickets or play.total - (play.extra is not None) / 2

    def prepare(self, plays: Sequence[CricketPlay]) -> None:
        self.names, self.counts = as_matrix([count_ball(play) for play in plays])

    def innings(self, chances: Floats) -> Columns:
        """By Wald's identity, an innings holds what one throw does, times the mean throws."""
        a_throw = dict(zip(self.names, (chances @ self.counts).T, strict=True))
        legal, wickets = a_throw["balls"] + TINY, a_throw["wickets"] + TINY
        fallen: Floats | int = self.rules.wickets
        if balls := self.rules.balls:
            # The wickets in all the balls are binomial, but no more than the side's can fall.
            out = np.minimum(wickets / legal, 1)
            exactly = [
                float(comb(balls, down)) * out**down * (1 - out) ** (balls - down)
                for down in range(min(self.rules.wickets, balls))
            ]
            at_least = 1 - np.cumsum(exactly, axis=0)
            fallen = np.where(out * balls < 1e-6, out * balls, sum(at_least))
        throws = fallen / wickets
        return {name: count * throws for name, count in a_throw.items()} | {"throws": throws}
