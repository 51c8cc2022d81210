"""What a sport may tell the code that explores its innings, to keep its arrays small."""

from typing import Any

from dicesports.core.events import Event
from dicesports.core.rules import Rules, Situation
from dicesports.registry import Part


class Explorer(Part):
    """A sport whose innings has a fixed length may keep that apart, as a clock that rolls tick.

    The situations then need not count the ticks, which leaves far fewer of them.
    """

    module = "analysis.explorer"
    # Advice for rules whose innings are too long to chart.
    shorter = "Make an innings likelier to end."

    def __init__(self, rules: Rules) -> None:
        # The rules to explore, which are these without the clock.
        self.rules = rules
        # The ticks in a whole innings, if it has a clock.
        self.limit: int | None = None

    def essence(self, situation: Any) -> Situation:
        """One situation to stand for all that have the same future in runs."""
        return situation  # type: ignore[no-any-return]

    def clock(self, situation: Any) -> int:
        """The ticks so far. An essence keeps only its place in any cycle of ticks that matters."""
        return 0

    def ticks(self, event: Event) -> bool:
        """Whether this event moves the clock on."""
        return False
