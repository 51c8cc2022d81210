"""The pieces of cricket's analysis. Those that need NumPy are imported when asked for."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from dicesports.analysis.budget import OverBudget
from dicesports.analysis.measures import OddsFigures
from dicesports.analysis.sport import Analysis, BestPlay, Habit, Solution
from dicesports.core.match import options
from dicesports.core.position import Position
from dicesports.jobs import Job
from dicesports.sports.cricket.analysis.measures import CricketMeasures
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import DECLARATION, SHOTS, Situation
from dicesports.sports.cricket.solver.rules_of_thumb import OWN_SOLVER, CricketBestPlay
from dicesports.sports.cricket.wording.strategy import CricketStrategy

if TYPE_CHECKING:
    from dicesports.analysis.simulate.matches import Matches
    from dicesports.analysis.tuning.model import TuningModel
    from dicesports.sports.cricket.cards.rules import CardInnings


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


class CricketAnalysis(Analysis):
    measures = CricketMeasures
    strategy_words = CricketStrategy

    def best_play(self, rules: CricketRules) -> BestPlay[Any]:
        if rules.has_cards:
            return CardCaptains(rules)
        return OwnSolver(rules) if rules.uses_only(OWN_SOLVER) else CricketBestPlay(rules)

    def simulator(self, rules: CricketRules) -> "type[Matches] | None":
        from dicesports.sports.cricket.cards.simulator import CardMatches
        from dicesports.sports.cricket.solver.playouts import Playouts

        return CardMatches if rules.has_cards else Playouts

    def odds_figures(self) -> type[OddsFigures]:
        from dicesports.sports.cricket.analysis.figures import CricketFigures

        return CricketFigures

    def tuning_model(self) -> "type[TuningModel]":
        from dicesports.sports.cricket.analysis.tuning import CricketModel

        return CricketModel
