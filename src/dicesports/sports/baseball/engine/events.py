"""What happens in a half-inning. Runners are known by the base they start from."""

from typing import NamedTuple

from dicesports.core.events import Chosen, Referred
from dicesports.sports.baseball.engine.plays import HOME, OUT, BaseballPlay


class Run(NamedTuple):
    """One player's part in a play: from a base or BATTER, to a base, HOME or OUT."""

    start: int
    end: int


class Pitch(NamedTuple):
    """A ball, strike or foul that leaves the batter in, and the count after it."""

    kind: str
    balls: int
    strikes: int


class PitcherPicked(NamedTuple):
    """Who pitches from now on, counting from 1. It may be whoever was pitching already."""

    pitcher: int


class Substituted(NamedTuple):
    """A player comes into the batting order for the rest of the game, as a pinch hitter does."""

    # The player's number, above the starters' 1 to 9.
    player: int
    # The place in the order, or 0 for the one due up.
    place: int = 0
    # Whether the player is on the fielding side, as a reliever who will bat is.
    fielding: bool = False


class Played(NamedTuple):
    # As the book has it, which may be less than was rolled: see `play`.
    kind: str
    play: BaseballPlay
    # Everyone on base, whether they move or not, the lead runner first; then the batter,
    # unless still at the plate.
    runners: tuple[Run, ...]
    outs_before: int
    retires_side: bool = False
    walk_off: bool = False

    @property
    def runs(self) -> int:
        return sum(run.end == HOME for run in self.runners)

    @property
    def outs(self) -> int:
        return sum(run.end == OUT for run in self.runners)


Event = Pitch | Referred | Chosen | PitcherPicked | Substituted | Played
