"""The scorebook as JSON. Its keys are a promise to people's scripts."""

from typing import Any

from dicesports.core.game import Game
from dicesports.wording.parts import G, GameWords
from dicesports.wording.result import headline

Json = dict[str, Any]


class Scorebook(GameWords[G]):
    module = "wording.scorebook"

    def details(self) -> Json:
        """The keys that follow those of every sport."""
        result = self.game.position.result
        won = result and result.winner is not None
        return {
            "margin": {"by": result.by, "amount": result.amount} if result and won else None,
            **self.innings(),
            "tiebreaks": [list(runs) for runs in self.game.book.tiebreaks],
        }

    def innings(self) -> Json:
        """The details that tell of the innings played."""
        side, turns = self.game.position.schedule.side, enumerate(self.game.book.turn_runs)
        return {"innings": [{"side": side(turn), "runs": runs} for turn, runs in turns]}


def scorebook(game: Game) -> Json:
    result = game.position.result
    return {
        "game": game.rules.name,
        "sport": game.rules.sport,
        "settings": dict(game.rules.settings),
        "teams": [team.name for team in game.teams],
        "finished": game.finished,
        "winner": result.winner if result else None,
        "totals": list(game.position.totals),
        "head_start": list(game.rules.head_start),
        "result": headline(game),
        "need": game.position.need,
        "rolls": game.rolls,
        **Scorebook.about(game).details(),
    }
