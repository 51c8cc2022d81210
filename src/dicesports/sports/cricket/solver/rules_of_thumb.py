# mypy: ignore-errors
"""Rules of thumb for lives and bowlers, good for any rules file and needing no solve."""

from functools import lru_cache
from typing import NamedTuple

from dicesports.core.linked_tables import settle
from dicesports.core.rules import Rules
from dicesports.core.tables import Play, RollAgain
from dicesports.sports.cricket.engine.bowling import available
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.situation import Attack

# The rules of thumb tell no more balls or wickets than these apart, so they can be tabulated.
FAR_OFF = 12
PLENTY = 3


class Moment(NamedTuple):
    """A roll that a life could undo, and the little else that a rule of thumb looks at."""

    table: str
    play: Play
    # This ball included, and at most FAR_OFF.
    balls_left: int
    # At most PLENTY.
    wickets_left: int
    # The runs that would win, or None unless this is a chase and one ball could draw level.
    need: int | None


class Prospect(NamedTuple):
    """What a roll comes to on average, once any further tables have been rolled."""

    runs: float
    out: float


class Tactics:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._endings = {
            name: {p: chance for p, chance in settled.plays.items() if isinstance(p, CricketPlay)}
            for name, settled in settle(rules.tables).items()
        }
        self.biggest = max(play.total for plays in self._endings.values() for play in plays)

    def balls_left(self, balls: int) -> int:
        return min(6 * self.rules.overs - balls, FAR_OFF) if self.rules.overs else FAR_OFF

    def moment(self, table: str, play: Play, balls: int, wickets: int, need: int | None) -> Moment:
        return Moment(
            table,
            play,
            self.balls_left(balls),
            min(self.rules.wickets - wickets, PLENTY),
            need if need is not None and need <= self.biggest + 1 else None,
        )

    def striker_spends(self, moment: Moment, level: str) -> bool:
        if self._wins(moment):
            return False
        if level == "easy":
            return isinstance(moment.play, CricketPlay) and moment.play.wickets > 0
        if (swing := self._swing(moment)) is not None:
            return swing > 0
        kept, fresh = self._prospects(moment)
        # A life is no use once the innings is over.
        if moment.balls_left <= 2 and kept.runs < fresh.runs:
            return True
        return self.in_danger(moment)

    def bowler_spends(self, moment: Moment, level: str) -> bool:
        if level == "easy":
            return self.is_biggest_hit(moment)
        if (swing := self._swing(moment)) is not None:
            return swing < 0
        kept, fresh = self._prospects(moment)
        if moment.balls_left <= 6 and kept.out <= fresh.out and self.is_biggest_hit(moment):
            return True
        return self.is_let_off(moment)

    def bowler(self, attack: Attack, level: str) -> int:
        """Who should bowl the next over, as an index into `rules.bowlers`."""
        legal = available(self.rules, attack)
        if level == "easy":
            return legal[0]
        return max(legal, key=lambda bowler: attack.lives[bowler] > 0)

    def in_danger(self, moment: Moment) -> bool:
        """Whether the striker is out or likely to be, and another roll would be safer."""
        kept, fresh = self._prospects(moment)
        return kept.out >= 0.5 and kept.out > fresh.out and not self._wins(moment)

    def is_let_off(self, moment: Moment) -> bool:
        """Whether a roll that should have brought a wicket has not."""
        kept, fresh = self._prospects(moment)
        return fresh.out >= 0.5 > kept.out

    def is_biggest_hit(self, moment: Moment) -> bool:
        play = moment.play
        if not isinstance(play, CricketPlay) or play.wickets:
            return False
        most = max(each.total for each in self._endings[moment.table] if not each.wickets)
        return play.runs > 0 and play.total == most > self._prospects(moment)[1].runs

    def gain_at_the_last(self, moment: Moment) -> float:
        """What the batting side gains by another roll, if this one would end the innings."""
        if (swing := self._swing(moment)) is not None:
            return swing
        kept, fresh = self._prospects(moment)
        return fresh.runs - kept.runs if moment.balls_left == 1 else 0.0

    def _kept(self, moment: Moment) -> dict[CricketPlay, float]:
        if isinstance(moment.play, RollAgain):
            return self._endings[moment.play.table]
        assert isinstance(moment.play, CricketPlay)
        return {moment.play: 1.0}

    def _prospects(self, moment: Moment) -> tuple[Prospect, Prospect]:
        """The roll as it stands, and a fresh one."""
        kept, fresh = (
            Prospect(
                round(sum(chance * play.total for play, chance in plays.items()), 12),
                round(sum(chance for play, chance in plays.items() if play.wickets), 12),
            )
            for plays in (self._kept(moment), self._endings[moment.table])
        )
        return kept, fresh

    def _wins(self, moment: Moment) -> bool:
        play, need = moment.play, moment.need
        return isinstance(play, CricketPlay) and need is not None and play.total >= need

    def _swing(self, moment: Moment) -> float | None:
        """The chasing side's gain in chance from a fresh roll, if this ball ends the match."""
        need = moment.need
        if need is None:
            return None

        def chance(play: CricketPlay) -> float | None:
            if play.total >= need:
                return 1.0
            if play.wickets >= moment.wickets_left or (play.legal and moment.balls_left == 1):
                return 0.5 if play.total == need - 1 else 0.0
            return None

        def mean(plays: dict[CricketPlay, float]) -> float:
            # A match that goes on is counted as even.
            chances = ((chance(play), share) for play, share in plays.items())
            return sum(share * (0.5 if won is None else won) for won, share in chances)

        kept = self._kept(moment)
        if moment.balls_left > 1 and any(chance(play) is None for play in kept):
            return None
        return round(mean(self._endings[moment.table]) - mean(kept), 12)


@lru_cache(maxsize=32)
def tactics(rules: Rules) -> Tactics:
    return Tactics(rules)
