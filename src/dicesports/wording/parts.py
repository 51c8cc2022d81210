"""The base of the parts that put one game into a sport's own words."""

from typing import Generic, Self, TypeVar

from dicesports.core.game import Game
from dicesports.registry import Part

G = TypeVar("G", bound=Game)


class GameWords(Part, Generic[G]):
    def __init__(self, game: G) -> None:
        self.game = game

    @classmethod
    def about(cls, game: G) -> Self:
        return cls.of(game.rules.sport, game)
