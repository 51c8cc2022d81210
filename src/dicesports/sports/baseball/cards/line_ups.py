"""Who plays: a team's usual line-up, those of a season, and the squad that a line-up makes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from dicesports.cards.charts import WAYS
from dicesports.cards.sets import BATTING, CardSet, CardTeam, LineUp, Player, Side
from dicesports.cards.turns import Turns
from dicesports.errors import DiceSportsError
from dicesports.sports.baseball.cards import charts
from dicesports.sports.baseball.cards.charts import MOST_ON_BENCH, MOST_ON_STAFF, PITCHING
from dicesports.sports.baseball.engine.plays import PLAYERS

FIELD = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF")
_ROTATION = 5
# The innings of a starter and of a reliever whose figures don't say.
_USUAL_START, _USUAL_RELIEF = 5, 2
# In a league game: the pinch hitters, and the bullpen beside the relievers that a game needs.
_PINCH_HITTERS, _BULLPEN = 4, 1.5
_CLOSERS_SAVES = 14
_STORED_AS = {"steal_rate": "runs"}


def usual(_card_set: CardSet, team: CardTeam, game: int = 0) -> LineUp:
    """The regular at each position, and the starter whose turn it is."""
    starters = rotation(team)
    starter = starters[game % len(starters)]
    able = sorted(team.holders(BATTING), key=lambda each: (_is_pitcher(each), -_turns(each)))
    bats = _pitcher_bats(team, starter) and len(able) >= PLAYERS
    able = [each for each in able if not (bats and each is starter)]
    regulars = list(_positions(able, FIELD if bats else (*FIELD, "DH")).values())
    return _with_reserves(team, _in_order(team, regulars, starter), [starter.id])


def season(card_set: CardSet, team: CardTeam) -> Iterator[Callable[[], Side]]:
    """Each game's starter, fielders, bullpen and bench."""

    def side(starter: Player, fielders: list[Player], ready: list[str]) -> Side:
        resting = frozenset(team.by_id.keys() - ready)
        order = _in_order(team, fielders, starter)
        return Side(card_set, team, _with_reserves(team, order, [starter.id], (), resting), resting)

    fielding, bullpen, bench = _fielders(team), _relievers(team), _pinch_hitters(team)
    lately: list[str] = []
    for starter, tomorrow in pairwise(_starters(team)):
        lately = [*lately[-2:], starter.id]
        fielders = fielding(starter)
        playing = [each.id for each in fielders]
        ready = bullpen([starter.id, *playing], [*lately, tomorrow.id]) + bench(playing)
        yield partial(side, starter, fielders, ready)


def rotation(team: CardTeam) -> list[Player]:
    """The regular starters, the busiest first."""
    staff = sorted(team.holders(PITCHING), key=lambda each: -each.figure("outs"))
    key = "starts" if any(each.figure("starts") for each in staff) else "outs"
    most = max(each.figure(key) for each in staff)
    return [each for each in staff if each.figure(key) >= 0.4 * most][:_ROTATION]


def _starters(team: CardTeam) -> Iterator[Player]:
    """Each starts as often as they really did, after a day's less rest than the busiest had."""
    staff = team.holders(PITCHING)
    key = "starts" if any(each.figure("starts") for each in staff) else "outs"
    busy = [each for each in staff if each.figure(key)] or staff
    turns = Turns({each.id: each.figure(key) or 1 for each in busy}, 1)
    rest = min(max(int(1 / max(turns.shares.values())) - 1, 1), _ROTATION - 1, len(busy) - 1)
    lately: list[str] = []
    while True:
        starter = next(each for each in turns.next_game() if each not in lately)
        turns.take([starter])
        lately = [starter, *lately][:rest]
        yield team.by_id[starter]


def _fielders(team: CardTeam) -> Callable[[Player], list[Player]]:
    """What picks the batters for each day's starter. They play where they really did."""
    able, places = team.holders(BATTING), (*FIELD, "DH")
    field = FIELD if team.details.get("pitcher_bats") else places
    shares: dict[tuple[str, str], float] = {}
    for each in able:
        games = {at: games for at in field if (games := _games_at(each, at))}
        if not (games or (team.record and (_is_pitcher(each) or _knows_positions(team)))):
            games = dict.fromkeys(field, 1)
        elif not (games or _is_pitcher(each)) and "DH" in field:
            # A set lists no places for someone who never fielded.
            games = {"DH": 1}
        # Turns as a pitcher or a pinch hitter are had without a place in the field.
        turns = max(_turns(each) - _pinch_hits(team, each), 1)
        every = sum(games.values()) + each.figure("games_pitched") * _is_pitcher(each)
        shares |= {(each.id, at): turns * count / every for at, count in games.items()}
    turns_by_player: defaultdict[str, float] = defaultdict(float)
    for (who, _), share in shares.items():
        turns_by_player[who] += share
    batting, fielding = Turns(turns_by_player, len(field)), Turns(shares, len(field))

    def pick(starter: Player) -> list[Player]:
        bats = _pitcher_bats(team, starter)
        batting.next_game()
        claims = sorted(fielding.next_game(), key=lambda c: -batting.owed[c[0]] - fielding.owed[c])
        free = [each.id for each in able if not (bats and each is starter)]
        free.sort(key=lambda each: -batting.owed.get(each, -1e9))
        taken = _filled([c for c in claims if c[0] in free], FIELD if bats else places, free)
        batting.take(each for each in taken.values() if each in batting.owed)
        fielding.take((who, at) for at, who in taken.items() if (who, at) in shares)
        return [team.by_id[each] for each in taken.values()]

    return pick


def _relievers(team: CardTeam) -> Callable[[list[str], list[str]], list[str]]:
    """What picks each day's bullpen. Nobody is in three running, or near a start if spared."""
    staff = [each for each in team.holders(PITCHING) if _relief_games(each)]
    weights = {each.id: _relief_games(each) for each in staff}
    needed = sum(weights.values()) / (team.record.get("games") or sum(weights.values()) or 1)
    size = max(round(_BULLPEN * needed), 2)
    turns, lately = Turns(weights, size, 2 / 3), [list[str](), list[str]()]

    def pick(playing: list[str], starting: list[str]) -> list[str]:
        tired = {*lately[-1]} & {*lately[-2]}
        free = [each for each in turns.next_game() if each not in (*tired, *playing)]
        # A small staff's starters were its relievers too. Its mop-up pitchers play only when owed.
        due = [each for each in free if turns.owed[each] > 0 and each not in starting]
        turns.take(pen := due[:size] or sorted(free, key=starting[-3:].__contains__)[:1])
        lately.append(pen)
        return pen

    return pick


def _pinch_hitters(team: CardTeam) -> Callable[[list[str]], list[str]]:
    """What picks each day's bench, given who is playing."""
    able = [each for each in team.holders(BATTING) if not _really_pitches(each)]
    # Where nobody bats for a pitcher, the bench is there for a person to use.
    weights = {each.id: _pinch_hits(team, each) + _turns(each) / 100 for each in able}
    turns = Turns(weights, _PINCH_HITTERS)

    def pick(playing: list[str]) -> list[str]:
        turns.take(bench := [e for e in turns.next_game() if e not in playing][:_PINCH_HITTERS])
        return bench

    return pick


def legal_line_up(side: Side, chosen: tuple[str, ...]) -> LineUp:
    """Where pitchers bat, a new starter takes the old one's place in the order."""
    team, (batters, defence, bench) = side.team, side.line_up
    for each in chosen:
        if PITCHING not in team.by_id[each].cards:
            raise DiceSportsError(f"{team.by_id[each].name} has no pitching card.")
    if len(chosen) > MOST_ON_STAFF:
        raise DiceSportsError(f"A side has at most {MOST_ON_STAFF} pitchers, not {len(chosen)}.")
    old, (new, *_) = defence[0], chosen or defence
    if new != old and _pitcher_bats(team, team.by_id[new]):
        coming = next(iter(bench), old) if new in batters else new
        batters = tuple(coming if each == old else each for each in batters)
    if _pitcher_bats(team, team.by_id[new]) and new in batters:
        for each in chosen[1:]:
            if each in batters:
                raise DiceSportsError(f"{team.by_id[each].name} is in the order, so can't relieve.")
    return _with_reserves(team, batters, chosen or defence[:1], bench, side.resting)


def side_document(side: Side) -> dict[str, Any]:
    team, line_up = side.team, side.line_up
    order, staff, bench = ([team.by_id[each] for each in ids] for ids in line_up)
    starter = staff[0]
    bats = _pitcher_bats(team, starter) and starter in order
    fielders = [each for each in order if not (bats and each is starter)]
    roles = {}
    if any(each.details.get("plays") for each in fielders):
        places = (*FIELD, "DH")[: len(fielders)]
        roles = {each.id: at for at, each in _positions(fielders, places).items()}
    roles |= {starter.id: "P"} if bats else {}
    # The first nine batters' names are in the side's `order`.
    batters = [charts.batter(each)._replace(name="", role=roles.get(each.id, "")) for each in order]
    batters += [charts.batter(each) for each in (*bench, *staff[1:] * bats)]
    numbers = [order.index(starter) + 1 if bats else 0]
    numbers += [bats * (PLAYERS + len(bench) + at) for at in range(1, len(staff))]
    pitchers = [
        charts.PitcherCard(each.name, charts.pitching(each), innings(each, each is starter), number)
        for each, number in zip(staff, numbers, strict=True)
    ]
    return {"batters": _written(batters), "bench": len(bench), "staff": _written(pitchers)}


def _written(cards: Iterable[charts.BatterCard | charts.PitcherCard]) -> list[dict[str, Any]]:
    """As `read_squads` reads them. What is empty is left out."""

    def plain(value: object) -> object:
        return " ".join(map(str, value)) if isinstance(value, tuple) else value

    fields = (card._asdict().items() for card in cards)
    return [{_STORED_AS.get(key, key): plain(own) for key, own in each if own} for each in fields]


def innings(pitcher: Player, starting: bool) -> int:
    """A usual outing. A reliever who is asked to start goes no longer than in relief."""
    start, relief = (pitcher.figure(key) for key in ("innings_a_start", "innings_in_relief"))
    found = (start or relief or _USUAL_START) if starting else (relief or _USUAL_RELIEF)
    return min(max(round(found), 1), 9)


def _in_order(team: CardTeam, fielders: Sequence[Player], starter: Player) -> list[str]:
    # Only a real season has a record. A club's table says nothing of who batted where.
    order = _real_order(fielders) if team.record else _batting_order(fielders)
    return [each.id for each in (*order, starter)][:PLAYERS]


def _with_reserves(
    team: CardTeam,
    order: Sequence[str],
    chosen: Sequence[str],
    asked: Sequence[str] = (),
    resting: Iterable[str] = (),
) -> LineUp:
    """A whole line-up, from its order and any pitchers and substitutes who were asked for."""
    bats = _pitcher_bats(team, team.by_id[chosen[0]]) and chosen[0] in order
    free = [each for each in team.holders(PITCHING) if each.id not in (*chosen, *resting)]
    if bats:
        # A reliever takes over the pitcher's place in the batting order.
        free = [each for each in free if BATTING in each.cards and each.id not in order]
    pen = _bullpen(team, free, MOST_ON_STAFF - len(chosen))
    if resting and max(each.figure("saves") for each in team.players) < _CLOSERS_SAVES:
        # With no closer, a season's long outings go to the busiest, who must be last to get them.
        pen.sort(key=lambda each: _relief_innings(team.by_id[each]))
    staff = (*chosen, *pen)
    taken = (*order, *staff) if bats else order
    return LineUp(tuple(order), staff, _bench(team, (*taken, *set(resting) - {*asked}), asked))


def _bullpen(team: CardTeam, free: Sequence[Player], size: int) -> list[str]:
    """The busiest relievers. The closer is first, and the others follow from the best down."""
    # In the major leagues, a fielder who once mopped up is no reliever.
    if team.record:
        free = [each for each in free if _really_pitches(each)] or free
    pen = sorted(free, key=lambda each: -_relief_innings(each))[:size]
    closer = max(pen, key=lambda each: each.figure("saves"), default=None)
    pen.sort(key=lambda each: (each is not closer or not each.figure("saves"), _cost(each)))
    return [each.id for each in pen]


def _bench(team: CardTeam, taken: Sequence[str], asked: Sequence[str]) -> tuple[str, ...]:
    """Those asked for and then the busiest batters, listed from the best hitter down."""
    left = [each for each in team.holders(BATTING) if not (each.id in taken or _is_pitcher(each))]
    left.sort(key=lambda each: (each.id not in asked, -_turns(each)))
    bench = sorted(left[:MOST_ON_BENCH], key=lambda each: -sum(_hitting(each)))
    return tuple(each.id for each in bench)


def _positions(players: Sequence[Player], places: Sequence[str]) -> dict[str, Player]:
    """Whoever played most at each place. What is left goes to the first of the other players."""
    claims = [(_games_at(each, at), each.id, at) for each in players for at in places]
    # The designated hitter is whoever is best once the field is filled.
    claims.sort(key=lambda claim: (claim[2] == "DH" and claim[0] < 60, -claim[0]))
    good = [(who, at) for games, who, at in claims if games and (at != "DH" or games >= 60)]
    by_id = {each.id: each for each in players}
    return {at: by_id[who] for at, who in _filled(good, places, list(by_id)).items()}


def _filled(
    claims: Sequence[tuple[str, str]], places: Sequence[str], everyone: Sequence[str]
) -> dict[str, str]:
    """A player for each place, the first claims first. Others move so that nobody is a stranger."""
    taken: dict[str, str] = {}

    def fill(place: str, tried: set[str]) -> bool:
        for who in (who for who, at in claims if at == place and who not in tried):
            tried.add(who)
            held = next((at for at in taken if taken[at] == who), "")
            if held == "DH":
                del taken[held]
            if held in ("", "DH") or fill(held, tried):
                taken[place] = who
                return True
        return False

    for who, place in claims:
        if place not in taken and who not in taken.values():
            taken[place] = who
    for place in FIELD:
        if place not in taken:
            fill(place, set())
    others = [each for each in everyone if each not in taken.values()]
    return taken | dict(zip([at for at in places if at not in taken], others, strict=False))


def _games_at(player: Player, place: str) -> float:
    """Games in the outfield, where the source doesn't say which part, count a third for each."""
    plays = player.details.get("plays", {})
    return float(plays.get(place) or plays.get("OF", 0) / 3 * place.endswith("F"))


def _knows_positions(team: CardTeam) -> bool:
    return any(each.details.get("plays") for each in team.players)


def _pinch_hits(team: CardTeam, player: Player) -> float:
    """The games without a place in the field. The computer bats only for a pitcher."""
    fielded = sum(player.details.get("plays", {}).values()) + player.figure("games_pitched")
    counts = team.details.get("pitcher_bats") and _knows_positions(team)
    return max(player.figure("games") - fielded, 0) if counts else 0


def _relief_games(pitcher: Player) -> float:
    """Where a table doesn't count games, innings stand in for them."""
    games = pitcher.figure("games_pitched")
    return max(games - pitcher.figure("starts") if games else _relief_innings(pitcher), 0)


def _real_order(players: Sequence[Player]) -> list[Player]:
    """Those who really batted high in the order had the most turns in a game."""
    first, *rest = sorted(players, key=lambda each: -_turns(each) / max(each.figure("games"), 1))
    return [first, *sorted(rest[:3], key=lambda each: _hitting(each)[1]), *rest[3:]]


def _batting_order(players: Sequence[Player]) -> list[Player]:
    """The two best hitters bat third and fourth, behind those who get on base most."""
    third, fourth, *rest = sorted(players, key=lambda each: -sum(_hitting(each)))
    first = max(rest, key=lambda each: _hitting(each)[0] + each.details.get("runs", 0) / 800)
    fifth, *rest = (each for each in rest if each is not first)
    second = max(rest, key=lambda each: _hitting(each)[0])
    return [first, second, third, fourth, fifth, *(each for each in rest if each is not second)]


def _hitting(player: Player) -> tuple[float, float]:
    """About how often the card reaches base, and the bases that its hits are worth."""
    card = charts.batter(player)
    drives, long, single, walks, hit, *_, sent = card.batting
    homers, triples, doubles = card.drive
    bases = drives * (4 * homers + 3 * triples + 2 * doubles) / WAYS + long + single
    return (drives + long + single + walks + hit + 0.3 * sent) / WAYS, (bases + 0.3 * sent) / WAYS


def _cost(pitcher: Player) -> float:
    """About the runs that the card gives up."""
    homers, doubles, singles, walks, hit, *_ = charts.pitching(pitcher)
    return 1.7 * homers + doubles + 0.75 * singles + 0.6 * (walks + hit)


def _relief_innings(pitcher: Player) -> float:
    started = pitcher.figure("starts") * pitcher.figure("innings_a_start")
    return pitcher.figure("outs") / 3 - started


def _pitcher_bats(team: CardTeam, starter: Player) -> bool:
    return bool(team.details.get("pitcher_bats")) and BATTING in starter.cards


def _is_pitcher(player: Player) -> bool:
    return player.role in ("SP", "RP")


def _really_pitches(player: Player) -> bool:
    return _is_pitcher(player) or player.figure("outs") >= 30


def _turns(player: Player) -> float:
    return player.figure("plate_appearances")
