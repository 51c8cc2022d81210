"""What a roll can do."""

from typing import Literal, NamedTuple

Extra = Literal["wide", "no-ball", "bye", "leg bye"]

BATTER, HOME = 0, 4
OUT = -1


class RollAgain(NamedTuple):
    """The ball or pitch is settled on another table."""

    name: str
    table: str


class CricketPlay(NamedTuple):
    name: str
    runs: int = 0
    extra: Extra | None = None
    extras: int = 0
    wickets: int = 0
    how: str = "out"

    @property
    def legal(self) -> bool:
        """Whether it is one of the over's six balls."""
        return self.extra not in ("wide", "no-ball")

    @property
    def total(self) -> int:
        return self.runs + self.extras


class Case(NamedTuple):
    """A baseball play as it goes in the situations that `on`, `empty` and `outs` allow."""

    kind: str
    # Where the batter ends up: a base, HOME, OUT, or BATTER if still at the plate.
    batter: int
    # Bases gained from first, second and third, or OUT. A forced runner goes further.
    runners: tuple[int, int, int] = (0, 0, 0)
    lead_out: bool = False
    on: int = 0
    empty: int = 0
    outs: tuple[int, ...] = (0, 1, 2)

    def applies(self, bases: int, outs: int) -> bool:
        return bases & self.on == self.on and not bases & self.empty and outs in self.outs


class BaseballPlay(NamedTuple):
    name: str
    cases: tuple[Case, ...]

    def case(self, bases: int, outs: int) -> Case:
        return next(case for case in self.cases if case.applies(bases, outs))


Play = RollAgain | CricketPlay | BaseballPlay
