"""One background thread that solves one thing at a time, and the solves held in memory.

A thread will do: NumPy lets go of the interpreter every few microseconds, so others hardly wait.
"""

import atexit
import threading
from collections import OrderedDict
from collections.abc import Callable

from dicesports.sports.cricket.solver import budget, cache
from dicesports.sports.cricket.solver.backwards import solve_match
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.overs import Solved
from dicesports.sports.cricket.solver.plan import Plan

_TICK = 0.1


class _GiveWay(Exception):
    """The solve under way should stop: the program is ending, or someone waits for another."""


class _Job:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.path = cache.path_for(plan)
        self.share = 0.0
        self.waiters = 0
        self.outcome: Solved | Exception | None = None
        self.done = threading.Event()


class Jobs:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loading = threading.Lock()
        self._held: OrderedDict[str, Solved] = OrderedDict()
        # Unfinished, in the order asked for.
        self._jobs: dict[str, _Job] = {}
        self._running: _Job | None = None
        self._thread: threading.Thread | None = None
        self._closed = False
        atexit.register(self.close)

    def ready(self, plan: Plan) -> Solved | None:
        with self._lock:
            if solved := self._held.get(plan.key):
                self._held.move_to_end(plan.key)
                return solved
            if plan.key in self._jobs:
                return None
        with self._loading:
            if not (solved := self._held.get(plan.key)) and (tables := cache.load(plan)):
                solved = Solved(plan, tables)
                with self._lock:
                    self._hold(solved)
        return solved

    def begin(self, plan: Plan) -> None:
        if not self.ready(plan):
            with self._lock:
                if plan.key not in self._held:
                    self._ask(plan, waiters=0)

    def progress(self, plan: Plan) -> float:
        if job := self._jobs.get(plan.key):
            return job.share
        return 1.0 if self.ready(plan) else 0.0

    def wait(self, plan: Plan, on_progress: Callable[[float], None] | None) -> Solved:
        if solved := self.ready(plan):
            return solved
        with self._lock:
            if solved := self._held.get(plan.key):
                return solved
            job = self._ask(plan, waiters=1)
        try:
            while not job.done.wait(_TICK):
                if on_progress:
                    on_progress(job.share)
        finally:
            with self._lock:
                job.waiters -= 1
        if isinstance(job.outcome, Exception):
            raise job.outcome
        assert job.outcome
        if on_progress:
            on_progress(1.0)
        return job.outcome

    def close(self) -> None:
        """Stop within one over's work, so that the interpreter never shuts down around NumPy."""
        self._closed = True
        if thread := self._thread:
            thread.join(2)

    def _hold(self, solved: Solved) -> None:
        self._held[solved.plan.key] = solved
        while len(self._held) > 1 and (
            len(self._held) > budget.SOLVES_HELD
            or sum(each.tables.bytes for each in self._held.values()) > budget.MEMORY_HELD
        ):
            self._held.popitem(last=False)

    def _ask(self, plan: Plan, waiters: int) -> _Job:
        job = self._jobs.get(plan.key) or self._jobs.setdefault(plan.key, _Job(plan))
        job.waiters += waiters
        idle = [
            key
            for key, each in self._jobs.items()
            if not each.waiters and each is not self._running
        ]
        for key in idle[: -budget.QUEUED]:
            del self._jobs[key]
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="solver", daemon=True)
            self._thread.start()
        return job

    def _next(self) -> _Job | None:
        """Those waited for go first, and of equals the quickest."""
        with self._lock:
            jobs = () if self._closed else self._jobs.values()
            self._running = min(jobs, key=lambda j: (not j.waiters, j.plan.work), default=None)
            if self._running is None:
                self._thread = None
            return self._running

    def _work(self) -> None:
        while job := self._next():
            try:
                job.outcome = self._solve(job)
            except _GiveWay:
                job.share = 0.0
                continue
            except MemoryError:
                job.outcome = TooBig("this machine has too little memory free")
            except Exception as error:
                job.outcome = error
            with self._lock:
                if isinstance(job.outcome, Solved):
                    self._hold(job.outcome)
                del self._jobs[job.plan.key]
            job.done.set()

    def _solve(self, job: _Job) -> Solved:
        def report(share: float) -> None:
            job.share = min(share, 0.99)
            with self._lock:
                holds_up = not job.waiters and any(each.waiters for each in self._jobs.values())
            if self._closed or holds_up:
                raise _GiveWay

        # Another program may have solved it while it was queued.
        if not (tables := cache.load(job.plan)):
            tables = solve_match(job.plan, report)
            cache.keep(job.plan, tables, job.path)
        return Solved(job.plan, tables)


JOBS = Jobs()
