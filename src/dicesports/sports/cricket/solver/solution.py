# mypy: ignore-errors
"""The chance at any position under best play by both sides, and after each option."""

from collections import deque
from collections.abc import Callable

from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.core.moves import KEEP
from dicesports.core.position import Position, options
from dicesports.core.rules import Rules
from dicesports.core.tables import look_up
from dicesports.sports.cricket.engine import innings
from dicesports.sports.cricket.engine.choices import BOWLER_LIFE, Actor
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.solver.best_play import situation_of
from dicesports.sports.cricket.solver.jobs import JOBS
from dicesports.sports.cricket.solver.layout import effect_of
from dicesports.sports.cricket.solver.overs import Solved, Window
from dicesports.sports.cricket.solver.plan import plan_for

# Leads that one window serves: enough for an over, as a rule.
_SPAN = 40


class Solution:
    """Every chance is side 0's, with a tie that stands counting half."""

    def __init__(self, rules: Rules, solved: Solved) -> None:
        self._rules = rules
        self._solved = solved
        self._plan = solved.plan

    def value(self, position: Position) -> float:
        if position.result:
            return 0.5 if position.result.winner is None else 1.0 - position.result.winner
        if position.tiebreak:
            return tiebreaks(self._rules).split(position.tiebreak).first
        if position.choice:
            best = min if position.mover else max
            return best(self.option_values(position).values())
        return _for_side_0(position, self._before_roll(position, situation_of(position)))

    def option_values(self, position: Position) -> dict[str, float]:
        """The chance after each open option, in the order of `match.position.options`."""
        return {
            option: _for_side_0(position, self._after(position, option))
            for option in options(self._rules, position)
        }

    def _after(self, position: Position, option: str) -> float:
        now = situation_of(position)
        if option != KEEP:
            return self._before_roll(position, innings.step(self._rules, now, option)[0])
        window, spell, lead = self._place(position, now)
        assert now.rolled is not None
        effect = effect_of(look_up(self._rules.tables[now.table], now.rolled).play)
        ball = now.balls % 6
        row = self._plan.layout.following(self._plan.creases.number(now), effect, ball == 5)
        stands = window.chance(spell, ball + effect.uses_ball, row, lead + effect.runs)
        if now.actor is Actor.STRIKER and window.over.spells[spell].poorer is not None:
            offered = position._replace(situation=now._replace(actor=Actor.BOWLER))
            return min(stands, self._after(offered, BOWLER_LIFE))
        return stands

    def _before_roll(self, position: Position, now: Situation) -> float:
        window, spell, lead = self._place(position, now)
        row = self._plan.layout.row(self._plan.creases.number(now), now.table)
        return window.chance(spell, now.balls % 6, row, lead)

    def _place(self, position: Position, now: Situation) -> tuple[Window, int, int]:
        over, batting = self._plan.over(now.balls), position.batting
        lead = position.totals[batting] - position.totals[1 - batting]
        window = _window(self._solved, position.turn, over, lead)
        return window, self._plan.attacks.spell(over, now.attack), lead


# The last few overs asked about, in any game. A deque needs no lock to be shared by threads.
_recent: deque[tuple[tuple[str, int, int], range, Window]] = deque(maxlen=8)


def _window(solved: Solved, turn: int, over: int, lead: int) -> Window:
    name = (solved.plan.key, turn, over)
    for known, leads, window in _recent.copy():
        if known == name and lead in leads:
            return window
    window = Window(solved, turn, over, lead, lead + _SPAN)
    _recent.appendleft((name, range(lead, lead + _SPAN + 1), window))
    return window


def _for_side_0(position: Position, batting_chance: float) -> float:
    return 1 - batting_chance if position.batting else batting_chance


def ready(rules: Rules) -> Solution | None:
    solved = JOBS.ready(plan_for(rules))
    return Solution(rules, solved) if solved else None


def solve(rules: Rules, on_progress: Callable[[float], None] | None = None) -> Solution:
    return Solution(rules, JOBS.wait(plan_for(rules), on_progress))
