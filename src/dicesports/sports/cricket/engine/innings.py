"""The rules of an innings of cricket."""

from dicesports.core.choices import answer
from dicesports.core.events import Chosen, Passed, Referred
from dicesports.core.moves import KEEP, Choice, Move
from dicesports.core.tables import RollAgain, Table, look_up
from dicesports.errors import IllegalMove
from dicesports.sports.cricket.engine import before_ball
from dicesports.sports.cricket.engine.bowling import available, refusal
from dicesports.sports.cricket.engine.choices import (
    BAT_AGAIN,
    BAT_ON,
    BOWLER_LIFE,
    DECLARATION,
    DECLARE,
    ENFORCING,
    FOLLOW_ON,
    LIFE,
    Actor,
    pick,
    picked,
)
from dicesports.sports.cricket.engine.delivery import bowl
from dicesports.sports.cricket.engine.events import BowlerPicked, Event, LifeSpent
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Attack, Situation, facts
from dicesports.text import listed

Stepped = tuple[Situation, tuple[Event, ...]]
_CAPTAINS_OPTIONS = {DECLARATION: (BAT_ON, DECLARE), ENFORCING: (FOLLOW_ON, BAT_AGAIN)}


def options(rules: CricketRules, situation: Situation) -> tuple[str, ...]:
    """The decisions open to `situation.actor`, the default first. The dice have none."""
    if asked := situation.asked:
        own = rules.choice_rule(asked.kind)
        if own is None:
            return _CAPTAINS_OPTIONS[asked]
        return tuple(own.offered(facts(rules, situation), situation.chosen))
    if situation.actor is Actor.STRIKER:
        return KEEP, LIFE
    if situation.actor is Actor.BOWLER:
        return KEEP, BOWLER_LIFE
    if situation.actor is Actor.CAPTAIN and situation.attack:
        return tuple(pick(rules.bowlers[at].position) for at in available(rules, situation.attack))
    return ()


def is_appeal(table: Table) -> bool:
    """Whether a further roll on this table is the umpire's: it gives a wicket, and never a shot."""
    plays = [each.play for each in table.outcomes if isinstance(each.play, CricketPlay)]
    return any(play.wickets for play in plays) and not any(play.runs for play in plays)


def step(rules: CricketRules, situation: Situation, move: Move, need: int | None = None) -> Stepped:
    """Play one roll or decision. `need` is the runs that would win the match now."""
    actor, attack = situation.actor, situation.attack
    if situation.asked:
        return _choose(rules, situation, situation.asked, move, need)
    if actor is Actor.CAPTAIN and attack:
        return _pick(rules, situation, attack, move)
    if actor is Actor.DICE:
        look_up(rules.tables[situation.table], move)
        assert not isinstance(move, str)
        if situation.striker_lives:
            return situation._replace(actor=Actor.STRIKER, rolled=move), ()
        return _offer_to_bowler(rules, situation._replace(rolled=move), need)
    if move == KEEP:
        stands = _offer_to_bowler if actor is Actor.STRIKER else _stands
        return stands(rules, situation, need)
    again = situation._replace(actor=Actor.DICE, rolled=None)
    if move == LIFE and actor is Actor.STRIKER:
        left = situation.striker_lives - 1
        return again._replace(striker_lives=left), (LifeSpent(actor, situation.striker, left),)
    if move == BOWLER_LIFE and actor is Actor.BOWLER and attack and attack.on is not None:
        lives = _changed(attack.lives, attack.on, -1)
        spent = LifeSpent(actor, rules.bowlers[attack.on].position, lives[attack.on])
        return again._replace(attack=attack._replace(lives=lives)), (spent,)
    choices = listed(options(rules, situation), "or")
    raise IllegalMove(f"The {actor.value} must first choose: {choices}.")


def _choose(
    rules: CricketRules, situation: Situation, asked: Choice, move: Move, need: int | None
) -> Stepped:
    answered = situation._replace(actor=Actor.DICE, asked=None)
    if not (own := rules.choice_rule(asked.kind)):
        return _captain_decides(rules, answered, asked, move)
    play = answer(own, facts(rules, situation), situation.chosen, move).play
    answered = answered._replace(chosen=(*situation.chosen, str(move)))
    chosen = Chosen(asked.kind, str(move), play)
    if not isinstance(play, CricketPlay):
        return before_ball.from_choosing(rules, answered, after=asked.kind), (chosen,)
    after, delivery = bowl(rules, answered, play, need)
    return after, (chosen, delivery)


def _captain_decides(rules: CricketRules, now: Situation, asked: Choice, move: Move) -> Stepped:
    if move not in (offered := _CAPTAINS_OPTIONS[asked]):
        raise IllegalMove(f"The captain must first choose: {listed(offered, 'or')}.")
    chosen = Chosen(asked.kind, str(move))
    if move == DECLARE and now.time:
        return now._replace(time=now.time._replace(declared=True)), (chosen,)
    if move == BAT_ON:
        return before_ball.from_picking(rules, now), (chosen,)
    events = (chosen, Passed()) if move == FOLLOW_ON else (chosen,)
    return before_ball.from_declaring(rules, now), events


def _changed(counts: tuple[int, ...], at: int, by: int) -> tuple[int, ...]:
    return (*counts[:at], counts[at] + by, *counts[at + 1 :])


def _pick(rules: CricketRules, situation: Situation, attack: Attack, move: Move) -> Stepped:
    positions = [bowler.position for bowler in rules.bowlers]
    position = picked(move)
    if position is None:
        raise IllegalMove("A bowler must first be picked for this over.")
    legal = listed((positions[at] for at in available(rules, attack)), "or")
    if position not in positions:
        raise IllegalMove(f"Number {position} is not a bowler. Pick {legal}.")
    bowler = positions.index(position)
    if reason := refusal(rules, attack, bowler):
        raise IllegalMove(f"Number {position} can't bowl this over: {reason}. Pick {legal}.")
    # With no cap the count changes nothing, and would make every over a new situation.
    overs = _changed(attack.overs, bowler, 1) if rules.overs else attack.overs
    after = situation._replace(actor=Actor.DICE, attack=attack._replace(overs=overs, on=bowler))
    over = situation.balls // rules.balls_an_over
    return before_ball.from_choosing(rules, after), (BowlerPicked(position, over),)


def _offer_to_bowler(rules: CricketRules, situation: Situation, need: int | None) -> Stepped:
    attack = situation.attack
    if attack and attack.on is not None and attack.lives[attack.on]:
        return situation._replace(actor=Actor.BOWLER), ()
    return _stands(rules, situation, need)


def _stands(rules: CricketRules, situation: Situation, need: int | None) -> Stepped:
    assert situation.rolled is not None
    play = look_up(rules.tables[situation.table], situation.rolled).play
    if isinstance(play, RollAgain):
        after = situation._replace(actor=Actor.DICE, table=play.table, rolled=None)
        return after, (Referred(play.table),)
    assert isinstance(play, CricketPlay)
    after, delivery = bowl(rules, situation, play, need)
    return after, (delivery,)
