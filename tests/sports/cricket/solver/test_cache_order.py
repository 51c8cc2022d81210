import os

from dicesports.analysis.best_play.sport import best_play
from dicesports.rulefile.loading import load
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.jobs import JOBS


def test_a_full_cache_keeps_the_solve_that_was_used_last(monkeypatch):
    monkeypatch.setattr(budget, "FILES", 2)
    JOBS.__init__()
    first, second, third = (load("owzthat", {"overs": 1, "wickets": n}) for n in (1, 2, 3))
    for day, rules in enumerate((first, second), 1):
        best_play(rules).solve()
        os.utime(best_play(rules).file(), (86_400 * day, 86_400 * day))
    JOBS.__init__()
    best_play(first).solve()
    best_play(third).solve()
    assert [bool(best_play(rules).file()) for rules in (first, second, third)] == [
        True,
        False,
        True,
    ]
