"""A set of cards: one season's teams, their players, and each player's charts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from dicesports.cards.charts import Card

# What really happened, under the sport's own keys. A figure that wasn't kept is left out.
Figures = Mapping[str, float]
# Whatever else a sport needs to keep. It must be plain JSON, and is stored as it is.
Details = Mapping[str, Any]
BATTING = "batting"


@dataclass(frozen=True)
class Player:
    """One player's season with one team."""

    id: str
    name: str
    figures: Figures
    # By kind: `BATTING`, or the sport's own word for the other side's card.
    cards: Mapping[str, Card]
    # A few letters or words to show beside the name, such as a fielding position.
    role: str = ""
    details: Details = field(default_factory=dict)

    def figure(self, key: str) -> float:
        """0 if it wasn't kept."""
        return self.figures.get(key, 0)


@dataclass(frozen=True)
class CardTeam:
    id: str
    name: str
    players: tuple[Player, ...]
    # The real season: `games`, `won`, `lost`, `runs_for` and `runs_against`, where known.
    record: Figures = field(default_factory=dict)
    league: str = ""
    details: Details = field(default_factory=dict)

    @cached_property
    def by_id(self) -> Mapping[str, Player]:
        return {player.id: player for player in self.players}

    def holders(self, kind: str) -> list[Player]:
        """The players who have a card of this kind."""
        return [player for player in self.players if kind in player.cards]


@dataclass(frozen=True)
class CardSet:
    # What people type, such as mlb-2025. The importer may leave it empty.
    name: str
    title: str
    sport: str
    # As people write it, such as 2025 or 2022/23. Empty if the source doesn't say.
    season: str
    teams: tuple[CardTeam, ...]
    credit: str = ""
    licence: str = ""
    # Sentences on which columns were used, what was left out and what was assumed.
    notes: tuple[str, ...] = ()
    details: Details = field(default_factory=dict)


class LineUp(NamedTuple):
    """Players' ids."""

    batters: tuple[str, ...]
    # Those who pitch or bowl. The first of them starts.
    defence: tuple[str, ...]
    # Those who may come in to bat.
    bench: tuple[str, ...] = ()


class Side(NamedTuple):
    """A team as it takes the field. In a league, the set has been cut down to this one team."""

    card_set: CardSet
    team: CardTeam
    line_up: LineUp
    # Those who have the day off, and play only if a person picks them.
    resting: frozenset[str] = frozenset()

    @property
    def address(self) -> str:
        """As `--team` takes it."""
        return f"{self.card_set.name}/{self.team.id}"
