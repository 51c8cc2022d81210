"""The shape of a match: who bats when, when there is a target, and what follows level scores.

The engine, the exact odds, the simulator and the solver all read it. A turn is one side's innings,
or half-inning, and turns are numbered from 0.
"""

from typing import Literal, NamedTuple, TypeVar

Pair = tuple[int, int]
# A number of runs, or an array of them with one for each of many games.
Runs = TypeVar("Runs")

TIEBREAK_ROLLS = 6
# The side that makes each roll of a tie-break.
TIEBREAK_ORDER = (0,) * TIEBREAK_ROLLS + (1,) * TIEBREAK_ROLLS


class Schedule(NamedTuple):
    # The side that bats in each scheduled turn. The last two are different sides.
    order: tuple[int, ...]
    head_start: Pair
    # What follows level scores. An extra inning repeats the last two turns.
    tie: Literal["stands", "tiebreak", "extra"]

    def side(self, turn: int) -> int:
        beyond = turn - len(self.order)
        return self.order[turn if beyond < 0 else beyond % 2 - 2]

    def last_turn(self, turn: int = 0) -> int:
        """The turn that ends the scheduled play or, after that, this turn's extra inning."""
        scheduled = len(self.order) - 1
        return scheduled if turn <= scheduled else turn + (turn - scheduled) % 2

    def is_chase(self, turn: int) -> bool:
        """Whether this turn ends the match as soon as the side batting goes ahead."""
        return turn == self.last_turn(turn)

    def sides_from(self, turn: int) -> list[int]:
        """Who bats in this turn and in each one after it, up to the next chase."""
        return [self.side(each) for each in range(turn, self.last_turn(turn) + 1)]

    def target(self, turn: int, totals: tuple[Runs, Runs]) -> Runs:
        """The runs that put this turn's side ahead. A chase needing none or fewer is not played."""
        side = self.side(turn)
        return totals[1 - side] - totals[side] + 1  # type: ignore[operator, no-any-return]
