"""How the chances before one ball are laid out in an array, and in what order to fill it in.

- A batting state is the wickets down, the table and lives of each of the two batters, and whether
  the ball is a free hit. Names and places in the order are left out, so Owzthat's two openers are
  interchangeable. The states are found by playing the engine's own step.
- A row holds the chances, lead by lead, for one batting state and one table to roll on.
- A block is all the rows whose strikers have the same table and lives, and that roll on the same
  table. The same rolls apply to them all, so NumPy works them together.
- A branch is the rolls that lead from a block to the same rows. In Owzthat, 2, 4 and 6 are one
  branch, because the striker stays on strike. 1 and 3 are another, and an appeal is a third.
- A group is a set of blocks that need each other's chances. In Owzthat the bat's die leads to the
  umpire's, whose no-ball leads back to the bat's for the same ball. So a group starts from a guess,
  and is swept, which means worked out again, until the guess no longer matters.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicesports.analysis.arrays import Ints
from dicesports.analysis.graph import components
from dicesports.core.moves import KEEP
from dicesports.core.tables import Play, RollAgain
from dicesports.sports.cricket.engine import innings
from dicesports.sports.cricket.engine.events import CricketPlay
from dicesports.sports.cricket.engine.innings import first_situation
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import LIFE, Actor, Situation
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.budget import TooBig

# The number of the state in which the last wicket has fallen.
ALL_OUT = 0
Rows = slice | Ints
# The error allowed in the middle of a ball. It can be larger, since no earlier ball builds on it.
_MID_BALL_TOLERANCE = 1e-6


class BattingState(NamedTuple):
    wickets: int
    # These two are the striker's.
    table: str
    lives: int
    partner_table: str
    partner_lives: int
    free_hit: bool = False


class DeliveryKind(NamedTuple):
    """The parts of a play that decide who faces the next ball. An odd score changes ends."""

    legal: bool
    wickets: int
    odd: bool
    # These are told apart only in a game that has free hits.
    no_ball: bool = False
    run_out: bool = False


def kind_of(rules: CricketRules, play: CricketPlay) -> DeliveryKind:
    kind = DeliveryKind(play.legal, play.wickets, play.total % 2 == 1)
    if not rules.free_hits:
        return kind
    return kind._replace(no_ball=play.extra == "no-ball", run_out=play.how == "run out")


class BattingStates:
    """Every batting state by number, and which one follows it after a delivery or a life."""

    def __init__(self, rules: CricketRules, most: int | None = None) -> None:
        self._rules = rules
        self.all = [BattingState(rules.wickets, "", 0, "", 0)]
        self._numbers = {self.all[ALL_OUT]: ALL_OUT}
        # One situation for each state, from which to step the engine.
        self._examples = [first_situation(rules)]
        rolls = {
            kind_of(rules, outcome.play): (table.name, outcome.roll)
            for table in rules.tables.values()
            for outcome in table.outcomes
            if isinstance(outcome.play, CricketPlay)
        }
        self.kinds = sorted(rolls)
        # `after[kind, last][number]` is the next state. `last` is true for an over's last ball.
        self.after = {(kind, last): [ALL_OUT] for kind in self.kinds for last in (False, True)}
        self.after_life = [ALL_OUT]
        self.first = self._add(first_situation(rules))
        while (number := len(self.after_life)) < len(self.all):
            if most is not None and len(self.all) > most:
                raise TooBig("the batters' lives and tables combine in too many ways")
            example = self._examples[number]._replace(actor=Actor.STRIKER, attack=None)
            for (kind, last), following in self.after.items():
                table, roll = rolls[kind]
                balls = rules.balls_an_over - 1 if last else 0
                rolled = example._replace(balls=balls, table=table, rolled=roll)
                following.append(self._add(innings.step(rules, rolled, KEEP)[0]))
            if example.striker_lives:
                example = innings.step(rules, example, LIFE)[0]
            self.after_life.append(self._add(example))

    def number(self, situation: Situation) -> int:
        return self._numbers[self._state_of(situation)]

    def _add(self, situation: Situation) -> int:
        state = self._state_of(situation)
        if state not in self._numbers:
            self._numbers[state] = len(self.all)
            self.all.append(state)
            self._examples.append(situation)
        return self._numbers[state]

    def _state_of(self, at: Situation) -> BattingState:
        if at.wickets >= self._rules.wickets:
            return self.all[ALL_OUT]
        striker, partner = (self._rules.batters[place - 1] for place in (at.striker, at.partner))
        return BattingState(
            at.wickets,
            striker.table,
            at.striker_lives,
            partner.table,
            at.partner_lives,
            at.free_hit,
        )


class Effect(NamedTuple):
    """What a play does: it leads to the table with this name, or is a delivery of this kind."""

    to: str | DeliveryKind
    runs: int

    @property
    def uses_ball(self) -> bool:
        return isinstance(self.to, DeliveryKind) and self.to.legal


def effect_of(rules: CricketRules, play: Play) -> Effect:
    if isinstance(play, RollAgain):
        return Effect(play.table, 0)
    assert isinstance(play, CricketPlay)
    return Effect(kind_of(rules, play), play.total)


def weighted_effects(rules: CricketRules, table: str) -> list[tuple[Effect, int]]:
    """Each effect of a table, with the number of ways to roll it."""
    weights: Counter[Effect] = Counter()
    for outcome in rules.tables[table].outcomes:
        weights[effect_of(rules, outcome.play)] += outcome.weight
    return sorted(weights.items(), key=repr)


class Branch(NamedTuple):
    uses_ball: bool
    # The rows that it leads to in the middle of an over, and those on the over's last ball.
    rows: tuple[Rows, Rows]
    # Each score, with the number of ways to roll it.
    scores: list[tuple[int, int]]
    # The blocks of this same ball that those rows are in.
    reads: set[int]


class Block(NamedTuple):
    rows: slice
    # The number of ways that its dice can fall.
    ways: int
    branches: list[Branch]
    # The rows after the striker has spent a life, and their block. None without a life.
    after_life: Rows | None = None
    life_block: int | None = None
    # Set once its group is known. The branches that depend on the group loop, and are swept.
    known: Sequence[Branch] = ()
    looping: Sequence[Branch] = ()
    life_loops: bool = False

    @property
    def reads(self) -> set[int]:
        blocks = {block for branch in self.branches for block in branch.reads}
        return blocks if self.life_block is None else blocks | {self.life_block}


class Group(NamedTuple):
    blocks: list[Block]
    sweeps: int
    # The rows that are read before they are first worked out, and so need a guess.
    guessed: list[slice]


class Layout:
    """Row ALL_OUT is for the end of the innings. Next come the rows for a ball's first roll.

    `first_rows` counts all of those. The rest are for the tables that a first roll can lead to.
    """

    def __init__(self, rules: CricketRules, states: BattingStates, tolerance: float) -> None:
        self._states = states
        self.balls_an_over = rules.balls_an_over
        self._effects = {name: weighted_effects(rules, name) for name in rules.tables}
        # The furthest that one roll can move the lead.
        self.margin = max(1, *(e.runs for each in self._effects.values() for e, _ in each))
        strikers: dict[tuple[str, int], list[int]] = {}
        for number, state in sorted(enumerate(states.all[1:], 1), key=lambda each: each[1]):
            strikers.setdefault((state.table, state.lives), []).append(number)
        # Each block's table and batting states.
        contents = [(own, members) for (own, _), members in strikers.items()]
        self._first_blocks = len(contents)
        self.first_rows = len(states.all)
        contents += [(name, members) for own, members in contents for name in self._led_to(own)]
        if sum(len(members) for _, members in contents) > budget.ROWS:
            raise TooBig("the batters' lives and tables combine in too many ways")

        # By the batting state's number and the table.
        self.rows = {(ALL_OUT, ""): ALL_OUT}
        self._block_of = [-1]
        for block, (table, members) in enumerate(contents):
            for number in members:
                self.rows[number, table] = len(self.rows)
                self._block_of.append(block)
        self.size = len(self.rows)
        blocks = [self._block(name, each, rules.tables[name].cup.ways) for name, each in contents]
        # A group comes after those that it reads. Within it later tables go first, so that a
        # single sweep reaches back to the ball's first roll.
        groups = components(range(len(blocks)), lambda number: list(blocks[number].reads))
        self.groups = [self._group(blocks, sorted(each)[::-1], tolerance) for each in groups]

    def row(self, state: int, table: str | None = None) -> int:
        """The row for a roll on this table, or for the first roll of a ball."""
        return self.rows[state, self._states.all[state].table if table is None else table]

    def following(self, state: int, effect: Effect, last: bool) -> int:
        """The row after a roll that stands. `last` is true on an over's last ball."""
        if isinstance(effect.to, str):
            return self.row(state, effect.to)
        return self.row(self._states.after[effect.to, last][state])

    def _led_to(self, table: str) -> list[str]:
        found = [table]
        for name in found:
            onward = (effect.to for effect, _ in self._effects[name])
            found += [to for to in onward if isinstance(to, str) and to not in found]
        return found[1:]

    def _block(self, table: str, states: list[int], ways: int) -> Block:
        scores: dict[str | DeliveryKind, list[tuple[int, int]]] = {}
        for effect, weight in self._effects[table]:
            scores.setdefault(effect.to, []).append((effect.runs, weight))
        branches = []
        for to, each in scores.items():
            effect = Effect(to, 0)
            mid, last = ([self.following(s, effect, end) for s in states] for end in (False, True))
            reads = set() if effect.uses_ball else {self._block_of[row] for row in mid} - {-1}
            branches.append(Branch(effect.uses_ball, (_rows(mid), _rows(last)), each, reads))
        first = self.row(states[0], table)
        rows = slice(first, first + len(states))
        if not self._states.all[states[0]].lives:
            return Block(rows, ways, branches)
        spent = [self.row(self._states.after_life[state], table) for state in states]
        return Block(rows, ways, branches, _rows(spent), self._block_of[spent[0]])

    def _group(self, blocks: list[Block], members: list[int], tolerance: float) -> Group:
        own = []
        guessed: set[int] = set()
        for place, member in enumerate(members):
            block = blocks[member]
            life_loops = block.life_block in members
            known: list[Branch] = []
            looping: list[Branch] = []
            for branch in block.branches:
                (looping if life_loops or branch.reads & set(members) else known).append(branch)
            own.append(block._replace(known=known, looping=looping, life_loops=life_loops))
            guessed |= block.reads & set(members[place:])
        sweeps = self._sweeps(blocks, members, tolerance)
        return Group(own, sweeps, [blocks[member].rows for member in sorted(guessed)])

    def _sweeps(self, blocks: list[Block], members: list[int], tolerance: float) -> int:
        """How many sweeps shrink the worst error of a guess, which is ½, to the tolerance."""
        error = dict.fromkeys(members, 0.5)
        allowed = {n: tolerance if n < self._first_blocks else _MID_BALL_TOLERANCE for n in members}
        for sweeps in range(1, budget.SWEEPS + 1):
            for member in members:
                block = blocks[member]
                life = 0.0 if block.life_block is None else error.get(block.life_block, 0.0)
                error[member] = sum(
                    sum(weight for _, weight in branch.scores)
                    * max([life, *(error.get(read, 0.0) for read in branch.reads)])
                    for branch in block.branches
                )
                error[member] /= block.ways
            if all(error[member] <= allowed[member] for member in members):
                return sweeps
        raise TooBig("one ball can take too many rolls")


def _rows(rows: list[int]) -> Rows:
    """A slice where one will do, since reading it makes no copy."""
    run = range(rows[0], rows[0] + len(rows))
    return slice(run.start, run.stop) if rows == list(run) else np.array(rows)
