"""Games that have decisions, or are too big to explore, played by the engine a move at a time."""

import numpy as np

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.exact.markov_chain import Ints
from dicesports.analysis.simulate.matches import Matches, Numbers
from dicesports.core.match import step
from dicesports.core.moves import Move
from dicesports.core.position import Position, table_in_play
from dicesports.core.rules import Situation
from dicesports.registry import Part


class Simulator(Matches, Part):
    """This is slow. A sport may offer a faster `innings`, and give its `cost`."""

    module = "solver.playouts"
    cost = 1000

    def innings(self, games: Ints, now: Situation) -> Numbers:
        schedule, each_game = self.rules.schedule, self.totals.T[games].tolist()
        positions = (Position(schedule, self.turn, tuple(totals), now) for totals in each_game)
        return np.array([self._runs_from(position) for position in positions], np.intp)

    def _runs_from(self, position: Position) -> int:
        before = sum(position.totals)
        while position.turn == self.turn and not (position.result or position.tiebreak):
            if position.choice:
                move: Move = decide(self.rules, position, self.levels[position.mover])
            else:
                cup = table_in_play(self.rules, position).cup
                move, self.rolls = cup.throw(int(self.rng.integers(cup.ways))), self.rolls + 1
            position = step(self.rules, position, move)[0]
        return sum(position.totals) - before
