import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from dicesports import jobs
from dicesports.errors import DiceSportsError
from dicesports.jobs import Job, Lane, Queue, SharedJobs, Stopped, finish, part


def counting(name, log, steps=4):
    for step in range(steps):
        log.append(f"{name}{step}")
        yield step / steps
    return name


def job_of(name, log, **more):
    return Job(lambda: counting(name, log), **more)


def drain(queue):
    while queue.work():
        pass


def test_a_job_reports_its_progress_and_keeps_its_result():
    job = job_of("a", log := [])
    assert list(job.steps()) == [0, 0.25, 0.5, 0.75, 1]
    assert job.wait() == job.wait() == "a" and len(log) == 4


def test_threads_that_wait_for_one_job_share_its_steps():
    log = []
    job = Job(lambda: counting("a", log, 2_000))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda _: job.wait(), range(4))) == ["a"] * 4
    assert log == [f"a{step}" for step in range(2_000)]


def test_jobs_take_turns_and_one_that_raises_harms_no_other(capsys):
    log, queue = [], Queue()
    faulty = Job(lambda: (1 / n for n in [1, 0]))
    for job in (first := job_of("a", log), faulty, job_of("b", log), first):
        queue.add(job)
    drain(queue)
    assert log == ["a0", "b0", "a1", "b1", "a2", "b2", "a3", "b3"]
    assert capsys.readouterr().err.count("ZeroDivisionError") == 1
    with pytest.raises(ZeroDivisionError):
        faulty.wait()


def test_a_stopped_job_may_tidy_up_and_return_what_it_has():
    def tidy():
        try:
            yield from counting("a", [])
        except Stopped:
            return "some"

    plain, kind, unbegun = job_of("a", log := []), Job(lambda: part(tidy(), 0, 1)), job_of("b", log)
    for job in (plain, kind):
        job.step()
    for job in (plain, kind, unbegun):
        job.stop()
    assert kind.wait() == "some" and log == ["a0"]
    for job in (plain, unbegun):
        with pytest.raises(DiceSportsError, match="stopped"):
            job.wait()


@pytest.mark.parametrize("how", ["forgotten", "stopped"])
def test_work_that_nobody_wants_rests_and_then_goes_on_from_where_it_was(how, monkeypatch):
    log, queue, now = [], Queue(), jobs.time.monotonic()
    queue.add(job := job_of("a", log, patience=5))
    queue.work()
    if how == "stopped":
        job.stop()
    else:
        monkeypatch.setattr(jobs.time, "monotonic", lambda: now + 60)
    drain(queue)
    assert log == ["a0"] and not job.done
    queue.add(job)
    drain(queue)
    assert log == ["a0", "a1", "a2", "a3"] and job.result() == "a"


def test_a_lane_runs_one_job_at_a_time_and_a_waiter_goes_first():
    log, queue, lane = [], Queue(), Lane()
    for name, cost in (("a", 5), ("b", 9), ("c", 1)):
        queue.add(job_of(name, log, lane=lane, cost=cost))
    for _ in range(3):
        queue.work()
    assert job_of("d", log, lane=lane, cost=99).wait() == "d"
    drain(queue)
    assert "".join(each[0] for each in log) == "aaa" + "dddd" + "cccc" + "aaaa" + "bbbb"


def test_after_ctrl_c_a_job_begins_again():
    faults = [KeyboardInterrupt]

    def steps():
        yield 0.5
        if faults:
            raise faults.pop()
        return "whole"

    job = Job(steps)
    with pytest.raises(KeyboardInterrupt):
        job.wait()
    assert not job.is_wanted and job.wait() == "whole"


def test_shared_jobs_are_held_within_their_room_but_wanted_work_is_never_dropped():
    shared = SharedJobs(most=4, room=8, size=len)

    def get(name):
        return shared.get(name, lambda: job_of(name, []))

    (wanted := get("wanted")).ask()
    first = get("first")
    first.wait()
    assert get("first") is first
    get("second").wait()
    for name in "abcdefgh":
        get(name)
    assert get("wanted") is wanted and get("first") is not first


def test_a_finished_job_lets_go_of_what_it_was_given():
    given = {"a whole backup"}
    held = weakref.ref(given)
    job = Job(partial(lambda _: counting("a", []), given))
    del given
    assert held()
    job.wait()
    assert held() is None


def test_a_part_of_a_job_has_its_share_of_the_bar():
    assert finish(part(counting("a", []), 0.5, 1)) == "a"
    assert list(part(counting("a", []), 0.5, 1)) == [0.5, 0.625, 0.75, 0.875]


PROGRAM = """
import itertools, threading
from dicesports.hosts.threads import BACKGROUND
from dicesports.jobs import Job

done = threading.Event()
BACKGROUND.add(Job(lambda: (0 for _ in itertools.count())))
BACKGROUND.add(Job(lambda: (1 / n for n in [0])))
BACKGROUND.add(Job(lambda: (done.set() for _ in range(3))))
assert done.wait(20) and threading.active_count() == 2
"""


def test_on_a_thread_endless_or_faulty_work_holds_up_neither_other_work_nor_the_exit():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, timeout=60)
    assert ran.returncode == 0
    assert b"ZeroDivisionError" in ran.stderr


def test_a_watcher_follows_the_outermost_wait_and_is_told_when_it_ends():
    def outer():
        yield 0.25
        Job(partial(counting, "inner", [])).wait()
        yield 0.5

    told = []
    token = jobs.watcher.set(told.append)
    finish(outer())
    Job(outer).wait()
    jobs.watcher.reset(token)
    assert told == [0.25, 0.5, 1, 0.25, 0.5, 1, 1]
