"""How a game stands, as plain values for a program to read."""

from typing import Any

from dicesports.core.game import Game
from dicesports.wording.parts import G, GameWords


class State(GameWords[G]):
    module = "wording.state"

    def innings(self) -> dict[str, Any]:
        """The sport's own values for the innings in progress. The keys never change."""
        return {}


def state(game: Game) -> dict[str, Any]:
    position, rules = game.position, game.rules
    choice, chosen = position.choice, getattr(position.situation, "chosen", ())
    taken = ((each.name, each.taken(chosen)) for each in rules.choices)
    return {
        "finished": game.finished,
        "innings": position.turn // 2 + 1,
        "batting": position.batting,
        "totals": list(position.totals),
        "lead": position.lead,
        "need": position.need,
        "tiebreak": position.tiebreak is not None,
        "to_move": None if game.finished else position.mover,
        "choice": choice and choice.kind,
        "options": list(game.options),
        "chosen": {name: option.name for name, option in taken if option},
        "rolled": list(choice.rolled) if choice and choice.rolled else None,
        **State.about(game).innings(),
    }
