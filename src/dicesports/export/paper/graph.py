"""The win chance through a game, laid out for the scorecard."""

from itertools import pairwise

from dicesports.analysis.review.review import review, win_line
from dicesports.analysis.winning import too_big
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE
from dicesports.export.paper.printing import Json
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.wording import moments

# A printer can't show more.
_MOST_POINTS = 1_500


def graph(game: Game) -> Json | None:
    """None before the first roll, or where it would mean waiting for the solver."""
    if not game.rolls:
        return None
    simulated = too_big(game.rules) is not None
    chances = review(game).chances if simulated else win_line(game)
    if chances is None:
        return None
    # Decisions take no room along the axis, so that every over is about as wide as another.
    rolls = [
        (step, chance)
        for step, chance in zip(game.steps(), chances[1:], strict=True)
        if not isinstance(step.move, str) or step.move == CONCEDE or _is_marked(step)
    ]
    points = [(at / len(rolls), chance) for at, (_, chance) in enumerate(rolls, 1)]
    marks = [point for point, (step, _) in zip(points, rolls, strict=True) if _is_marked(step)]
    stages = moments.stages(game, [step for step, _ in rolls])
    spans = [
        {"label": label, "start": start / len(rolls), "end": end / len(rolls)}
        for (start, label), (end, _) in pairwise([*stages, (len(rolls), "")])
    ]
    ring = "a wicket" if game.rules.sport == "cricket" else "a scoring play"
    return {
        "points": [
            (0, chances[0]),
            *points[: -1 : len(points) // _MOST_POINTS + 1],
            (1, chances[-1]),
        ],
        "marks": marks if len(marks) <= 100 else [],
        "spans": spans,
        "note": ("Simulated. " if simulated else "") + (f"A ring is {ring}." * (len(marks) <= 100)),
    }


def _is_marked(step: Step) -> bool:
    return any(
        (isinstance(event, Delivery) and event.out) or (isinstance(event, Played) and event.runs)
        for event in step.events
    )
