from collections import deque

import pytest

from dicesports.jobs import SharedJobs
from dicesports.sports.cricket.solver import solution

_SOLVES, _OVERS = SharedJobs(16), deque(maxlen=32)


@pytest.fixture
def solves_kept(monkeypatch):
    """Several tests go through the same games and overs, which are more than the program holds."""
    monkeypatch.setattr(solution, "_solves", _SOLVES)
    monkeypatch.setattr(solution, "_recent", _OVERS)
