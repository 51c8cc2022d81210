"""Cricket's fast simulator: innings with decisions, in many games at once, a ball at a time.

The games share a short list of distinct `attacks`, and `attack` holds each game's place in it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from dicesports.analysis.arrays import Ints
from dicesports.analysis.best_play.computer import check_level
from dicesports.analysis.simulate.matches import Matches
from dicesports.jobs import Steps
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Actor, Attack, Situation
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.layout import ALL_OUT
from dicesports.sports.cricket.solver.players import (
    FRESH,
    Games,
    PerfectPlayer,
    move_arrays,
    rule_of_thumb_player,
    with_bowler_on,
)
from dicesports.sports.cricket.solver.rules_of_thumb import OWN_SOLVER, rules_of_thumb
from dicesports.sports.cricket.solver.solution import solve_of

# The games played side by side. A small batch stays in the processor's cache. The perfect level
# takes a large one, because it rebuilds every over for each batch, which is as slow as a solve.
BATCH_SIZE = 1 << 15
PERFECT_BATCH_SIZE = 1 << 19


class Playouts(Matches):
    """The perfect level waits for the solver, and plays as medium if the rules are too big."""

    rules: CricketRules
    implements = OWN_SOLVER
    cost = 6

    def __init__(
        self, rules: CricketRules, levels: Sequence[str], rng: np.random.Generator
    ) -> None:
        super().__init__(rules, levels, rng)
        self._arrays = move_arrays(rules)
        for level in levels:
            check_level(level)
        self._usual_levels = ["medium" if level == "perfect" else level for level in levels]
        self._best: PerfectPlayer | None = None
        if "perfect" in levels and rules.has_decisions:
            with suppress(TooBig):
                self._best = PerfectPlayer(self._arrays, solve_of(rules).wait())
        self._perfect = [self._best if level == "perfect" else None for level in levels]
        self.batch_size = PERFECT_BATCH_SIZE if self._best else BATCH_SIZE

    def roll(self, games: Ints, tables: Ints) -> Ints:
        """An outcome for each of these games, from its own table."""
        arrays = self._arrays
        sides = arrays.stride if arrays.shared else arrays.ways[tables // arrays.stride]
        faces = self.rng.integers(0, sides, len(games), np.uint16 if arrays.shared else np.uint32)
        outcomes: Ints = arrays.lands_on.take(tables + faces)
        return outcomes

    def tiebreak_roll(self, games: Ints, tables: Ints, roll: int) -> Ints:
        return self.roll(games, tables * self._arrays.stride)

    def innings(self, games: Ints, now: Any) -> Steps[Ints]:
        before = 1 - self.targets(games)
        # The batting side's lead in every game, once its innings is over.
        leads = np.zeros(self.totals.shape[1], np.intp)
        state = np.full(len(games), self._arrays.batting_states.number(now))
        batch = Games(games, state, before.copy(), np.zeros_like(games))
        attacks, attack = [now.attack], np.zeros_like(games)
        balls, limit = now.balls, self.rules.balls
        under_way = None if now.actor is Actor.CAPTAIN else now
        while batch.game.size:
            yield balls / limit if limit else 1 - batch.game.size / games.size
            if self._best:
                self._best.begin_over(self.turn, balls, batch)
            if now.attack and not under_way:
                attacks, attack = self._pick(attacks, attack, batch)
            batch.lives[:] = np.array([_lives(each) for each in attacks])[attack]
            self._over(balls, batch, attacks, attack, under_way)
            balls, under_way = self._end_of_over(balls), None
            if balls == limit or (batch.state == ALL_OUT).any():
                going = np.flatnonzero((batch.state != ALL_OUT) & (balls != limit))
                leads[batch.game] = batch.lead
                batch, attack = batch.only(going), attack[going]
            if now.attack:
                codes, attack = _distinct(attack * _ROOM + batch.lives)
                after = [_left_with(attacks[code // _ROOM], code % _ROOM) for code in codes]
                # Attacks that are now equal are merged.
                places = {each: place for place, each in enumerate(dict.fromkeys(after))}
                attacks = list(places)
                attack = np.array([places[each] for each in after], np.intp)[attack]
        return leads[games] - before

    def _pick(
        self, attacks: list[Attack | None], attack: Ints, batch: Games
    ) -> tuple[list[Attack | None], Ints]:
        fielding = 1 - self.rules.schedule.side(self.turn)
        before = [each for each in attacks if each]
        if perfect := self._perfect[fielding]:
            bowler = np.empty_like(attack)
            for number, which in _groups(attack):
                bowler[which] = perfect.picks(before[number], batch.only(which))
        else:
            usual, level = rules_of_thumb(self.rules), self._usual_levels[fielding]
            bowler = np.array([usual.bowler(each, level) for each in before])[attack]
        codes, attack = _distinct(attack * _ROOM + bowler)
        return [with_bowler_on(self.rules, before[c // _ROOM], c % _ROOM) for c in codes], attack

    def _end_of_over(self, balls: int) -> int:
        return balls - balls % self.rules.balls_an_over + self.rules.balls_an_over

    def _over(
        self,
        balls: int,
        batch: Games,
        attacks: list[Attack | None],
        attack: Ints,
        under_way: Situation | None,
    ) -> None:
        def bowl(part: Games) -> None:
            for ball in range(balls, self._end_of_over(balls)):
                self._ball(ball, part, under_way if ball == balls else None)

        if not self._best:
            bowl(batch)
            return
        bowlings = np.array([self._best.bowling(each) for each in attacks])
        for bowling, which in _groups(bowlings[attack]):
            self._best.bowl(bowling)
            part = batch.only(which)
            bowl(part)
            batch.update(which, part)

    def _ball(self, balls: int, batch: Games, now: Situation | None) -> None:
        """One legal ball in every game. `now` is where they all stand, if it is already begun."""
        arrays, chase = self._arrays, self.rules.schedule.is_chase(self.turn)
        tables = arrays.own_table[batch.state]
        if now:
            tables[:] = arrays.table[now.table]
        part, which = batch, None
        while True:
            if now and now.rolled is not None:
                move = np.full(len(tables), arrays.number(now.table, now.rolled))
            else:
                move = self.roll(part.game, tables)
                self.rolls += int(np.count_nonzero(part.state))
            if self.rules.has_decisions:
                kept = bool(now and now.actor is Actor.BOWLER)
                self._decide(balls, part, move, striker_kept=kept)
            now = None
            _, state, lead, _ = part
            state[:] = arrays.after[balls + 1 == self._end_of_over(balls)][
                arrays.change[move] + state
            ]
            lead += arrays.runs[move]
            if chase and lead.max() > 0:
                # A chase that is won stops in the same state as a side that is all out.
                state[lead > 0] = ALL_OUT
            if which is not None:
                batch.update(which, part)
            again = np.flatnonzero(arrays.goes_on[move])
            again = again[state[again] != ALL_OUT]
            if not again.size:
                return
            part, which = part.only(again), again if which is None else which[again]
            tables = arrays.next_table[move[again]]
            tables = np.where(tables == FRESH, arrays.own_table[part.state], tables)

    def _decide(self, balls: int, batch: Games, move: Ints, striker_kept: bool) -> None:
        """Turn outcomes into moves, and take the bowlers' spent lives."""
        chase, spent = self.rules.schedule.is_chase(self.turn), []
        batting = self.rules.schedule.side(self.turn)
        for actor, side in (Actor.STRIKER, batting), (Actor.BOWLER, 1 - batting):
            player = rule_of_thumb_player(self._arrays, self._usual_levels[side], actor)
            spends = player.spends(balls, chase, batch, move)
            if perfect := self._perfect[side]:
                perfect.revise(actor, balls, batch, move, spends)
            spent.append(spends)
        striker, bowler = spent
        if striker_kept:
            striker[:] = False
        move[np.flatnonzero(striker)] += self._arrays.count
        by_bowler = np.flatnonzero(bowler & ~striker)
        move[by_bowler] += 2 * self._arrays.count
        batch.lives[by_bowler] -= 1


# `attack * _ROOM + n` packs an attack with a bowler or a count of lives, which are both smaller.
_ROOM = 16


def _lives(attack: Attack | None) -> int:
    return 0 if attack is None or attack.on is None else attack.lives[attack.on]


def _left_with(attack: Attack | None, lives: int) -> Attack | None:
    if attack is None:
        return None
    return attack._replace(
        lives=tuple(lives if at == attack.on else left for at, left in enumerate(attack.lives))
    )


def _distinct(codes: Ints) -> tuple[list[int], Ints]:
    """The codes that occur, and each one's place among them. It is `np.unique` with no sort."""
    occurs = np.bincount(codes) > 0
    return np.flatnonzero(occurs).tolist(), (occurs.cumsum() - 1)[codes]


def _groups(codes: Ints) -> Iterator[tuple[int, Ints]]:
    order = np.argsort(codes.astype(np.min_scalar_type(int(codes.max()))), kind="stable")
    counts = np.bincount(codes)
    for code, which in enumerate(np.split(order, counts.cumsum()[:-1])):
        if which.size:
            yield code, which
