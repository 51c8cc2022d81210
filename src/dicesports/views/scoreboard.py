"""The scoreboard at one moment, which the terminal and the game page both draw."""

from typing import Any

from dicesports.core.events import Event
from dicesports.core.game import Game
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.registry import Part
from dicesports.text import sentence
from dicesports.wording.result import ResultWords, headline, score_line, tiebreak_scores

Json = dict[str, Any]


class Scoreboard(Part):
    """What a sport adds to the scoreboard, for its own pictures and scripts to draw."""

    module = "views.scoreboard"

    def board(self, game: Any, plain: Json) -> Json:
        """The sport's board, given the plain one."""
        return plain

    def play(self, event: Event) -> Json | None:
        """What the game page's field acts out for an event, if anything."""
        return None

    def score_kept(self, game: Any, side: int) -> int:
        """The score that a scorer has just added runs to."""
        return int(game.position.totals[side])


def board(game: Game) -> Json:
    position = game.position
    plain: Json = {
        "scores": [score_line(game, side) for side in (0, 1)],
        "needed": headline(game),
        "totals": list(position.totals),
        "batting": position.batting,
        "turn": position.turn,
        "begun": position.begun,
        "stage": sentence(ResultWords.about(game).turn_name(position.turn)),
    }
    if position.tiebreak:
        roll = f", roll {position.tiebreak.rolls % TIEBREAK_ROLLS + 1} of {TIEBREAK_ROLLS}"
        plain["stage"] = "Tie-break" if game.finished else f"Tie-break{roll}"
        plain["tiebreak"] = [tiebreak_scores(game, side)[-1] for side in (0, 1)]
    return Scoreboard.of(game.rules.sport).board(game, plain)
