"""Many games between the same two squads, with the computer's manager in both dugouts."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from dicesports.analysis.exact.markov_chain import Ints
from dicesports.core.position import Position
from dicesports.sports.baseball.cards.game import dugouts, manager
from dicesports.sports.baseball.cards.game.dugouts import FIRST_RELIEVER, Dugout
from dicesports.sports.baseball.cards.game.rules import dugouts_of
from dicesports.sports.baseball.cards.playing.batch import SWING, Batch, Deck, Half
from dicesports.sports.baseball.cards.playing.moves import BUNTS, SETS, WALKED, can_steal, moves_in
from dicesports.sports.baseball.cards.squads import MOST_ON_STAFF, Squad
from dicesports.sports.baseball.engine.plays import PLAYERS
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import Baseball


@cache
def _relievers(staff: int) -> Ints:
    """Who comes on, by the relievers who have been used and the rank that is wanted."""
    ranks, used = range(MOST_ON_STAFF), range(1 << staff - 1)
    return np.array([[dugouts.next_reliever(staff, each, at) for at in ranks] for each in used])


class Managed:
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
        self.innings = np.array([0, *(each.innings for each in squad.staff)])
        self.bats = np.array([0, *(each.bats for each in squad.staff)])
        self.all_relievers = (1 << len(squad.staff) - 1) - 1
        self.next_reliever = _relievers(len(squad.staff))
        benches = range(1 << squad.bench)
        self.next_batter = np.array([[*dugouts.bench_left(squad, used), 0][0] for used in benches])

    def spent(self, games: Ints, between_innings: object, anyway: object = False) -> Ints:
        """Those of these games in which the pitcher is to be replaced, and can be."""
        pitcher, pitched = self.pitcher[games], self.pitched[games]
        about = self.innings[pitcher], self.allowed[games], pitcher == 1
        spent = dugouts.knocked_out(*about) | (pitched >= dugouts.outing(*about)) & between_innings
        spent = (spent | self.hit_for[games] | anyway) & self.may_leave[games]
        return np.flatnonzero(spent & (self.relievers_used[games] != self.all_relievers))


class ManagedBatch(Batch):
    def __init__(
        self,
        rules: Baseball,
        tactics: Sequence[bool],
        games: int,
        position: Position,
        rng: np.random.Generator,
    ) -> None:
        """The position is one at which a batter is due. Only a side with `tactics` uses them."""
        situation, batting = position.situation, position.batting
        assert isinstance(situation, Situation)
        now, (first, second) = dugouts_of(situation), rules.cards
        turned = -1 if batting else 1
        each_side = (now.batting, now.fielding)[::turned]
        self.sides = (
            Managed(first, each_side[0], games, (0, 0)),
            Managed(second, each_side[1], games, (len(first.batters), len(first.staff))),
        )
        pitchers = [each.pitching for each in (*first.staff, *second.staff)]
        order = [np.add(each_side[at].order, self.sides[at].batter_card) for at in (0, 1)]
        super().__init__(
            Deck((*first.batters, *second.batters), pitchers),
            moves_in(rules),
            rules.schedule,
            rules.extra_runner,
            np.repeat(np.array(order)[:, None], games, axis=1),
            rng,
        )
        places = (situation.matchup.batter, situation.waiting.batter)[::turned]
        for side, own in enumerate(self.sides):
            self.place[side], self.totals[side] = places[side] - 1, position.totals[side]
            self.pitcher[side] = own.pitcher + own.pitcher_card
        self.tactics, self.innings = tactics, rules.innings
        self.counted = np.full(games, now.counted)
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
        can_bunt = (bases > 0) & (bases < 4) & (outs < 2)
        bunting = np.flatnonzero(manager.bunts(pitcher_up, lead) & can_bunt & (plays == SWING))
        plays[bunting] = np.take(BUNTS, self.dice(games[bunting], 1))
        able = np.flatnonzero(can_steal(half.state) & (plays == SWING))
        runs, total = self.deck.runs[half.runner[able]], self.totals[:, games[able]].sum(axis=0)
        going = able[manager.steals(runs, half.turn, outs[able], place[able], lead[able], total)]
        plays[going] = self.steal(half, going)
        return plays

    def note(self, half: Half, batters: Ints, plays: Ints, runs: Ints) -> None:
        games, own, moves = half.games, self.sides[1 - half.side], self.moves
        own.pitched[games] += ~self.counted[games]
        own.allowed[games] += runs
        at = plays * moves.states + half.state
        own.may_leave[games] |= moves.ends_turn.take(at) | (moves.after.take(at) == moves.states)
        self.counted[games] = True

    def _left(self, half: Half) -> int:
        return self.innings - half.turn // 2 - 1

    def _relieve(self, half: Half, lead: Ints) -> None:
        side = 1 - half.side
        own = self.sides[side]
        spent = own.spent(half.games, ~self.counted[half.games])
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
