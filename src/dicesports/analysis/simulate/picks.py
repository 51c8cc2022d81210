"""The edge that each of many games takes next in one turn: by its dice, or by its side's level."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from dicesports.analysis.best_play.computer import TOO_CLOSE_TO_CALL, decide
from dicesports.analysis.best_play.solution import MatchSolution
from dicesports.analysis.best_play.sport import Habit, Unsolvable, best_play
from dicesports.analysis.best_play.turns import TurnKey
from dicesports.analysis.exact.markov_chain import Ints
from dicesports.analysis.simulate.matches import Numbers, outcome_by_throw
from dicesports.analysis.simulate.trail import Column, Trail
from dicesports.core.position import Position, options
from dicesports.core.rules import Rules

# A situation that has not been looked at yet, and one whose level must be asked at each lead.
_NEW, _ASK = -2, -1


class Picks:
    """Each situation has a strip of picks: one for each throw of its dice, or one for each lead."""

    def __init__(self, rules: Rules, trail: Trail, turn: TurnKey, levels: Sequence[str]) -> None:
        self._rules, self._trail, self._turn, self._levels = rules, trail, turn, levels
        self._picks = Column(kind=np.int32)
        self._strips: dict[str, int] = {}
        # By situation: where its strip starts, its throws, and the leads that the strip covers.
        self._start, self._throws, self._low, self._span = (
            Column(_NEW),
            Column(1),
            Column(),
            Column(),
        )

    def edges(self, at: Ints, leads: Ints, dice: Callable[[], Numbers]) -> tuple[Ints, int]:
        """The edge from each of these situations, and the number of them that were rolls."""
        for column in (self._start, self._throws, self._low, self._span):
            column.grow_to(len(self._trail.situations))
        place = self._start.values.take(at)
        if (lowest := place.min()) == _NEW:
            for number in set(at[place == _NEW].tolist()):
                self._look_at(number)
            place = self._start.values.take(at)
        asked = np.flatnonzero(place == _ASK) if lowest < 0 else at[:0]
        throws = self._throws.values.take(at)
        if rolls := int(np.count_nonzero(throws > 1)):
            place += dice() % throws
        if rolls < len(at):
            above = np.maximum(leads - self._low.values.take(at), 0)
            place += np.minimum(above, self._span.values.take(at))
        picks = self._picks.values.take(place)
        if len(asked):
            pairs = list(zip(at[asked].tolist(), leads[asked].tolist(), strict=True))
            answers = {pair: self._ask(*pair) for pair in set(pairs)}
            picks[asked] = [answers[pair] for pair in pairs]
        return self._trail.first_edge.values.take(at) + picks, rolls

    def _position(self, number: int, lead: int = 0) -> Position:
        turn, _, schedule = self._turn
        totals = (0, lead) if schedule.side(turn) else (lead, 0)
        return Position(schedule, turn, totals, self._trail.situations[number], begun=True)

    def _ask(self, number: int, lead: int) -> int:
        position = self._position(number, lead)
        chosen = decide(self._rules, position, self._levels[position.mover])
        return options(self._rules, position).index(chosen)

    def _look_at(self, number: int) -> None:
        position = self._position(number)
        if not position.choice:
            table = self._trail.rules.tables[position.situation.table]
            if table.name not in self._strips:
                self._strips[table.name] = self._picks.add(outcome_by_throw(table))
            self._throws.values[number] = table.cup.ways
            self._start.values[number] = self._strips[table.name]
        elif found := self._by_lead(position):
            self._low.values[number], self._span.values[number] = found[0], len(found[1]) - 1
            self._start.values[number] = self._picks.add(found[1])
        else:
            self._start.values[number] = _ASK

    def _by_lead(self, position: Position) -> tuple[int, Ints] | None:
        """The lowest lead that matters, and the pick that `decide` makes at each from there."""
        rules, level = self._rules, self._levels[position.mover]
        offered, sport, solution = options(rules, position), best_play(rules), None
        if len(offered) == 1 or not rules.has_decisions:
            return 0, np.zeros(1, np.intp)
        if level == "perfect":
            with suppress(Unsolvable):
                solution = sport.solve()
        habit = sport.habit(position, "medium" if level == "perfect" else level)
        if habit is None or (solution and not isinstance(solution, MatchSolution)):
            return None
        ends = [habit.from_lead - 1, habit.from_lead]
        if isinstance(solution, MatchSolution):
            ends += [(doubt := solution.leads_in_doubt(position))[0], doubt[-1]]
        leads = np.arange(min(ends), max(ends) + 1)
        picks = _habitual(habit, offered, leads)
        if isinstance(solution, MatchSolution):
            own = np.array(solution.by_lead(position, leads)) * (-1 if position.mover else 1)
            good = own >= own.max(axis=0) - TOO_CLOSE_TO_CALL
            picks = np.where(good[picks, np.arange(len(leads))], picks, good.argmax(axis=0))
        # Only the leads between the first change and the last need be kept.
        changes = np.flatnonzero(np.diff(picks)).tolist() or [0]
        return int(leads[changes[0]]), picks[changes[0] : changes[-1] + 2]


def _habitual(habit: Habit, offered: Sequence[str], leads: Ints) -> Ints:
    usual, other = offered.index(habit.usual), offered.index(habit.other or habit.usual)
    return np.where(leads >= habit.from_lead, other, usual)
