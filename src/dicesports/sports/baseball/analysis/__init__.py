"""The pieces of baseball's analysis."""

from typing import TYPE_CHECKING, Any

from dicesports.analysis.budget import OverBudget
from dicesports.analysis.measures import OddsFigures
from dicesports.analysis.sport import Analysis, BestPlay, Habit
from dicesports.core.match import options
from dicesports.core.position import Position
from dicesports.jobs import Job
from dicesports.sports.baseball.analysis.measures import BaseballMeasures
from dicesports.sports.baseball.engine.rules import BaseballRules
from dicesports.sports.baseball.wording.strategy import BaseballStrategy

if TYPE_CHECKING:
    from dicesports.analysis.simulate.matches import Matches
    from dicesports.analysis.tuning.model import TuningModel
    from dicesports.sports.baseball.cards.rules import CardBaseball


class CardManager(BestPlay[Any]):
    """Games with cards have far too many situations to solve, so a manager's rules play them."""

    rules: "CardBaseball"

    def habit(self, position: Position, level: str) -> Habit | None:
        return None

    def rule_of_thumb(self, position: Position, level: str) -> str:
        from dicesports.sports.baseball.cards.manager import decision

        if level == "easy":
            return options(self.rules, position)[0]
        return decision(self.rules, position)

    def estimate(self, position: Position) -> tuple[float, float] | None:
        from dicesports.sports.baseball.cards import estimate

        if not self.rules.uses_only(estimate.IMPLEMENTS):
            return None
        return estimate.first_side_wins(self.rules, position), estimate.ERROR

    def job(self) -> Job[Any]:
        raise OverBudget("A game with cards has too many line-ups to solve.")


class BaseballAnalysis(Analysis):
    measures = BaseballMeasures
    strategy_words = BaseballStrategy

    def best_play(self, rules: BaseballRules) -> BestPlay[Any]:
        return CardManager(rules) if rules.has_cards else BestPlay(rules)

    def simulator(self, rules: BaseballRules) -> "type[Matches] | None":
        from dicesports.sports.baseball.analysis.playouts import CardSimulator

        return CardSimulator if rules.has_cards else None

    def odds_figures(self) -> type[OddsFigures]:
        from dicesports.sports.baseball.analysis.figures import BaseballFigures

        return BaseballFigures

    def tuning_model(self) -> "type[TuningModel]":
        from dicesports.sports.baseball.analysis.tuning import BaseballModel

        return BaseballModel
