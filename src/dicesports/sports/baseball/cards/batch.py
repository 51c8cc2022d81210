"""Many card games at once, a half-inning at a time, and the computer's manager for all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.arrays import Flags, Floats, Ints
from dicesports.cards.charts import WAYS, Counts
from dicesports.core.position import Position
from dicesports.sports.baseball.analysis.base_out import SETS, base_out_table
from dicesports.sports.baseball.cards import dugouts, manager
from dicesports.sports.baseball.cards.charts import (
    BATTING_ROWS,
    DRIVE_ROWS,
    LONG_DRIVE,
    MOST_ON_STAFF,
    ON_CARDS,
    PITCHERS_CARD,
    PITCHING_ROWS,
    PLAYED,
    BatterCard,
    Squad,
)
from dicesports.sports.baseball.cards.dugouts import FIRST_RELIEVER, Dugout
from dicesports.sports.baseball.cards.rules import CardBaseball, dugouts_of
from dicesports.sports.baseball.engine.plays import PLAYERS, BaseballPlay
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import Baseball

STOLEN, CAUGHT, WALKED = map(PLAYED.index, ("stolen base", "caught stealing", "intentional walk"))
# The shipped game's table for a bunt, by the face of the die.
BUNTS = [PLAYED.index(each) for each in ("bunt single", *["sacrifice bunt"] * 4, "pop out")]


def plays_in(rules: Baseball) -> tuple[BaseballPlay, ...]:
    return tuple(rules.named_plays[name] for name in PLAYED)


def chances(batting: Floats, drive: Floats, pitching: Floats) -> Floats:
    """The chance of each play in `ON_CARDS`, from the throws on each row of the three charts."""
    found = np.zeros((*batting.shape[:-1], len(ON_CARDS)))
    for rows, part in (
        (BATTING_ROWS[1:-1], batting[..., 1:-1]),
        (DRIVE_ROWS, batting[..., :1] * drive / WAYS),
        (PITCHING_ROWS, batting[..., -1:] * pitching / WAYS),
    ):
        found[..., [ON_CARDS.index(row) for row in rows]] += part / WAYS
    return found


def can_steal(states: Ints) -> Flags:
    """Whether there is a runner on first, with second empty."""
    return np.asarray(states & 3 == 1)


# In place of a play: the batter swings, so the cards decide.
SWING = -1
_TO_DRIVE, _TO_PITCHER = 126, 127
_CODES = {LONG_DRIVE: _TO_DRIVE, PITCHERS_CARD: _TO_PITCHER}
_CODES |= {play: at for at, play in enumerate(ON_CARDS)}
_HOME_RUN = ON_CARDS.index("home run")
_ON_SECOND = 2
# In place of an outing's length: the pitcher has been knocked out.
_AT_ONCE = -1


class Deck:
    """Cards as one table of plays, by the card's number and then the throw."""

    def __init__(self, batters: Sequence[BatterCard], pitchers: Sequence[Counts]) -> None:
        parts = (
            (BATTING_ROWS, [each.batting for each in batters]),
            (DRIVE_ROWS, [each.drive for each in batters]),
            (PITCHING_ROWS, pitchers),
        )
        self.plays = np.concatenate([_by_throw(rows, cards) for rows, cards in parts])
        self.first_drive, self.first_pitcher = len(batters), 2 * len(batters)
        self.steal = np.array([each.steal for each in batters])
        self.steal_rate = np.array([each.steal_rate for each in batters])


def _by_throw(rows: Sequence[str], cards: Sequence[Counts]) -> NDArray[np.int8]:
    codes = np.array([_CODES[row] for row in rows], np.int8)
    return np.repeat(np.tile(codes, len(cards)), np.ravel(cards))


@dataclass
class Half:
    """The games whose half-inning is still going, and where each stands."""

    turn: int
    games: Ints
    # The outs and the bases, numbered as in the base-out table.
    state: Ints
    # The card of the runner on first, if there is one.
    runner: Ints

    @property
    def side(self) -> int:
        return self.turn % 2


class Batch:
    """Games with no manager, in which each pitcher's innings are settled beforehand.

    `order` has batters' cards by [side, game, place], and `plans` has pitchers' by [side, game,
    inning]. The last pitcher goes on into extra innings.
    """

    def __init__(
        self, rules: Baseball, deck: Deck, order: Ints, plans: Ints, rng: np.random.Generator
    ) -> None:
        self.rules, self.deck, self.order, self.plans, self.rng = rules, deck, order, plans, rng
        self.table, self.schedule = base_out_table(plays_in(rules), rules.outs), rules.schedule
        # By [side, game]: the place due up, the card of that side's pitcher, and the runs.
        self.place, self.pitcher, self.totals = np.zeros((3, *order.shape[:2]), np.intp)
        self.totals += np.array(rules.head_start)[:, None]
        self.rolls = 0
        # How many games were level when the scheduled play, or the extra inning in hand, ended.
        self.level: int | None = None

    def take_field(self, half: Half) -> None:
        """Pick the pitchers as a half-inning opens."""
        fielding, inning = 1 - half.side, min(half.turn // 2, self.rules.innings - 1)
        self.pitcher[fielding] = self.plans[fielding, :, inning]

    def call(self, half: Half) -> Ints:
        """Make any substitutions, and give SWING or the play that a manager's call led to."""
        return np.full(len(half.games), SWING)

    def record(self, half: Half, batters: Ints, plays: Ints, runs: Ints) -> None:
        """Keep any figures from the plays just made."""

    def dice(self, games: Ints, count: int) -> Ints:
        """A throw of this many dice for each game, numbered from 0 with the last die fastest."""
        self.rolls += len(games)
        return self.rng.integers(0, 6**count, len(games), np.uint16).astype(np.intp)

    def steal(self, half: Half, going: Ints) -> Ints:
        """The plays of the runners who try, given by their places in the half."""
        first, second = np.divmod(self.dice(half.games[going], 2), 6)
        return np.where(first + second + 2 >= self.deck.steal[half.runner[going]], STOLEN, CAUGHT)

    def lead(self, half: Half) -> Ints:
        return np.asarray(
            self.totals[half.side][half.games] - self.totals[1 - half.side][half.games]
        )

    def play(self, resumed: Half | None = None, break_ties: bool = True) -> None:
        """Finish every game, from the start or from part-way through a half-inning."""
        schedule, games = self.schedule, np.arange(self.order.shape[1])
        turn = resumed.turn if resumed else 0
        while games.size:
            self._play_half(resumed or self._opened(turn, games))
            resumed = None
            lead = self.totals[turn % 2][games] - self.totals[1 - turn % 2][games]
            over = np.zeros(len(games), bool)
            if (winning := schedule.winning_lead(turn)) is not None:
                over |= lead >= winning
            if mercy := schedule.mercy_in(turn):
                over |= lead <= -mercy
            if schedule.is_chase(turn):
                over |= lead != 0
                self.level = int((~over).sum()) if self.level is None else self.level
                over |= not break_ties
            elif schedule.is_chase(turn + 1):
                over |= lead < 0
            games, turn = games[~over], turn + 1

    def _opened(self, turn: int, games: Ints) -> Half:
        placed = self.rules.extra_runner and turn >= len(self.schedule.order)
        half = Half(turn, games, np.full(len(games), _ON_SECOND * placed), np.zeros_like(games))
        self.take_field(half)
        return half

    def _play_half(self, half: Half) -> None:
        table, side = self.table, half.side
        order, place, totals = self.order[side].reshape(-1), self.place[side], self.totals[side]
        winning = self.schedule.winning_lead(half.turn)
        while half.games.size:
            games, plays = half.games, self.call(half)
            due = place[games]
            batters = order[games * PLAYERS + due]
            swinging = np.flatnonzero(plays == SWING)
            plays[swinging] = self._swing(side, games[swinging], batters[swinging])
            at = plays * table.states + half.state
            runs, state = table.runs.take(at), table.after.take(at)
            going = state < table.states
            if winning is not None:
                # Short of a home run, the game ends as the winning run scores.
                need = winning - self.lead(half)
                going &= runs < need
                runs = np.where(plays == _HOME_RUN, runs, np.minimum(runs, need))
            totals[games] += runs
            due += table.ends_turn.take(at)
            due[due == PLAYERS] = 0
            place[games] = due
            self.record(half, batters, plays, runs)
            runner = np.where(table.on_first.take(at), batters, half.runner)
            kept = np.flatnonzero(going)
            half = Half(half.turn, games[kept], state[kept], runner[kept])

    def _swing(self, side: int, games: Ints, batters: Ints) -> NDArray[np.int8]:
        deck = self.deck
        plays = deck.plays.take(batters * WAYS + self.dice(games, 3))
        again = np.flatnonzero(plays >= _TO_DRIVE)
        cards = np.where(
            plays[again] == _TO_DRIVE,
            deck.first_drive + batters[again],
            deck.first_pitcher + self.pitcher[1 - side][games[again]],
        )
        plays[again] = deck.plays.take(cards * WAYS + self.dice(games[again], 3))
        return plays


@cache
def _relievers(staff: int) -> Ints:
    """Who comes on, by the relievers who have been used and the rank that is wanted."""
    ranks, used = range(MOST_ON_STAFF), range(1 << staff - 1)
    return np.array([[dugouts.next_reliever(staff, each, at) for at in ranks] for each in used])


class DugoutArrays:
    """One side's `Dugout` in every game. Its batters and pitchers are numbered as in its squad."""

    def __init__(self, squad: Squad, now: Dugout, games: int, first_card: Sequence[int]) -> None:
        self.squad = squad
        # Added to a number, these give the batter's or the pitcher's card in the deck.
        self.batter_card, self.pitcher_card = (first - 1 for first in first_card)
        self.bench_used = np.full(games, now.bench_used)
        self.relievers_used = np.full(games, now.relievers_used)
        self.pitcher = np.full(games, now.pitcher)
        self.pitched, self.allowed = np.full(games, now.pitched), np.full(games, now.allowed)
        self.may_leave, self.hit_for = np.full(games, now.may_leave), np.full(games, now.hit_for)
        innings = np.array([0, *(each.innings for each in squad.staff)])[:, None]
        about = innings, np.arange(dugouts.MOST_ALLOWED + 1), np.arange(len(innings))[:, None] == 1
        # The innings after which a pitcher is spent, by [pitcher, runs allowed].
        self.outing = np.where(dugouts.knocked_out(*about), _AT_ONCE, dugouts.outing(*about))
        self.bats = np.array([0, *(each.bats for each in squad.staff)])
        self.all_relievers = (1 << len(squad.staff) - 1) - 1
        self.next_reliever = _relievers(len(squad.staff))
        benches = range(1 << squad.bench)
        self.next_batter = np.array([[*dugouts.bench_left(squad, used), 0][0] for used in benches])

    def spent(self, games: Ints, between_innings: object, anyway: object = False) -> Ints:
        """Those of these games in which the pitcher is to be replaced, and can be."""
        allowed = np.minimum(self.allowed[games], dugouts.MOST_ALLOWED)
        outing = self.outing[self.pitcher[games], allowed]
        spent = (outing == _AT_ONCE) | (self.pitched[games] >= outing) & between_innings
        spent = (spent | self.hit_for[games] | anyway) & self.may_leave[games]
        return np.flatnonzero(spent & (self.relievers_used[games] != self.all_relievers))


class ManagedBatch(Batch):
    """One match many times over, with the choices that `dugouts` and `manager` make for one."""

    def __init__(
        self,
        rules: CardBaseball,
        tactics: Sequence[bool],
        games: int,
        position: Position,
        rng: np.random.Generator,
    ) -> None:
        """The position is one at which a batter is due. Only a side with `tactics` uses them."""
        situation, batting = position.situation, position.batting
        assert isinstance(situation, Situation)
        now, (first, second) = dugouts_of(situation), rules.cards
        # A situation has the side that is batting first, and a batch has the first side first.
        turned = -1 if batting else 1
        each_side = (now.batting, now.fielding)[::turned]
        self.sides = (
            DugoutArrays(first, each_side[0], games, (0, 0)),
            DugoutArrays(second, each_side[1], games, (len(first.batters), len(first.staff))),
        )
        pitchers = [each.pitching for each in (*first.staff, *second.staff)]
        order = [np.add(each_side[at].order, self.sides[at].batter_card) for at in (0, 1)]
        deck = Deck((*first.batters, *second.batters), pitchers)
        # The managers pick their pitchers as they go, so there are no plans.
        orders, plans = np.repeat(np.array(order)[:, None], games, axis=1), np.zeros(0, np.intp)
        super().__init__(rules, deck, orders, plans, rng)
        places = (situation.matchup.batter, situation.waiting.batter)[::turned]
        for side, own in enumerate(self.sides):
            self.place[side], self.totals[side] = places[side] - 1, position.totals[side]
            self.pitcher[side] = own.pitcher + own.pitcher_card
        self.tactics, self.counted = tactics, np.full(games, now.counted)
        state = SETS * situation.outs + situation.bases
        runner = max(now.runner, 1) + self.sides[batting].batter_card
        self.start = Half(position.turn, np.arange(games), *np.full((games, 2), (state, runner)).T)

    def take_field(self, half: Half) -> None:
        self.counted[:] = False

    def call(self, half: Half) -> Ints:
        side, games, lead = half.side, half.games, self.lead(half)
        own, place = self.sides[side], self.place[side][games] + 1
        self._relieve(half, lead)
        pitcher_up = (place == own.squad.pitchers_place) & ~own.hit_for[games]
        if pitcher_up.any():
            self._hit_for(half, games[pitcher_up], lead[pitcher_up])
            pitcher_up &= ~own.hit_for[games]
        plays = np.full(len(games), SWING)
        outs, bases = np.divmod(half.state, SETS)
        if self.tactics[1 - side] and self.schedule.is_chase(half.turn):
            plays[manager.walks(True, bases, lead) & (bases & 1 == 0)] = WALKED
        if not self.tactics[side]:
            return plays
        if pitcher_up.any():
            can_bunt = (bases > 0) & (bases < 4) & (outs < 2) & (plays == SWING)
            bunting = np.flatnonzero(manager.bunts(pitcher_up, lead) & can_bunt)
            plays[bunting] = np.take(BUNTS, self.dice(games[bunting], 1))
        if (able := np.flatnonzero(can_steal(half.state) & (plays == SWING))).size:
            rate = self.deck.steal_rate[half.runner[able]]
            total = self.totals[:, games[able]].sum(axis=0)
            goes = manager.steals(rate, half.turn, outs[able], place[able], lead[able], total)
            if goes.any():
                plays[able[goes]] = self.steal(half, able[goes])
        return plays

    def record(self, half: Half, batters: Ints, plays: Ints, runs: Ints) -> None:
        games, own, table = half.games, self.sides[1 - half.side], self.table
        own.pitched[games] += ~self.counted[games]
        own.allowed[games] += runs
        at = plays * table.states + half.state
        own.may_leave[games] |= table.ends_turn.take(at) | (table.after.take(at) == table.states)
        self.counted[games] = True

    def _left(self, half: Half) -> int:
        return self.rules.innings - half.turn // 2 - 1

    def _relieve(self, half: Half, lead: Ints) -> None:
        side = 1 - half.side
        own = self.sides[side]
        spent = own.spent(half.games, ~self.counted[half.games])
        if not spent.size:
            return
        games = half.games[spent]
        rank = dugouts.rank_wanted(self._left(half), -lead[spent])
        coming = own.next_reliever[own.relievers_used[games], np.minimum(rank, MOST_ON_STAFF - 1)]
        own.relievers_used[games] |= 1 << coming - FIRST_RELIEVER
        own.pitcher[games], self.pitcher[side][games] = coming, coming + own.pitcher_card
        own.pitched[games] = own.allowed[games] = 0
        own.may_leave[games] = own.hit_for[games] = self.counted[games] = False
        if place := own.squad.pitchers_place:
            self.order[side, games, place - 1] = own.bats[coming] + own.batter_card

    def _hit_for(self, half: Half, games: Ints, lead: Ints) -> None:
        side, own = half.side, self.sides[half.side]
        games = games[own.spent(games, True, dugouts.needs_a_hit(self._left(half), lead))]
        games = games[own.next_batter[own.bench_used[games]] > 0]
        coming = own.next_batter[own.bench_used[games]]
        own.bench_used[games] |= 1 << coming - PLAYERS - 1
        own.hit_for[games] = True
        self.order[side, games, own.squad.pitchers_place - 1] = coming + own.batter_card
