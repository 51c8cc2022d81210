"""Choosing an eleven, its order and its bowlers."""

from collections.abc import Sequence

from dicesports.cards.sets import BATTING, CardSet, CardTeam, LineUp, Player, Side
from dicesports.errors import DiceSportsError
from dicesports.sports.cricket.cards.charts import (
    BATTING_ROWS,
    BOWLING,
    BOWLING_ROWS,
    Counts,
    counts_of,
)
from dicesports.sports.cricket.cards.elevens import FEWEST_BOWLERS, PHASES, SIDE, CardBowler, Eleven

# The most bowlers that a captain is offered without asking for them.
_MOST_OFFERED = 7
# In choosing batters, playing a match counts for as much as scoring this many runs.
_RUNS_A_MATCH = 10


def usual(team: CardTeam) -> LineUp:
    """The five busiest bowlers, the wicket-keeper and the busiest batters, in their usual order."""
    bowlers = sorted(filter(_bowls, team.players), key=_overs, reverse=True)[:FEWEST_BOWLERS]
    keeper = max(team.players, key=_stumpings)
    batters = sorted(team.players, key=_batting, reverse=True)
    wanted = [*bowlers, *[keeper] * bool(_stumpings(keeper)), *batters]
    chosen = list(dict.fromkeys(each.id for each in wanted))[:SIDE]
    order = tuple(each.id for each in team.players if each.id in chosen)
    return LineUp(order, attack(team, order, ()))


def attack(team: CardTeam, order: Sequence[str], chosen: Sequence[str]) -> tuple[str, ...]:
    """Those chosen, with others of the eleven unless there are five already. The first opens."""
    for each in chosen:
        if each not in order:
            name = team.by_id[each].name
            raise DiceSportsError(f"{name} is not in the eleven of {team.name}, so can't bowl.")
    chosen = list(dict.fromkeys(chosen))
    if len(chosen) >= FEWEST_BOWLERS:
        return tuple(chosen)
    keeper = _keeper(team, order, ())
    others = [team.by_id[each] for each in reversed(order) if each not in chosen]
    others.sort(key=lambda each: (not _bowls(each), each.id == keeper, -sum(_use(each))))
    room = min(max(len(chosen) + sum(map(_bowls, others)), FEWEST_BOWLERS), _MOST_OFFERED)
    others = others[: room - len(chosen)]
    opener = max(others, key=lambda each: _use(each)[0])
    return tuple(dict.fromkeys((*chosen, opener.id, *(each.id for each in others))))


def eleven(side: Side) -> Eleven:
    team, (order, defence, _) = side.team, side.line_up
    bowlers = tuple(
        CardBowler(order.index(each.id) + 1, bowling_card(side.card_set, each), _use(each))
        for each in map(team.by_id.__getitem__, defence)
    )
    batters = tuple(batting_card(team.by_id[each]) for each in order)
    keeper = order.index(_keeper(team, order, defence)) + 1
    return Eleven(batters, bowlers, keeper, side.card_set.details.get("gender") == "female")


def batting_card(player: Player) -> Counts:
    counts = counts_of(BATTING_ROWS, player.cards[BATTING])
    assert counts
    return counts


def bowling_card(card_set: CardSet, player: Player) -> Counts:
    """Anyone who never bowled has the card of the league's average occasional bowler."""
    counts = counts_of(BOWLING_ROWS, player.cards.get(BOWLING) or card_set.details["occasional"])
    assert counts
    return counts


def _keeper(team: CardTeam, order: Sequence[str], bowlers: Sequence[str]) -> str:
    """Whoever made most stumpings or, if nobody made any, the lowest batter who doesn't bowl."""
    players = [team.by_id[each] for each in reversed(order)]
    return max(players, key=lambda p: (p.id not in bowlers, _stumpings(p), not _bowls(p))).id


def _bowls(player: Player) -> bool:
    return BOWLING in player.cards


def _use(player: Player) -> tuple[int, ...]:
    return tuple(player.details.get("use", [0] * PHASES))


def _overs(player: Player) -> float:
    return sum(_use(player)) * (player.figures.get("matches", 0) + 1)


def _stumpings(player: Player) -> float:
    return player.figures.get("stumpings", 0)


def _batting(player: Player) -> float:
    return player.figures.get("runs", 0) + _RUNS_A_MATCH * player.figures.get("matches", 0)
