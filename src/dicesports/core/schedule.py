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
    # A lead that ends the match early, once the side behind has had its turn in an inning.
    mercy: int | None = None

    def side(self, turn: int) -> int:
        beyond = turn - len(self.order)
        return self.order[turn if beyond < 0 else beyond % 2 - 2]

    def last_turn(self, turn: int = 0) -> int:
        """The turn that ends the scheduled play or, after that, this turn's extra inning."""
        scheduled = len(self.order) - 1
        return scheduled if turn <= scheduled else turn + (turn - scheduled) % 2

    def is_chase(self, turn: int) -> bool:
        """Whether this turn ends the match as soon as the side batting goes ahead."""
        beyond = turn + 1 - len(self.order)
        return beyond >= 0 and beyond % 2 == 0

    def sides_from(self, turn: int) -> list[int]:
        """Who bats in this turn and in each one after it, up to the next chase."""
        return [self.side(each) for each in range(turn, self.last_turn(turn) + 1)]

    def mercy_in(self, turn: int) -> int | None:
        """The mercy lead, if this turn is late enough: in or after the middle scheduled inning."""
        return self.mercy and (self.mercy if turn // 2 >= (len(self.order) // 2 - 1) // 2 else None)

    def winning_lead(self, turn: int) -> int | None:
        """The lead at which the side batting wins at once, if there is one."""
        if self.is_chase(turn):
            return 1
        return self.mercy_in(turn) if turn % 2 else None

    def passed(self, turn: int) -> "Schedule":
        """With this turn and the next changed about."""
        order = self.order
        return self._replace(
            order=(*order[:turn], order[turn + 1], order[turn], *order[turn + 2 :])
        )

    def target(self, turn: int, totals: tuple[Runs, Runs]) -> Runs:
        """The runs that put this turn's side ahead. A chase needing none or fewer is not played."""
        side = self.side(turn)
        return totals[1 - side] - totals[side] + 1  # type: ignore[operator, no-any-return]
