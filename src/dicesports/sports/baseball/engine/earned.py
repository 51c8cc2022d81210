"""Earned runs, by Rule 9.16: the half-inning is played again without its errors."""

from dataclasses import dataclass, field

from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    HOME,
    OUT,
    OUTS_A_HALF,
    PLAYS,
    BaseballPlay,
)
from dicesports.sports.baseball.engine.running import base_set, resolve_play

_PLAIN_OUT = BaseballPlay("out", (PLAYS["out"],))


@dataclass(slots=True)
class CleanInning:
    """The errorless half-inning. A runner is known by their plate appearance."""

    outs: int = 0
    on_base: dict[int, int] = field(default_factory=dict)
    # Those who would have scored. A run is earned if its runner really scored too.
    scored: set[int] = field(default_factory=set)

    def follow(self, real: Played, batter: int) -> None:
        if self.outs >= OUTS_A_HALF:
            return
        bases = base_set(self.on_base)
        clean = resolve_play(_PLAIN_OUT if real.kind == "error" else real.play, bases, self.outs)
        if real.kind != "error" and clean.outs > real.outs > 0:
            # A scorer may not assume a double play that was never made.
            clean = resolve_play(_PLAIN_OUT, bases, self.outs)
        runners = self.on_base | {BATTER: batter}
        self.scored |= {runners[run.start] for run in clean.runners if run.end == HOME}
        self.on_base = {
            run.end: runners[run.start] for run in clean.runners if run.end not in (HOME, OUT)
        }
        self.outs = OUTS_A_HALF if clean.retires_side else self.outs + clean.outs
