"""Cricket's clock is its legal balls. Twenty overs of plain cricket then have ten situations."""

from dataclasses import replace

from dicesports.analysis.exact.explorer import Explorer
from dicesports.core.events import Event
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Situation, essence


class CricketExplorer(Explorer):
    rules: CricketRules
    shorter = "Set overs, or make wickets likelier."

    def __init__(self, rules: CricketRules) -> None:
        self.rules = replace(rules, settings={**rules.settings, "overs": "none"})
        self.limit = rules.balls

    def essence(self, situation: Situation) -> Situation:
        return essence(self.rules, situation)

    def clock(self, situation: Situation) -> int:
        return situation.balls

    def ticks(self, event: Event) -> bool:
        return isinstance(event, Delivery) and event.play.legal
