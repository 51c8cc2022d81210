"""A solve's job, its file on disk, and the chances that it gives under best play.

A fault with the file never stops anything: the worst that happens is another solve. It holds a
checksum, then for each checkpoint its lowest lead, its length and its bytes. Its name holds the
format's number, so a release never opens another's files.
"""

import os
import struct
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import cast

import numpy as np

from dicesports.analysis.budget import PATIENCE
from dicesports.analysis.exact.chances import final_chance
from dicesports.core.match import options
from dicesports.core.moves import KEEP
from dicesports.core.position import Position
from dicesports.core.tables import look_up
from dicesports.errors import DiceSportsError
from dicesports.home import cache_folder
from dicesports.jobs import Job, Lane, SharedJobs, Steps, part
from dicesports.saving import make_folder
from dicesports.sports.cricket.engine import innings
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import BOWLER_LIFE, Actor, Situation
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.backwards import (
    UNSOLVED,
    LeadChances,
    Packed,
    Progress,
    Solved,
    SolvedOver,
    solve_match,
)
from dicesports.sports.cricket.solver.layout import effect_of
from dicesports.sports.cricket.solver.plan import FORMAT, Plan, plan_for

_HEAD = struct.Struct("<iI")
_CHECKSUM = sha256().digest_size
_ABANDONED_AFTER = 3600
# The seconds of work that closing the program can lose.
_KEPT_EVERY = 2
# An over is worked out for this many higher leads too, which usually lasts to its end.
_SPAN = 40


def path_for(plan: Plan) -> Path:
    return cache_folder() / "solver" / f"{plan.key}-{FORMAT}.solve"


def is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _read(plan: Plan, path: Path) -> list[Packed]:
    """The file's records, or none if it is missing or damaged."""
    records, at = [], _CHECKSUM
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= 4 * budget.DISK:
            data = path.read_bytes()
            if data[:_CHECKSUM] != _checksum(plan, memoryview(data)[_CHECKSUM:]):
                path.unlink()
                return []
            while at < len(data):
                low, length = _HEAD.unpack_from(data, at)
                at += _HEAD.size + length
                records.append(Packed(low, data[at - length : at]))
            # The time of last use decides which file goes first.
            os.utime(path)
    return records


def _write(plan: Plan, path: Path, records: Sequence[tuple[int, bytes | memoryview]]) -> None:
    """It makes no copy of the records, since a phone has little memory to spare."""
    parts = [each for low, data in records for each in (_HEAD.pack(low, len(data)), data)]
    draft = path.with_name(f".{path.name}.part")
    with suppress(OSError, DiceSportsError):
        make_folder(path.parent)
        with draft.open("wb") as stream:
            # A phone's files are held in memory, and are copied each time that they grow.
            stream.truncate(_CHECKSUM + sum(map(len, parts)))
            stream.writelines([_checksum(plan, *parts), *parts])
        draft.replace(path)


def _checksum(plan: Plan, *body: bytes | memoryview) -> bytes:
    digest = sha256(plan.key.encode())
    for each in body:
        digest.update(each)
    return digest.digest()


def _load_solved(plan: Plan) -> Solved | None:
    records = _read(plan, path_for(plan))
    return Solved(plan, records) if len(records) == plan.checkpoints else None


class _Unfinished:
    """A solve's progress on disk. Only the latest unfinished solve is kept.

    Each over's checkpoints are written once, to a file of their own. One more file holds the
    endings, the count of overs done and the unrounded chances from which the next is solved.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan, self._latest = plan, path_for(plan).with_suffix(".begun")
        overs = product(range(plan.turns), range(len(plan.bowling_states.overs)))
        places = (plan.starts(turn, over) for turn, over in overs)
        self._files = {each: self._latest.with_suffix(f".{each.start}.begun") for each in places}
        self._due = time.monotonic() + _KEPT_EVERY

    def load(self) -> Progress | None:
        plan = self._plan
        if not (records := _read(plan, self._latest)):
            return None
        checkpoints, (overs, solved, *unrounded) = records[: plan.turns], records[plan.turns :]
        for places, path in self._files.items():
            checkpoints += _read(plan, path) or [UNSOLVED] * len(places)
        # Overs are solved from the last, so those that are done come at the end.
        if UNSOLVED in checkpoints[len(checkpoints) - solved.low :]:
            return None
        ending, *later = (LeadChances(low, np.frombuffer(d, np.float32)) for low, d in unrounded)
        later = [LeadChances(low, rows.reshape(plan.layout.first_rows, -1)) for low, rows in later]
        return Progress(overs.low, checkpoints, ending, later)

    def keep(self, progress: Progress) -> None:
        if time.monotonic() < self._due:
            return
        plan, (overs, checkpoints, ending, later) = self._plan, progress
        self.remove(others=True)
        done = [places for places in self._files if checkpoints[places.start] != UNSOLVED]
        for places in done:
            if not is_file(self._files[places]):
                _write(plan, self._files[places], checkpoints[places.start : places.stop])
        counts = Packed(overs, b""), Packed(sum(map(len, done)), b"")
        unrounded = ((low, rows.ravel().data.cast("B")) for low, rows in (ending, *later))
        _write(plan, self._latest, [*checkpoints[: plan.turns], *counts, *unrounded])
        self._due = time.monotonic() + _KEPT_EVERY

    def remove(self, others: bool = False) -> None:
        """Its own files, or those of all other unfinished solves."""
        with suppress(OSError):
            for path in list(self._latest.parent.glob("*.begun")):
                if path.name.startswith(self._latest.stem) != others:
                    path.unlink()


def _make_room(folder: Path, wanted: int) -> None:
    """Drop the solves that have gone longest unused, and any draft that a crash left behind."""
    for draft in folder.glob(".*.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
    files = []
    for path in folder.glob("*.solve"):
        with suppress(OSError):
            status = path.stat()
            files.append((status.st_mtime, status.st_size, path))
    # The new file counts as the first.
    for count, (_, size, path) in enumerate(sorted(files, reverse=True), 2):
        wanted += size
        if wanted > budget.DISK or count > budget.FILES:
            with suppress(OSError):
                path.unlink()


class Solution:
    """Every chance is side 0's, with a tie that stands counting half."""

    def __init__(self, rules: CricketRules, solved: Solved) -> None:
        self._rules = rules
        self._solved = solved
        self._plan = solved.plan

    def value(self, position: Position) -> float:
        if position.result or position.tiebreak:
            return final_chance(self._rules, position)
        if position.choice:
            best = min if position.mover else max
            return best(self.option_values(position).values())
        chance = self._before_roll(position, cast(Situation, position.situation))
        return _for_side_0(position, chance)

    def option_values(self, position: Position) -> dict[str, float]:
        """The chance after each open option, in the order of `core.match.options`."""
        return {
            option: _for_side_0(position, self._after(position, option))
            for option in options(self._rules, position)
        }

    def _after(self, position: Position, option: str) -> float:
        """The batting side's chance after this decision."""
        now = cast(Situation, position.situation)
        if option != KEEP:
            return self._before_roll(position, innings.step(self._rules, now, option)[0])
        over, bowling, lead = self._place(position, now)
        assert now.rolled is not None
        effect = effect_of(self._rules, look_up(self._rules.tables[now.table], now.rolled).play)
        ball, batting = now.balls % self._plan.balls_an_over, self._plan.batting_states.number(now)
        row = self._plan.layout.following(
            batting, effect, last=ball == self._plan.balls_an_over - 1
        )
        stands = over.chance(bowling, ball + effect.uses_ball, row, lead + effect.runs)
        if now.actor is Actor.STRIKER and over.bowling.states[bowling].after_life is not None:
            # The striker has let the roll stand, but the bowler may still undo it.
            offered = position._replace(situation=now._replace(actor=Actor.BOWLER))
            return min(stands, self._after(offered, BOWLER_LIFE))
        return stands

    def _before_roll(self, position: Position, now: Situation) -> float:
        over, bowling, lead = self._place(position, now)
        row = self._plan.layout.row(self._plan.batting_states.number(now), now.table)
        return over.chance(bowling, now.balls % self._plan.balls_an_over, row, lead)

    def _place(self, position: Position, now: Situation) -> tuple[SolvedOver, int, int]:
        """The over in progress, the number of its bowling state, and the batting side's lead."""
        number, lead = self._plan.over(now.balls), position.lead
        over = _solved_over(self._solved, position.turn, number, lead)
        return over, self._plan.bowling_states.number(number, now.attack), lead


# The last few overs asked about, in any game. A deque needs no lock to be shared by threads.
_recent: deque[tuple[tuple[str, int, int], range, SolvedOver]] = deque(maxlen=8)


def _solved_over(solved: Solved, turn: int, number: int, lead: int) -> SolvedOver:
    name = (solved.plan.key, turn, number)
    for known, leads, over in _recent.copy():
        if known == name and lead in leads:
            return over
    over = SolvedOver(solved, turn, number, lead, lead + _SPAN)
    _recent.appendleft((name, range(lead, lead + _SPAN + 1), over))
    return over


def _for_side_0(position: Position, batting_chance: float) -> float:
    return 1 - batting_chance if position.batting else batting_chance


_solves = SharedJobs[Solved](budget.SOLVES_HELD, budget.MEMORY_HELD, lambda solved: solved.bytes)
_ONE_AT_A_TIME = Lane()


def solve_of(rules: CricketRules) -> Job[Solved]:
    """Rules with the same plan share it. Raises TooBig."""
    plan = plan_for(rules)

    def new() -> Job[Solved]:
        if solved := _load_solved(plan):
            return Job.holding(solved)
        return Job(lambda: _solve(plan), PATIENCE, _ONE_AT_A_TIME, cost=plan.work)

    return _solves.get(plan.key, new)


def _solve(plan: Plan) -> Steps[Solved]:
    # Another program may have solved it while it was queued.
    if solved := _load_solved(plan):
        return solved
    path, unfinished = path_for(plan), _Unfinished(plan)
    with suppress(MemoryError):
        solved = yield from part(solve_match(plan, unfinished.load(), unfinished.keep), 0, 0.99)
        unfinished.remove()
        with suppress(OSError):
            _make_room(path.parent, solved.bytes)
        _write(plan, path, solved.checkpoints)
        return solved
    raise budget.TooBig("this machine has too little memory free")
