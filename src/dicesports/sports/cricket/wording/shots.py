"""Commentary on a shot that the batter chose. The usual phrases would name some other shot."""

from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.sport import CricketGame
from dicesports.wording.phrases import spelt, vary

_STROKES = {
    "attack": ("attacks", "goes after it", "swings hard"),
    "block": ("blocks", "blocks with a straight bat", "blocks with soft hands"),
    "push": ("pushes", "pushes to leg", "pushes towards cover"),
    "slog": ("slogs", "slogs across the line", "winds up and slogs"),
}
# What follows the stroke, by the runs and then by the field.
_ENDINGS = {
    0: {"": "but there is no run", "field=close": "but the close field stops it. No run"},
    1: {"": "and they take a single", "field=deep": "and the deep field gives away a single"},
    4: {
        "": "and it runs away to the rope",
        "field=close": "and it is through the close field",
        "field=deep": "and it beats the deep field",
    },
    6: {"": "and it sails over the rope", "field=deep": "and it sails over the deep field"},
}
_SHOUTS = {4: "FOUR! ", 6: "SIX! "}


def chosen_shot(game: CricketGame, name: str, shot: str, ball: Delivery) -> str:
    runs = ball.play.runs
    stroke = vary(game, _STROKES.get(shot, (f"plays the {shot}",)))
    endings = _ENDINGS.get(runs, {"": f"and scores {spelt(runs)}"})
    ending = next(endings[word] for word in (*ball.chosen, "") if word in endings)
    return f"{_SHOUTS.get(runs, '')}{name} {stroke}, {ending}."
