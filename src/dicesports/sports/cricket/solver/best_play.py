"""Cricket's answers about its choices. Only those that need the solver import it, and NumPy."""

from collections.abc import Callable
from pathlib import Path

from dicesports.analysis.best_play.sport import Background, BestPlay, Solution
from dicesports.core.moves import KEEP
from dicesports.core.position import Position, options
from dicesports.core.tables import look_up
from dicesports.sports.cricket.engine.choices import Actor, pick
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.solver.rules_of_thumb import Moment, tactics


class CricketBestPlay(BestPlay[CricketRules]):
    def rule_of_thumb(self, position: Position, level: str) -> str:
        now, usual = situation_of(position), tactics(self.rules)
        if now.rolled is None:
            assert now.attack
            return pick(self.rules.bowlers[usual.bowler(now.attack, level)].position)
        spends = usual.striker_spends if now.actor is Actor.STRIKER else usual.bowler_spends
        return options(self.rules, position)[1] if spends(self._moment(position), level) else KEEP

    def worth_asking(self, position: Position) -> bool:
        """Only a life is asked about, and never for an ordinary ball."""
        if not (position.choice and position.choice.rolled):
            return False
        usual, moment = tactics(self.rules), self._moment(position)
        gain = usual.gain_at_the_last(moment)
        if situation_of(position).actor is Actor.STRIKER:
            return gain > 0 or usual.in_danger(moment)
        return gain < 0 or usual.is_biggest_hit(moment) or usual.is_let_off(moment)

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
        from dicesports.sports.cricket.solver import cache

        return cache.file_of(self.rules)

    def _moment(self, position: Position) -> Moment:
        now = situation_of(position)
        assert now.rolled is not None
        play = look_up(self.rules.tables[now.table], now.rolled).play
        return tactics(self.rules).moment(now.table, play, now.balls, now.wickets, position.need)


def situation_of(position: Position) -> Situation:
    assert isinstance(position.situation, Situation)
    return position.situation
