import pytest

from dicesports.analysis.best_play import solution
from dicesports.jobs import SharedJobs

_SOLVES = SharedJobs(32)


@pytest.fixture
def solves_kept(monkeypatch):
    """Several tests go through all the house rules, which are more than the program holds."""
    monkeypatch.setattr(solution, "_solves", _SOLVES)
