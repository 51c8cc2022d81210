"""One move of a match: the sport plays it, and the schedule says what follows."""

from collections.abc import Iterable

from dicesports.core.events import (
    Chosen,
    Event,
    Finished,
    InningsBegan,
    InningsEnded,
    Passed,
    Referred,
    Rolled,
    TiebreakEnded,
    TiebreakRoll,
)
from dicesports.core.moves import CONCEDE, Move
from dicesports.core.position import Position, Result, Tiebreak, table_in_play
from dicesports.core.rules import Rules
from dicesports.core.schedule import TIEBREAK_ORDER, Pair
from dicesports.core.tables import look_up
from dicesports.core.tiebreak import next_table
from dicesports.errors import IllegalMove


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
    if position.result:
        events.append(Finished(position.result))
    return position, events


def _plus(pair: Pair, side: int, runs: int) -> Pair:
    return (pair[0], pair[1] + runs) if side else (pair[0] + runs, pair[1])


def _innings_move(rules: Rules, position: Position, move: Move, events: list[Event]) -> Position:
    schedule, turn, totals, before, begun, _, _ = position
    side, winning = schedule.side(turn), schedule.winning_lead(turn)
    need = None if winning is None else winning - totals[side] + totals[1 - side]
    own = rules.for_side(side)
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
    if need is not None and runs >= need:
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
    return any(isinstance(event, Passed) for event in events)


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
