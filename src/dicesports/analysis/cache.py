"""Ways to avoid repeating work: a cache by a game's rules, and one result for two like sides."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import partial, wraps
from threading import Condition
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

from dicesports.analysis import budget
from dicesports.core.rules import Rules
from dicesports.jobs import WHILE_WATCHED, Job, Result, SharedJobs, Steps

Function = TypeVar("Function", bound=Callable[..., Any])
_ROOM = budget.CELLS // 4


def cached_by_rules(
    cells: Callable[[Any], int] = lambda _: 0,
    most: int = 64,
    key: Callable[..., Hashable] = lambda rules, *more: (rules.text, *more),
) -> Callable[[Function], Function]:
    """Keep the latest results of `function(rules, *more)`, given the numbers that each one holds.

    Threads that want the same result wait for one of them to make it. The usual key is the rules'
    text, which both sides share, so pass a side in `more` and never pass `rules.for_side(side)`.
    If the function raises OverBudget, that is kept too, so the second refusal comes at once.
    """

    def size(found: Any) -> int:
        own = 0 if isinstance(found, budget.OverBudget) else cells(found)
        # A result that is bigger than the whole cache is kept alone.
        return min(max(own, _ROOM // most), _ROOM)

    def decorate(function: Function) -> Function:
        @cached(LRUCache(_ROOM, size), key, None, Condition())
        def attempt(*given: Any) -> Any:
            try:
                return function(*given)
            except budget.OverBudget as refusal:
                # A copy has no traceback, which would hold the unfinished arrays.
                return copy(refusal)

        @wraps(function)
        def result(*given: Any) -> Any:
            if isinstance(found := attempt(*given), budget.OverBudget):
                raise copy(found)
            return found

        return cast(Function, result)

    return decorate


def shared_by_rules(
    cells: Callable[[Any], int] = lambda _: 0, most: int = 64
) -> Callable[[Callable[..., Steps[Result]]], Callable[..., Job[Result]]]:
    """The same for a function that works in steps. It then gives a job, which callers share."""

    def decorate(function: Callable[..., Steps[Result]]) -> Callable[..., Job[Result]]:
        jobs = SharedJobs[Result](most, _ROOM, cells)

        @wraps(function)
        def job(rules: Rules, *more: Any) -> Job[Result]:
            steps = partial(function, rules, *more)
            return jobs.get((rules.text, *more), lambda: Job(steps, WHILE_WATCHED))

        return job

    return decorate


def sides_alike(rules: Rules) -> bool:
    return rules.for_side(0) is rules.for_side(1)


def for_each_side(rules: Rules, make: Callable[[int], Result]) -> tuple[Result, Result]:
    first = make(0)
    return first, first if sides_alike(rules) else make(1)
