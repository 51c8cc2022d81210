"""One side's box score: a fold over its plays."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dicesports.core.book import Book
from dicesports.core.events import InningsBegan, InningsEnded, Step
from dicesports.sports.baseball.engine.earned import CleanInning
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.baseball.engine.half import Situation, ends_appearance
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    EXTRA_BASES,
    HITS,
    HOME,
    OUT,
    OUTS_A_HALF,
    PLAYERS,
    STEALS,
)

# Rule 9.02(a)(1), and Rule 9.04 with our ruling that an error drives in nothing.
_NO_AT_BAT = ("walk", "intentional walk", "hit by pitch", "sacrifice fly", "sacrifice bunt")
_NO_RBI = ("error", "double play", "wild pitch", "strikeout", *STEALS, *EXTRA_BASES)
_ORDER = range(1, PLAYERS + 1)


def innings_pitched(outs: int) -> str:
    """As a scorer writes it: 8.1 is eight and a third."""
    return f"{outs // OUTS_A_HALF}.{outs % OUTS_A_HALF}"


@dataclass(slots=True)
class Batting:
    position: int
    at_bats: int = 0
    runs: int = 0
    hits: int = 0
    rbi: int = 0
    walks: int = 0
    strikeouts: int = 0
    doubles: int = 0
    triples: int = 0
    home_runs: int = 0
    hit_by_pitch: int = 0
    sacrifice_flies: int = 0
    sacrifice_bunts: int = 0

    def credit(self, kind: str, rbi: int) -> None:
        self.at_bats += kind not in _NO_AT_BAT
        self.hits += kind in HITS
        self.rbi += rbi
        self.walks += kind in ("walk", "intentional walk")
        self.strikeouts += kind == "strikeout"
        self.doubles += kind == "double"
        self.triples += kind == "triple"
        self.home_runs += kind == "home run"
        self.hit_by_pitch += kind == "hit by pitch"
        self.sacrifice_flies += kind == "sacrifice fly"
        self.sacrifice_bunts += kind == "sacrifice bunt"


class Runner(NamedTuple):
    position: int
    # The side's plate appearances before this one. A player can score twice in one inning.
    appearance: int


class Entry(NamedTuple):
    """A line of the play by play."""

    played: Played
    batter: Runner
    # Who each of `played.runners` is.
    runners: tuple[Runner, ...]
    rbi: int


@dataclass(slots=True)
class HalfBook:
    inning: int
    entries: list[Entry] = field(default_factory=list)
    runs: int = 0
    hits: int = 0
    outs: int = 0
    on_base: dict[int, Runner] = field(default_factory=dict)
    scorers: set[int] = field(default_factory=set)
    clean: CleanInning = field(default_factory=CleanInning)
    closed: bool = False

    @property
    def retired(self) -> bool:
        return bool(self.entries) and self.entries[-1].played.retires_side

    @property
    def earned_runs(self) -> int:
        return len(self.scorers & self.clean.scored)

    def is_earned(self, runner: Runner) -> bool:
        return runner.appearance in self.clean.scored


@dataclass(slots=True)
class SideBook:
    """A side's batting, which is also the other side's pitching and fielding."""

    batters: list[Batting] = field(default_factory=lambda: list(map(Batting, _ORDER)))
    halves: list[HalfBook] = field(default_factory=list)
    appearances: int = 0
    reached_on_errors: int = 0

    @property
    def due_up(self) -> int:
        return self.appearances % PLAYERS + 1

    @property
    def runs(self) -> int:
        return sum(batter.runs for batter in self.batters)

    @property
    def hits(self) -> int:
        return sum(batter.hits for batter in self.batters)

    @property
    def earned_runs(self) -> int:
        return sum(half.earned_runs for half in self.halves)

    @property
    def outs(self) -> int:
        """Outs for innings pitched. However a side is retired, that is a whole inning."""
        return sum(OUTS_A_HALF if half.retired else half.outs for half in self.halves)

    @property
    def left_on(self) -> int:
        return sum(len(half.on_base) for half in self.halves if half.closed)

    def place_extra_runner(self) -> None:
        """Rule 7.01(b): the batter before the one due up starts on second, and is never earned."""
        half = self.halves[-1]
        # This runner has had no plate appearance, so takes a number that none has.
        half.on_base[2] = Runner((self.due_up - 2) % PLAYERS + 1, -half.inning)

    def enter(self, played: Played) -> None:
        half = self.halves[-1]
        batter = Runner(self.due_up, self.appearances)
        everyone = half.on_base | {BATTER: batter}
        runners = tuple(everyone[run.start] for run in played.runners)
        rbi = 0 if played.kind in _NO_RBI else played.runs
        half.entries.append(Entry(played, batter, runners, rbi))
        half.clean.follow(played, batter.appearance)

        half.on_base = {}
        for run, runner in zip(played.runners, runners, strict=True):
            if run.end == HOME:
                self.batters[runner.position - 1].runs += 1
                half.scorers.add(runner.appearance)
            elif run.end != OUT:
                # Nobody moves up on the last out, so the batter can reach a base that is taken.
                # Both count as left on base, so the batter is kept under a key of their own.
                base = run.end if run.end not in half.on_base else BATTER
                half.on_base[base] = runner
        half.runs += played.runs
        half.outs += played.outs
        half.hits += played.kind in HITS
        self.reached_on_errors += played.kind == "error"
        if ends_appearance(played):
            self.batters[batter.position - 1].credit(played.kind, rbi)
            self.appearances += 1


def pitching(against: SideBook) -> dict[str, int | str]:
    """The figures of the pitcher who faced this side."""
    return {
        "innings": innings_pitched(against.outs),
        "outs": against.outs,
        "hits": against.hits,
        "runs": against.runs,
        "earned_runs": against.earned_runs,
        "walks": sum(batter.walks for batter in against.batters),
        "strikeouts": sum(batter.strikeouts for batter in against.batters),
        "home_runs": sum(batter.home_runs for batter in against.batters),
    }


class BaseballBook(Book):
    def __init__(self) -> None:
        super().__init__()
        self.sides = SideBook(), SideBook()
        self.batting = 0

    def enter(self, step: Step) -> None:
        super().enter(step)
        for event in step.events:
            if isinstance(event, Played):
                self.sides[self.batting].enter(event)
            elif isinstance(event, InningsBegan):
                self.batting, halves = event.side, self.sides[event.side].halves
                halves.append(HalfBook(len(halves) + 1))
                assert isinstance(step.before.situation, Situation)
                if step.before.situation.bases:
                    self.sides[event.side].place_extra_runner()
            elif isinstance(event, InningsEnded):
                self.sides[self.batting].halves[-1].closed = True

    def errors(self, side: int) -> int:
        return self.sides[1 - side].reached_on_errors

    def halves(self) -> list[tuple[int, HalfBook]]:
        """Every half-inning with its side, in the order played."""
        both = [(side, half) for side in (0, 1) for half in self.sides[side].halves]
        return sorted(both, key=lambda each: (each[1].inning, each[0]))
