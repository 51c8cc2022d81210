# mypy: ignore-errors
"""Whole games with decisions, played roll by roll, many abreast and a ball at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from dicesports.analysis.best_play.computer import check_level
from dicesports.analysis.exact.tiebreak import tiebreaks
from dicesports.core.position import Position, Tiebreak, start
from dicesports.core.rules import Rules
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.situation import Attack, Situation, opening
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.creases import ALL_OUT
from dicesports.sports.cricket.solver.jobs import JOBS
from dicesports.sports.cricket.solver.outcomes import FRESH, Dice, Ints, throws_of
from dicesports.sports.cricket.solver.plan import plan_for
from dicesports.sports.cricket.solver.players import Foresight, Middle, brought_on, thumb_of
from dicesports.sports.cricket.solver.rules_of_thumb import tactics

TIE = -1
# Games played abreast. Few enough stay in the processor's cache; but the perfect level must
# rebuild every over for each batch, which takes about as long as a solve.
ABREAST = 1 << 15
ABREAST_IF_PERFECT = 1 << 19


def play_block(
    rules: Rules,
    levels: Sequence[str],
    games: int,
    rng: np.random.Generator,
    position: Position | None = None,
) -> tuple[Ints, Ints, int]:
    """Each game's totals, its winner or TIE, and all the rolls made, from here or from the start.

    The perfect level waits for the solver, and plays as medium if the rules are too big for it.
    """
    return Playouts(rules, levels, Dice(throws_of(rules), rng)).play(games, position)


class Playouts:
    def __init__(self, rules: Rules, levels: Sequence[str], dice: Dice) -> None:
        self._rules, self._dice, self._throws = rules, dice, throws_of(rules)
        for level in levels:
            check_level(level)
        self._thumbs = ["medium" if level == "perfect" else level for level in levels]
        self._foresight: Foresight | None = None
        if "perfect" in levels and rules.has_decisions:
            with suppress(TooBig):
                self._foresight = Foresight(self._throws, JOBS.wait(plan_for(rules), None))
        self._perfect = [self._foresight if level == "perfect" else None for level in levels]
        self._rolls = self._turn = 0

    def play(self, games: int, position: Position | None = None) -> tuple[Ints, Ints, int]:
        position = position or start(self._rules)
        totals = np.tile(position.totals, (games, 1))
        winners = np.full(games, TIE)
        self._rolls = 0
        if position.result:
            winners[:] = TIE if position.result.winner is None else position.result.winner
            return totals, winners, 0
        abreast = ABREAST_IF_PERFECT if self._foresight else ABREAST
        for first in range(0, games, abreast):
            batch = np.arange(first, min(first + abreast, games))
            if not position.tiebreak:
                self._match(batch, totals, position)
            lead = totals[batch, 0] - totals[batch, 1]
            winners[batch] = np.where(lead, lead < 0, TIE)
            if not self._rules.tie_stands:
                self._break_ties(batch[lead == 0], winners, position.tiebreak or Tiebreak())
        return totals, winners, self._rolls

    def _match(self, batch: Ints, totals: Ints, position: Position) -> None:
        now = position.situation
        assert isinstance(now, Situation)
        for turn in range(position.turn, 2 * self._rules.innings):
            self._turn, batting = turn, turn % 2
            if self._rules.schedule.is_chase(turn):
                batch = batch[totals[batch, 1] <= totals[batch, 0]]
            self._innings(batch, totals[:, batting], totals[:, 1 - batting], now)
            now = opening(self._rules)

    def _innings(self, batch: Ints, own: Ints, other: Ints, now: Situation) -> None:
        crease = np.full(len(batch), self._throws.creases.number(now))
        middle = Middle(batch, crease, own[batch] - other[batch], np.zeros_like(batch))
        attacks, attack = [now.attack], np.zeros_like(batch)
        balls, limit = now.balls, 6 * (self._rules.overs or 0)
        under_way = None if now.actor is Actor.CAPTAIN else now
        while middle.game.size:
            if self._foresight:
                self._foresight.look_at(self._turn, balls, middle)
            if now.attack and not under_way:
                attacks, attack = self._pick(attacks, attack, middle)
            middle.lives[:] = np.array([_lives(each) for each in attacks])[attack]
            self._over(balls, middle, attacks, attack, under_way)
            balls, under_way = balls - balls % 6 + 6, None
            done = middle.game if balls == limit else middle.game[middle.crease == ALL_OUT]
            if done.size:
                going = np.flatnonzero(middle.crease * (balls != limit))
                own[middle.game] = middle.lead + other[middle.game]
                middle, attack = middle.only(going), attack[going]
            if now.attack:
                codes, attack = _distinct(attack * _ROOM + middle.lives)
                after = [_left_with(attacks[code // _ROOM], code % _ROOM) for code in codes]
                # Attacks that have come to the same by different roads are one again.
                places = {each: place for place, each in enumerate(dict.fromkeys(after))}
                attacks = list(places)
                attack = np.array([places[each] for each in after], np.intp)[attack]

    def _pick(
        self, attacks: list[Attack | None], attack: Ints, middle: Middle
    ) -> tuple[list[Attack | None], Ints]:
        fielding = 1 - self._turn % 2
        before = [each for each in attacks if each]
        if foresight := self._perfect[fielding]:
            bowler = np.empty_like(attack)
            for number, which in _groups(attack):
                bowler[which] = foresight.picks(before[number], middle.only(which))
        else:
            thumb, level = tactics(self._rules), self._thumbs[fielding]
            bowler = np.array([thumb.bowler(each, level) for each in before])[attack]
        codes, attack = _distinct(attack * _ROOM + bowler)
        return [brought_on(self._rules, before[c // _ROOM], c % _ROOM) for c in codes], attack

    def _over(
        self,
        balls: int,
        middle: Middle,
        attacks: list[Attack | None],
        attack: Ints,
        under_way: Situation | None,
    ) -> None:
        def bowl(part: Middle) -> None:
            for ball in range(balls, balls - balls % 6 + 6):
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
        throws, chase = self._throws, self._rules.schedule.is_chase(self._turn)
        tables = throws.own_table[middle.crease]
        if now:
            tables[:] = throws.table[now.table]
        part, which = middle, None
        while True:
            if now and now.rolled is not None:
                move = np.full(len(tables), throws.number(now.table, now.rolled))
            else:
                move = self._dice.roll(part.game, tables)
                self._rolls += int(np.count_nonzero(part.crease))
            if self._rules.has_decisions:
                kept = bool(now and now.actor is Actor.BOWLER)
                self._decide(balls, part, move, striker_kept=kept)
            now = None
            _, crease, lead, _ = part
            crease[:] = throws.after[balls % 6 == 5][throws.change[move] + crease]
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
        chase, spent = self._rules.schedule.is_chase(self._turn), []
        for actor, side in (Actor.STRIKER, self._turn % 2), (Actor.BOWLER, 1 - self._turn % 2):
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

    def _break_ties(self, level: Ints, winners: Ints, tiebreak: Tiebreak) -> None:
        def roll(games: Ints, tables: Ints, _: int) -> Ints:
            return self._dice.roll(games, tables * self._throws.stride)

        while level.size:
            lead, rolls = tiebreaks(self._rules).play(tiebreak, level, roll)
            self._rolls += rolls
            winners[level] = lead < 0
            level, tiebreak = level[lead == 0], Tiebreak()


# More than there can be bowlers, or lives: an attack and either one share a number.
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
