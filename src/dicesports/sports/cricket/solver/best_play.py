"""Cricket's answers about its choices. Only those that need the solver import it, and NumPy."""

from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from dicesports.analysis.budget import OverBudget
from dicesports.analysis.sport import BestPlay, Habit, Solution
from dicesports.core.match import options
from dicesports.core.moves import KEEP
from dicesports.core.position import Position
from dicesports.core.tables import look_up
from dicesports.jobs import Job
from dicesports.sports.cricket.engine.rules import BASICS, LIVES, CricketRules
from dicesports.sports.cricket.engine.situation import (
    BAT_ON,
    DECLARATION,
    DECLARE,
    SHOTS,
    Actor,
    Situation,
    pick,
)
from dicesports.sports.cricket.solver.rules_of_thumb import Offer, final_plays, rules_of_thumb

if TYPE_CHECKING:
    from dicesports.sports.cricket.cards.rules import CardInnings

# The share of the balls left that the other side may expect, if both have still to bat again.
_SHARE_OF_TIME = 0.6
# What this folder's solver and simulator implement. They take far bigger games than the general
# ones do.
OWN_SOLVER = BASICS | LIVES | {"free_hit=yes"}


class CricketBestPlay(BestPlay[CricketRules]):
    def habit(self, position: Position, level: str) -> Habit | None:
        now = cast(Situation, position.situation)
        if now.actor is Actor.CAPTAIN and now.attack:
            bowler = rules_of_thumb(self.rules).bowler(now.attack, level)
            return Habit(pick(self.rules.bowlers[bowler].position))
        if now.asked == DECLARATION and now.time and level != "easy":
            # Declare once the other side would not expect to catch up in the balls that it gets.
            share = 1.0 if position.schedule.is_chase(position.turn + 1) else _SHARE_OF_TIME
            return Habit(
                BAT_ON, DECLARE, ceil(_runs_a_ball(self.rules) * now.time.balls * share) + 1
            )
        return None if now.rolled else super().habit(position, level)

    def rule_of_thumb(self, position: Position, level: str) -> str:
        now = cast(Situation, position.situation)
        if now.rolled is None:
            return super().rule_of_thumb(position, level)
        usual = rules_of_thumb(self.rules)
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

    def _offer(self, position: Position) -> Offer:
        now = cast(Situation, position.situation)
        assert now.rolled is not None
        play = look_up(self.rules.tables[now.table], now.rolled).play
        gone = now.wickets + now.retired
        usual = rules_of_thumb(self.rules)
        return usual.offer(now.table, play, now.balls, gone, position.need, now.free_hit)


class OwnSolver(CricketBestPlay):
    def job(self) -> Job[Any]:
        from dicesports.sports.cricket.solver.solution import solve_of

        return solve_of(self.rules)

    def solve(self) -> Solution:
        from dicesports.sports.cricket.solver import solution

        return solution.Solution(self.rules, self.job().wait())

    def file(self) -> Path | None:
        from dicesports.sports.cricket.solver import plan, solution

        path = solution.path_for(plan.plan_for(self.rules))
        return path if solution.is_file(path) else None


class CardCaptains(CricketBestPlay):
    def habit(self, position: Position, level: str) -> Habit | None:
        if position.choice == DECLARATION:
            return super().habit(position, level)
        offered = options(self.rules, position)
        # A shot depends on the runs needed, which `rule_of_thumb` weighs.
        return None if offered == SHOTS and level != "easy" else Habit(offered[0])

    def rule_of_thumb(self, position: Position, level: str) -> str:
        if self.habit(position, level):
            return super().rule_of_thumb(position, level)
        own = cast("CardInnings", self.rules.for_side(position.batting))
        now = cast(Situation, position.situation)
        balls_left, in_hand = (own.balls or 0) - now.balls, own.wickets - now.wickets - now.retired
        return SHOTS[int(own.batting_captain.shot(balls_left, in_hand, position.need))]

    def job(self) -> Job[Any]:
        raise OverBudget("With a card for every player, a match has too many situations to solve.")


@lru_cache(maxsize=8)
def _runs_a_ball(rules: CricketRules) -> float:
    plays = final_plays(rules)[rules.batters[0].table]
    return sum(chance * play.total for play, chance in plays.items())
