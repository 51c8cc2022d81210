"""The rules of an innings of cricket."""

from dicesports.core.events import Referred
from dicesports.core.moves import KEEP, Move
from dicesports.core.tables import RollAgain, Table, look_up
from dicesports.errors import IllegalMove
from dicesports.sports.cricket.engine.bowling import available, refusal
from dicesports.sports.cricket.engine.choices import BOWLER_LIFE, LIFE, Actor, pick, picked
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, Event, LifeSpent
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER, Batter, CricketRules
from dicesports.sports.cricket.engine.situation import Attack, Situation, bowler_of
from dicesports.text import listed

Stepped = tuple[Situation, tuple[Event, ...]]


def options(rules: CricketRules, situation: Situation) -> tuple[str, ...]:
    """The decisions open to `situation.actor`, the default first. The dice have none."""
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
    return after, (BowlerPicked(position, situation.balls // BALLS_AN_OVER),)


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
    return _bowl(rules, situation, play, need)


def _bowl(rules: CricketRules, before: Situation, play: CricketPlay, need: int | None) -> Stepped:
    crease = [(before.striker, before.striker_lives), (before.partner, before.partner_lives)]
    # Law 16: nothing counts once the winning run is made.
    won = need is not None and play.total >= need
    falling = 0 if won else min(play.wickets, rules.wickets - before.wickets)
    out = tuple(position for position, _ in crease[:falling])
    for end in range(falling):
        position = before.wickets + end + 3
        crease[end] = position, _batter(rules, position).lives

    # The one-run penalty for a wide or no-ball is not run, so it doesn't change ends.
    legal = play.legal
    balls = before.balls + legal
    over_up = legal and balls % BALLS_AN_OVER == 0
    if (play.total - (not legal) + over_up) % 2:
        crease.reverse()
    (striker, striker_lives), (partner, partner_lives) = crease
    after = Situation(
        Actor.CAPTAIN if over_up and before.attack else Actor.DICE,
        before.wickets + falling,
        balls,
        striker,
        partner,
        striker_lives,
        partner_lives,
        before.attack,
        _batter(rules, striker).table,
    )
    bowler = bowler_of(rules, before)
    ends = (striker, partner)
    return after, (Delivery(play, before.balls, before.striker, before.partner, bowler, out, ends),)


def _batter(rules: CricketRules, position: int) -> Batter:
    return rules.batters[position - 1] if position <= rules.wickets + 1 else Batter()
