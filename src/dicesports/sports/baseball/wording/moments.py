"""Baseball's plays, in a review's words."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from dicesports.core.events import Step
from dicesports.sports.baseball.engine.book import Entry
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.play_by_play import tell
from dicesports.text import ordinal
from dicesports.wording.moments import ReviewWords


class BaseballReviewWords(ReviewWords[BaseballGame]):
    @cached_property
    def _untold(self) -> Iterator[Entry]:
        return (entry for _, half in self.game.book.halves() for entry in half.entries)

    def outcome(self, steps: Sequence[Step]) -> str:
        if not steps[-1].event(Played):
            return ""
        return tell(next(self._untold), self.game.teams[steps[-1].before.batting])

    def stage(self, turn: int) -> str:
        inning, bottom = divmod(turn, 2)
        return "" if bottom else ordinal(inning + 1)
