"""Many games with cards at once, for the win chance, the odds and `simulate`."""

from functools import lru_cache
from typing import Any, cast

import numpy as np

from dicesports.analysis.exact.markov_chain import Ints
from dicesports.analysis.simulate.matches import Matches
from dicesports.core.conditions import ALWAYS
from dicesports.sports.cricket.cards.playing import innings
from dicesports.sports.cricket.cards.playing.innings import Deck, Dice, Laws, Start
from dicesports.sports.cricket.cards.playing.rules import CardInnings
from dicesports.sports.cricket.engine.choices import SHOTS, Actor
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Situation, bowler_of


def suits(rules: CricketRules) -> bool:
    """Whether the cards and the three shots are all that decide a ball, as in the shipped game."""
    options = [option for choice in rules.choices for option in choice.options]
    shots = len(rules.choices) == 1 and tuple(option.word for option in options) == SHOTS
    plain = all(case == (ALWAYS, None) for case in rules.option_cases) and not rules.switches
    batting = shots and not rules.choices[0].by_fielding
    return plain and rules.innings_alike and not rules.retiring and (batting or not options)


class CardMatches(Matches):
    """Both captains follow their rules of thumb. The easy level plays the cards as printed."""

    cost = 4
    abreast = 1 << 13

    def innings(self, games: Ints, now: Any) -> Ints:
        side = self.rules.schedule.side(self.turn)
        own = cast(CardInnings, self.rules.for_side(side))
        assert own.overs
        chasing = self.rules.schedule.is_chase(self.turn)
        needs = self.targets(games) if chasing else np.full(len(games), innings.NO_TARGET)

        def shots(balls_left: Ints, in_hand: Ints, need: Ints) -> Any:
            return own.batting_captain.shot(balls_left, in_hand, need if chasing else None)

        runs, rolls = innings.play(
            _deck(own),
            Laws(own.overs, own.balls_an_over, own.wickets, own.free_hits),
            np.arange(len(own.batters))[None],
            np.array([_bowlers(own, now)]),
            needs,
            self.cards_dice(games),
            _start(own, now),
            shots if own.choices and self.levels[side] != "easy" else None,
        )
        self.rolls += rolls
        return runs

    def cards_dice(self, games: Ints) -> Dice:
        """A game's rolls don't depend on the other games, so that hints compare like with like."""
        dice = innings.fair_dice(np.random.default_rng(self.rng.integers(1 << 62)))

        def roll(going: Ints) -> tuple[Ints, Ints]:
            first, second = dice(games)
            return first.take(going), second.take(going)

        return roll


@lru_cache(maxsize=8)
def _deck(own: CardInnings) -> Deck:
    return Deck(own.cards[own.side].batters, [each.card for each in own.attack])


def _bowlers(own: CardInnings, now: Situation) -> list[int]:
    """One for every over. Those that have begun are all given to the latest bowler."""
    bowled, last = own.bowled(now)
    return [last or 0] * sum(bowled) + own.fielding_captain.rest(bowled, last)


def _start(own: CardInnings, now: Situation) -> Start:
    start = Start(now.balls, now.wickets, now.striker, now.partner, now.free_hit)
    if now.actor is not Actor.DICE or not bowler_of(own, now):
        return start
    shot = own.shot_of(now)
    return start._replace(shot=SHOTS.index(shot)) if shot else start._replace(referred=True)
