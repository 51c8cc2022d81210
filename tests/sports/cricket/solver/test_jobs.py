"""The queue of solves, with its steps run by hand."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from dicesports.rulefile.loading import load
from dicesports.sports.cricket.solver import jobs
from dicesports.sports.cricket.solver.plan import plan_for


def plan(overs, wickets=2):
    return plan_for(load("owzthat", {"overs": overs, "wickets": wickets}))


@pytest.fixture
def queue():
    return jobs.Jobs()


@pytest.fixture
def begun(monkeypatch):
    """The plans whose solves have begun, in order."""
    plans, solve = [], jobs.solve_match
    monkeypatch.setattr(jobs, "solve_match", lambda plan: plans.append(plan) or solve(plan))
    return plans


def test_a_waiter_finishes_what_the_background_began(queue, begun):
    handed, two = [], plan(2)
    assert queue.start(two, handed.append) == 0
    next(handed[0])
    assert 0 < queue.start(two, handed.append) < 1
    shares = []
    queue.wait(two, shares.append)
    assert shares == sorted(shares) and shares[-1] == 1
    assert queue.start(two, handed.append) is None
    assert [list(steps) for steps in handed] == [[]]
    assert begun == [two]


def test_the_quickest_goes_first_and_only_the_last_few_stay_queued(queue, begun):
    handed, plans = [], [plan(1), plan(4), plan(2), plan(3)]
    for each in plans:
        queue.start(each, handed.append)
    for steps in handed:
        list(steps)
    assert begun == [plans[2], plans[3], plans[1]]


def test_background_work_gives_way_to_a_waiter(queue, begun):
    handed, short, long = [], plan(2), plan(3)
    queue.start(short, handed.append)
    list(islice(handed[0], 2))
    queue.wait(long)
    assert not queue.ready(short)
    list(handed[0])
    assert queue.ready(short)
    assert begun == [short, long, short]


def test_threads_share_one_solve(queue, begun):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(queue.wait, [plan(3)] * 3)
    assert all(each is first for each in others)
    assert len(begun) == 1


@pytest.mark.parametrize("fault", [KeyboardInterrupt, MemoryError])
def test_a_solve_that_was_cut_short_can_be_asked_for_again(queue, monkeypatch, fault):
    def broken(plan):
        yield 0.5
        raise fault

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "solve_match", broken)
        with pytest.raises(jobs.TooBig if fault is MemoryError else fault):
            queue.wait(plan(1))
    assert queue.wait(plan(1)) is queue.ready(plan(1))
