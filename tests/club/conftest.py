import pytest

from dicesports.club.competitions import title_simulation

_SAMPLED = {}


@pytest.fixture(autouse=True)
def sampled_once(monkeypatch):
    """A table samples 200 seeded games, which are the same for all leagues of the same rules."""
    sample = title_simulation._scores

    def shared(season, most_rolls):
        if (key := (season.document, most_rolls)) not in _SAMPLED:
            _SAMPLED[key] = yield from sample(season, most_rolls)
        return _SAMPLED[key]

    monkeypatch.setattr(title_simulation, "_scores", shared)
