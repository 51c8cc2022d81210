"""What one ball can do."""

from typing import Literal, NamedTuple

from dicesports.text import plural

Extra = Literal["wide", "no-ball", "bye", "leg bye"]


class CricketPlay(NamedTuple):
    name: str
    runs: int = 0
    extra: Extra | None = None
    extras: int = 0
    wickets: int = 0
    how: str = "out"

    @property
    def legal(self) -> bool:
        """Whether it is one of the over's balls."""
        return self.extra not in ("wide", "no-ball")

    @property
    def total(self) -> int:
        return self.runs + self.extras


def scoring(runs: int) -> CricketPlay:
    return CricketPlay(plural(runs, "run") if runs else "dot", runs)
