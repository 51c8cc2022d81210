"""An innings of cricket as plain values."""

from typing import Any

from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.sports.cricket.sport import CricketGame
from dicesports.wording.state import State


class CricketState(State[CricketGame]):
    def innings(self) -> dict[str, Any]:
        rules, position = self.game.rules, self.game.position
        now = position.situation
        assert isinstance(now, Situation)
        limits = [rules.balls - now.balls] if rules.balls else []
        limits += [now.time.balls] if now.time else []
        return {
            "wickets": now.wickets,
            "wickets_left": rules.wickets - now.wickets - now.retired,
            "balls": now.balls,
            "balls_left": min(limits, default=None),
            "striker": now.striker,
            "partner": now.partner,
            "bowler": bowler_of(rules.for_side(position.batting), now),
            "lives": now.striker_lives,
            "free_hit": now.free_hit,
        }
