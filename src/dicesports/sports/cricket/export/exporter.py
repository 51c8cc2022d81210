"""A cricket match's CSV rows, one to a ball, and its own format."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from dicesports.core.game import Game
from dicesports.export.exporter import HEAD_START, Exporter, Row, dice_cell
from dicesports.export.spreadsheet import Cell
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER
from dicesports.sports.cricket.export import cricsheet
from dicesports.sports.cricket.export.balls import balls


class CricketExporter(Exporter):
    formats: ClassVar = {"cricsheet": cricsheet.FORMAT}
    columns = (
        *("innings", "tiebreak", "team", "over", "ball", "batter_number", "batter", "non_striker"),
        *("bowler", "dice", "play", "runs_off_bat", "extras", "extra", "wickets", "how_out"),
        *("player_out", "innings_runs", "innings_wickets"),
    )

    def head_start(self, game: Game, runs: int) -> dict[str, Cell]:
        return {"runs_off_bat": 0, "extras": runs, "extra": HEAD_START, "wickets": 0}

    def rows(self, game: Game) -> Iterator[Row]:
        runs: Counter[object] = Counter()
        wickets: Counter[object] = Counter()
        for delivery, side, turn, tiebreak, moves in balls(game):
            team, play = game.teams[side], delivery.play
            innings = turn, tiebreak, side
            runs[innings] += play.total
            wickets[innings] += len(delivery.out)
            over, ball = divmod(delivery.ball, BALLS_AN_OVER)
            if tiebreak is None:
                batters = map(team.player, (delivery.striker, delivery.partner))
                when: Row = (turn + 1, None)
                who: Row = (delivery.striker, *batters)
            else:
                when, who = (None, tiebreak + 1), (None, None, None)
            bowler = game.teams[1 - side].player(delivery.bowler) if delivery.bowler else None
            yield (
                *(*when, team.name, over + 1, ball + 1, *who, bowler, dice_cell(moves), play.name),
                *(play.runs, play.extras, play.extra, len(delivery.out)),
                *(play.how if delivery.out else None, " and ".join(map(team.player, delivery.out))),
                *(runs[innings], wickets[innings]),
            )
