"""The pieces of cricket's analysis."""

from typing import TYPE_CHECKING, Any

from dicesports.analysis.measures import OddsFigures
from dicesports.analysis.sport import Analysis, BestPlay
from dicesports.sports.cricket.analysis.measures import CricketMeasures
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.solver.best_play import (
    OWN_SOLVER,
    CardCaptains,
    CricketBestPlay,
    OwnSolver,
)
from dicesports.sports.cricket.wording.strategy import CricketStrategy

if TYPE_CHECKING:
    from dicesports.analysis.simulate.matches import Matches
    from dicesports.analysis.tuning.model import TuningModel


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
