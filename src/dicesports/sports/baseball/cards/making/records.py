"""What either source gives: each player's counting figures, team by team."""

from collections import Counter
from dataclasses import dataclass, field

# The turns that are sample enough for a club's player, or a pitcher in the shortest seasons.
FEWEST_ENOUGH = 60


@dataclass
class Record:
    """One player's season with one team. A figure that wasn't kept is left out."""

    id: str
    name: str
    team: str
    figures: dict[str, float] = field(default_factory=dict)
    # Games at each fielding position.
    positions: Counter[str] = field(default_factory=Counter)

    def __getitem__(self, figure: str) -> float:
        return self.figures.get(figure, 0)

    def add(self, figure: str, count: float | None) -> None:
        if count is not None:
            self.figures[figure] = self[figure] + count

    @property
    def pitches(self) -> bool:
        return bool(self["outs"] or self["batters_faced"] or self["hits_allowed"])

    @property
    def is_pitcher(self) -> bool:
        """Whether pitching is the player's main work."""
        return self.pitches and 2 * self["games_pitched"] > self["games"]


@dataclass
class League:
    """Players who are measured against one another."""

    records: list[Record]
    # League totals, where they are known: runs for one team in a game, errors and double plays.
    runs_a_game: float | None = None
    errors: float | None = None
    double_plays: float | None = None
    designated_hitter: bool = True
    # Whether the batters and the pitchers here faced each other, as one club's don't.
    closed: bool = True
    # With this many turns, a batter's and a pitcher's figures stand as they are.
    enough: tuple[float, float] = FEWEST_ENOUGH, FEWEST_ENOUGH
