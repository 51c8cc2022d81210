"""The running commentary: a line for each roll, with its dice and the score."""

from typing import NamedTuple

from dicesports.cli.playing.pictures import small_dice
from dicesports.cli.playing.sport import TerminalView
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.wording.commentary import call

_NEWS = " " * 6


class Line(NamedTuple):
    # What begins the line. The text wraps to the right of it.
    lead: str
    text: str
    style: str = ""


def tell(game: Game, step: Step) -> list[Line]:
    """A step's commentary, and then any news that it led to."""
    said, own = call(game, step), TerminalView.of(game.rules.sport)
    when, score = ("TB", "") if step.before.tiebreak else own.when_and_score(game, step)
    lead = f"{when:>5} {score:>6}  {small_dice(said.roll)} "
    lines = [Line(lead, said.text, own.styles.get(said.moment, ""))] if said.text else []
    # A decision made before a roll is routine, so its news doesn't stand out.
    style = "bold" if said.roll or game.finished else ""
    return lines + [Line(_NEWS, news, style) for news in said.after]
