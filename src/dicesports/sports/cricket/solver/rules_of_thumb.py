"""Rules of thumb for lives, bowlers and declaring, which need no solve and no NumPy.

Most of them compare a roll that is kept with a fresh roll on the same table, which a life buys.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple, cast

from dicesports.analysis.sport import BestPlay, Habit
from dicesports.core.match import options
from dicesports.core.moves import KEEP
from dicesports.core.position import Position
from dicesports.core.tables import Play, RollAgain, look_up, settle
from dicesports.sports.cricket.engine.events import CricketPlay
from dicesports.sports.cricket.engine.innings import available
from dicesports.sports.cricket.engine.rules import BASICS, LIVES, CricketRules
from dicesports.sports.cricket.engine.situation import (
    BAT_ON,
    DECLARATION,
    DECLARE,
    Actor,
    Attack,
    Situation,
    pick,
)

# Any more overs or wickets left count as this many, so that a simulation can list every case.
MOST_OVERS_LEFT = 2
MOST_WICKETS = 3
# The share of the balls left that the other side may expect, if both have still to bat again.
_SHARE_OF_TIME = 0.6
# What this folder's solver and simulator implement. They take far bigger games than the general
# ones do.
OWN_SOLVER = BASICS | LIVES | {"free_hit=yes"}
# The chance of each.
Plays = dict[CricketPlay, float]


class Offer(NamedTuple):
    """The offer of a life: the roll that it could undo, and how near the innings is to its end."""

    table: str
    play: Play
    # This ball included, and at most those of MOST_OVERS_LEFT.
    balls_left: int
    # At most MOST_WICKETS.
    wickets_left: int
    # The runs that would win, or None unless this is a chase and one ball could draw level.
    need: int | None
    free_hit: bool


class Average(NamedTuple):
    """A roll's mean runs and its chance of a wicket, once any further tables have been rolled."""

    runs: float
    out: float


def final_plays(rules: CricketRules) -> dict[str, Plays]:
    """For each table, the chance of each play that a roll on it ends in."""
    return {
        name: {p: chance for p, chance in settled.plays.items() if isinstance(p, CricketPlay)}
        for name, settled in settle(rules.tables).items()
    }


class RulesOfThumb:
    def __init__(self, rules: CricketRules) -> None:
        self.rules = rules
        self._plays = final_plays(rules)
        self._known_averages: dict[tuple[str, Play, bool], list[Average]] = {}
        self.biggest = max(play.total for plays in self._plays.values() for play in plays)

    def balls_left(self, balls: int) -> int:
        most = MOST_OVERS_LEFT * self.rules.balls_an_over
        return min(self.rules.balls - balls, most) if self.rules.balls else most

    def offer(
        self, table: str, play: Play, balls: int, wickets: int, need: int | None, free_hit: bool
    ) -> Offer:
        wickets_left = min(self.rules.wickets - wickets, MOST_WICKETS)
        near = need if need is not None and need <= self.biggest + 1 else None
        return Offer(table, play, self.balls_left(balls), wickets_left, near, free_hit)

    def striker_spends(self, offer: Offer, level: str) -> bool:
        if self._wins(offer):
            return False
        if level == "easy":
            return isinstance(offer.play, CricketPlay) and self._averages(offer)[0].out > 0
        if (gain := self._gain_in_chance(offer)) is not None:
            return gain > 0
        kept, fresh = self._averages(offer)
        # A life is no use once the innings is over, so spend it on any poor roll near the end.
        if offer.balls_left <= 2 and kept.runs < fresh.runs:
            return True
        return self.in_danger(offer)

    def bowler_spends(self, offer: Offer, level: str) -> bool:
        if level == "easy":
            return self.is_biggest_hit(offer)
        if (gain := self._gain_in_chance(offer)) is not None:
            return gain < 0
        kept, fresh = self._averages(offer)
        last_over = offer.balls_left <= self.rules.balls_an_over
        if last_over and kept.out <= fresh.out and self.is_biggest_hit(offer):
            return True
        return self.is_let_off(offer)

    def bowler(self, attack: Attack, level: str) -> int:
        """Who should bowl the next over, as an index into `rules.bowlers`."""
        legal = available(self.rules, attack)
        if level == "easy":
            return legal[0]
        return max(legal, key=lambda bowler: attack.lives[bowler] > 0)

    def in_danger(self, offer: Offer) -> bool:
        """Whether the striker is out or likely to be, and another roll would be safer."""
        kept, fresh = self._averages(offer)
        return kept.out >= 0.5 and kept.out > fresh.out and not self._wins(offer)

    def is_let_off(self, offer: Offer) -> bool:
        """Whether a roll that should have brought a wicket has not."""
        kept, fresh = self._averages(offer)
        return fresh.out >= 0.5 > kept.out

    def is_biggest_hit(self, offer: Offer) -> bool:
        play = offer.play
        if not isinstance(play, CricketPlay) or play.wickets:
            return False
        most = max(each.total for each in self._plays[offer.table] if not each.wickets)
        return play.runs > 0 and play.total == most > self._averages(offer)[1].runs

    def gain_at_the_last(self, offer: Offer) -> float:
        """What the batting side gains by another roll, if this one would end the innings."""
        if (gain := self._gain_in_chance(offer)) is not None:
            return gain
        kept, fresh = self._averages(offer)
        return fresh.runs - kept.runs if offer.balls_left == 1 else 0.0

    def _kept_and_fresh(self, table: str, play: Play, free_hit: bool) -> tuple[Plays, Plays]:
        """What the roll ends in if it stands, and what a fresh one does."""
        assert isinstance(play, RollAgain | CricketPlay)
        kept = self._plays[play.table] if isinstance(play, RollAgain) else {play: 1.0}
        fresh = self._plays[table]
        return (_off_a_free_hit(kept), _off_a_free_hit(fresh)) if free_hit else (kept, fresh)

    def _averages(self, offer: Offer) -> list[Average]:
        """The roll as it stands, and a fresh one."""
        roll = offer.table, offer.play, offer.free_hit
        if roll not in self._known_averages:
            self._known_averages[roll] = [_average(each) for each in self._kept_and_fresh(*roll)]
        return self._known_averages[roll]

    def _wins(self, offer: Offer) -> bool:
        play, need = offer.play, offer.need
        return isinstance(play, CricketPlay) and need is not None and play.total >= need

    def _gain_in_chance(self, offer: Offer) -> float | None:
        """The chasing side's gain in chance from a fresh roll, if this ball ends the match."""
        need = offer.need
        if need is None:
            return None

        def chance(play: CricketPlay) -> float | None:
            if play.total >= need:
                return 1.0
            if play.wickets >= offer.wickets_left or (play.legal and offer.balls_left == 1):
                return 0.5 if play.total == need - 1 else 0.0
            return None

        def mean(plays: Plays) -> float:
            # A match that goes on is counted as even.
            chances = ((chance(play), share) for play, share in plays.items())
            return sum(share * (0.5 if won is None else won) for won, share in chances)

        kept, fresh = self._kept_and_fresh(offer.table, offer.play, offer.free_hit)
        if offer.balls_left > 1 and any(chance(play) is None for play in kept):
            return None
        return round(mean(fresh) - mean(kept), 12)


def _average(plays: Plays) -> Average:
    return Average(
        round(sum(chance * play.total for play, chance in plays.items()), 12),
        round(sum(chance for play, chance in plays.items() if play.wickets), 12),
    )


def _off_a_free_hit(plays: Plays) -> Plays:
    """Only a run out takes a wicket."""
    return {
        play if play.how == "run out" else play._replace(wickets=0): chance
        for play, chance in plays.items()
    }


@lru_cache(maxsize=32)
def rules_of_thumb(rules: CricketRules) -> RulesOfThumb:
    return RulesOfThumb(rules)


class CricketBestPlay(BestPlay[CricketRules]):
    def habit(self, position: Position, level: str) -> Habit | None:
        now = cast(Situation, position.situation)
        if now.actor is Actor.CAPTAIN and now.attack:
            bowler = rules_of_thumb(self.rules).bowler(now.attack, level)
            return Habit(pick(self.rules.bowlers[bowler].position))
        if now.asked == DECLARATION and now.time and level != "easy":
            # Declare once the other side would not expect to catch up in the balls that it gets.
            share = 1.0 if position.schedule.is_chase(position.turn + 1) else _SHARE_OF_TIME
            return Habit(
                BAT_ON, DECLARE, ceil(_runs_a_ball(self.rules) * now.time.balls * share) + 1
            )
        return None if now.rolled else super().habit(position, level)

    def rule_of_thumb(self, position: Position, level: str) -> str:
        now = cast(Situation, position.situation)
        if now.rolled is None:
            return super().rule_of_thumb(position, level)
        usual = rules_of_thumb(self.rules)
        spends = usual.striker_spends if now.actor is Actor.STRIKER else usual.bowler_spends
        return options(self.rules, position)[1] if spends(self._offer(position), level) else KEEP

    def worth_asking(self, position: Position) -> bool:
        """Only a life is asked about, and never for an ordinary ball."""
        if not (position.choice and position.choice.rolled):
            return False
        usual, offer = rules_of_thumb(self.rules), self._offer(position)
        gain = usual.gain_at_the_last(offer)
        if cast(Situation, position.situation).actor is Actor.STRIKER:
            return gain > 0 or usual.in_danger(offer)
        return gain < 0 or usual.is_biggest_hit(offer) or usual.is_let_off(offer)

    def _offer(self, position: Position) -> Offer:
        now = cast(Situation, position.situation)
        assert now.rolled is not None
        play = look_up(self.rules.tables[now.table], now.rolled).play
        gone = now.wickets + now.retired
        usual = rules_of_thumb(self.rules)
        return usual.offer(now.table, play, now.balls, gone, position.need, now.free_hit)


@lru_cache(maxsize=8)
def _runs_a_ball(rules: CricketRules) -> float:
    plays = final_plays(rules)[rules.batters[0].table]
    return sum(chance * play.total for play, chance in plays.items())
