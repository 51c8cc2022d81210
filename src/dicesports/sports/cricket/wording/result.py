"""How a game of cricket stands, in a scorer's words."""

from dicesports.core.position import Result
from dicesports.sports.cricket.engine.book import overs, per_over
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.sport import CricketGame
from dicesports.text import plural
from dicesports.wording.result import ResultWords


def balls_left(game: CricketGame) -> int | None:
    now = game.position.situation
    assert isinstance(now, Situation)
    return game.rules.balls and game.rules.balls - now.balls


def required_rate(game: CricketGame) -> float | None:
    wanted, balls = game.position.need, balls_left(game)
    return per_over(wanted, balls) if wanted and balls else None


class CricketResult(ResultWords[CricketGame]):
    def score(self, side: int) -> str:
        """`57`, `120/3 (14.2)` or `100 & 80/4`."""
        innings = self.game.book.innings_of(side)
        line = " & ".join(each.score for each in innings)
        if len(innings) > 3:
            line = f"{sum(each.runs for each in innings)} in all"
        if self.game.rules.overs and len(innings) == 1:
            line += f" ({overs(innings[0].balls)})"
        if start := self.game.rules.head_start[side]:
            return f"{line} + {start}" if line else f"{start} start"
        return line or "yet to bat"

    def win(self, result: Result, winner: str, loser: str) -> str:
        if result.by != "innings":
            return super().win(result, winner, loser)
        runs = plural(result.amount or 0, "run")
        if self.game.rules.innings == 1:
            return f"{winner} won by {runs} of a head start, without batting"
        return f"{winner} won by an innings and {runs}"

    def state_of_play(self) -> str:
        game, position = self.game, self.game.position
        assert isinstance(position.situation, Situation)
        batting, balls = game.teams[position.batting].name, balls_left(game)
        in_hand = f"{plural(game.rules.wickets - position.situation.wickets, 'wicket')} in hand"
        if wanted := position.need:
            off = f" from {plural(balls, 'ball')}" if balls else ""
            return f"{batting} needing {plural(wanted, 'run')} to win{off}, {in_hand}"
        left = f"{in_hand}, {plural(balls, 'ball')} left" if balls else in_hand
        if position.turn == 0 and not any(game.rules.head_start):
            return f"{batting} setting a total, {left}"
        lead = position.totals[position.batting] - position.totals[1 - position.batting]
        if not lead:
            return f"The scores are level, {batting} batting with {left}"
        how = "ahead" if lead > 0 else "behind"
        return f"{batting} {how} by {plural(abs(lead), 'run')}, {left}"
