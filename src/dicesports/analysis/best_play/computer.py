"""The computer's decisions at each level."""

from dicesports.analysis.budget import OverBudget
from dicesports.analysis.sport import best_play
from dicesports.core.match import options
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError, IllegalMove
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
    offered = options(rules, position)
    if not offered:
        raise IllegalMove("There is nothing to decide now.")
    if len(offered) == 1 or not rules.has_decisions:
        return offered[0]
    sport = best_play(rules)
    if level != "perfect":
        return sport.rule_of_thumb(position, level)
    usual = sport.rule_of_thumb(position, "medium")
    try:
        values = sport.solve().option_values(position)
    except OverBudget:
        return usual
    own = {option: -value if position.mover else value for option, value in values.items()}
    good_enough = max(own.values()) - TOO_CLOSE_TO_CALL
    return next(option for option in (usual, *offered) if own[option] >= good_enough)
