"""The general simulator: many games at once under any rules, walking the graph of each innings.

The engine is asked what a roll or an option does the first time that some game needs to know. So
this serves rules of any size, and never asks more than playing the games one by one would.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from threading import Lock
from typing import Any

import numpy as np

from dicesports.analysis.arrays import Ints
from dicesports.analysis.best_play.computer import TOO_CLOSE_TO_CALL, decide
from dicesports.analysis.best_play.solution import MatchSolution, TurnKey, bands, following, key_of
from dicesports.analysis.budget import OverBudget
from dicesports.analysis.cache import cached_by_rules, for_each_side
from dicesports.analysis.graph import Graph, explorer_for
from dicesports.analysis.simulate.matches import TIE, Block, Matches, Numbers, outcome_by_throw
from dicesports.analysis.sport import best_play
from dicesports.core.match import options
from dicesports.core.moves import Move
from dicesports.core.position import Position, Situation, Tiebreak
from dicesports.core.rules import Rules
from dicesports.jobs import Steps, part

UNKNOWN = np.iinfo(np.int32).min


class Column:
    """An array that grows at its end. `values` may be longer than what has been added."""

    def __init__(self, blank: int = 0, kind: Any = np.intp) -> None:
        self.blank, self.size = blank, 0
        self.values = np.full(256, blank, kind)

    def grow_to(self, size: int) -> None:
        if size > len(self.values):
            self.values = np.append(self.values, np.full(size, self.blank, self.values.dtype))
        self.size = max(self.size, size)

    def add(self, items: Sequence[int] | Ints) -> int:
        """Gives the place of the first."""
        first = self.size
        self.grow_to(first + len(items))
        self.values[first : self.size] = items
        return first


class GraphArrays:
    """One side's graph as arrays, which are filled in as games first take each edge."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.graph = rules, Graph(explorer_for(rules, with_clock=False))
        # Edges are numbered straight through the nodes, each node's in the order of its moves.
        self.first_edge, self._target, self._runs = Column(), Column(UNKNOWN), Column()
        self._moves: list[tuple[Situation, Move]] = []
        self._winning_runs: dict[tuple[int, int], int] = {}

    def number(self, situation: Situation) -> int:
        node = self.graph.number(situation)
        self._add_new_nodes()
        return node

    def follow(self, edges: Ints) -> tuple[Ints, Ints]:
        """Each edge's target and runs."""
        targets = self._target.values.take(edges)
        if targets.min() == UNKNOWN:
            for edge in set(edges[targets == UNKNOWN].tolist()):
                found = self.graph.follow(*self._moves[edge])
                self._target.values[edge], self._runs.values[edge] = found.target, found.runs
            self._add_new_nodes()
            targets = self._target.values.take(edges)
        return targets, self._runs.values.take(edges)

    def winning_runs(self, edge: int, need: int) -> int:
        """Play may stop at the winning run, before all of an edge's runs are scored."""
        if (edge, need) not in self._winning_runs:
            self._winning_runs[edge, need] = self.rules.step(*self._moves[edge], need).runs
        return self._winning_runs[edge, need]

    def _add_new_nodes(self) -> None:
        firsts = []
        for situation in self.graph.situations[self.first_edge.size :]:
            firsts.append(len(self._moves))
            self._moves += [(situation, move) for move, _ in self.graph.moves(situation)]
        self.first_edge.add(firsts)
        self._target.grow_to(len(self._moves))
        self._runs.grow_to(len(self._moves))


# A situation that has not been looked at yet, and one whose level must be asked at each lead.
_NEW, _ASK = -2, -1


class Policy:
    """The edge that each game takes next in one turn, by its dice or by its side's level.

    Each node has a lookup table: from a throw to an edge, or from a lead to an edge.
    """

    def __init__(
        self, rules: Rules, arrays: GraphArrays, turn: TurnKey, levels: Sequence[str]
    ) -> None:
        self._rules, self._arrays, self._turn, self._levels = rules, arrays, turn, levels
        self._sport = best_play(rules)
        self._picks = Column(kind=np.int32)
        self._lookups: dict[str, int] = {}
        # By situation: where its lookup table starts in `_picks`, and the throws of its dice.
        self._start, self._throws = Column(_NEW), Column(1, np.uint32)
        # For a choice: the lead of its first entry, and how many more entries it has.
        self._low, self._span = Column(), Column()

    def edges(self, at: Ints, leads: Ints, dice: Callable[[], Numbers]) -> tuple[Ints, int]:
        """The edge from each of these situations, and the number of them that were rolls."""
        for column in (self._start, self._throws, self._low, self._span):
            column.grow_to(len(self._arrays.graph.situations))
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
        return self._arrays.first_edge.values.take(at) + picks, rolls

    def _position(self, number: int, lead: int = 0) -> Position:
        turn, _, schedule = self._turn
        totals = (0, lead) if schedule.side(turn) else (lead, 0)
        return Position(schedule, turn, totals, self._arrays.graph.situations[number], begun=True)

    def _ask(self, number: int, lead: int) -> int:
        position = self._position(number, lead)
        chosen = decide(self._rules, position, self._levels[position.mover])
        return options(self._rules, position).index(chosen)

    def _look_at(self, number: int) -> None:
        position = self._position(number)
        if not position.choice:
            table = self._arrays.rules.tables[position.situation.table]
            if table.name not in self._lookups:
                self._lookups[table.name] = self._picks.add(outcome_by_throw(table))
            self._throws.values[number] = table.cup.ways
            self._start.values[number] = self._lookups[table.name]
        elif found := self._by_lead(position):
            self._low.values[number], self._span.values[number] = found[0], len(found[1]) - 1
            self._start.values[number] = self._picks.add(found[1])
        else:
            self._start.values[number] = _ASK

    def _by_lead(self, position: Position) -> tuple[int, Ints] | None:
        """The lowest lead that matters, and the pick that `decide` makes at each from there."""
        rules, level = self._rules, self._levels[position.mover]
        offered, solution = options(rules, position), None
        if len(offered) == 1 or not rules.has_decisions:
            return 0, np.zeros(1, np.intp)
        if level == "perfect":
            with suppress(OverBudget):
                solution = self._sport.solve()
        habit = self._sport.habit(position, "medium" if level == "perfect" else level)
        if habit is None or not isinstance(solution, MatchSolution | None):
            return None
        if not (habit.other or solution):
            return 0, np.array([offered.index(habit.usual)])
        ends = [habit.from_lead - 1, habit.from_lead]
        if solution:
            ends += [(doubt := solution.leads_in_doubt(position))[0], doubt[-1]]
        leads = np.arange(min(ends), max(ends) + 1)
        usual, other = offered.index(habit.usual), offered.index(habit.other or habit.usual)
        picks = np.where(leads >= habit.from_lead, other, usual)
        if solution:
            own = np.array(solution.by_lead(position, leads)) * (-1 if position.mover else 1)
            good = own >= own.max(axis=0) - TOO_CLOSE_TO_CALL
            picks = np.where(good[picks, np.arange(len(leads))], picks, good.argmax(axis=0))
        # Only the leads between the first change and the last need be kept.
        changes = np.flatnonzero(np.diff(picks)).tolist() or [0]
        return int(leads[changes[0]]), picks[changes[0] : changes[-1] + 2]


# What has been learnt about some rules is forgotten once it has this many situations.
_MOST_SITUATIONS = 150_000
# In place of an ending, for a game won by the run just scored.
_WON = UNKNOWN


class _Explored:
    """What has been learnt about some rules. It only grows, so simulations can take turns at it."""

    def __init__(self, rules: Rules) -> None:
        self.arrays = for_each_side(rules, lambda side: GraphArrays(rules.for_side(side)))
        self.policies: dict[tuple[TurnKey, tuple[str, ...]], Policy] = {}
        self._lock = Lock()
        self.stale = False

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except BaseException:
                # Ctrl-C may have left a situation half added.
                self.stale = True
                raise
            self.stale |= sum(len(each.graph.situations) for each in self.arrays) > _MOST_SITUATIONS


@cached_by_rules(most=4)
def _latest(rules: Rules) -> list[_Explored]:
    """A list of one, which is replaced once it is stale."""
    return [_Explored(rules)]


class Walks(Matches):
    @classmethod
    def cost_of(cls, rules: Rules) -> int:
        """Where games seldom meet the same situation, most rolls go through the engine."""
        return 6 if explorer_for(rules).variety() < 10 else 300

    def playing(self, games: int, position: Position, break_ties: bool) -> Steps[Block]:
        if position.result or position.tiebreak:
            return (yield from super().playing(games, position, break_ties))
        if (latest := _latest(self.rules))[0].stale:
            latest[0] = _Explored(self.rules)
        self._explored = latest[0]
        self.totals, self.rolls = np.repeat(np.array(position.totals)[:, None], games, axis=1), 0
        winners, were_level, tied = np.full(games, TIE), 0, []
        last_turn = position.schedule.last_turn(position.turn)
        # The games that wait at each turn, in groups that open it in the same way.
        waiting: dict[tuple[int, TurnKey], list[tuple[Ints, Position]]] = defaultdict(list)
        waiting[position.turn, key_of(self.rules, position)].append((np.arange(games), position))
        while waiting:
            self.turn, key = soonest = min(waiting)
            turns = last_turn + 1 - position.turn
            shares = (min((self.turn + ends - position.turn) / turns, 1) for ends in (0, 1))
            outcomes = yield from part(self._turn(key, waiting.pop(soonest), winners), *shares)
            for some, after in outcomes:
                level = self.turn == last_turn and after.totals[0] == after.totals[1]
                were_level += len(some) * (
                    level and not (after.result and after.result.by != "tie")
                )
                if after.result:
                    winners[some] = TIE if after.result.winner is None else after.result.winner
                elif level and not break_ties:
                    continue
                elif after.tiebreak:
                    tied.append(some)
                else:
                    waiting[after.turn, key_of(self.rules, after)].append((some, after))
        level_still = np.concatenate([np.zeros(0, np.intp), *tied])
        while level_still.size:
            leads = yield from self._stage(level_still, Tiebreak())
            winners[level_still] = leads < 0
            level_still = level_still[leads == 0]
        return Block(self.totals.T, winners, self.rolls, were_level)

    def _turn(
        self, key: TurnKey, groups: list[tuple[Ints, Position]], winners: Ints
    ) -> Steps[list[tuple[Ints, Position]]]:
        """Play it, and give the games that it didn't win, in groups with what follows for each."""
        side = key.schedule.side(key.number)
        arrays, games = self._explored.arrays[side], np.concatenate([some for some, _ in groups])
        with self._explored.held():
            numbers = [arrays.number(position.situation) for _, position in groups]
        at = np.repeat(numbers, [len(some) for some, _ in groups])
        before = self.totals[side, games] - self.totals[1 - side, games]
        leads, endings = yield from self._innings(key, arrays, games, at, before)
        self.totals[side, games] += leads - before
        won = endings == _WON
        winners[games[won]] = side
        games, leads, endings = games[~won], leads[~won], endings[~won]
        starts = bands(self.rules)
        kinds = ~endings * (len(starts) + 1) + np.searchsorted(starts, leads, side="right")
        order = np.argsort(kinds, kind="stable")
        outcomes = []
        for alike in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
            if alike.size:
                ending, lead = arrays.graph.endings[~endings[alike[0]]], int(leads[alike[0]])
                after = following(self.rules, key.schedule, self.turn, ending, lead)
                outcomes.append((games[alike], after))
        return outcomes

    def _innings(
        self, key: TurnKey, arrays: GraphArrays, games: Ints, at: Ints, leads: Ints
    ) -> Steps[tuple[Ints, Ints]]:
        """The batting side's lead at the end in each game, and how its innings ended."""
        levels, policies = tuple(self.levels) or ("easy", "easy"), self._explored.policies
        if (policy := policies.get((key, levels))) is None:
            policy = policies[key, levels] = Policy(self.rules, arrays, key, levels)
        winning = key.schedule.winning_lead(key.number)
        lanes, last_leads, endings = np.arange(len(games)), leads.copy(), at.copy()
        for move in count():
            yield 1 - len(lanes) / len(endings)
            with self._explored.held():
                edges, rolls = policy.edges(at, leads, partial(self.dice, games, move))
                at, runs = arrays.follow(edges)
            leads, self.rolls = leads + runs, self.rolls + rolls
            if winning and leads.max() >= winning:
                at[leads >= winning] = _WON
                past = np.flatnonzero(leads > winning)
                needs = winning - leads[past] + runs[past]
                scored = map(arrays.winning_runs, edges[past].tolist(), needs.tolist())
                leads[past] += np.fromiter(scored, np.intp) - runs[past]
            if at.min() < 0:
                over, going = np.flatnonzero(at < 0), np.flatnonzero(at >= 0)
                last_leads[lanes[over]], endings[lanes[over]] = leads[over], at[over]
                if not going.size:
                    break
                lanes, games, at, leads = (each.take(going) for each in (lanes, games, at, leads))
        return last_leads, endings
