"""What cricket's rules have beyond every sport's: overs, wickets, batters and bowlers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dicesports.core.rules import Rules
from dicesports.core.tables import CHART

BALLS_AN_OVER = 6
# The most that a rules file or a setting may ask for.
MOST_OVERS, MOST_LIVES = 500, 9


class Batter(NamedTuple):
    role: str = ""
    lives: int = 0
    table: str = CHART


class Bowler(NamedTuple):
    position: int
    role: str = ""
    lives: int = 0


@dataclass(frozen=True, eq=False, repr=False)
class CricketRules(Rules):
    # One for each place in the batting order.
    batters: tuple[Batter, ...]
    # In the order of the default rota.
    bowlers: tuple[Bowler, ...]

    @cached_property
    def wickets(self) -> int:
        return int(self.settings["wickets"])

    @cached_property
    def overs(self) -> int | None:
        overs = self.settings["overs"]
        return overs if isinstance(overs, int) else None

    @cached_property
    def balls(self) -> int | None:
        """The legal balls in an innings, if they are limited."""
        return self.overs and self.overs * BALLS_AN_OVER

    @cached_property
    def overs_each(self) -> int | None:
        """The most overs that one bowler may bowl."""
        return -(-self.overs // len(self.bowlers)) if self.overs and self.bowlers else None

    @property
    def batting_order(self) -> tuple[Batter, ...]:
        """Those who can come in before the last wicket falls."""
        return self.batters[: self.wickets + 1]

    @cached_property
    def batters_alike(self) -> bool:
        """Whether it makes no difference to the dice who is on strike."""
        first = self.batters[0]
        return not any(each.lives or each.table != first.table for each in self.batting_order)

    @cached_property
    def has_decisions(self) -> bool:
        """Without lives, every bowler is the same, and so no choice matters."""
        batting = any(each.lives for each in self.batting_order)
        return batting or any(each.lives for each in self.bowlers)
