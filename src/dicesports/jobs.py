"""Slow work, done in short steps so that it can show its progress and be stopped.

The work is a generator that yields its share done, from 0 to 1, and returns its result. A step
should take well under 50 ms. It must hold no lock or transaction across a `yield`, because the next
step may run on another thread. There is no thread here: the steps are run by a caller who waits, or
by whichever host drives the `Queue`.
"""

import math
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Hashable
from contextvars import ContextVar
from threading import Lock
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from dicesports.errors import DiceSportsError

Result = TypeVar("Result")
Steps = Generator[float, None, Result]

# The seconds to wait for another thread's step, before looking whether it finished the job.
_GLANCE = 0.02
# The patience of a job that only a page wants. A page asks several times a second.
WHILE_WATCHED = 5
# It is told the share done of whatever this thread waits for, and 1 when that wait is over.
watcher: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)


class Stopped(DiceSportsError):
    """Raised at a job's `yield` when it is stopped. The job may catch it and return what it has."""


class Job(Generic[Result]):
    """One piece of slow work, which keeps its result or its error.

    `begin` makes the steps, and is called again if they are lost, as they are to Ctrl-C. A job with
    `patience` is one that several people may want: it rests in the background when nobody has asked
    for it in that many seconds. Jobs that share a `lane` run one at a time, the least `cost` first.
    """

    def __init__(
        self,
        begin: Callable[[], Steps[Result]],
        patience: float = math.inf,
        lane: "Lane | None" = None,
        cost: float = 0,
    ) -> None:
        self._begin, self._patience, self._lane, self.cost = begin, patience, lane or Lane(), cost
        self._steps: Steps[Result] | None = None
        self._waiters: list[object] = []
        self._wanted_until = 0.0
        self._result: Result
        self.share, self.done = 0.0, False
        self.error: Exception | None = None

    @classmethod
    def holding(cls, result: Result) -> "Job[Result]":
        """One that is done already."""
        job = cls(lambda: NotImplemented)
        job._result, job.share, job.done = result, 1.0, True
        return job

    def result(self) -> Result:
        """What a job that is done returned. If it raised, so does this."""
        if self.error:
            # Each raise would lengthen the traceback that the error keeps.
            is_bug = not isinstance(self.error, DiceSportsError)
            raise self.error if is_bug else self.error.with_traceback(None)
        return self._result

    def steps(self) -> Steps[Result]:
        """Work until it is done. One job waits for another with `yield from other.steps()`."""
        while not self.done:
            self.ask()
            self.step()
            yield self.share
        return self.result()

    def wait(self) -> Result:
        if not self.done:
            finish(self._waiting())
        return self.result()

    def _waiting(self) -> Steps[None]:
        self._waiters.append(waiter := object())
        try:
            while not self.done:
                self.step()
                yield self.share
        finally:
            self._waiters.remove(waiter)

    def step(self) -> None:
        """Take one step of this job, or of the one ahead of it in its lane."""
        self._lane.step(self)

    def ask(self) -> None:
        """Note that somebody wants it now."""
        self._wanted_until = time.monotonic() + self._patience

    @property
    def is_wanted(self) -> bool:
        return not self.done and (bool(self._waiters) or time.monotonic() < self._wanted_until)

    def stop(self) -> None:
        """End it. One with patience only rests, since somebody else may still want it."""
        self._wanted_until = 0.0
        if self._patience == math.inf:
            with self._lane.stepping:
                self._advance(Stopped("That was stopped before it had finished."))

    def _advance(self, stop: Stopped | None = None) -> None:
        if self.done:
            return
        steps, self._steps = self._steps, None
        try:
            if steps is None:
                steps, self.share = self._begin(), 0.0
            if stop:
                steps.throw(stop)
                raise stop
            self.share, self._steps = next(steps), steps
        except StopIteration as finished:
            self._result, self.share, self.done = finished.value, 1.0, True
        except Exception as error:
            # The frames would keep the unfinished work in memory.
            traceback.clear_frames(error.__traceback__)
            self.error, self.done = error, True
        if self.done:
            # A page may keep the job for its answer, but needn't keep the file that it read.
            del self._begin


class Lane:
    """Jobs of which only one may be under way, because each takes much memory.

    Those that somebody waits for go first. The job under way gives up its memory only to one that
    is wanted more, and begins again later.
    """

    def __init__(self) -> None:
        self.stepping, self._joining = Lock(), Lock()
        self._jobs: list[Job[Any]] = []
        self._running: Job[Any] | None = None

    def step(self, job: Job[Any]) -> None:
        # Whichever thread gets the next step must know of this job.
        with self._joining:
            self._jobs = [*(each for each in self._jobs if each.is_wanted and each is not job), job]
        if not self.stepping.acquire(timeout=_GLANCE):
            return
        try:
            if job.done:
                return
            unfinished = (each for each in (*self._jobs, job) if not each.done)
            first, running = min(unfinished, key=self._place), self._running
            if running and running is not first and not running.done:
                running._steps, running.share = None, 0.0
            self._running = first
            first._advance()
        finally:
            self.stepping.release()

    def _place(self, job: Job[Any]) -> tuple[bool, bool, bool, float]:
        return not job._waiters, not job.is_wanted, job is not self._running, job.cost


class Queue:
    """A host's background. Its jobs take a step each in turn, for as long as they are wanted."""

    def __init__(self, wake: Callable[[], None] = lambda: None) -> None:
        """`wake` asks the host to call `work` until there is none left."""
        self._wake, self._lock = wake, Lock()
        self._jobs: deque[Job[Any]] = deque()

    def __len__(self) -> int:
        return len(self._jobs)

    def __contains__(self, job: object) -> bool:
        with self._lock:
            return job in self._jobs

    def add(self, job: Job[Any]) -> None:
        """Return at once. Adding a job again keeps it from resting."""
        job.ask()
        with self._lock:
            if job.done or job in self._jobs:
                return
            self._jobs.append(job)
        self._wake()

    def work(self, seconds: float = 0) -> bool:
        """Take steps for about this long, and say whether there are more."""
        deadline = time.monotonic() + seconds
        while self._jobs:
            if (job := self._jobs[0]).is_wanted:
                job.step()
            with self._lock:
                self._jobs.rotate(-1)
                if not job.is_wanted:
                    self._jobs.pop()
            if job.error and not isinstance(job.error, DiceSportsError):
                traceback.print_exception(job.error)
            if time.monotonic() >= deadline:
                break
        return bool(self._jobs)


class SharedJobs(Generic[Result]):
    """The latest jobs by key, so that all who want the same thing share its steps and its result.

    It holds at most `most` of them. With `size`, their results also fit within `room`, and one that
    is bigger than that is held alone.
    """

    def __init__(
        self, most: int, room: int = 0, size: Callable[[Result], int] = lambda _: 0
    ) -> None:
        self._room, self._size, self._lock = room or most, size, Lock()
        self._least = self._room // most
        # Each job has whether it was done when its size was taken.
        self._held: LRUCache[Hashable, tuple[Job[Result], bool]] = LRUCache(
            self._room, lambda held: self._room_taken(held[0])
        )
        # Work that is wanted is kept apart, so that it is never dropped.
        self._unfinished: dict[Hashable, Job[Result]] = {}

    def get(self, key: Hashable, new: Callable[[], Job[Result]]) -> Job[Result]:
        with self._lock:
            for known, each in list(self._unfinished.items()):
                if each.done or (known != key and not each.is_wanted):
                    self._held[known] = self._unfinished.pop(known), each.done
            job, measured = self._held.get(key, (None, False))
            if job and measured:
                return job
            self._held.pop(key, None)
            self._unfinished[key] = job = job or self._unfinished.get(key) or new()
            return job

    def _room_taken(self, job: Job[Result]) -> int:
        size = self._size(job.result()) if job.done and not job.error else 0
        return min(max(size, self._least), self._room)


def finish(steps: Steps[Result]) -> Result:
    """Run steps to their end, here and now."""
    # A wait inside one of the steps is a part of this one, and has no share of its own to show.
    watching, outer = watcher.get(), watcher.set(None)
    try:
        while True:
            share = next(steps)
            if watching:
                watching(share)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        watcher.reset(outer)
        steps.close()
        if watching:
            watching(1)


def part(steps: Steps[Result], start: float, end: float) -> Steps[Result]:
    """Steps that are one part of a job: `result = yield from part(steps, 0.2, 0.5)`."""
    try:
        share = next(steps)
        while True:
            try:
                yield start + (end - start) * share
            except Stopped as stop:
                share = steps.throw(stop)
            else:
                share = next(steps)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        steps.close()
