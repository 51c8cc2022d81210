"""The running commentary: a line for each ball, with its dice and the score."""

from collections.abc import Iterator
from typing import NamedTuple

from dicesports.cli.playing.pictures import small_dice
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.sports.cricket.engine.book import CricketBook
from dicesports.sports.cricket.engine.events import BowlerPicked
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.wording.commentary import Call, call

_STYLES = {
    **dict.fromkeys(("wicket", "hat-trick", "double play"), "bold red"),
    **dict.fromkeys(("four", "hit", "run"), "green"),
    **dict.fromkeys(("six", "home run", "grand slam", "fifty", "century"), "bold green"),
    **dict.fromkeys(("appeal", "life"), "yellow"),
}
_NEWS = " " * 6


class Told(NamedTuple):
    call: Call
    when: str
    score: str


class Line(NamedTuple):
    # What begins the line. The text wraps to the right of it.
    lead: str
    text: str
    style: str = ""


def tell(game: Game, step: Step) -> Told:
    before, after = step.before, step.after
    if before.tiebreak:
        return Told(call(game, step), "TB", "")
    if isinstance(game.book, CricketBook):
        assert isinstance(before.situation, Situation)
        over, ball = divmod(before.situation.balls, 6)
        last = game.book.innings[-1] if game.book.innings else None
        score = f"{last.runs}/{last.wickets}" if last else ""
        return Told(call(game, step), f"{over}.{ball + 1}", score)
    when = f"{'TB'[before.turn % 2]}{before.turn // 2 + 1}"
    return Told(call(game, step), when, f"{after.totals[0]}-{after.totals[1]}")


def lines(told: list[Told]) -> Iterator[Line]:
    for said, when, score in told:
        if said.text:
            lead = f"{when:>5} {score:>6}  {small_dice(said.roll)} "
            yield Line(lead, said.text, _STYLES.get(said.moment, ""))
        picking = any(isinstance(event, BowlerPicked) for event in said.step.events)
        for news in said.after:
            yield Line(_NEWS, news, "" if picking else "bold")
