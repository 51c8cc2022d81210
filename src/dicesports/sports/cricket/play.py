"""Where cricket stops for a person."""

from dicesports.core.events import Event
from dicesports.play.due import Pauses
from dicesports.sports.cricket.engine.events import Delivery


class CricketPauses(Pauses):
    def ends_over(self, event: Event) -> bool:
        return isinstance(event, Delivery) and event.ends_over

    def topic(self, kind: str) -> str:
        return "a bowler" if kind == "bowler" else "whether to spend a life"
