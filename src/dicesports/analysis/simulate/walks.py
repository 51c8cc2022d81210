"""Many games at once under any rules, with decisions, and turns that differ from game to game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from threading import Lock

import numpy as np

from dicesports.analysis.best_play.turns import TurnKey, bands, following, key_of
from dicesports.analysis.cache import cached_by_rules
from dicesports.analysis.exact.explorer import Explorer
from dicesports.analysis.exact.markov_chain import Ints
from dicesports.analysis.sides import for_each_side
from dicesports.analysis.simulate.matches import TIE, Block, Matches
from dicesports.analysis.simulate.picks import Picks
from dicesports.analysis.simulate.trail import UNKNOWN, Trail
from dicesports.core.position import Position, Tiebreak, start
from dicesports.core.rules import Rules

# What has been learnt about some rules is forgotten once it has this many situations.
_MOST_SITUATIONS = 150_000
# In place of an ending, for a game won by the run just scored.
_WON = UNKNOWN


class _Learnt:
    def __init__(self, rules: Rules) -> None:
        self.lock = Lock()
        self.forget(rules)

    def forget(self, rules: Rules) -> None:
        self.trails = for_each_side(rules, lambda side: Trail(rules.for_side(side)))
        self.picks: dict[tuple[TurnKey, tuple[str, ...]], Picks] = {}


@cached_by_rules(most=4)
def _learnt(rules: Rules) -> _Learnt:
    return _Learnt(rules)


class Walks(Matches):
    @classmethod
    def cost_of(cls, rules: Rules) -> int:
        """Where games seldom meet the same situation, most rolls go through the engine."""
        return 6 if Explorer.of(rules.sport, rules).variety() < 10 else 300

    def __init__(self, rules: Rules, levels: Sequence[str], rng: np.random.Generator) -> None:
        super().__init__(rules, levels, rng)
        self._learnt = _learnt(rules)

    def play(self, games: int, position: Position | None = None, break_ties: bool = True) -> Block:
        position = position or start(self.rules)
        if position.result or position.tiebreak:
            return super().play(games, position, break_ties)
        with self._learnt.lock:
            if sum(len(each.situations) for each in self._learnt.trails) > _MOST_SITUATIONS:
                self._learnt.forget(self.rules)
            try:
                return self._play(games, position, break_ties)
            except BaseException:
                # Ctrl-C may have left a situation half added.
                self._learnt.forget(self.rules)
                raise

    def _play(self, games: int, first: Position, break_ties: bool) -> Block:
        self.totals, self.rolls = np.repeat(np.array(first.totals)[:, None], games, axis=1), 0
        winners, were_level, tied = np.full(games, TIE), 0, []
        last_turn = first.schedule.last_turn(first.turn)
        # The games that wait at each turn, in groups that open it in the same way.
        waiting: dict[tuple[int, TurnKey], list[tuple[Ints, Position]]] = defaultdict(list)
        waiting[first.turn, key_of(self.rules, first)].append((np.arange(games), first))
        while waiting:
            self.turn, key = soonest = min(waiting)
            for some, after in self._turn(key, waiting.pop(soonest), winners):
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
            leads = self._stage(level_still, Tiebreak())
            winners[level_still] = leads < 0
            level_still = level_still[leads == 0]
        return Block(self.totals.T, winners, self.rolls, were_level)

    def _turn(
        self, key: TurnKey, groups: list[tuple[Ints, Position]], winners: Ints
    ) -> Iterator[tuple[Ints, Position]]:
        """Play it, and give the games that it didn't win, in groups with what follows for each."""
        side = key.schedule.side(key.number)
        trail, games = self._learnt.trails[side], np.concatenate([some for some, _ in groups])
        numbers = [trail.number(position.situation) for _, position in groups]
        at = np.repeat(numbers, [len(some) for some, _ in groups])
        before = self.totals[side, games] - self.totals[1 - side, games]
        leads, endings = self._innings(key, trail, games, at, before)
        self.totals[side, games] += leads - before
        won = endings == _WON
        winners[games[won]] = side
        games, leads, endings = games[~won], leads[~won], endings[~won]
        starts = bands(self.rules)
        kinds = ~endings * (len(starts) + 1) + np.searchsorted(starts, leads, side="right")
        order = np.argsort(kinds, kind="stable")
        for alike in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
            if alike.size:
                ending, lead = trail.endings[~endings[alike[0]]], int(leads[alike[0]])
                yield games[alike], following(self.rules, key.schedule, self.turn, ending, lead)

    def _innings(
        self, key: TurnKey, trail: Trail, games: Ints, at: Ints, leads: Ints
    ) -> tuple[Ints, Ints]:
        """The batting side's lead at the end in each game, and how its innings ended."""
        levels, learnt = tuple(self.levels) or ("easy", "easy"), self._learnt
        if (picks := learnt.picks.get((key, levels))) is None:
            picks = learnt.picks[key, levels] = Picks(self.rules, trail, key, levels)
        winning = key.schedule.winning_lead(key.number)
        lanes, last_leads, endings = np.arange(len(games)), leads.copy(), at.copy()
        for move in count():
            edges, rolls = picks.edges(at, leads, partial(self.dice, games, move))
            at, runs = trail.follow(edges)
            leads, self.rolls = leads + runs, self.rolls + rolls
            if winning and leads.max() >= winning:
                at[leads >= winning] = _WON
                past = np.flatnonzero(leads > winning)
                needs = winning - leads[past] + runs[past]
                pairs = list(zip(edges[past].tolist(), needs.tolist(), strict=True))
                scored = {pair: trail.winning_runs(*pair) for pair in set(pairs)}
                leads[past] += np.array([scored[pair] for pair in pairs], np.intp) - runs[past]
            if at.min() < 0:
                over, going = np.flatnonzero(at < 0), np.flatnonzero(at >= 0)
                last_leads[lanes[over]], endings[lanes[over]] = leads[over], at[over]
                if not going.size:
                    break
                lanes, games, at, leads = (each.take(going) for each in (lanes, games, at, leads))
        return last_leads, endings
