# mypy: ignore-errors
"""A game's figures for many charts at once, from the share of throws that each gives each play.

They are exact for one table of plays. Lives, tables by batting position, a wild pitch in the
middle of a count and the chase are left out, and the tuner corrects for them afterwards.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import comb

import numpy as np

from dicesports.analysis.describe.describing import innings_in_a_score
from dicesports.analysis.describe.rates import RATES, Counts, count_ball, count_event
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.core.linked_tables import settle
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Cell, Play, RollAgain
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.plays import PITCHES, PLAYS, BaseballPlay
from dicesports.sports.cricket.engine.plays import CricketPlay

Columns = dict[str, Floats]
# Stands for a result that leads back to the chart, whatever the chart turns out to be.
_BACK = CricketPlay("")
_TINY = 1e-12
_SITUATIONS = [half.Situation(outs, bases) for outs in range(3) for bases in range(8)]


class Estimates:
    def __init__(self, rules: Rules, palette: Sequence[Play]) -> None:
        self.rules = rules
        back = {next(iter(rules.chart.cells)): Cell(rules.chart.cup.ways, 0, _BACK)}
        settled = settle({**rules.tables, CHART: replace(rules.chart, cells=back)})
        ends: list[Mapping[CricketPlay | BaseballPlay, float]] = []
        rolls = []
        for play in palette:
            after = settled[play.table] if isinstance(play, RollAgain) else None
            ends.append(settled[play.table].plays if isinstance(play, RollAgain) else {play: 1.0})
            rolls.append(1 + after.rolls - after.plays.get(_BACK, 0) if after else 1)
        finals = [play for play in dict.fromkeys(p for end in ends for p in end) if play != _BACK]
        self._rolls = np.array(rolls)
        self._finals = np.array([[end.get(play, 0.0) for play in finals] for end in ends])
        self._innings = _Cricket(rules, finals) if rules.sport == "cricket" else _Baseball(finals)

    def __call__(self, shares: Floats) -> Columns:
        """The mean score, the rolls a game and every rate, for each row of shares."""
        rules = self.rules
        with np.errstate(all="ignore"):
            counts = self._innings(shares @ self._finals)
            counts["innings"] = np.ones(len(shares))
            none = np.zeros(len(shares))
            return {
                "mean": counts["runs"] * innings_in_a_score(rules),
                "rolls": counts["throws"] * (shares @ self._rolls) * 2 * rules.innings,
                **{
                    rate.key: rate.scale * counts.get(rate.of, none) / counts[rate.per]
                    for rate in RATES[rules.sport]
                },
            }


def _matrix(counts: Sequence[Counts]) -> tuple[list[str], Floats]:
    names = list(dict.fromkeys(name for each in counts for name in each))
    return names, np.array([[each.get(name, 0) for name in names] for each in counts], float)


class _Cricket:
    """By Wald's identity, an innings holds what one ball does, times its mean number of balls."""

    def __init__(self, rules: Rules, plays: Sequence[Play]) -> None:
        self.rules = rules
        self.names, self.counts = _matrix(
            [count_ball(p) for p in plays if isinstance(p, CricketPlay)]
        )

    def __call__(self, chances: Floats) -> Columns:
        a_throw = dict(zip(self.names, (chances @ self.counts).T, strict=True))
        legal, wickets = a_throw["balls"] + _TINY, a_throw["wickets"] + _TINY
        fallen: Floats | int = self.rules.wickets
        if self.rules.overs:
            # The wickets in all the balls are binomial, but no more than the side's can fall.
            balls, out = 6 * self.rules.overs, np.minimum(wickets / legal, 1)
            fallen = sum(
                1
                - sum(
                    float(comb(balls, down)) * out**down * (1 - out) ** (balls - down)
                    for down in range(wicket)
                )
                for wicket in range(1, min(self.rules.wickets, balls) + 1)
            )
            fallen = np.where(out * balls < 1e-6, out * balls, fallen)
        throws = fallen / wickets
        return {name: count * throws for name, count in a_throw.items()} | {"throws": throws}


class _Baseball:
    """A Markov chain on the outs and the bases, with the count worked out apart."""

    def __init__(self, plays: Sequence[Play]) -> None:
        known = [play for play in plays if isinstance(play, BaseballPlay)]
        kinds = np.array([play.case(0, 0).kind for play in known])
        self.pitches = np.array([kinds == pitch for pitch in PITCHES], float).T
        self.in_play = 1 - self.pitches.sum(axis=1)
        known += [BaseballPlay(name, (PLAYS[name],)) for name in ("walk", "strikeout")]
        size = len(_SITUATIONS)
        self.moves = np.zeros((len(known), size, size))
        counts = []
        for at, play in enumerate(known):
            for source, situation in enumerate(_SITUATIONS):
                after, (event,) = half.make_play(situation, play)
                counts.append(count_event(event))
                if not half.is_over(after):
                    self.moves[at, source, 8 * after.outs + after.bases] = 1
        self.names, flat = _matrix(counts)
        self.counts = flat.reshape(len(known), -1)

    def __call__(self, chances: Floats) -> Columns:
        throws, walks, strikeouts = _through_the_count(*(chances @ self.pitches).T)
        turn = np.column_stack([chances * self.in_play * throws[:, None], walks, strikeouts])
        ended = turn.sum(axis=1) + _TINY
        turn /= ended[:, None]
        size = len(_SITUATIONS)
        moves = (turn @ self.moves.reshape(-1, size * size)).reshape(-1, size, size)
        # The nudge keeps a chart with no outs from making the whole batch singular.
        system = (1 + _TINY) * np.eye(size) - moves.transpose(0, 2, 1)
        visits = np.linalg.solve(system, np.eye(size)[0])
        counts = np.einsum("cs,csn->nc", visits, (turn @ self.counts).reshape(len(turn), size, -1))
        return dict(zip(self.names, counts, strict=True)) | {
            "throws": visits.sum(axis=1) * throws / ended
        }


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
        visits[balls, 2] /= 1 + _TINY - foul
    return visits.sum(axis=(0, 1)), visits[3].sum(axis=0) * ball, visits[:, 2].sum(axis=0) * strike
