"""How much of a game is rolled on tables that take the chart's place, which tuning leaves alone."""

from collections import Counter
from random import Random

from dicesports.analysis.best_play.computer import decide
from dicesports.core.moves import Move
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, RollAgain, look_up
from dicesports.errors import DiceSportsError
from dicesports.text import listed, quoted

_ROLLS = 3_000
# With less of the game than this, a chart would have to be absurd to make up for the rest.
_LEAST_ON_CHART = 1 / 3


def other_tables(rules: Rules) -> dict[str, float]:
    """The share of plays that begin on each such table. One that is `like` the chart follows it."""
    if not (rules.switches or rules.choices):
        return {}
    begun, sections = _begun(rules), rules.document.get("tables", {})
    shares = {
        name: count / begun.total()
        for name, count in begun.items()
        if name != CHART and str(sections.get(name, {}).get("like")).casefold() != CHART
    }
    if sum(shares.values()) > 1 - _LEAST_ON_CHART:
        raise DiceSportsError(
            f"Tuning changes only the chart, and this game is mostly rolled on other tables:"
            f" {listed(map(quoted, sorted(shares)))}. Change those by hand in the workshop."
        )
    return shares


def _begun(rules: Rules) -> Counter[str]:
    """Counted over some whole innings, with choices made as they are for the game's figures."""
    dice, batting, begun = Random(0), rules.for_side(0), Counter[str]()
    while begun.total() < _ROLLS:
        situation, over, referred = batting.opening(), False, False
        while not over:
            position = Position(rules.schedule, 0, (0, 0), situation)
            if position.choice:
                move: Move = decide(rules, position, "medium")
            else:
                table = batting.tables[situation.table]
                move = table.cup.throw(dice.randrange(table.cup.ways))
                begun[table.name] += not referred
                referred = isinstance(look_up(table, move).play, RollAgain)
            situation, _, over, _ = batting.step(situation, move)
        # An innings in which nothing is rolled would be repeated for ever.
        if not begun.total():
            raise DiceSportsError("No dice are rolled in this game, so there is nothing to tune.")
    return +begun
