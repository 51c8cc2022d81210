"""Where baseball stops for a person."""

from dicesports.core.rules import Rules
from dicesports.play.due import Manner, Pauses
from dicesports.sports.baseball.engine.before_pitch import PICKING


class BaseballPauses(Pauses):
    def topic(self, kind: str) -> str:
        return "a pitcher" if kind == PICKING.kind else super().topic(kind)

    def manner(self, rules: Rules, kind: str) -> Manner:
        return Manner("folded") if kind == PICKING.kind else super().manner(rules, kind)
