"""The win chance through a game, laid out for the scorecard."""

from itertools import compress, pairwise

from dicesports.analysis.review.review import review
from dicesports.analysis.winning import too_big, win_line
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE
from dicesports.export.paper.layout import Layout
from dicesports.export.paper.printing import Json
from dicesports.wording import moments

# A printer can't show more.
_MOST_POINTS, _MOST_RINGS = 1_500, 100


def graph(game: Game) -> Json | None:
    """None before the first roll, or where it would mean waiting for the solver."""
    if not game.rolls:
        return None
    simulated = too_big(game.rules) is not None
    chances = review(game).chances if simulated else win_line(game)
    if chances is None:
        return None
    layout = Layout.of(game.rules.sport)
    # The axis counts rolls. A decision takes room on it only if it has a ring, or concedes.
    shown = [
        (step, chance)
        for step, chance in zip(game.steps(), chances[1:], strict=True)
        if not isinstance(step.move, str) or step.move == CONCEDE or layout.is_ringed(step)
    ]
    steps = [step for step, _ in shown]
    points = [(at / len(steps), chance) for at, (_, chance) in enumerate(shown, 1)]
    marks = list(compress(points, map(layout.is_ringed, steps)))
    spans = [
        {"label": label, "start": start / len(steps), "end": end / len(steps)}
        for (start, label), (end, _) in pairwise([*moments.stages(game, steps), (len(steps), "")])
    ]
    key = f"A ring is {layout.ring}."
    if len(marks) > _MOST_RINGS:
        marks, key = [], ""
    stride = len(points) // _MOST_POINTS + 1
    return {
        "points": [(0, chances[0]), *points[:-1:stride], (1, chances[-1])],
        "marks": marks,
        "spans": spans,
        "note": f"Simulated. {key}" if simulated else key,
    }
