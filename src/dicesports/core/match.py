"""The order of innings, targets, walk-offs and ties."""

from dicesports.core.events import (
    Event,
    Finished,
    InningsBegan,
    InningsEnded,
    Rolled,
    TiebreakEnded,
    TiebreakRoll,
)
from dicesports.core.moves import CONCEDE, Move, look_up
from dicesports.core.position import (
    TIEBREAK_ROLLS,
    Pair,
    Position,
    Result,
    Situation,
    Tiebreak,
    is_chase,
    need,
    opening,
    table_in_play,
)
from dicesports.core.rules import Rules
from dicesports.core.tiebreak import next_table, runs_for
from dicesports.errors import IllegalMove
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.cricket.engine import innings
from dicesports.sports.cricket.engine import situation as cricket
from dicesports.sports.cricket.engine.events import Appeal, Delivery


def innings_step(
    rules: Rules, situation: Situation, move: Move, wanted: int | None = None
) -> tuple[Situation, int, bool, tuple[Event, ...]]:
    """A step in either sport: the next situation, the runs, whether it is over, and the events."""
    if isinstance(situation, half.Situation):
        state, plays = half.step(rules, situation, move, wanted)
        runs = sum(play.runs for play in plays if isinstance(play, Played))
        return state, runs, half.is_over(state), plays
    after, balls = innings.step(rules, situation, move, wanted)
    runs = sum(ball.play.total for ball in balls if isinstance(ball, Delivery))
    return after, runs, cricket.is_over(rules, after), balls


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
    turn, wanted, begun = position.turn, need(rules, position), position.begun
    situation, runs, over, happened = innings_step(rules, position.situation, move, wanted)
    if not isinstance(move, str):
        if not begun:
            events.append(InningsBegan(turn, wanted))
        begun = True
        table = table_in_play(rules, position)
        events.append(Rolled(table.name, move, look_up(table, move).row))
    events += happened
    position = Position(turn, _plus(position.totals, turn % 2, runs), situation, begun)
    if wanted is not None and runs >= wanted:
        events.append(InningsEnded(turn))
        if isinstance(situation, cricket.Situation):
            return position._replace(result=Result(1, "wickets", rules.wickets - situation.wickets))
        return position._replace(result=Result(1, "runs", runs - wanted + 1))
    if over:
        events.append(InningsEnded(turn))
        return _after_innings(rules, position)
    return position


def _after_innings(rules: Rules, position: Position) -> Position:
    lead = position.totals[0] - position.totals[1]
    if is_chase(rules, position.turn + 1) and lead < 0:
        result = Result(1, "innings" if rules.sport == "cricket" else "runs", -lead)
        return position._replace(result=result)
    if is_chase(rules, position.turn):
        if lead:
            return position._replace(result=Result(0, "runs", lead))
        if rules.tie_stands:
            return position._replace(result=Result(None, "tie"))
        if rules.sport == "cricket":
            return position._replace(begun=False, tiebreak=Tiebreak())
    return Position(position.turn + 1, position.totals, opening(rules))


def _tiebreak_roll(
    rules: Rules, position: Position, tiebreak: Tiebreak, move: Move, events: list[Event]
) -> Position:
    cell = look_up(table_in_play(rules, position), move)
    assert not isinstance(move, str)
    events.append(Rolled(tiebreak.table, move, cell.row))
    if table := next_table(rules, cell.play):
        events.append(Appeal(table))
        return position._replace(tiebreak=tiebreak._replace(table=table))
    scored = runs_for(cell.play)
    events.append(TiebreakRoll(position.batting, scored))
    runs = _plus(tiebreak.runs, position.batting, scored)
    if tiebreak.rolls + 1 < 2 * TIEBREAK_ROLLS:
        return position._replace(tiebreak=Tiebreak(tiebreak.rolls + 1, runs))
    events.append(TiebreakEnded(runs))
    lead = runs[0] - runs[1]
    result = Result(int(lead < 0), "tiebreak", abs(lead)) if lead else None
    return position._replace(tiebreak=Tiebreak(), result=result)
