"""A manager's choices: the computer's steals, bunts and walks, and what a person is told.

The computer's changes of pitcher and batter are always the first option, which `dugouts` puts
first. Its rules of thumb are plain arithmetic, so that they serve arrays of many games too.
"""

from functools import lru_cache
from typing import Any

from dicesports.core.match import options
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.core.tables import Play, settle
from dicesports.sports.baseball.cards.charts import reaches_base
from dicesports.sports.baseball.cards.rules import PITCHER, SideRules, dugouts_of
from dicesports.sports.baseball.engine.half import PICKING
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.terms import batting_team
from dicesports.text import percent, plural

STEAL, BUNT, WALK = "steal", "bunt", "walk"
_ON_THIRD = 4


def steals(rate: Any, turn: int, outs: Any, place: Any, lead: Any, total: Any) -> Any:
    """As often as the runner really ran, in a hundred chances, unless the game is one-sided.

    The state of the game stands in for a die, so that the same position gets the same answer.
    """
    lot = (37 * turn + 61 * outs + 43 * place + 17 * lead + 29 * total + 50) % 101
    return (lot < rate) & (abs(lead) <= 5)


def bunts(pitcher_is_up: Any, lead: Any) -> Any:
    return pitcher_is_up & (lead >= -2)


def walks(chase: bool, bases: Any, lead: Any) -> Any:
    """With the winning run on third, the batter's run can't matter, and a force helps."""
    return chase & (bases & _ON_THIRD > 0) & (lead == 0)


def decision(whole: Rules, position: Position) -> str:
    rules = whole.for_side(position.batting)
    assert isinstance(rules, SideRules)
    offered, situation, lead = options(rules, position), position.situation, position.lead
    assert isinstance(situation, Situation)
    now, place = dugouts_of(situation), situation.matchup.batter
    if WALK in offered and walks(position.schedule.is_chase(position.turn), situation.bases, lead):
        return WALK
    if BUNT in offered and bunts(
        place == rules.batting.pitchers_place and not now.batting.hit_for, lead
    ):
        return BUNT
    if STEAL in offered and situation.bases & 1:
        rate = rules.batting.batters[now.runner - 1].steal_rate
        if steals(rate, position.turn, situation.outs, place, lead, sum(position.totals)):
            return STEAL
    return offered[0]


def offer(game: BaseballGame, number: int) -> dict[str, str]:
    """The name, and how this batter and pitcher would match up."""
    side, situation = game.position.batting, game.position.situation
    assert isinstance(situation, Situation)
    rules = game.rules.for_side(side)
    assert isinstance(rules, SideRules)
    own, other, now = rules.batting, rules.fielding, dugouts_of(situation)
    due, place = now.batting.order[situation.matchup.batter - 1], situation.matchup.batter
    if situation.choice != PICKING:
        chance = reaches_base(own.batters[number - 1], other.staff[now.fielding.pitcher - 1])
        note = f"On base {percent(chance, 0)}"
        if number != due and place == own.pitchers_place and not now.batting.hit_for:
            note += ". The pitcher leaves the game"
        return {"label": batting_team(game, side).player(number), "note": note}
    pitcher, on = other.staff[number - 1], now.fielding
    outing = f"Usually goes {plural(pitcher.innings, 'inning')}"
    if number == on.pitcher:
        outing = f"{outing}, and has pitched in {on.pitched}"
    reaches = percent(reaches_base(own.batters[due - 1], pitcher), 0)
    return {"label": pitcher.name, "note": f"This batter on base {reaches}. {outing}"}


@lru_cache(maxsize=64)
def plays_on_a_swing(rules: SideRules, card: str, pitching: int) -> dict[Play, float]:
    """The chance of each play from a batter's card, against the pitcher with this number."""
    tables = {name: rules.tables[name] for name in (card, card.replace("batter", "drive"))}
    return settle(tables | {PITCHER: rules.tables[f"{PITCHER} {pitching}"]})[card].plays
