"""The scorebook, which is written from a game's events and from nothing else."""

from dicesports.core.events import InningsBegan, Step, TiebreakEnded
from dicesports.core.schedule import Pair


class Book:
    """What every sport keeps. A sport's own book adds its players' figures."""

    def __init__(self) -> None:
        # The runs in each turn that has begun.
        self.turn_runs: list[int] = []
        self.tiebreaks: list[Pair] = []

    def enter(self, step: Step) -> None:
        before, _, after, events = step
        if events and type(events[0]) is InningsBegan:
            self.turn_runs.append(0)
        if after.totals != before.totals:
            self.turn_runs[-1] += sum(after.totals) - sum(before.totals)
        if before.tiebreak:
            self.tiebreaks += [each.runs for each in events if isinstance(each, TiebreakEnded)]
