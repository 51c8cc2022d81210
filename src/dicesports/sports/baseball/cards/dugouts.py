"""Who is in the game and who is left, and when a manager usually makes a change.

The rules that take counts are plain arithmetic, so that they serve arrays of many games too.
"""

from typing import Any, NamedTuple

from dicesports.sports.baseball.cards.charts import Squad
from dicesports.sports.baseball.engine.plays import PLAYERS

# A pitcher may stay this many innings past a usual outing, while anyone is left to take over.
MOST_OVER = 3
FIRST_RELIEVER = 2
# Any pitcher who has let in this many runs is knocked out.
MOST_ALLOWED = 7


class Dugout(NamedTuple):
    # The batter in each place, by number in the squad.
    order: tuple[int, ...] = tuple(range(1, PLAYERS + 1))
    # Bit 0 is the first on the bench, or the first reliever. It is set once they have come in.
    bench_used: int = 0
    relievers_used: int = 0
    pitcher: int = 1
    # The innings in which this pitcher has pitched, and the runs that have scored meanwhile.
    pitched: int = 0
    allowed: int = 0
    # Rule 5.10(f), (g): a pitcher must finish with one batter before leaving.
    may_leave: bool = False
    hit_for: bool = False


class Dugouts(NamedTuple):
    batting: Dugout = Dugout()
    fielding: Dugout = Dugout()
    inning: int = 1
    # That of the side batting. It decides which reliever is offered first.
    lead: int = 0
    # The number of the runner on first, if there is one.
    runner: int = 0
    # Whether this half-inning is among those that its pitcher has `pitched`.
    counted: bool = False


def outing(usual: Any, allowed: Any, starter: Any) -> Any:
    """The innings after which a pitcher comes out. A starter goes longer on a good day."""
    more = 1 * (allowed <= 1) + 2 * ((usual >= 7) & (allowed <= 3)) - 1 * (allowed >= 4)
    return usual + starter * more


def knocked_out(usual: Any, allowed: Any, starter: Any) -> Any:
    """Whether a pitcher has let in too many runs to finish the inning."""
    return allowed >= 3 + starter * (3 + (usual >= 7))


def needs_a_hit(innings_left: int, lead: Any) -> Any:
    """Whether even a fresh pitcher is batted for."""
    return (innings_left <= 1) & (lead < 0)


def rank_wanted(innings_left: int, lead: Any) -> Any:
    """How far down the bullpen to go. The closer is kept for the end of a close game."""
    return max(innings_left, 0) + 2 * ((lead < 0) | (lead > 3))


def next_reliever(staff: int, used: int, rank: int) -> int:
    """The first who is left from this rank down, or else the nearest above. 0 if none is."""
    left = [each - FIRST_RELIEVER for each in relievers_left(staff, used)]
    found = [each for each in left if each >= rank] or left[-1:]
    return found[0] + FIRST_RELIEVER if found else 0


def relievers_left(staff: int, used: int) -> list[int]:
    return [FIRST_RELIEVER + at for at in range(staff - 1) if not used >> at & 1]


def bench_left(squad: Squad, used: int) -> list[int]:
    return [PLAYERS + 1 + at for at in range(squad.bench) if not used >> at & 1]


def is_spent(squad: Squad, own: Dugout, between_innings: bool) -> bool:
    """Whether a manager would take the pitcher out now."""
    about = squad.staff[own.pitcher - 1].innings, own.allowed, own.pitcher == 1
    return bool(knocked_out(*about) or (between_innings and own.pitched >= outing(*about)))


def pitchers(squad: Squad, now: Dugouts, innings: int) -> list[int]:
    """Who may pitch to this batter, the manager's pick first."""
    own, between = now.fielding, not now.counted
    left = relievers_left(len(squad.staff), own.relievers_used)
    if not (left and own.may_leave):
        return [own.pitcher]
    most = squad.staff[own.pitcher - 1].innings + MOST_OVER
    must_leave = own.hit_for or (between and own.pitched >= most)
    usual = own.pitcher
    if must_leave or is_spent(squad, own, between):
        rank = rank_wanted(innings - now.inning, -now.lead)
        usual = next_reliever(len(squad.staff), own.relievers_used, rank)
    return list(dict.fromkeys([usual, *[own.pitcher] * (not must_leave), *left]))


def batters(squad: Squad, now: Dugouts, place: int, innings: int) -> list[int]:
    """Who may bat in this place, the manager's pick first. Only pitchers are batted for."""
    own = now.batting
    due, left = own.order[place - 1], bench_left(squad, own.bench_used)
    if place != squad.pitchers_place or own.hit_for:
        return [due, *left]
    if not (own.may_leave and relievers_left(len(squad.staff), own.relievers_used)):
        return [due]
    if is_spent(squad, own, True) or needs_a_hit(innings - now.inning, now.lead):
        return [*left[:1], due, *left[1:]]
    return [due, *left]


def with_pitcher(squad: Squad, own: Dugout, pitcher: int) -> Dugout:
    """Where pitchers bat, a reliever takes the same place in the order."""
    used = own.relievers_used | 1 << pitcher - FIRST_RELIEVER
    order = _placed(own.order, squad.pitchers_place, squad.staff[pitcher - 1].bats)
    return Dugout(order, own.bench_used, used, pitcher)


def with_batter(squad: Squad, own: Dugout, place: int, batter: int) -> Dugout:
    return own._replace(
        order=_placed(own.order, place, batter),
        bench_used=own.bench_used | 1 << batter - PLAYERS - 1,
        hit_for=own.hit_for or place == squad.pitchers_place,
    )


def _placed(order: tuple[int, ...], place: int, batter: int) -> tuple[int, ...]:
    return tuple(batter if at == place else each for at, each in enumerate(order, 1))
