"""Games that have decisions, or are too big to explore, played by the engine a move at a time."""

import numpy as np

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.exact.markov_chain import Ints
from dicesports.analysis.simulate.matches import Matches, Numbers
from dicesports.core.moves import Move
from dicesports.core.position import Position
from dicesports.core.rules import Situation
from dicesports.registry import Part


class Simulator(Matches, Part):
    """This is slow. A sport may offer a faster `innings`, and give its `cost`."""

    module = "solver.playouts"
    cost = 500

    def innings(self, games: Ints, now: Situation) -> Numbers:
        each_game = self.totals.T[games].tolist()
        return np.array([self._one_innings(totals, now) for totals in each_game], np.intp)

    def _one_innings(self, totals: list[int], now: Situation) -> int:
        schedule, scored = self.rules.schedule, 0
        side = schedule.side(self.turn)
        own = self.rules.for_side(side)
        while True:
            position = Position(schedule, self.turn, (totals[0], totals[1]), now)
            if position.choice:
                move: Move = decide(self.rules, position, self.levels[position.mover])
            else:
                cup = own.tables[now.table].cup
                move = cup.throw(int(self.rng.integers(cup.ways)))
                self.rolls += 1
            need = position.need
            now, runs, ends_innings, _ = own.step(now, move, need)
            scored += runs
            totals[side] += runs
            if ends_innings or (need is not None and runs >= need):
                return scored
