"""The rules of an innings of cricket: who may bowl, the choices before a ball, and the ball.

The choices come in this order: the follow-on, a declaration, the bowler, and the file's own.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from dicesports.core.choices import answer, lasting
from dicesports.core.events import Chosen, Passed, Referred
from dicesports.core.moves import KEEP, Choice, Move
from dicesports.core.rules import Explorer
from dicesports.core.tables import Play, RollAgain, Table, look_up
from dicesports.errors import IllegalMove
from dicesports.sports.cricket.engine.events import (
    BowlerPicked,
    CricketPlay,
    Delivery,
    Event,
    LifeSpent,
)
from dicesports.sports.cricket.engine.rules import (
    CARDS_AND_SHOTS,
    WITHIN_AN_INNINGS,
    Batter,
    CricketRules,
)
from dicesports.sports.cricket.engine.situation import (
    BAT_AGAIN,
    BAT_ON,
    BOWLER_LIFE,
    DECLARATION,
    DECLARE,
    ENFORCING,
    FOLLOW_ON,
    LIFE,
    Actor,
    Attack,
    Situation,
    Tally,
    Time,
    bowler_of,
    is_over,
    pick,
    picked,
)
from dicesports.text import listed


def refusal(rules: CricketRules, attack: Attack, bowler: int) -> str | None:
    """Why `rules.bowlers[bowler]` can't bowl the next over, or None if they can."""
    return barred(attack.overs, attack.on, bowler, rules.overs_each, rules.overs)


def barred(
    bowled: Sequence[int], last: int | None, bowler: int, cap: int | None, overs: int | None
) -> str | None:
    """The same, given the overs that each has bowled, who bowled the last, and the limits."""
    if bowler == last:
        return "nobody bowls two overs running"
    if cap is None or overs is None:
        return None
    if bowled[bowler] >= cap:
        return f"they have bowled their {cap}"
    # Of n overs in a row anyone can take every other one, but this bowler not the first.
    after = overs - sum(bowled) - 1
    cover = sum(
        min(cap - own - 1, after // 2) if other == bowler else min(cap - own, (after + 1) // 2)
        for other, own in enumerate(bowled)
    )
    return None if cover >= after else "it would leave a later over with nobody allowed to bowl it"


def available(rules: CricketRules, attack: Attack) -> list[int]:
    """The legal picks as indexes into `rules.bowlers`, the next on the rota first."""
    count = len(rules.bowlers)
    start = 0 if attack.on is None else attack.on + 1
    rota = [(start + ahead) % count for ahead in range(count)]
    return [bowler for bowler in rota if refusal(rules, attack, bowler) is None]


def opening(rules: CricketRules, time: Time | None, innings: int = 1) -> Situation:
    """An innings before anything has been put to either side."""
    first, second = rules.batters[:2]
    attack = None
    if rules.bowlers:
        lives = tuple(bowler.lives for bowler in rules.bowlers)
        attack = Attack((0,) * len(lives), lives, None)
    opened = Situation(Actor.DICE, 0, 0, 1, 2, first.lives, second.lives, attack, first.table)
    return opened._replace(bowler_due=attack is not None, time=time, innings=innings)


def first_situation(rules: CricketRules) -> Situation:
    """How the match opens."""
    time = Time(rules.match_balls) if rules.match_balls else None
    return from_declaring(rules, opening(rules, time))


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


def from_choosing(
    rules: CricketRules, situation: Situation, answered: Chosen | None = None
) -> Situation:
    if not rules.conditions or is_over(rules, situation):
        return situation
    usual = rules.batter(situation.striker).table
    due, chosen, table = rules.next_choice(situation, usual, answered)
    actor = Actor.CHOOSER if due else Actor.DICE
    return situation._replace(actor=actor, asked=due, chosen=chosen, table=table)


def bowl(
    rules: CricketRules, before: Situation, play: CricketPlay, need: int | None
) -> tuple[Situation, Delivery]:
    # Each batter's position, lives and tally.
    crease = [
        (before.striker, before.striker_lives, before.tallies[0]),
        (before.partner, before.partner_lives, before.tallies[1]),
    ]
    gone = before.wickets + before.retired
    # Law 16: nothing counts once the winning run is made.
    won = need is not None and play.total >= need
    safe = won or (before.free_hit and play.how != "run out")
    falling = 0 if safe else min(play.wickets, rules.wickets - gone)
    out = (before.striker, before.partner)[:falling]
    retires = False
    if rules.retiring and not (falling or won):
        tally, retires = _tallied(rules.batter(before.striker), before.tallies[0], play)
        crease[0] = before.striker, before.striker_lives, tally
    for end in range(falling + retires):
        position = gone + end + 3
        crease[end] = position, rules.batter(position).lives, Tally()

    # The one-run penalty for a wide or no-ball is not run, so it doesn't change ends.
    legal = play.legal
    balls = before.balls + legal
    over_up = legal and balls % rules.balls_an_over == 0
    if (play.total - (not legal) + over_up) % 2:
        crease.reverse()
    (striker, striker_lives, striker_tally), (partner, partner_lives, partner_tally) = crease
    after = Situation(
        Actor.DICE,
        before.wickets + falling,
        balls,
        striker,
        partner,
        striker_lives,
        partner_lives,
        before.attack,
        rules.batter(striker).table,
        chosen=() if over_up else lasting(before.chosen),
        bowler_due=over_up and before.attack is not None,
        free_hit=not legal and rules.free_hits and (play.extra == "no-ball" or before.free_hit),
        retired=before.retired + retires,
        tallies=(striker_tally, partner_tally),
        time=before.time and before.time._replace(balls=before.time.balls - legal),
        innings=before.innings,
    )
    delivery = Delivery(
        play,
        before.balls,
        before.striker,
        before.partner,
        bowler_of(rules, before),
        out,
        (striker, partner),
        over_up,
        before.chosen,
        before.free_hit,
        retires,
    )
    return from_declaring(rules, after), delivery


def _tallied(batter: Batter, tally: Tally, play: CricketPlay) -> tuple[Tally, bool]:
    """The striker's tally after this ball, and whether they must now retire."""
    balls = tally.balls + (play.extra != "wide") if batter.balls else 0
    runs = tally.runs + play.runs if batter.retires_at else 0
    retires = balls == batter.balls or (batter.retires_at is not None and runs >= batter.retires_at)
    return Tally(balls, runs), retires


Stepped = tuple[Situation, tuple[Event, ...]]
_CAPTAINS_OPTIONS = {DECLARATION: (BAT_ON, DECLARE), ENFORCING: (FOLLOW_ON, BAT_AGAIN)}


def options(rules: CricketRules, situation: Situation) -> tuple[str, ...]:
    """The decisions open to `situation.actor`, the default first. The dice have none."""
    if asked := situation.asked:
        return tuple(rules.open_cases(situation, asked.kind) or _CAPTAINS_OPTIONS[asked])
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
        play = look_up(rules.tables[situation.table], move).play
        assert not isinstance(move, str)
        if situation.striker_lives or _bowler_has_life(attack):
            actor = Actor.STRIKER if situation.striker_lives else Actor.BOWLER
            return situation._replace(actor=actor, rolled=move), ()
        return _stands(rules, situation, play, need)
    if answer(move, options(rules, situation), actor) == KEEP:
        if actor is Actor.STRIKER and _bowler_has_life(attack):
            return situation._replace(actor=Actor.BOWLER), ()
        assert situation.rolled is not None
        play = look_up(rules.tables[situation.table], situation.rolled).play
        return _stands(rules, situation, play, need)
    again = situation._replace(actor=Actor.DICE, rolled=None)
    if move == LIFE:
        left = situation.striker_lives - 1
        return again._replace(striker_lives=left), (LifeSpent(actor, situation.striker, left),)
    assert attack and attack.on is not None
    lives = _changed(attack.lives, attack.on, -1)
    spent = LifeSpent(actor, rules.bowlers[attack.on].position, lives[attack.on])
    return again._replace(attack=attack._replace(lives=lives)), (spent,)


def _choose(
    rules: CricketRules, situation: Situation, asked: Choice, move: Move, need: int | None
) -> Stepped:
    if not (cases := rules.open_cases(situation, asked.kind)):
        return _captain_decides(rules, situation, asked, move)
    word = answer(move, cases, asked.chooser)
    chosen = Chosen(asked.kind, word, cases[word].play)
    if not isinstance(chosen.play, CricketPlay):
        return from_choosing(rules, situation, chosen), (chosen,)
    answered = situation._replace(chosen=(*situation.chosen, word))
    after, delivery = bowl(rules, answered, chosen.play, need)
    return after, (chosen, delivery)


def _captain_decides(rules: CricketRules, before: Situation, asked: Choice, move: Move) -> Stepped:
    chosen = Chosen(asked.kind, answer(move, _CAPTAINS_OPTIONS[asked], "captain"))
    now = before._replace(actor=Actor.DICE, asked=None)
    if move == DECLARE and now.time:
        return now._replace(time=now.time._replace(declared=True)), (chosen,)
    if move == BAT_ON:
        return from_picking(rules, now), (chosen,)
    events = (chosen, Passed()) if move == FOLLOW_ON else (chosen,)
    return from_declaring(rules, now), events


def _changed(counts: tuple[int, ...], at: int, by: int) -> tuple[int, ...]:
    return (*counts[:at], counts[at] + by, *counts[at + 1 :])


def _pick(rules: CricketRules, situation: Situation, attack: Attack, move: Move) -> Stepped:
    positions = [bowler.position for bowler in rules.bowlers]
    position = picked(move)
    if position is None:
        raise IllegalMove("A bowler must first be picked for this over.")
    if position not in positions:
        raise _no_pick(rules, attack, f"Number {position} is not a bowler.")
    bowler = positions.index(position)
    if reason := refusal(rules, attack, bowler):
        raise _no_pick(rules, attack, f"Number {position} can't bowl this over: {reason}.")
    # With no cap the count changes nothing, and would make every over a new situation.
    overs = _changed(attack.overs, bowler, 1) if rules.overs else attack.overs
    after = situation._replace(actor=Actor.DICE, attack=attack._replace(overs=overs, on=bowler))
    over = situation.balls // rules.balls_an_over
    return from_choosing(rules, after), (BowlerPicked(position, over),)


def _no_pick(rules: CricketRules, attack: Attack, why: str) -> IllegalMove:
    legal = (rules.bowlers[at].position for at in available(rules, attack))
    return IllegalMove(f"{why} Pick {listed(legal, 'or')}.")


def _bowler_has_life(attack: Attack | None) -> bool:
    return bool(attack and attack.on is not None and attack.lives[attack.on])


def _stands(rules: CricketRules, situation: Situation, play: Play, need: int | None) -> Stepped:
    if isinstance(play, RollAgain):
        after = situation._replace(actor=Actor.DICE, table=play.table, rolled=None)
        return after, (Referred(play.table),)
    assert isinstance(play, CricketPlay)
    after, delivery = bowl(rules, situation, play, need)
    return after, (delivery,)


class CricketExplorer(Explorer):
    """The clock is the legal balls. Twenty overs of plain cricket then have ten situations."""

    rules: CricketRules
    implements = WITHIN_AN_INNINGS | CARDS_AND_SHOTS | {"follow_on", "match_overs", "when.innings"}
    shorter = "Set overs, or make wickets likelier."

    def __init__(self, rules: CricketRules, with_clock: bool = True) -> None:
        super().__init__(rules)
        if with_clock and not rules.match_balls:
            self.limit = rules.balls
            # A bowler's share and a rule about some overs both need the overs to be counted.
            if not (rules.bowlers_differ or rules.last_change):
                self.rules = replace(rules, settings={**rules.settings, "overs": "none"})

    def canonical(self, situation: Situation) -> Situation:
        """It leaves out what matters only to the book, and can be stepped like any other."""
        rules = self.rules
        if situation.actor is Actor.CAPTAIN and not rules.bowlers_differ:
            situation = from_choosing(rules, situation._replace(actor=Actor.DICE))
        attack = situation.attack if rules.bowlers_differ else None
        balls = situation.balls
        if rules.overs is None:
            # From here on, each over is like the last.
            alike = min(balls, rules.last_change * rules.balls_an_over) // rules.balls_an_over
            within = balls % rules.balls_an_over if rules.over_matters else 0
            balls = alike * rules.balls_an_over + within
        # Once the table is known, an option for this ball alone has done all that it does.
        chosen = situation.chosen if situation.asked else lasting(situation.chosen)
        return situation._replace(
            rolled=situation.rolled and rules.tables[situation.table].first_like(situation.rolled),
            balls=balls,
            striker=rules.first_like(situation.striker),
            partner=rules.first_like(situation.partner),
            attack=attack,
            chosen=chosen,
            bowler_due=situation.bowler_due and attack is not None,
        )

    def clock(self, situation: Situation) -> int:
        return situation.balls

    def ticks(self, event: object) -> bool:
        return isinstance(event, Delivery) and event.play.legal

    def rough_size(self) -> int:
        rules = self.rules
        shares = ((rules.overs_each or 0) + 1) ** len(rules.bowlers) if rules.bowlers_differ else 1
        return rules.wickets * shares * self.variety()

    def variety(self) -> int:
        if self.rules.has_cards:
            # Any two of the batters may be in, with either on strike.
            return len(self.rules.batters) ** 2
        openers = self.rules.batters[:2]
        lives = prod(each.lives + 1 for each in openers)
        lives *= prod(each.lives + 1 for each in self.rules.bowlers)
        return lives * prod(max(each.balls or 1, each.retires_at or 1) for each in openers)
