"""Cricket's balls and decisions, in a review's words."""

from collections.abc import Sequence

from dicesports.core.events import Step
from dicesports.core.position import Position
from dicesports.core.teams import Team
from dicesports.sports.cricket.engine.choices import Actor, picked
from dicesports.sports.cricket.engine.events import Delivery, LifeSpent
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER
from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.sports.cricket.sport import CricketGame
from dicesports.text import listed, ordinal, plural, sentence
from dicesports.wording.moments import ReviewWords, awaiting_choice
from dicesports.wording.result import innings_name


class CricketReviewWords(ReviewWords[CricketGame]):
    def outcome(self, steps: Sequence[Step]) -> str:
        if not (ball := steps[-1].event(Delivery)):
            return ""
        lives = sum(isinstance(event, LifeSpent) for step in steps for event in step.events)
        again = {0: "", 1: " after a re-roll"}.get(lives, f" after {lives} re-rolls")
        return _ball(ball, self.game.teams[steps[-1].before.batting]) + again

    def when(self, position: Position) -> str:
        game, now = self.game, position.situation
        assert isinstance(now, Situation)
        name = game.teams[position.batting].name
        name += f", {innings_name(game, position.turn)}" if game.rules.innings > 1 else " batting"
        over, ball = divmod(now.balls, BALLS_AN_OVER)
        if now.actor is Actor.CAPTAIN:
            return f"{name}, {ordinal(over + 1)} over"
        return f"{name}, ball {over}.{ball + 1}"

    def option(self, position: Position, option: str) -> str:
        now, team = position.situation, self.game.teams[position.mover]
        assert isinstance(now, Situation)
        if bowler := picked(option):
            return f"bowl {team.player(bowler)}"
        player = now.striker if now.actor is Actor.STRIKER else bowler_of(self.game.rules, now)
        return f"re-roll the {awaiting_choice(position)} with {team.player(player or 0)}'s life"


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
