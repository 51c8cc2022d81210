"""Cricket's conditions in words."""

from collections.abc import Iterator

from dicesports import limits
from dicesports.sports.cricket.engine.rules import MOST_OVERS, CricketRules
from dicesports.text import listed, ordinal
from dicesports.wording.conditions import Asked, ConditionWords, numbers, player_words


class CricketConditions(ConditionWords[CricketRules]):
    def phrases(self, asked: Asked) -> Iterator[str]:
        rules = self.rules
        if innings := asked.get("innings"):
            played = sorted(each for each in innings if each <= rules.innings)
            which = listed(map(ordinal, played), "or") if 0 < len(played) <= 3 else ""
            other = f"innings {numbers(innings, last=limits.INNINGS)}"
            yield f"in a side's {f'{which} innings' if which else other}"
        if overs := asked.get("over"):
            yield f"in over{'s' * (len(overs) > 1)} {numbers(overs, last=MOST_OVERS)}"
        if balls := asked.get("ball"):
            balls = frozenset(each for each in balls if each <= rules.balls_an_over) or balls
            yield f"on ball{'s' * (len(balls) > 1)} {numbers(balls)} of an over"
        if wickets := asked.get("wickets"):
            onwards = len(wickets) > 1 and wickets >= set(range(min(wickets), rules.players - 1))
            fallen = f"{min(wickets)} or more" if onwards else numbers(wickets, "or")
            yield f"with {fallen} wicket{'s' * (wickets != {1})} down"
        batter = bowler = ""
        if "batter" in asked:
            roles = {at: each.role for at, each in enumerate(rules.batters, 1)}
            batter = player_words(asked["batter"], roles, "batter")
        if "bowler" in asked:
            roles = {each.position: each.role for each in rules.bowlers}
            bowler = player_words(asked["bowler"], roles, "bowler")
        if batter:
            yield f"when {batter} {f'faces {bowler}' if bowler else 'is on strike'}"
        elif bowler:
            yield f"when {bowler} is bowling"
