"""What either source gives, which is each player's counting figures, and notes on what it lacks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from dicesports.cards.charts import Card
from dicesports.text import listed, plural

# The turns that are sample enough for a club's player, or a pitcher in the shortest seasons.
FEWEST_ENOUGH = 60
SMALL_SAMPLES = (
    "A player with few turns is drawn towards the average of players of the same kind, and the more"
    " so the fewer they are."
)
# For each figure that old seasons lack: who would have it, its name, and what stands in for it.
_ASSUMED = {
    "strikeouts": ("at_bats", "Strikeouts", "an average rate is used"),
    "hit_by_pitch": ("at_bats", "Times hit by a pitch", "an average rate is used"),
    "caught_stealing": ("at_bats", "Times caught stealing", "a usual share of steals fail"),
    "double_plays": ("at_bats", "Double plays grounded into", "an average rate is used"),
    "stolen_bases": ("at_bats", "Stolen bases", "they don't run"),
    "walks": ("at_bats", "Walks", "an average rate is used"),
    "home_runs": ("at_bats", "Home runs", "a usual share of their hits is used"),
    "doubles": ("at_bats", "Doubles", "a usual share of their hits is used"),
    "triples": ("at_bats", "Triples", "a usual share of their hits is used"),
    "batters_faced": ("outs", "Batters faced", "they are worked out from outs, hits and walks"),
    "struck_out": ("outs", "Strikeouts", "an average rate is used"),
    "walks_allowed": ("outs", "Walks", "an average rate is used"),
    "home_runs_allowed": ("outs", "Home runs", "a usual share of their hits is used"),
}


@dataclass
class Record:
    """One player's season with one team. A figure that wasn't kept is left out."""

    id: str
    name: str
    team: str
    figures: dict[str, float] = field(default_factory=dict)
    # Games at each fielding position.
    positions: Counter[str] = field(default_factory=Counter)
    # These are filled in as the cards are made.
    cards: dict[str, Card] = field(default_factory=dict)
    details: dict[str, object] = field(default_factory=dict)

    def __getitem__(self, figure: str) -> float:
        return self.figures.get(figure, 0)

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


def assumed(records: Sequence[Record]) -> list[str]:
    """A sentence for each thing that stands in for missing figures."""
    lacking: dict[tuple[str, str], list[str]] = {}
    for figure, (having, name, instead) in _ASSUMED.items():
        among = [each for each in records if each[having]]
        if count := sum(figure not in each.figures for each in among):
            noun = "batter" if having == "at_bats" else "pitcher"
            who = f"any {noun}" if count == len(among) else plural(count, noun)
            lacking.setdefault((who, instead), []).append(name.lower())
    return [
        f"There are no figures of {listed(names, 'or')} for {who}, so {instead}."
        for (who, instead), names in lacking.items()
    ]
