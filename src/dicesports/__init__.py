"""Tabletop dice sports. Only the names in `__all__` are public."""

from dicesports.api import Game, games
from dicesports.core.teams import Team
from dicesports.errors import DiceSportsError, IllegalMove, RollsError, RulesError

__version__ = "0.1.0"
__all__ = ["DiceSportsError", "Game", "IllegalMove", "RollsError", "RulesError", "Team", "games"]
