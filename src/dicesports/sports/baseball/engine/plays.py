"""What one roll can do, and the standard plays."""

from typing import NamedTuple

# The outs that usually end a half-inning, and the most that a setting may ask for.
OUTS_A_HALF, MOST_OUTS = 3, 6
PLAYERS = 9
# The innings that a side must pitch for a game with no hit to count as a no-hitter.
NO_HITTER_INNINGS = 9
# Where a runner can be, besides bases 1 to 3.
BATTER, HOME, OUT = 0, 4, -1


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
    outs: tuple[int, ...] = tuple(range(MOST_OUTS))

    def applies(self, bases: int, outs: int) -> bool:
        return bases & self.on == self.on and not bases & self.empty and outs in self.outs


class BaseballPlay(NamedTuple):
    name: str
    cases: tuple[Case, ...]

    def case(self, bases: int, outs: int) -> Case:
        return next(case for case in self.cases if case.applies(bases, outs))


BASES = ("first", "second", "third")
# Each set of bases that runners can be on. Bits 1, 2 and 4 are first, second and third.
BASE_SETS = range(1 << len(BASES))
HITS = {"single": 1, "double": 2, "triple": 3, "home run": HOME}
FLIES = ("fly out", "pop out", "line out", "foul out")
PITCHES = ("ball", "strike", "foul")
# Plays by a runner, with the batter still at the plate: on a pitch, or at the end of a hit.
STEALS, EXTRA_BASES = ("stolen base", "caught stealing"), ("extra base", "thrown out")

PLAYS = {
    **{hit: Case(hit, bases) for hit, bases in HITS.items()},
    **{way: Case(way, 1) for way in ("walk", "intentional walk", "hit by pitch", "error")},
    **{out: Case(out, OUT) for out in ("out", "strikeout", "ground out", *FLIES, "side out")},
    # Each of these four is a plain out when the runners or the outs don't allow more.
    "double play": Case("ground out", OUT, (OUT, 0, 0)),
    "fielder's choice": Case("fielder's choice", 1, (OUT, 0, 0)),
    "sacrifice fly": Case("fly out", OUT, (0, 0, 1)),
    "sacrifice bunt": Case("sacrifice bunt", OUT, (1, 1, 1)),
    **{pitch: Case(pitch, BATTER) for pitch in PITCHES},
    "wild pitch": Case("wild pitch", BATTER, (1, 1, 1)),
    # Unless a file says who runs, `resolve_play` picks the runner.
    **{kind: Case(kind, BATTER) for kind in (*STEALS, *EXTRA_BASES)},
}
