"""Tabletop dice sports. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from dicesports.core.teams import Team
from dicesports.errors import DiceSportsError, IllegalMove, RollsError, RulesError

if TYPE_CHECKING:
    from dicesports.api import (
        Comparison,
        Distribution,
        Game,
        Odds,
        Review,
        Simulation,
        Tuning,
        compare,
        games,
        odds,
        review,
        simulate,
        tune,
    )
else:
    # The commands and the phone app start sooner if these are imported only when they are wanted.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import dicesports.api

        return getattr(dicesports.api, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.1.0"
__all__ = [
    "Comparison",
    "DiceSportsError",
    "Distribution",
    "Game",
    "IllegalMove",
    "Odds",
    "Review",
    "RollsError",
    "RulesError",
    "Simulation",
    "Team",
    "Tuning",
    "compare",
    "games",
    "odds",
    "review",
    "simulate",
    "tune",
]
