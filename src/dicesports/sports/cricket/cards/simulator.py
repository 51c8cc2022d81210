"""Many games with cards at once, a delivery at a time, for odds, simulations and replays.

For speed this restates the engine's rules for one ball. A test holds it to the engine.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np

from dicesports.analysis.arrays import Ints
from dicesports.analysis.simulate.matches import Matches
from dicesports.cards.charts import WAYS, Counts
from dicesports.jobs import Steps
from dicesports.sports.cricket.cards import charts
from dicesports.sports.cricket.cards.charts import BATTING_ROWS, BOWLING_ROWS
from dicesports.sports.cricket.cards.rules import CardInnings
from dicesports.sports.cricket.engine.rules import BASICS, CARDS_AND_SHOTS
from dicesports.sports.cricket.engine.situation import SHOTS, Actor, Situation, bowler_of

RESULTS = tuple(dict.fromkeys((*BATTING_ROWS, *BOWLING_ROWS)))
_DOT, _NO_BALL, _REFERRED = map(RESULTS.index, (charts.DOT, "no-ball", charts.BOWLERS_CARD))
_EXTRAS = (*charts.BYES, *charts.BOWLED_AGAIN)
_TOTAL = np.array([charts.RUNS.get(row, int(row in _EXTRAS)) for row in RESULTS])
_FAIR = np.array([row not in charts.BOWLED_AGAIN for row in RESULTS])
_OUT = np.array([row in charts.WICKETS for row in RESULTS])
_FREE_HIT_SAVES = np.array([row in charts.BOWLERS_WICKETS for row in RESULTS])
_CHANGES_ENDS = _FAIR & (_TOTAL % 2 == 1)
NO_TARGET = 1 << 40

# Given the games still in play, a roll for each on the batter's card and one on the bowler's.
Dice = Callable[[Ints], tuple[Ints, Ints]]
# Given the balls left, the wickets in hand and the runs needed, a place in SHOTS for each game.
Shots = Callable[[Ints, Ints, Ints], Ints]


class Deck:
    """Cards as arrays that give each roll's place in RESULTS. A card is known by its number."""

    def __init__(self, batting: Sequence[Counts], bowling: Sequence[Counts]) -> None:
        self.batting = _laid_out(BATTING_ROWS, batting, SHOTS)
        self.bowling = _laid_out(BOWLING_ROWS, bowling, SHOTS[:1])
        self.sizes = len(batting), len(bowling)


class Laws(NamedTuple):
    overs: int
    balls_an_over: int
    wickets: int
    free_hits: bool


class Start(NamedTuple):
    """Where the innings stands in every game. Batters are known by their positions."""

    balls: int = 0
    wickets: int = 0
    striker: int = 1
    partner: int = 2
    free_hit: bool = False
    # The shot already chosen for this ball, and whether the ball has gone to the bowler's card.
    shot: int | None = None
    referred: bool = False


class Tallies:
    """How often each card has had each of the RESULTS."""

    def __init__(self, deck: Deck) -> None:
        self.batting, self.bowling = (np.zeros((n, len(RESULTS)), np.int64) for n in deck.sizes)

    def enter(self, batters: Ints, bowlers: Ints, results: Ints) -> None:
        for counts, cards in ((self.batting, batters), (self.bowling, bowlers)):
            found = np.bincount(cards * len(RESULTS) + results, minlength=counts.size)
            counts += found.reshape(counts.shape)


def play(
    deck: Deck,
    laws: Laws,
    orders: Ints,
    bowlers: Ints,
    needs: Ints,
    dice: Dice,
    start: Start | None = None,
    shots: Shots | None = None,
    tallies: Tallies | None = None,
) -> tuple[Ints, int]:
    """The runs added in each game, and the rolls made in all.

    `orders` has each game's batting cards by position, and `bowlers` its bowling card for each
    over. Either may be one row, for every game. With no `shots`, cards are played as printed.
    """
    start, count, limit = start or Start(), len(needs), laws.overs * laws.balls_an_over
    over_of, within = np.divmod(np.arange(limit + 1), laws.balls_an_over)
    over_is_up = within == 0
    games, scored, rolls = np.arange(count), np.zeros(count, np.intp), 0
    orders = np.broadcast_to(orders, (count, orders.shape[1]))
    plan = games * laws.overs * (len(bowlers) > 1)
    striker, partner = orders[:, start.striker - 1].copy(), orders[:, start.partner - 1].copy()
    balls, wickets = np.full(count, start.balls), np.full(count, start.wickets)
    runs, free = np.zeros(count, np.intp), np.full(count, start.free_hit)
    chosen, referred = start.shot, start.referred
    while games.size:
        first, second = dice(games)
        card = striker * len(SHOTS)
        if chosen is not None:
            card += chosen
        elif shots:
            card += shots(limit - balls, laws.wickets - wickets, needs - runs)
        result = deck.batting.take(card * WAYS + first)
        bowler = bowlers.take(plan + over_of.take(balls))
        again = games if referred else np.flatnonzero(result == _REFERRED)
        result[again] = deck.bowling.take(bowler[again] * WAYS + second[again])
        rolls += len(again) + len(games) * (not referred)
        chosen, referred = None, False

        fair = _FAIR.take(result)
        if laws.free_hits:
            on_free_hit = np.flatnonzero(free)
            result[on_free_hit[_FREE_HIT_SAVES[result[on_free_hit]]]] = _DOT
            free = ~fair & (free | (result == _NO_BALL))
        if tallies:
            tallies.enter(striker, bowler, result)
        runs += _TOTAL.take(result)
        balls += fair
        out = np.flatnonzero(_OUT.take(result))
        wickets[out] += 1
        striker[out] = orders[games[out], np.minimum(wickets[out] + 1, laws.wickets)]
        change = (partner - striker) * (
            _CHANGES_ENDS.take(result) ^ (fair & over_is_up.take(balls))
        )
        striker += change
        partner -= change

        over = (balls == limit) | (wickets == laws.wickets) | (runs >= needs)
        if over.any():
            scored[games[over]] = runs[over]
            going = np.flatnonzero(~over)
            games, plan, striker, partner, balls, wickets, runs, needs = (
                each.take(going)
                for each in (games, plan, striker, partner, balls, wickets, runs, needs)
            )
            free = free.take(going)
    return scored, rolls


def fair_dice(rng: np.random.Generator) -> Dice:
    def roll(games: Ints) -> tuple[Ints, Ints]:
        first, second = rng.integers(0, WAYS, (2, len(games)), np.uint16).astype(np.intp)
        return first, second

    return roll


def _laid_out(rows: Sequence[str], cards: Sequence[Counts], shots: Sequence[str]) -> Ints:
    place = {row: at for at, row in enumerate(RESULTS)}
    found = (row for card in cards for shot in shots for row in charts.results(rows, card, shot))
    return np.fromiter(map(place.__getitem__, found), np.intp)


class CardMatches(Matches):
    """Both captains follow their rules of thumb. The easy level plays the cards as printed."""

    implements = BASICS | CARDS_AND_SHOTS | {"free_hit=yes"}
    cost = 4
    batch_size = 1 << 13

    def innings(self, games: Ints, now: Any) -> Steps[Ints]:
        # A batch is small enough to be one step.
        yield 0
        side = self.rules.schedule.side(self.turn)
        own = cast(CardInnings, self.rules.for_side(side))
        assert own.overs
        chasing = self.rules.schedule.is_chase(self.turn)
        needs = self.targets(games) if chasing else np.full(len(games), NO_TARGET)

        def shots(balls_left: Ints, in_hand: Ints, need: Ints) -> Any:
            return own.batting_captain.shot(balls_left, in_hand, need if chasing else None)

        # The overs that have begun are all given to the latest bowler.
        bowled, last = own.bowled(now)
        bowlers = [last or 0] * sum(bowled) + own.fielding_captain.rest(bowled, last)
        runs, rolls = play(
            _deck(own),
            Laws(own.overs, own.balls_an_over, own.wickets, own.free_hits),
            np.arange(len(own.batters))[None],
            np.array([bowlers]),
            needs,
            self.cards_dice(games),
            _start(own, now),
            shots if own.choices and self.levels[side] != "easy" else None,
        )
        self.rolls += rolls
        return runs

    def cards_dice(self, games: Ints) -> Dice:
        """A game's rolls don't depend on the other games, so that hints compare like with like."""
        dice = fair_dice(np.random.default_rng(self.rng.integers(1 << 62)))

        def roll(going: Ints) -> tuple[Ints, Ints]:
            first, second = dice(games)
            return first.take(going), second.take(going)

        return roll


@lru_cache(maxsize=8)
def _deck(own: CardInnings) -> Deck:
    return Deck(own.cards[own.side].batters, [each.card for each in own.attack])


def _start(own: CardInnings, now: Situation) -> Start:
    start = Start(now.balls, now.wickets, now.striker, now.partner, now.free_hit)
    if now.actor is not Actor.DICE or not bowler_of(own, now):
        return start
    shot = own.shot_of(now)
    return start._replace(shot=SHOTS.index(shot)) if shot else start._replace(referred=True)
