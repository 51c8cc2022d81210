"""A game as a spreadsheet's rows, one to a play."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dicesports.core.game import Game
from dicesports.core.moves import Move
from dicesports.export.plays import balls, turns
from dicesports.export.spreadsheet import Cell
from dicesports.sports.baseball.engine.plays import HOME
from dicesports.sports.baseball.wording.play_by_play import tell

Row = tuple[Cell, ...]

CRICKET = (
    *("innings", "tiebreak", "team", "over", "ball", "batter_number", "batter", "non_striker"),
    *("bowler", "dice", "play", "runs_off_bat", "extras", "extra", "wickets", "how_out"),
    *("player_out", "innings_runs", "innings_wickets"),
)
BASEBALL = (
    *("inning", "half", "team", "batter_number", "batter", "outs_before"),
    *("on_first", "on_second", "on_third", "dice", "play", "runs", "rbi", "earned_runs", "outs"),
    *("visitors_score", "home_score", "description"),
)
_HEAD_START = "head start"


def play_rows(game: Game) -> Iterator[Row]:
    """The header, a row for each head start, then the plays."""
    return _cricket(game) if game.rules.sport == "cricket" else _baseball(game)


def _dice(moves: Iterable[Move]) -> str:
    """In the rolls notation, as 2+6: a spreadsheet would take 2/6 for a date."""
    return " ".join(move if isinstance(move, str) else "+".join(map(str, move)) for move in moves)


def _row(head: tuple[str, ...], **cells: Cell) -> Row:
    return tuple(map(cells.get, head))


def _head_starts(game: Game) -> list[tuple[str, int]]:
    starts = zip(game.teams, game.rules.head_start, strict=True)
    return [(team.name, runs) for team, runs in starts if runs]


def _cricket(game: Game) -> Iterator[Row]:
    yield CRICKET
    for name, start in _head_starts(game):
        scored = {"runs_off_bat": 0, "extras": start, "wickets": 0}
        yield _row(CRICKET, team=name, play=_HEAD_START, extra=_HEAD_START, **scored)
    runs: Counter[object] = Counter()
    wickets: Counter[object] = Counter()
    for delivery, side, turn, tiebreak, moves in balls(game):
        team, play = game.teams[side], delivery.play
        innings = turn, tiebreak, side
        runs[innings] += play.total
        wickets[innings] += len(delivery.out)
        over, ball = divmod(delivery.ball, 6)
        if tiebreak is None:
            when: Row = (turn + 1, None)
            who: Row = (delivery.striker, *map(team.player, (delivery.striker, delivery.partner)))
        else:
            when, who = (None, tiebreak + 1), (None, None, None)
        bowler = game.teams[1 - side].player(delivery.bowler) if delivery.bowler else None
        yield (
            *(*when, team.name, over + 1, ball + 1, *who, bowler, _dice(moves), play.name),
            *(play.runs, play.extras, play.extra, len(delivery.out)),
            *(play.how if delivery.out else None, " and ".join(map(team.player, delivery.out))),
            *(runs[innings], wickets[innings]),
        )


def _baseball(game: Game) -> Iterator[Row]:
    yield BASEBALL
    for name, start in _head_starts(game):
        scored = {"runs": start, "rbi": 0, "earned_runs": 0, "outs": 0}
        scored["visitors_score"], scored["home_score"] = game.rules.head_start
        yield _row(BASEBALL, team=name, play=_HEAD_START, **scored)
    for entry, side, half, _, moves, totals in turns(game):
        team, played = game.teams[side], entry.played
        runners = list(zip(played.runners, entry.runners, strict=True))
        on = {run.start: team.player(runner.position) for run, runner in runners}
        earned = sum(run.end == HOME and half.is_earned(runner) for run, runner in runners)
        batter = entry.batter.position
        yield (
            *(half.inning, "bottom" if side else "top", team.name, batter, team.player(batter)),
            *(played.outs_before, on.get(1), on.get(2), on.get(3), _dice(moves), played.kind),
            *(played.runs, entry.rbi, earned, played.outs, *totals, tell(entry, team)),
        )
