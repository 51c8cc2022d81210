"""What is decided before a roll: the half-inning's pitcher, and then the file's own choices."""

from dicesports.core.choices import next_due
from dicesports.core.moves import Choice
from dicesports.sports.baseball.engine.rules import LAST_INNING, BaseballRules
from dicesports.sports.baseball.engine.situation import Matchup, Situation, facts

PICK, PINCH_HIT = "pitcher=", "batter="
PICKING = Choice("pitcher", by_fielding=True)
PINCH_HITTING = Choice("batter")
_ON_SECOND = 2


def opened(rules: BaseballRules, ended: Situation, turn: int) -> Situation:
    """How this turn stands before anything is decided, given how the one before it ended."""
    inning = turn // 2 + 1
    return Situation(
        bases=_ON_SECOND if rules.extra_runner and inning > rules.innings else 0,
        inning=rules.innings_like[min(inning, LAST_INNING)],
        matchup=ended.waiting,
        waiting=ended.matchup,
    )


def opening(rules: BaseballRules, ended: Situation, turn: int) -> Situation:
    situation = opened(rules, ended, turn)
    # The last pitcher, once on, stays on.
    if situation.matchup.pitcher < len(rules.pitchers):
        return situation._replace(choice=PICKING)
    return from_choosing(rules, situation)


def pitchers(rules: BaseballRules, matchup: Matchup) -> list[int]:
    """Who may pitch the next half-inning. Nobody comes back, or comes on out of order."""
    spent = matchup.pitched == rules.pitchers[matchup.pitcher - 1].innings
    return list(range(matchup.pitcher + spent, len(rules.pitchers) + 1))


def with_pitcher(rules: BaseballRules, situation: Situation, pitcher: int) -> Situation:
    matchup = situation.matchup
    begun = matchup.pitched + 1 if pitcher == matchup.pitcher else 1
    counted = begun if rules.pitchers[pitcher - 1].innings else 0
    picked = situation._replace(choice=None, matchup=Matchup(matchup.batter, pitcher, counted))
    return from_choosing(rules, picked)


def from_choosing(
    rules: BaseballRules, situation: Situation, after: str | None = None
) -> Situation:
    """Go on to the file's first choice, or the first `after` this one, or else to the roll."""
    usual = rules.batters[situation.matchup.batter - 1].table
    if not rules.conditions:
        return situation if situation.table == usual else situation._replace(table=usual)
    now = facts(situation)
    due, chosen = next_due(rules.choices, now, situation.chosen, after)
    return situation._replace(choice=due, chosen=chosen, table=rules.table_for(now, chosen, usual))
