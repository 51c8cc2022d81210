"""From any moment of a game to the moments at which the arrays can take it over."""

from collections import defaultdict
from collections.abc import Sequence

from dicesports.analysis.best_play.computer import decide
from dicesports.core import match
from dicesports.core.position import Position, start, table_in_play
from dicesports.core.rules import Rules
from dicesports.sports.baseball.engine.events import Played


def next_batters(rules: Rules, position: Position, levels: Sequence[str]) -> dict[Position, float]:
    """The chance of each position once the play in hand is made, so that what was chosen stands."""
    if position.result or position == start(rules):
        return {position: 1.0}
    found: dict[Position, float] = defaultdict(float)
    waiting = [(position, 1.0)]
    while waiting:
        now, chance = waiting.pop()
        table = table_in_play(rules, now)
        moves = (
            [(decide(rules, now, levels[now.mover]), 1.0)]
            if now.choice
            else [(each.roll, each.weight / table.cup.ways) for each in table.outcomes]
        )
        for move, share in moves:
            after, events = match.step(rules, now, move)
            if any(isinstance(each, Played) for each in events):
                found[after] += chance * share
            else:
                waiting.append((after, chance * share))
    return found
