"""Where a half-inning stands. Runs and names are no part of it."""

from typing import TYPE_CHECKING, NamedTuple

from dicesports.core.choices import Words
from dicesports.core.moves import Choice
from dicesports.core.tables import CHART

if TYPE_CHECKING:
    from dicesports.sports.baseball.cards.dugouts import Dugouts


class Matchup(NamedTuple):
    """Who is up and who is pitching. Each stays at 1 where the rules don't tell them apart."""

    batter: int = 1
    # Counting from 1 in `rules.pitchers`.
    pitcher: int = 1
    # The innings that this pitcher has begun, if they are limited.
    pitched: int = 0


class Situation(NamedTuple):
    outs: int = 0
    # Bits 1, 2 and 4 are first, second and third.
    bases: int = 0
    balls: int = 0
    strikes: int = 0
    table: str = CHART
    choice: Choice | None = None
    chosen: Words = ()
    # The inning or, if no rule tells them apart, the first that is like it.
    inning: int = 1
    # The kind of the play just made, if some rule asks about it.
    after: str = ""
    matchup: Matchup = Matchup()
    # Where the other side left off.
    waiting: Matchup = Matchup()
    # Only a game with cards has these.
    dugouts: "Dugouts | None" = None
