import os

from dicesports.rulefile.loading import load
from dicesports.sports.cricket import solver
from dicesports.sports.cricket.solver import budget, cache
from dicesports.sports.cricket.solver.jobs import JOBS


def test_a_full_cache_keeps_the_solve_that_was_used_last(monkeypatch):
    monkeypatch.setattr(budget, "FILES", 2)
    JOBS.__init__()
    first, second, third = (load("owzthat", {"overs": 1, "wickets": n}) for n in (1, 2, 3))
    for day, rules in enumerate((first, second), 1):
        solver.solve(rules)
        os.utime(cache.file_of(rules), (86_400 * day, 86_400 * day))
    JOBS.__init__()
    solver.solve(first)
    solver.solve(third)
    assert [bool(cache.file_of(rules)) for rules in (first, second, third)] == [True, False, True]
