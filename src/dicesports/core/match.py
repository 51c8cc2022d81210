"""A match, one move at a time: the sport plays an innings, and the schedule says what follows."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dicesports.core.events import (
    Chosen,
    Event,
    InningsBegan,
    InningsEnded,
    Passed,
    Referred,
    Rolled,
    TiebreakEnded,
    TiebreakRoll,
)
from dicesports.core.moves import CONCEDE, Move
from dicesports.core.position import Position, Result, Tiebreak
from dicesports.core.rules import Rules
from dicesports.core.schedule import TIEBREAK_ORDER, Pair
from dicesports.core.tables import CHART, Play, RollAgain, Table, look_up, settle
from dicesports.errors import IllegalMove


def start(rules: Rules) -> Position:
    schedule = rules.schedule
    return Position(schedule, 0, schedule.head_start, rules.for_side(schedule.side(0)).opening())


def table_in_play(rules: Rules, position: Position) -> Table:
    """The table to roll on next, or that a roll awaiting a decision was made on."""
    return rules.for_side(position.batting).tables[(position.tiebreak or position.situation).table]


def options(rules: Rules, position: Position) -> tuple[str, ...]:
    """The decisions open now, the default first. Conceding is always open and is not listed."""
    return rules.for_side(position.batting).options(position.situation) if position.choice else ()


def step(rules: Rules, position: Position, move: Move) -> tuple[Position, list[Event]]:
    """Play one roll or decision."""
    if position.result:
        raise IllegalMove("The game is already over.")
    events: list[Event] = []
    if move == CONCEDE:
        if position.begun:
            events.append(InningsEnded(position.turn))
        position = position._replace(result=Result(1 - position.batting, "concession"))
    elif position.tiebreak:
        position = _tiebreak_roll(rules, position, position.tiebreak, move, events)
    else:
        position = _innings_move(rules, position, move, events)
    return position, events


def _plus(pair: Pair, side: int, runs: int) -> Pair:
    return (pair[0], pair[1] + runs) if side else (pair[0] + runs, pair[1])


def _innings_move(rules: Rules, position: Position, move: Move, events: list[Event]) -> Position:
    schedule, turn, totals, before, begun, _, _ = position
    side, winning = schedule.side(turn), schedule.winning_lead(turn)
    need = None if winning is None else winning - totals[side] + totals[1 - side]
    own = rules.for_side(side)
    # Only the winning move is told the need, so the rules can remember one answer for the rest.
    situation, runs, ends_innings, happened = own.step(before, move)
    won = need is not None and runs >= need
    if won:
        situation, runs, ends_innings, happened = own.step(before, move, need)
    decided = isinstance(move, str)
    if not begun and (not decided or ends_innings or any(map(_is_play, happened))):
        events.append(InningsBegan(turn, side, position.need))
        begun = True
    if not isinstance(move, str):
        events.append(Rolled(before.table, move, look_up(own.tables[before.table], move).row))
    elif passes(happened):
        schedule = schedule.passed(turn)
    events += happened
    position = Position(schedule, turn, _plus(totals, side, runs), situation, begun)
    if won:
        events.append(InningsEnded(turn))
        margin = rules.margin(position.lead, situation, unbatted=False)
        return position._replace(result=Result(side, *margin))
    if ends_innings:
        events.append(InningsEnded(turn))
        return after_innings(rules, position)
    return position


def _is_play(event: Event) -> bool:
    return isinstance(event, Chosen) and event.play is not None


def passes(events: Iterable[Event]) -> bool:
    return Passed in map(type, events)


def after_innings(rules: Rules, position: Position) -> Position:
    """What follows an innings that has ended without a winning run."""
    schedule, turn, totals, ended = position[:4]
    winner, lead = int(totals[1] > totals[0]), abs(totals[0] - totals[1])
    chase = schedule.is_chase(turn)
    unbatted = schedule.is_chase(turn + 1) and schedule.target(turn + 1, totals) <= 0
    if rules.is_drawn(ended, last=chase or unbatted):
        return position._replace(result=Result(None, "draw"))
    mercy = schedule.mercy_in(turn)
    if unbatted or (chase and lead) or (mercy and position.lead <= -mercy):
        return position._replace(result=Result(winner, *rules.margin(lead, None, unbatted)))
    if chase and schedule.tie == "stands":
        return position._replace(result=Result(None, "tie"))
    if chase and schedule.tie == "tiebreak":
        return position._replace(begun=False, tiebreak=Tiebreak())
    side = schedule.side(turn + 1)
    opening = rules.for_side(side).next_innings(ended, turn + 1, totals[side] - totals[1 - side])
    return Position(schedule, turn + 1, totals, opening)


def _tiebreak_roll(
    rules: Rules, position: Position, tiebreak: Tiebreak, move: Move, events: list[Event]
) -> Position:
    side, cell = position.batting, look_up(table_in_play(rules, position), move)
    assert not isinstance(move, str)
    events.append(Rolled(tiebreak.table, move, cell.row))
    if table := next_table(rules.for_side(side), cell.play):
        events.append(Referred(table))
        return position._replace(tiebreak=tiebreak._replace(table=table))
    scored = rules.tiebreak_runs(cell.play)
    events.append(TiebreakRoll(side, scored))
    runs = _plus(tiebreak.runs, side, scored)
    if tiebreak.rolls + 1 < len(TIEBREAK_ORDER):
        return position._replace(tiebreak=Tiebreak(tiebreak.rolls + 1, runs))
    events.append(TiebreakEnded(runs))
    lead = runs[0] - runs[1]
    result = Result(int(lead < 0), "tiebreak", abs(lead)) if lead else None
    return position._replace(tiebreak=Tiebreak(), result=result)


class Scores(NamedTuple):
    """The chance of each number of runs from one table, and the mean rolls taken to score them."""

    runs: dict[int, float]
    rolls: float


def follows_tables(rules: Rules) -> bool:
    """Only where the chart scores nothing by itself. Otherwise a tie-break uses it alone."""
    return not any(rules.tiebreak_runs(each.play) for each in rules.chart.outcomes)


def next_table(rules: Rules, play: Play) -> str | None:
    """The table that settles this roll, if it isn't settled as it lies."""
    return play.table if isinstance(play, RollAgain) and follows_tables(rules) else None


def scores(rules: Rules) -> dict[str, Scores]:
    """For each table that a tie-break may be rolled on."""
    if follows_tables(rules):
        settled = settle(rules.tables).items()
        return {
            name: Scores(_by_runs(rules, each.plays.items()), each.rolls) for name, each in settled
        }
    ways = rules.chart.cup.ways
    plays = ((each.play, each.weight / ways) for each in rules.chart.outcomes)
    return {CHART: Scores(_by_runs(rules, plays), 1.0)}


def _by_runs(rules: Rules, plays: Iterable[tuple[Play, float]]) -> dict[int, float]:
    runs: dict[int, float] = defaultdict(float)
    for play, chance in plays:
        runs[rules.tiebreak_runs(play)] += chance
    return runs
