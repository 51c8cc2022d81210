"""The dice, the plays and the computer's decisions as arrays, for many games at once.

The decisions are the same as `computer.decide` makes.
"""

from functools import lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from dicesports.analysis.arrays import Flags, Floats, Ints
from dicesports.analysis.best_play.computer import TOO_CLOSE_TO_CALL
from dicesports.core.dice import Roll
from dicesports.core.tables import look_up
from dicesports.sports.cricket.engine.innings import available, first_situation, step
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Actor, Attack, pick
from dicesports.sports.cricket.solver.backwards import Chances, Solved, SolvedOver
from dicesports.sports.cricket.solver.layout import BattingStates, DeliveryKind, Effect, effect_of
from dicesports.sports.cricket.solver.rules_of_thumb import MOST_WICKETS, rules_of_thumb

# The table to roll on next is the striker's own.
FRESH = -1
_SHARED_DIE = 1 << 16


class MoveArrays:
    """Every table's outcomes in one numbering, and what each does when kept or re-rolled.

    A move is an outcome's number if it stands, plus `count` for the striker's life, or plus twice
    that for the bowler's. The last outcome does nothing, and is all that a finished innings rolls.
    """

    def __init__(self, rules: CricketRules) -> None:
        self.rules = rules
        self.batting_states = batting_states = BattingStates(rules)
        tables = rules.tables.values()
        self.outcomes = [(table.name, outcome) for table in tables for outcome in table.outcomes]
        self.count = len(self.outcomes) + 1
        self.effects = [effect_of(rules, outcome.play) for _, outcome in self.outcomes]

        # Where it is small enough, one die of many sides serves for all the tables.
        self.ways = np.array([*(table.cup.ways for table in tables), 1])
        self.shared = (sides := lcm(*self.ways.tolist())) <= _SHARED_DIE
        self.stride = sides if self.shared else int(self.ways.max())
        # `lands_on` lists each table's outcome for every face. A table's number is its start there.
        self.table = {name: at * self.stride for at, name in enumerate([*rules.tables, ""])}
        self.lands_on = np.full(len(self.table) * self.stride, self.count - 1)
        filled = dict(self.table)
        for number, (name, outcome) in enumerate(self.outcomes):
            times = self.stride // rules.tables[name].cup.ways if self.shared else 1
            self.lands_on[filled[name] : filled[name] + outcome.weight * times] = number
            filled[name] += outcome.weight * times
        self.own_table = np.array([self.table[state.table] for state in batting_states.all])

        size = len(batting_states.all)
        self.after = [
            np.concatenate(
                [
                    range(size),
                    batting_states.after_life,
                    *(batting_states.after[k, last] for k in batting_states.kinds),
                ]
            )
            for last in (False, True)
        ]
        rolled_again = [*(self.table[name] for name, _ in self.outcomes), FRESH]
        kept = [*(self._onward(effect) for effect in self.effects), FRESH]
        self.next_table = np.array(kept + 2 * rolled_again)
        self.runs = np.zeros(3 * self.count, np.intp)
        self.goes_on = np.ones(3 * self.count, bool)
        # For each move, the start of the part of `after` that gives the next batting state.
        self.change = np.zeros(3 * self.count, np.intp)
        self.change[self.count : 2 * self.count] = size
        self.goes_on[self.count - 1] = False
        for number, effect in enumerate(self.effects):
            self.runs[number], self.goes_on[number] = effect.runs, not effect.uses_ball
            if isinstance(effect.to, DeliveryKind):
                self.change[number] = size * (2 + batting_states.kinds.index(effect.to))

    def number(self, table: str, roll: Roll) -> int:
        play = look_up(self.rules.tables[table], roll).play
        return [(name, outcome.play) for name, outcome in self.outcomes].index((table, play))

    def _onward(self, effect: Effect) -> int:
        return self.table[effect.to] if isinstance(effect.to, str) else FRESH


@lru_cache(maxsize=2)
def move_arrays(rules: CricketRules) -> MoveArrays:
    return MoveArrays(rules)


class Games(NamedTuple):
    """Games that have all had the same number of balls."""

    game: Ints
    # Each game's batting state, by number: the wickets down, and the batters' lives and tables.
    state: Ints
    # The batting side's lead, and the lives of the bowler who is on.
    lead: Ints
    lives: Ints

    def only(self, which: Ints) -> "Games":
        return Games(self.game[which], self.state[which], self.lead[which], self.lives[which])

    def update(self, which: Ints, part: "Games") -> None:
        self.state[which], self.lead[which], self.lives[which] = part[1:]


def with_bowler_on(rules: CricketRules, attack: Attack, bowler: int) -> Attack:
    move = pick(rules.bowlers[bowler].position)
    after = step(rules, first_situation(rules)._replace(attack=attack), move)[0].attack
    assert after
    return after


class RuleOfThumbPlayer:
    """A rule of thumb for the striker or the bowler, tabulated as it is needed."""

    def __init__(self, arrays: MoveArrays, level: str, actor: Actor) -> None:
        self._arrays, self._level = arrays, level
        self._tactics = usual = rules_of_thumb(arrays.rules)
        self._striker = actor is Actor.STRIKER
        self._rule = usual.striker_spends if self._striker else usual.bowler_spends
        # Wickets left, or 0 where there is no life to spend.
        standing = [
            0 if self._striker and not state.lives else arrays.rules.wickets - state.wickets
            for state in arrays.batting_states.all
        ]
        left = np.minimum(standing, MOST_WICKETS)
        # A case is the wickets left times the number of outcomes, plus the outcome rolled.
        # A free hit has cases of its own, which follow the others.
        free = np.array([state.free_hit for state in arrays.batting_states.all]) & (left > 0)
        self._first_case = (left + MOST_WICKETS * free) * arrays.count
        self._cases = (MOST_WICKETS * (1 + arrays.rules.free_hits) + 1) * arrays.count
        self._tables: dict[int, Flags] = {}

    def spends(self, balls: int, chase: bool, batch: Games, rolled: Ints) -> Flags:
        if not self._striker and not batch.lives.any():
            return np.zeros(len(rolled), bool)
        case = self._first_case[batch.state] + rolled
        spends: Flags = self._table(balls).take(case)
        if chase and batch.lead.max() >= -self._tactics.biggest:
            near = (batch.lead >= -self._tactics.biggest) & (case >= self._arrays.count)
            close = np.flatnonzero(near if self._striker else near & (batch.lives > 0))
            size = self._cases
            codes, which = np.unique(
                (1 - batch.lead[close]) * size + case[close], return_inverse=True
            )
            cases = (divmod(code, size) for code in codes.tolist())
            spends[close] = np.array([self._ask(balls, c, need) for need, c in cases], bool)[which]
        return spends if self._striker else spends & (batch.lives > 0)

    def _table(self, balls: int) -> Flags:
        left = self._tactics.balls_left(balls)
        if left not in self._tables:
            cases = range(self._cases)
            self._tables[left] = np.array([self._ask(balls, case, None) for case in cases])
        return self._tables[left]

    def _ask(self, balls: int, case: int, need: int | None) -> bool:
        standing, rolled = divmod(case, self._arrays.count)
        if not standing or rolled == len(self._arrays.outcomes):
            return False
        table, outcome = self._arrays.outcomes[rolled]
        free_hit = standing > MOST_WICKETS
        wickets = self._arrays.rules.wickets - standing + MOST_WICKETS * free_hit
        offer = self._tactics.offer(table, outcome.play, balls, wickets, need, free_hit)
        return self._rule(offer, self._level)


@lru_cache(maxsize=8)
def rule_of_thumb_player(arrays: MoveArrays, level: str, actor: Actor) -> RuleOfThumbPlayer:
    return RuleOfThumbPlayer(arrays, level, actor)


class PerfectPlayer:
    """Best play, read from the solved chances one over at a time."""

    def __init__(self, arrays: MoveArrays, solved: Solved) -> None:
        self._arrays, self._solved = arrays, solved
        layout, batting_states = solved.plan.layout, arrays.batting_states
        size = len(batting_states.all)
        # Rows by table and batting state. A table that a striker never comes to is never read.
        self._rows = np.array(
            [layout.rows.get((c, name), 0) for name in arrays.table for c in range(size)]
        )
        self._own_row = np.array([layout.row(state) for state in range(size)])
        self._has_life = np.array([state.lives > 0 for state in batting_states.all])
        self._after_life = np.array(batting_states.after_life)
        # Where each move's next table begins in `_rows`, or less than 0 for the striker's own.
        self._onward = arrays.next_table // arrays.stride * size

    def begin_over(self, turn: int, balls: int, batch: Games) -> None:
        """Get ready for this over, at the leads that these games have."""
        self._over = self._solved.plan.over(balls)
        leads = int(batch.lead.min()), int(batch.lead.max())
        self._window = SolvedOver(self._solved, turn, self._over, *leads)
        self._openings: dict[int, Chances] = {}

    def bowling(self, attack: Attack | None) -> int:
        return self._solved.plan.bowling_states.number(self._over, attack)

    def picks(self, attack: Attack, batch: Games) -> Ints:
        """The bowler for each of these games, which all have this attack."""
        rules = self._arrays.rules
        bowlers = np.array(
            [rules_of_thumb(rules).bowler(attack, "medium"), *available(rules, attack)]
        )
        bowlings = [
            self.bowling(with_bowler_on(rules, attack, bowler)) for bowler in bowlers.tolist()
        ]
        if len(set(bowlings)) == 1:
            return np.full(len(batch.game), bowlers[0])
        at = self._own_row[batch.state], self._columns(batch.lead)
        chances = np.array([self._opening(bowling)[at] for bowling in bowlings], np.float64)
        good_enough = chances <= chances.min(axis=0) + TOO_CLOSE_TO_CALL
        chosen: Ints = bowlers[good_enough.argmax(axis=0)]
        return chosen

    def bowl(self, bowling: int) -> None:
        """Get ready for games in this bowling state."""
        self._chances = np.stack(
            [self._window.balls(each) for each in self._window.bowling.by_lives_left(bowling)]
        )

    def revise(self, actor: Actor, balls: int, batch: Games, rolled: Ints, usual: Flags) -> None:
        """Change the usual decisions where the other is clearly better."""
        arrays, striker = self._arrays, actor is Actor.STRIKER
        # A finished innings has state 0, so its bowler has nothing to decide.
        open_to = self._has_life[batch.state] if striker else batch.lives * batch.state > 0
        who = np.flatnonzero(open_to)
        if not who.size:
            return
        _, state, lead, lives = batch.only(who)
        rolled, ball = rolled[who], balls % arrays.rules.balls_an_over
        after = arrays.after[ball == arrays.rules.balls_an_over - 1][arrays.change[rolled] + state]
        onward = self._onward[rolled]
        row = np.where(onward < 0, self._own_row[after], self._rows[onward + after])
        kept = self._read(lives, ball + ~arrays.goes_on[rolled], row, lead + arrays.runs[rolled])
        table = self._onward[rolled + arrays.count]
        bowler = self._read(np.maximum(lives - 1, 0), ball, self._rows[table + state], lead)
        if striker:
            kept = np.where(lives > 0, np.minimum(kept, bowler), kept)
            gain = self._read(lives, ball, self._rows[table + self._after_life[state]], lead) - kept
        else:
            gain = kept - bowler
        usual[who] = np.where(np.abs(gain) > TOO_CLOSE_TO_CALL, gain > 0, usual[who])

    def _read(self, lives: Ints, ball: Ints | int, row: Ints, lead: Ints) -> Floats:
        _, balls, rows, width = self._chances.shape
        at = ((lives * balls + ball) * rows + row) * width + self._columns(lead)
        return np.asarray(self._chances.take(at), np.float64)

    def _columns(self, lead: Ints) -> Ints:
        return np.minimum(lead - self._window.low, self._window.width)

    def _opening(self, bowling: int) -> Chances:
        if bowling not in self._openings:
            rows = self._solved.plan.layout.first_rows
            self._openings[bowling] = self._window.balls(bowling)[0, :rows].copy()
        return self._openings[bowling]
