"""Baseball's scoreboard: the batter, the runners, the outs and the line score."""

from dicesports.core.events import Event
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.events import Pitch, Played
from dicesports.sports.baseball.engine.plays import OUTS_A_HALF
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.scorecard import line_score
from dicesports.views.scoreboard import Json, Scoreboard


class BaseballScoreboard(Scoreboard):
    def board(self, game: BaseballGame, plain: Json) -> Json:
        position, now = game.position, game.position.situation
        assert isinstance(now, half.Situation)
        team, batting = game.teams[position.batting], game.book.sides[position.batting]
        on_base = batting.halves[-1].on_base if position.begun else {}
        due = batting.batters[batting.due_up - 1]
        line = line_score(game, game.book)
        batter = {
            "number": due.position,
            "name": team.player(due.position),
            "figures": f"{due.hits} for {due.at_bats}",
        }
        return plain | {
            "batter": None if game.finished else batter,
            "runners": [
                {"base": base, "number": runner.position, "name": team.player(runner.position)}
                for base, runner in sorted(on_base.items())
                if base
            ],
            "outs": now.outs if half.counts_outs(game.rules) else None,
            "outs_left": OUTS_A_HALF - min(now.outs, OUTS_A_HALF),
            "count": f"{now.balls}-{now.strikes}" if now.balls or now.strikes else "",
            "line": [row[1:-1] for row in (line.head, *line.rows)],
        }

    def play(self, event: Event) -> Json | None:
        if isinstance(event, Played | Pitch):
            return {"kind": event.kind, "runners": getattr(event, "runners", [])}
        return None
