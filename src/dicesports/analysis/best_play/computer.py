# mypy: ignore-errors
"""The computer's decisions at each level, and when a person should be asked for theirs."""

from dicesports.core.moves import KEEP
from dicesports.core.position import Position, options
from dicesports.core.rules import Rules
from dicesports.core.tables import look_up
from dicesports.errors import DiceSportsError, IllegalMove
from dicesports.sports.cricket.engine.choices import Actor, pick
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.solver.rules_of_thumb import Moment, tactics
from dicesports.text import quoted, suggestion

LEVELS = ("easy", "medium", "perfect")
# Between options this close the perfect level plays as medium does, so that it still looks
# sensible in a match that is as good as over.
TOO_CLOSE_TO_CALL = 1e-6


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise DiceSportsError(f"There is no level {quoted(level)}. {suggestion(level, LEVELS)}")


def decide(rules: Rules, position: Position, level: str) -> str:
    """One of the open options. Only the perfect level waits for the solver."""
    check_level(level)
    choices = options(rules, position)
    if not choices:
        raise IllegalMove("There is nothing to decide now.")
    if len(choices) == 1 or not rules.has_decisions:
        return choices[0]
    if level != "perfect":
        return _by_thumb(rules, position, level, choices)
    from dicesports.sports.cricket import solver

    usual = _by_thumb(rules, position, "medium", choices)
    try:
        values = solver.solve(rules).option_values(position)
    except solver.TooBig:
        return usual
    own = {choice: -value if position.mover else value for choice, value in values.items()}
    good_enough = max(own.values()) - TOO_CLOSE_TO_CALL
    return next(choice for choice in (usual, *choices) if own[choice] >= good_enough)


def _by_thumb(rules: Rules, position: Position, level: str, choices: tuple[str, ...]) -> str:
    situation = position.situation
    assert isinstance(situation, Situation)
    thumb = tactics(rules)
    if position.choice and position.choice.kind == "bowler":
        assert situation.attack
        return pick(rules.bowlers[thumb.bowler(situation.attack, level)].position)
    spends = (
        thumb.striker_spends if position.situation.actor is Actor.STRIKER else thumb.bowler_spends
    )
    return choices[1] if spends(_moment(rules, position), level) else KEEP


def worth_asking(rules: Rules, position: Position) -> bool:
    """Whether to stop a person for the life now on offer. An ordinary ball never does."""
    if not (position.choice and position.choice.rolled):
        return False
    thumb, moment = tactics(rules), _moment(rules, position)
    gain = thumb.gain_at_the_last(moment)
    if position.situation.actor is Actor.STRIKER:
        return gain > 0 or thumb.in_danger(moment)
    return gain < 0 or thumb.is_biggest_hit(moment) or thumb.is_let_off(moment)


def _moment(rules: Rules, position: Position) -> Moment:
    now = position.situation
    assert isinstance(now, Situation) and now.rolled is not None
    play = look_up(rules.tables[now.table], now.rolled).play
    return tactics(rules).moment(now.table, play, now.balls, now.wickets, position.need)
