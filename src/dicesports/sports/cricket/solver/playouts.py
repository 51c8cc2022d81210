"""Innings with decisions, played roll by roll, many abreast and a ball at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from dicesports.analysis.best_play.computer import check_level
from dicesports.analysis.exact.markov_chain import Ints
from dicesports.analysis.simulate.simulator import Simulator
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER, CricketRules
from dicesports.sports.cricket.engine.situation import Attack, Situation
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.creases import ALL_OUT
from dicesports.sports.cricket.solver.jobs import JOBS
from dicesports.sports.cricket.solver.outcomes import FRESH, Dice, throws_of
from dicesports.sports.cricket.solver.plan import plan_for
from dicesports.sports.cricket.solver.players import Foresight, Middle, brought_on, thumb_of
from dicesports.sports.cricket.solver.rules_of_thumb import tactics

# Games played abreast. Few enough stay in the processor's cache; but the perfect level must
# rebuild every over for each batch, which takes about as long as a solve.
ABREAST = 1 << 15
ABREAST_IF_PERFECT = 1 << 19


class Playouts(Simulator):
    """The perfect level waits for the solver, and plays as medium if the rules are too big."""

    rules: CricketRules
    cost = 6

    def __init__(
        self, rules: CricketRules, levels: Sequence[str], rng: np.random.Generator
    ) -> None:
        super().__init__(rules, levels, rng)
        self._throws = throws_of(rules)
        self._dice = Dice(self._throws, rng)
        for level in levels:
            check_level(level)
        self._thumbs = ["medium" if level == "perfect" else level for level in levels]
        self._foresight: Foresight | None = None
        if "perfect" in levels and rules.has_decisions:
            with suppress(TooBig):
                self._foresight = Foresight(self._throws, JOBS.wait(plan_for(rules), None))
        self._perfect = [self._foresight if level == "perfect" else None for level in levels]
        self.abreast = ABREAST_IF_PERFECT if self._foresight else ABREAST

    def tiebreak_roll(self, games: Ints, tables: Ints, roll: int) -> Ints:
        return self._dice.roll(games, tables * self._throws.stride)

    def innings(self, games: Ints, now: Any) -> Ints:
        before = 1 - self.targets(games)
        # The batting side's lead in every game, once its innings is over.
        leads = np.zeros(self.totals.shape[1], np.intp)
        crease = np.full(len(games), self._throws.creases.number(now))
        middle = Middle(games, crease, before.copy(), np.zeros_like(games))
        attacks, attack = [now.attack], np.zeros_like(games)
        balls, limit = now.balls, self.rules.balls
        under_way = None if now.actor is Actor.CAPTAIN else now
        while middle.game.size:
            if self._foresight:
                self._foresight.look_at(self.turn, balls, middle)
            if now.attack and not under_way:
                attacks, attack = self._pick(attacks, attack, middle)
            middle.lives[:] = np.array([_lives(each) for each in attacks])[attack]
            self._over(balls, middle, attacks, attack, under_way)
            balls, under_way = _end_of_over(balls), None
            done = middle.game if balls == limit else middle.game[middle.crease == ALL_OUT]
            if done.size:
                going = np.flatnonzero(middle.crease * (balls != limit))
                leads[middle.game] = middle.lead
                middle, attack = middle.only(going), attack[going]
            if now.attack:
                codes, attack = _distinct(attack * _ROOM + middle.lives)
                after = [_left_with(attacks[code // _ROOM], code % _ROOM) for code in codes]
                # Attacks that have come to the same by different roads are one again.
                places = {each: place for place, each in enumerate(dict.fromkeys(after))}
                attacks = list(places)
                attack = np.array([places[each] for each in after], np.intp)[attack]
        return leads[games] - before

    def _pick(
        self, attacks: list[Attack | None], attack: Ints, middle: Middle
    ) -> tuple[list[Attack | None], Ints]:
        fielding = 1 - self.rules.schedule.side(self.turn)
        before = [each for each in attacks if each]
        if foresight := self._perfect[fielding]:
            bowler = np.empty_like(attack)
            for number, which in _groups(attack):
                bowler[which] = foresight.picks(before[number], middle.only(which))
        else:
            thumb, level = tactics(self.rules), self._thumbs[fielding]
            bowler = np.array([thumb.bowler(each, level) for each in before])[attack]
        codes, attack = _distinct(attack * _ROOM + bowler)
        return [brought_on(self.rules, before[c // _ROOM], c % _ROOM) for c in codes], attack

    def _over(
        self,
        balls: int,
        middle: Middle,
        attacks: list[Attack | None],
        attack: Ints,
        under_way: Situation | None,
    ) -> None:
        def bowl(part: Middle) -> None:
            for ball in range(balls, _end_of_over(balls)):
                self._ball(ball, part, under_way if ball == balls else None)

        if not self._foresight:
            bowl(middle)
            return
        spells = np.array([self._foresight.spell(each) for each in attacks])
        for spell, which in _groups(spells[attack]):
            self._foresight.bowl(spell)
            part = middle.only(which)
            bowl(part)
            middle.update(which, part)

    def _ball(self, balls: int, middle: Middle, now: Situation | None) -> None:
        """One legal ball in every game. `now` is where they all stand, if it is already begun."""
        throws, chase = self._throws, self.rules.schedule.is_chase(self.turn)
        tables = throws.own_table[middle.crease]
        if now:
            tables[:] = throws.table[now.table]
        part, which = middle, None
        while True:
            if now and now.rolled is not None:
                move = np.full(len(tables), throws.number(now.table, now.rolled))
            else:
                move = self._dice.roll(part.game, tables)
                self.rolls += int(np.count_nonzero(part.crease))
            if self.rules.has_decisions:
                kept = bool(now and now.actor is Actor.BOWLER)
                self._decide(balls, part, move, striker_kept=kept)
            now = None
            _, crease, lead, _ = part
            crease[:] = throws.after[balls + 1 == _end_of_over(balls)][throws.change[move] + crease]
            lead += throws.runs[move]
            if chase and lead.max() > 0:
                crease[lead > 0] = ALL_OUT
            if which is not None:
                middle.update(which, part)
            again = np.flatnonzero(throws.goes_on[move])
            again = again[crease[again] != ALL_OUT]
            if not again.size:
                return
            part, which = part.only(again), again if which is None else which[again]
            tables = throws.next_table[move[again]]
            tables = np.where(tables == FRESH, throws.own_table[part.crease], tables)

    def _decide(self, balls: int, middle: Middle, move: Ints, striker_kept: bool) -> None:
        """Turn outcomes into moves, and take the bowlers' spent lives."""
        chase, spent = self.rules.schedule.is_chase(self.turn), []
        batting = self.rules.schedule.side(self.turn)
        for actor, side in (Actor.STRIKER, batting), (Actor.BOWLER, 1 - batting):
            thumb = thumb_of(self._throws, self._thumbs[side], actor)
            spends = thumb.spends(balls, chase, middle, move)
            if foresight := self._perfect[side]:
                foresight.revise(actor, balls, middle, move, spends)
            spent.append(spends)
        striker, bowler = spent
        if striker_kept:
            striker[:] = False
        move[np.flatnonzero(striker)] += self._throws.count
        by_bowler = np.flatnonzero(bowler & ~striker)
        move[by_bowler] += 2 * self._throws.count
        middle.lives[by_bowler] -= 1


# More than there can be bowlers, or lives: an attack and either one share a number.
_ROOM = 16


def _end_of_over(balls: int) -> int:
    return balls - balls % BALLS_AN_OVER + BALLS_AN_OVER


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
