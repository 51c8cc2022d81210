"""The queue of solves that have been asked for, and the finished ones that are held in memory.

There is no thread here. A solve is a series of short steps, and whoever wants one finished runs
them: a caller who waits, or a host's background. Callers who want the same solve share its steps.
Only one solve is under way at a time, because each may take much memory.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from threading import Lock, RLock

from cachetools import LRUCache

from dicesports.analysis.best_play.sport import Background
from dicesports.sports.cricket.solver import budget, cache
from dicesports.sports.cricket.solver.backwards import solve_match
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.overs import Solved
from dicesports.sports.cricket.solver.plan import Plan

# The seconds to wait for another thread's step, before looking whether it finished the job.
_PATIENCE = 0.02


@dataclass
class _Job:
    plan: Plan
    share: float = 0.0
    waiters: int = 0
    # Those that have been given its steps already.
    backgrounds: list[Background] = field(default_factory=list)
    outcome: Solved | Exception | None = None


class Jobs:
    def __init__(self) -> None:
        # The first lock guards the fields below. The second is held for the length of a step.
        self._lock, self._stepping = RLock(), Lock()
        self._held: LRUCache[str, Solved] = LRUCache(budget.MEMORY_HELD, _room_taken)
        # The unfinished jobs by their plans' keys, in the order that they were asked for.
        self._jobs: dict[str, _Job] = {}
        self._running: _Job | None = None
        self._steps: Iterator[float] = iter(())

    def ready(self, plan: Plan) -> Solved | None:
        """The solve, if it is in memory or on disk."""
        with self._lock:
            known = plan.key in self._held or plan.key in self._jobs
            if not known and (checkpoints := cache.load(plan)):
                self._held[plan.key] = Solved(plan, checkpoints)
            return self._held.get(plan.key)

    def start(self, plan: Plan, background: Background) -> float | None:
        """Have the background solve it. Gives the share done, or None once it is ready."""
        with self._lock:
            if self.ready(plan):
                return None
            job = self._queue(plan, waiters=0)
            if is_new := background not in job.backgrounds:
                job.backgrounds.append(background)
        if is_new:
            background(self._steps_until_done(job))
        return None if isinstance(job.outcome, Solved) else job.share

    def wait(self, plan: Plan, on_progress: Callable[[float], None] | None = None) -> Solved:
        """Run steps until it is solved, reporting the share done after each."""
        with self._lock:
            if solved := self.ready(plan):
                return solved
            job = self._queue(plan, waiters=1)
        try:
            for share in self._steps_until_done(job):
                if on_progress:
                    on_progress(share)
        finally:
            with self._lock:
                job.waiters -= 1
        if isinstance(job.outcome, Exception):
            raise job.outcome
        assert job.outcome
        return job.outcome

    def _queue(self, plan: Plan, waiters: int) -> _Job:
        """Find or add the job. Of those that nobody waits for, only the latest few are kept."""
        jobs = self._jobs
        job = jobs.setdefault(plan.key, _Job(plan))
        job.waiters += waiters
        idle = [key for key, each in jobs.items() if not each.waiters and each is not self._running]
        for key in idle[: -budget.QUEUED]:
            del jobs[key]
        return job

    def _steps_until_done(self, job: _Job) -> Iterator[float]:
        """Work through the queue until this job has left it."""
        while self._jobs.get(job.plan.key) is job:
            if self._stepping.acquire(timeout=_PATIENCE):
                try:
                    self._step()
                finally:
                    self._stepping.release()
            yield job.share

    def _step(self) -> None:
        if not (job := self._choose()):
            return
        try:
            job.share = min(next(self._steps), 0.99)
        except StopIteration as finished:
            self._finish(job, finished.value)
        except MemoryError:
            self._finish(job, TooBig("this machine has too little memory free"))
        except Exception as error:
            self._finish(job, error)
        except BaseException:
            # Ctrl-C has ended the steps, so the job must begin again.
            self._running = None
            raise

    def _choose(self) -> _Job | None:
        """Jobs that someone waits for go first, and among equals the quickest does.

        The job under way carries on, unless it is background work and someone waits for another.
        It then gives up its memory, and begins again later.
        """
        with self._lock:
            running, jobs = self._running, self._jobs.values()
            if running and (running.waiters or not any(job.waiters for job in jobs)):
                return running
            if running:
                running.share = 0.0
            first = min(jobs, key=lambda job: (not job.waiters, job.plan.work), default=None)
            self._running, self._steps = first, _solve(first.plan) if first else iter(())
            return first

    def _finish(self, job: _Job, outcome: Solved | Exception) -> None:
        with self._lock:
            job.outcome, self._running = outcome, None
            if isinstance(outcome, Solved):
                job.share, self._held[job.plan.key] = 1.0, outcome
            del self._jobs[job.plan.key]


def _solve(plan: Plan) -> Generator[float, None, Solved]:
    path = cache.path_for(plan)
    # Another program may have solved it while it was queued.
    if not (checkpoints := cache.load(plan)):
        checkpoints = yield from solve_match(plan)
        cache.keep(plan, checkpoints, path)
    return Solved(plan, checkpoints)


def _room_taken(solved: Solved) -> int:
    """Small solves are rounded up so that only a few are held, and a huge one is held alone."""
    most = budget.MEMORY_HELD
    return min(max(solved.checkpoints.bytes, most // budget.SOLVES_HELD), most)


JOBS = Jobs()
