"""Cricket's answers about its choices. Only those that need the solver import it, and NumPy."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from dicesports.analysis.best_play.sport import Background, BestPlay, Solution
from dicesports.core.moves import KEEP
from dicesports.core.position import Position, options
from dicesports.core.tables import look_up
from dicesports.sports.cricket.engine.choices import Actor, pick
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.solver.rules_of_thumb import Offer, rules_of_thumb


class CricketBestPlay(BestPlay[CricketRules]):
    def rule_of_thumb(self, position: Position, level: str) -> str:
        now, usual = cast(Situation, position.situation), rules_of_thumb(self.rules)
        if now.rolled is None:
            assert now.attack
            return pick(self.rules.bowlers[usual.bowler(now.attack, level)].position)
        spends = usual.striker_spends if now.actor is Actor.STRIKER else usual.bowler_spends
        return options(self.rules, position)[1] if spends(self._offer(position), level) else KEEP

    def worth_asking(self, position: Position) -> bool:
        """Only a life is asked about, and never for an ordinary ball."""
        if not (position.choice and position.choice.rolled):
            return False
        usual, offer = rules_of_thumb(self.rules), self._offer(position)
        gain = usual.gain_at_the_last(offer)
        if cast(Situation, position.situation).actor is Actor.STRIKER:
            return gain > 0 or usual.in_danger(offer)
        return gain < 0 or usual.is_biggest_hit(offer) or usual.is_let_off(offer)

    def ready(self) -> Solution | None:
        from dicesports.sports.cricket.solver import solution

        return solution.ready(self.rules)

    def solve(self, on_progress: Callable[[float], None] | None = None) -> Solution:
        from dicesports.sports.cricket.solver import solution

        return solution.solve(self.rules, on_progress)

    def start(self, background: Background) -> float | None:
        from dicesports.sports.cricket.solver import jobs, plan

        return jobs.JOBS.start(plan.plan_for(self.rules), background)

    def file(self) -> Path | None:
        from dicesports.sports.cricket.solver import cache, plan

        return cache.file_of(plan.plan_for(self.rules))

    def _offer(self, position: Position) -> Offer:
        now = cast(Situation, position.situation)
        assert now.rolled is not None
        play = look_up(self.rules.tables[now.table], now.rolled).play
        return rules_of_thumb(self.rules).offer(
            now.table, play, now.balls, now.wickets, position.need
        )
