"""What one ball does to an innings, once it is known what the ball was."""

from typing import NamedTuple

from dicesports.core.choices import lasting
from dicesports.sports.cricket.engine.before_ball import from_declaring
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.rules import Batter, CricketRules
from dicesports.sports.cricket.engine.situation import Situation, Tally, bowler_of


class _AtCrease(NamedTuple):
    position: int
    lives: int
    tally: Tally = Tally()


def bowl(
    rules: CricketRules, before: Situation, play: CricketPlay, need: int | None
) -> tuple[Situation, Delivery]:
    crease = [
        _AtCrease(before.striker, before.striker_lives, before.tallies[0]),
        _AtCrease(before.partner, before.partner_lives, before.tallies[1]),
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
        crease[0] = crease[0]._replace(tally=tally)
    for end in range(falling + retires):
        position = gone + end + 3
        crease[end] = _AtCrease(position, rules.batter(position).lives)

    # The one-run penalty for a wide or no-ball is not run, so it doesn't change ends.
    legal = play.legal
    balls = before.balls + legal
    over_up = legal and balls % rules.balls_an_over == 0
    if (play.total - (not legal) + over_up) % 2:
        crease.reverse()
    striker, partner = crease
    after = Situation(
        Actor.DICE,
        before.wickets + falling,
        balls,
        striker.position,
        partner.position,
        striker.lives,
        partner.lives,
        before.attack,
        rules.batter(striker.position).table,
        chosen=() if over_up else lasting(before.chosen),
        bowler_due=over_up and before.attack is not None,
        free_hit=not legal and rules.free_hits and (play.extra == "no-ball" or before.free_hit),
        retired=before.retired + retires,
        tallies=(striker.tally, partner.tally),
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
        (striker.position, partner.position),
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
