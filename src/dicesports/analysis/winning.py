"""Who is winning, from any position of any game, and the head start that gives a wanted chance.

`evaluator(rules)` chooses the method: adding up innings that are alike, or solving for best play.
Where that is past its budget, the chances are estimated.

The phone app plays its first rolls before it has fetched NumPy. So what needs NumPy is imported
where it is used, and until then whatever never waits says that there is no chance yet.
"""

from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from dicesports import limits
from dicesports.analysis import budget
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.sport import Solution, best_play, uses_solver
from dicesports.core import match
from dicesports.core.game import Game
from dicesports.core.match import start
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.core.settings import HEAD_STARTS
from dicesports.errors import DiceSportsError
from dicesports.jobs import Job, Queue, Steps, finish, part
from dicesports.text import percent, quoted

if TYPE_CHECKING:
    from dicesports.analysis.exact.chances import Exact


class Chance(NamedTuple):
    """Side 0's chance of winning, a tie that stands counting half."""

    first: float
    # 0 when exact. When estimated, the reach of its 95% confidence interval.
    error: float = 0.0

    def of(self, side: int) -> float:
        return 1 - self.first if side else self.first


class Status(NamedTuple):
    # Whether exact chances can be had with no wait.
    exact: bool = False
    # The share that the solver has done, or None with nothing to wait for.
    solving: float | None = None
    # Why the chances are estimates, if they are.
    too_big: str | None = None


class Evaluator:
    """The chances under one set of rules. Making one neither starts the solver nor waits for it."""

    # The solve that the chances depend on, if there is one.
    job: Job[Any] | None = None
    # The distributions of innings that are alike, if the chances come from those.
    sums: "Exact | None" = None
    # Why there is neither.
    _refusal: str | None = None

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        try:
            if uses_solver(rules):
                self.job = best_play(rules).job()
            else:
                from dicesports.analysis.exact.chances import exact

                self.sums = exact(rules)
        except OverBudget as refusal:
            self._refusal = refusal.why

    def status(self, wait: bool = False) -> Status:
        """The solver may find the rules too big only as it works, so to be sure this must wait."""
        if not (job := self.job):
            return Status(exact=not self._refusal, too_big=self._refusal)
        if wait:
            with suppress(OverBudget):
                job.wait()
        if isinstance(job.error, OverBudget):
            return Status(too_big=job.error.why)
        # After a fault in the solver, play goes on with no chances.
        return Status(exact=not job.error) if job.done else Status(solving=job.share)

    def start(self, background: Queue) -> Status:
        """Have the background solve it, if that is quick. A slow solve waits to be asked for."""
        if self.job and self.job.cost <= budget.UNASKED_WORK:
            background.add(self.job)
        resting = self.job and self.job not in background
        return self.status()._replace(solving=None) if resting else self.status()

    def solving(self) -> Steps[None]:
        """The steps after which nothing here waits for the solver."""
        if self.job:
            with suppress(OverBudget):
                yield from self.job.steps()

    def chance(self, position: Position) -> Chance:
        """It waits for the solver if it must."""
        return self._without_simulating(position) or finish(self._simulating(position))

    def finding(self, position: Position) -> Steps[Chance]:
        """The same in steps, since it may have to be simulated."""
        return self._without_simulating(position) or (yield from self._simulating(position))

    def live_chance(self, position: Position) -> Chance | None:
        """The chance, or None if it would hold up play."""
        return finish(self.finding_live(position))

    def finding_live(self, position: Position) -> Steps[Chance | None]:
        if not (position.result or (status := self.status()).exact or status.too_big):
            return None
        if found := self._without_simulating(position):
            return found
        from dicesports.analysis.simulate import sampling

        if not sampling.keeps_up_with_play(self.rules, position):
            return None
        return (yield from self._simulating(position))

    def _without_simulating(self, position: Position) -> Chance | None:
        if position.result:
            return Chance(position.result.first)
        if self.sums:
            return Chance(self.sums.split(position).first)
        if not self.status(wait=True).too_big:
            return Chance(self._solution.value(position))
        own = best_play(self.rules).estimate(position)
        return Chance(*own) if own else None

    def _simulating(self, position: Position) -> Steps[Chance]:
        from dicesports.analysis.simulate import sampling

        found = yield from sampling.chances_job(self.rules, position, sampling.QUICK).steps()
        return Chance(found.first.value, found.first.error)

    def options(self, position: Position) -> dict[str, float]:
        """Each open option's chance of winning for the side that moves."""
        return finish(self.weighing(position))

    def weighing(self, position: Position) -> Steps[dict[str, float]]:
        """The same in steps, since each option may have to be simulated."""
        if self.rules.has_decisions and self.status(wait=True).exact:
            values = self._solution.option_values(position)
            return {option: Chance(first).of(position.mover) for option, first in values.items()}
        offered, chances = match.options(self.rules, position), {}
        for done, option in enumerate(offered):
            yield done / len(offered)
            after, _ = match.step(self.rules, position, option)
            shares = done / len(offered), (done + 1) / len(offered)
            chances[option] = (yield from part(self.finding(after), *shares)).of(position.mover)
        return chances

    def level(self, position: Position) -> Steps[float]:
        """The exact chance that the play in hand ends level, in a game without decisions.

        Raises OverBudget.
        """
        from dicesports.analysis.best_play.solution import solve_of
        from dicesports.analysis.exact.chances import exact, tiebreaks

        if not uses_solver(self.rules):
            yield 0
            return exact(self.rules).split(position).level
        if position.tiebreak:
            return tiebreaks(self.rules).split(position.tiebreak).level
        return (yield from solve_of(self.rules, level=True).steps()).value(position)

    @cached_property
    def _solution(self) -> Solution:
        return best_play(self.rules).solve()


class _WithoutNumPy(Evaluator):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def status(self, wait: bool = False) -> Status:
        if wait:
            # The phone app answers this by fetching it.
            raise ModuleNotFoundError("No module named 'numpy'", name="numpy")
        return Status(solving=0.0 if uses_solver(self.rules) else None)


def evaluator(rules: Rules) -> Evaluator:
    return Evaluator(rules) if find_spec("numpy") else _WithoutNumPy(rules)


def win_line(game: Game) -> Steps[list[float] | None]:
    """The exact chances at the start and after each move, or None if they'd wait for the solver."""
    chances = evaluator(game.rules)
    if len(game.log) > limits.REVIEWED_MOVES or not chances.status().exact:
        return None
    line = [chances.chance(match.start(game.rules)).first]
    for step in game.steps():
        yield len(line) / (len(game.log) + 1)
        line.append(chances.chance(step.after).first)
    return line


class HeadStart(NamedTuple):
    side: int
    runs: int
    # That side's chance of winning with these runs, and its error if it is simulated.
    chance: float
    error: float

    @property
    def settings(self) -> dict[str, int]:
        return {key: self.runs if side == self.side else 0 for side, key in enumerate(HEAD_STARTS)}


def read_chance(text: str) -> float:
    """`70%`, `70` and `0.7` are the same."""
    try:
        number = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        number = 0
    chance = number if number < 1 and "%" not in text else number / 100
    if not 0.5 <= chance < 1:
        raise DiceSportsError(
            f"The chance must be at least 50% and less than 100%, such as 70%, not {quoted(text)}."
        )
    return chance


def head_start_for(rules: Rules, side: int, wanted: float) -> HeadStart:
    """The fewest runs that give at least this chance. Waits for the solver if it must."""
    return finish(finding_head_start(rules, side, wanted))


def finding_head_start(rules: Rules, side: int, wanted: float) -> Steps[HeadStart]:
    """A search by halves, with a step for each chance, since each may have to be simulated."""
    chances = evaluator(rules)
    yield from chances.solving()

    def chance_with(runs: int) -> Steps[Chance]:
        position = start(rules)._replace(totals=(0, runs) if side else (runs, 0))
        return part(chances.finding(position), done, done)

    low, high = 0, limits.HEAD_START + 1
    while low < high:
        done = 1 - (high - low).bit_length() / limits.HEAD_START.bit_length()
        yield done
        middle = (low + high) // 2
        if (yield from chance_with(middle)).of(side) < wanted - 1e-12:
            low = middle + 1
        else:
            high = middle
    found = yield from chance_with(min(low, limits.HEAD_START))
    if low > limits.HEAD_START:
        raise DiceSportsError(
            f"Even {limits.HEAD_START:,} runs, which is the limit, gives only a"
            f" {percent(found.of(side))} chance."
        )
    return HeadStart(side, low, found.of(side), found.error)
