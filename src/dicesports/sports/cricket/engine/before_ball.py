"""The choices before a ball, in order: follow-on, declaration, bowler, and the file's own."""

from dicesports.core.choices import next_due
from dicesports.core.moves import Choice
from dicesports.sports.cricket.engine.choices import DECLARATION, ENFORCING, Actor
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Attack, Situation, Time, facts, is_over


def opening(rules: CricketRules, time: Time | None, innings: int = 1) -> Situation:
    """An innings before anything has been put to either side."""
    first, second = rules.batters[:2]
    attack = None
    if rules.bowlers:
        lives = tuple(bowler.lives for bowler in rules.bowlers)
        attack = Attack((0,) * len(lives), lives, None)
    opened = Situation(Actor.DICE, 0, 0, 1, 2, first.lives, second.lives, attack, first.table)
    return opened._replace(bowler_due=attack is not None, time=time, innings=innings)


def next_innings(rules: CricketRules, ended: Situation, turn: int, lead: int) -> Situation:
    # An over that an innings ends in is used up.
    time = ended.time and Time(
        ended.time.balls - ended.time.balls % rules.balls_an_over, turn < 2 * rules.innings - 1
    )
    opened = opening(rules, time, rules.innings_like[turn // 2 + 1])
    if turn == 2 and rules.follow_on and lead >= rules.follow_on:
        return asking(opened, ENFORCING)
    return from_declaring(rules, opened)


def asking(situation: Situation, choice: Choice) -> Situation:
    return situation._replace(actor=Actor.CHOOSER, asked=choice)


def from_declaring(rules: CricketRules, situation: Situation) -> Situation:
    """Go on to the first choice before a ball, or to its roll. The actor given must be DICE."""
    if situation.time and situation.time.may_declare and not is_over(rules, situation):
        return asking(situation, DECLARATION)
    return from_picking(rules, situation)


def from_picking(rules: CricketRules, situation: Situation) -> Situation:
    if situation.bowler_due:
        return situation._replace(actor=Actor.CAPTAIN, bowler_due=False)
    return from_choosing(rules, situation)


def from_choosing(rules: CricketRules, situation: Situation, after: str | None = None) -> Situation:
    if not rules.conditions or is_over(rules, situation):
        return situation
    now = facts(rules, situation)
    due, chosen = next_due(rules.choices, now, situation.chosen, after)
    table = rules.table_for(now, chosen, rules.batter(situation.striker).table)
    actor = Actor.CHOOSER if due else Actor.DICE
    return situation._replace(actor=actor, asked=due, chosen=chosen, table=table)
