# mypy: ignore-errors
"""A game's moves in words: when each was made, and what each ball or play came to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicesports.core.dice import written
from dicesports.core.events import Step, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.position import Position
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.teams import Team
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.baseball.wording.play_by_play import tell
from dicesports.sports.baseball.wording.result import inning_name
from dicesports.sports.cricket.engine.choices import Actor, picked
from dicesports.sports.cricket.engine.events import Delivery, LifeSpent
from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.text import listed, ordinal, plural, sentence


class Moment(NamedTuple):
    """One ball or play, with any appeals, pitches and lives in it, as moves `start` to `end`."""

    start: int
    end: int
    what: str


def moments(game: Game, steps: Sequence[Step]) -> Iterator[Moment]:
    book = game.book
    halves = book.halves() if isinstance(book, BaseballBook) else []
    entries = (entry for _, half in halves for entry in half.entries)
    start, lives = 0, 0
    for end, step in enumerate(steps, 1):
        team, what = game.teams[step.before.batting], ""
        if step.move == CONCEDE:
            what = f"{team.name} concede"
        for event in step.events:
            if isinstance(event, LifeSpent):
                lives += 1
            elif isinstance(event, Delivery):
                again = " after a re-roll" if lives == 1 else f" after {lives} re-rolls"
                what = _ball(event, team) + (again if lives else "")
            elif isinstance(event, Played):
                what = tell(next(entries), team)
            elif isinstance(event, TiebreakRoll):
                what = f"{team.name} score {event.runs or 'nothing'}"
        if what:
            yield Moment(start, end, what)
        if what or picked(step.move):
            start, lives = end, 0


def _ball(delivery: Delivery, team: Team) -> str:
    play, striker = delivery.play, team.player(delivery.striker)
    if delivery.out:
        verb = "is" if len(delivery.out) == 1 else "are"
        return f"{listed(map(team.player, delivery.out))} {verb} {play.how}"
    if play.extra:
        return f"{sentence(play.extra)} to {striker}, for {plural(play.total, 'run')}"
    if play.runs in (4, 6):
        return f"{striker} hits a {'four' if play.runs == 4 else 'six'}"
    return f"{striker} scores {plural(play.runs, 'run') if play.runs else 'no run'}"


def when(game: Game, position: Position) -> str:
    """The ball or half-inning that a move from this position belongs to."""
    name, situation = game.teams[position.batting].name, position.situation
    if position.tiebreak:
        return f"Tie-break, roll {position.tiebreak.rolls % TIEBREAK_ROLLS + 1} of {TIEBREAK_ROLLS}"
    if not isinstance(situation, Situation):
        return sentence(inning_name(position.turn))
    name += f", {ordinal(position.turn // 2 + 1)} innings" if game.rules.innings > 1 else " batting"
    over, ball = divmod(situation.balls, 6)
    if situation.actor is Actor.CAPTAIN:
        return f"{name}, {ordinal(over + 1)} over"
    return f"{name}, ball {over}.{ball + 1}"


def choice(game: Game, position: Position, option: str) -> str:
    """A decision in words that can follow "chose to"."""
    situation, team = position.situation, game.teams[position.mover]
    assert isinstance(situation, Situation)
    if bowler := picked(option):
        return f"bowl {team.player(bowler)}"
    face = written(situation.rolled or ()).replace("-", " ")
    if option == KEEP:
        return f"keep the {face}"
    batting = situation.actor is Actor.STRIKER
    player = situation.striker if batting else bowler_of(game.rules, situation)
    return f"re-roll the {face} with {team.player(player or 0)}'s life"


def stages(game: Game, steps: Sequence[Step]) -> list[tuple[int, str]]:
    """Labels for a chart's axis, each with the number of moves made before it."""
    found: dict[int | None, tuple[int, str]] = {}
    for made, step in enumerate(steps):
        turn = step.before.turn
        if step.before.tiebreak:
            found.setdefault(None, (made, "Tie-break"))
        elif game.rules.sport == "cricket":
            found.setdefault(turn, (made, game.teams[turn % 2].name))
        else:
            found.setdefault(turn // 2, (made, ordinal(turn // 2 + 1)))
    return list(found.values())
