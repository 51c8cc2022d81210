"""Choosing an eleven, its order and its bowlers, and how a game's rules carry their cards."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from dicesports.cards.charts import WAYS, Counts, counts_of, is_whole
from dicesports.cards.section import MEND, fields_of, refusal
from dicesports.cards.sets import BATTING, CardSet, CardTeam, LineUp, Player, Side
from dicesports.cards.turns import Turns
from dicesports.errors import DiceSportsError
from dicesports.rulefile.nodes import Node
from dicesports.sports.cricket.cards.charts import BATTING_ROWS, BOWLED_AGAIN, BOWLING, BOWLING_ROWS

SIDE = 11
# Averages count overs of six balls, whatever was played.
USUAL_OVER = 6
# Nobody may bowl more than a fifth of the overs, so a side needs five bowlers.
FEWEST_BOWLERS = 5
# The opening overs, the middle and the last few.
PHASES = 3
MOST_USE = 100_000
# The most bowlers that a captain is offered without asking for them.
_MOST_OFFERED = 7
# In choosing batters, playing a match counts for as much as scoring this many runs.
_RUNS_A_MATCH = 10


class CardBowler(NamedTuple):
    position: int
    card: Counts
    # How much of each phase they really bowled. Only its size beside the others' matters.
    use: tuple[int, ...]


class Eleven(NamedTuple):
    batters: tuple[Counts, ...]
    # The first of them opens the bowling.
    bowlers: tuple[CardBowler, ...]
    # The wicket-keeper's position.
    keeper: int
    # Whether the cards are from women's cricket, which a Cricsheet file has to say.
    women: bool = False


def phase_of(over: int, overs: int) -> int:
    """Of twenty overs, the first six are phase 0 and the last four are phase 2."""
    return (10 * over >= 3 * overs) + (5 * over >= 4 * overs)


def can_end_an_over(card: Counts) -> bool:
    """Whether at least a tenth of a bowler's card is a fair ball."""
    unfair = sum(card[BOWLING_ROWS.index(row)] for row in BOWLED_AGAIN)
    return 10 * unfair <= 9 * WAYS


def read_eleven(node: Node) -> Eleven:
    """What `side_document` wrote. Raises if it has been damaged."""
    fields = fields_of(node, ("batters", "bowlers", "keeper"), women=False)
    batters = tuple(_card(each, BATTING_ROWS) for each in fields["batters"].each())
    bowlers = tuple(map(_bowler, fields["bowlers"].each()))
    positions = {each.position for each in bowlers}
    if len(batters) != SIDE or not FEWEST_BOWLERS <= len(positions) == len(bowlers):
        node.fault(f"A side needs {SIDE} batters, of whom {FEWEST_BOWLERS} or more bowl.", MEND)
    keeper = fields["keeper"].number(1, SIDE)
    eleven = Eleven(batters, bowlers, keeper, fields["women"].value is True)
    node.source.problems.stop_if_any()
    return eleven


def _card(node: Node, rows: Sequence[str]) -> Counts:
    counts = tuple(each.value for each in node.each())
    if not is_whole(rows, counts):
        raise refusal(node, f"A card is {len(rows)} whole numbers that add up to {WAYS}.")
    return counts


def _bowler(node: Node) -> CardBowler:
    fields = fields_of(node, CardBowler._fields)
    card = _card(fields["card"], BOWLING_ROWS)
    use = tuple(each.number(0, MOST_USE) for each in fields["use"].each())
    if len(use) != PHASES:
        node.fault(f"A bowler's use is {PHASES} numbers.", MEND)
    if not can_end_an_over(card):
        node.fault("A bowler's card has too many wides and no-balls to finish an over.", MEND)
    return CardBowler(fields["position"].number(1, SIDE), card, use)


def usual_line_up(_card_set: CardSet, team: CardTeam, _game: int = 0) -> LineUp:
    """The five busiest bowlers, the wicket-keeper and the busiest batters, in their usual order."""
    bowlers = sorted(filter(_bowls, team.players), key=_overs, reverse=True)[:FEWEST_BOWLERS]
    keeper = max(team.players, key=_stumpings)
    batters = sorted(team.players, key=_batting, reverse=True)
    wanted = [*bowlers, *[keeper] * bool(_stumpings(keeper)), *batters]
    return _line_up(team, list(dict.fromkeys(each.id for each in wanted))[:SIDE])


def _line_up(team: CardTeam, chosen: Sequence[str]) -> LineUp:
    order = tuple(each.id for each in team.players if each.id in chosen)
    return LineUp(order, _attack(team, order, ()))


def season(card_set: CardSet, team: CardTeam) -> Iterator[Callable[[], Side]]:
    """Players take turns by the matches that they played, in elevens that keep their balance."""

    def side(chosen: list[str]) -> Side:
        return Side(card_set, team, _line_up(team, chosen))

    # A table of averages may not say how many matches anyone played.
    key = "matches" if any(each.figure("matches") for each in team.players) else "innings"
    turns = Turns({each.id: each.figure(key) + 1e-6 for each in team.players}, SIDE)
    bowlers = {each.id for each in team.players if each.role in ("bowler", "all-rounder")}
    # A keeper who made no stumping isn't known as one, so only a known regular is a must.
    keepers = {each.id for each in team.players if _stumpings(each)}
    needs_keeper = sum(turns.shares[each] for each in keepers) >= 1
    attack_size = min(int(sum(turns.shares[each] for each in bowlers)), FEWEST_BOWLERS)
    while True:
        due = turns.next_game()
        needed = [each for each in due if each in bowlers][:attack_size]
        needed += [each for each in due if each in keepers][:needs_keeper]
        turns.take(chosen := list(dict.fromkeys((*needed, *due)))[:SIDE])
        yield partial(side, chosen)


def legal_line_up(side: Side, chosen: tuple[str, ...]) -> LineUp:
    """Anyone in the eleven may be asked to bowl. There are no substitutes."""
    return LineUp(side.line_up.batters, _attack(side.team, side.line_up.batters, chosen))


def _attack(team: CardTeam, order: Sequence[str], chosen: Sequence[str]) -> tuple[str, ...]:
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


def side_document(side: Side) -> dict[str, Any]:
    card_set, team, (order, defence, _), _ = side
    bowlers = [
        {"position": order.index(each.id) + 1}
        | {"card": list(bowling_card(card_set, each)), "use": list(_use(each))}
        for each in map(team.by_id.__getitem__, defence)
    ]
    batters = [list(batting_card(team.by_id[each])) for each in order]
    keeper = order.index(_keeper(team, order, defence)) + 1
    women = {"women": True} if card_set.details.get("gender") == "female" else {}
    return {"batters": batters, "bowlers": bowlers, "keeper": keeper} | women


def batting_card(player: Player) -> Counts:
    return counts_of(BATTING_ROWS, player.cards[BATTING])


def bowling_card(card_set: CardSet, player: Player) -> Counts:
    """Anyone who never bowled has the card of the league's average occasional bowler."""
    return counts_of(BOWLING_ROWS, player.cards.get(BOWLING) or card_set.details["occasional"])


def _keeper(team: CardTeam, order: Sequence[str], bowlers: Sequence[str]) -> str:
    """Whoever made most stumpings or, if nobody made any, the lowest batter who doesn't bowl."""
    players = [team.by_id[each] for each in reversed(order)]
    return max(players, key=lambda p: (p.id not in bowlers, _stumpings(p), not _bowls(p))).id


def _bowls(player: Player) -> bool:
    return BOWLING in player.cards


def _use(player: Player) -> tuple[int, ...]:
    return tuple(player.details.get("use", [0] * PHASES))


def _overs(player: Player) -> float:
    return sum(_use(player)) * (player.figure("matches") + 1)


def _stumpings(player: Player) -> float:
    return player.figure("stumpings")


def _batting(player: Player) -> float:
    return player.figure("runs") + _RUNS_A_MATCH * player.figure("matches")
