"""What the analysis asks of a sport. The plain answers serve any rules file."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from dicesports.analysis.measures import Measures, OddsFigures
from dicesports.core.match import options
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.jobs import Job
from dicesports.registry import Part
from dicesports.wording.strategy import StrategyWords

if TYPE_CHECKING:
    from dicesports.analysis.simulate.matches import Matches
    from dicesports.analysis.tuning.model import TuningModel

SportRules = TypeVar("SportRules", bound=Rules)


class Solution(Protocol):
    """Side 0's chances when both sides play their best. A tie that stands counts half."""

    def value(self, position: Position) -> float:
        """The chance from this position."""

    def option_values(self, position: Position) -> dict[str, float]:
        """The chance after each option that is open, in their usual order."""


class Habit(NamedTuple):
    """A rule of thumb for one situation, whatever the score. Many games can follow it at once."""

    usual: str
    # The option taken instead once the side batting leads by `from_lead` or more.
    other: str = ""
    from_lead: int = 0


class BestPlay(Generic[SportRules]):
    """How to decide under one set of rules. Only solving imports NumPy."""

    def __init__(self, rules: SportRules) -> None:
        self.rules = rules

    def habit(self, position: Position, level: str) -> Habit | None:
        """The easy or medium level's rule here. With None, `rule_of_thumb` must be overridden.

        Easy takes the first option. Medium plays a file's own choices for the most runs.
        """
        offered, choice = options(self.rules, position), position.choice
        if level == "easy" or not (choice and self.rules.choice_rule(choice.kind)):
            return Habit(offered[0])
        from dicesports.analysis.best_play.most_runs import most_runs

        own = self.rules.for_side(position.batting) is not self.rules.for_side(0)
        return Habit(offered[most_runs(self.rules, int(own)).option(position.situation)])

    def rule_of_thumb(self, position: Position, level: str) -> str:
        """The decision of the easy or the medium level, made without solving."""
        habit = self.habit(position, level)
        assert habit
        return habit.other if habit.other and position.lead >= habit.from_lead else habit.usual

    def worth_asking(self, position: Position) -> bool:
        """Whether to stop a person for the choice that is due."""
        return position.choice is not None

    def job(self) -> Job[Any]:
        """The solve. Raises OverBudget if that is plain before any work, or else the job may."""
        from dicesports.analysis.best_play.solution import solve_of

        return solve_of(self.rules)

    def solve(self) -> Solution:
        """Wait for the solution, or raise OverBudget."""
        solution: Solution = self.job().wait()
        return solution

    def estimate(self, position: Position) -> tuple[float, float] | None:
        """Side 0's chance and its error, for rules too big to solve. With None it is simulated."""
        return None

    def file(self) -> Path | None:
        """Where the solution is cached, if it is."""
        return None


class Analysis(Part):
    """Gives each piece of a sport's analysis. Those that need NumPy are imported when asked for."""

    part = "analysis"
    measures: ClassVar[type[Measures]] = Measures
    strategy_words: ClassVar[type[StrategyWords[Any]]] = StrategyWords

    def best_play(self, rules: Any) -> BestPlay[Any]:
        return BestPlay(rules)

    def simulator(self, rules: Any) -> "type[Matches] | None":
        """A quicker way to play many games. It is used only for the features that it implements."""
        return None

    def odds_figures(self) -> type[OddsFigures]:
        return OddsFigures

    def tuning_model(self) -> "type[TuningModel]":
        from dicesports.analysis.tuning.model import TuningModel

        return TuningModel


def best_play(rules: Rules) -> BestPlay[Rules]:
    return Analysis.of(rules.sport).best_play(rules)


def uses_solver(rules: Rules) -> bool:
    """Whether its chances come from the solver, and not from adding up innings that are alike."""
    return rules.has_decisions or not rules.innings_alike


def measures_of(rules: Rules) -> Measures:
    return Analysis.of(rules.sport).measures(rules)
