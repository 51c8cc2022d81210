# mypy: ignore-errors
"""What a finished game adds to each team's and each player's figures, read from its scorebook."""

from collections.abc import Iterator

from dicesports.core.game import Game
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.cricket.engine.book import CricketBook, InningsBook

Figures = dict[str, int]

TEAM = (
    *("won", "lost", "runs_for", "runs_against", "charged_for", "charged_against"),
    *("scored", "conceded", "balls_faced", "balls_bowled", "wickets_lost", "wickets_taken"),
    *("at_bats", "hits", "home_runs", "errors", "outs_pitched", "earned_against"),
)
_BOX = (
    *("at_bats", "hits", "doubles", "triples", "home_runs", "rbi", "walks", "strikeouts"),
    *("hit_by_pitch", "sacrifice_flies"),
)
CRICKET_ONLY = (
    *("innings", "outs", "balls", "fours", "sixes", "fifties", "hundreds"),
    *("bowled", "maidens", "conceded", "wickets"),
)
BASEBALL_ONLY = ("plate_appearances", *_BOX)
# A player's figures that add up, and those of which the best stands.
SUMS = ("games", "runs", *CRICKET_ONLY, *BASEBALL_ONLY)
BESTS = ("high", "best")
_PACK = 1 << 32


def pack_score(runs: int, out: bool) -> int:
    """0 is for no innings at all, here and in `pack_bowling`."""
    return 2 * runs + (not out) + 1


def score_text(packed: int) -> str | None:
    runs, not_out = divmod(packed - 1, 2)
    return f"{runs}{'*' * not_out}" if packed else None


def pack_bowling(wickets: int, runs: int) -> int:
    return (wickets + 1) * _PACK - runs - 1


def bowling_text(packed: int) -> str | None:
    wickets, rest = divmod(packed, _PACK)
    return f"{wickets}/{_PACK - rest - 1}" if packed else None


def team_figures(game: Game, side: int) -> Figures:
    result, totals, book = game.position.result, game.position.totals, game.book
    assert result is not None
    figures = dict.fromkeys(TEAM, 0) | {
        "won": int(result.winner == side),
        "lost": int(result.winner == 1 - side),
        "runs_for": totals[side],
        "runs_against": totals[1 - side],
    }
    if isinstance(book, BaseballBook):
        own, other = book.sides[side], book.sides[1 - side]
        return figures | {
            "at_bats": sum(batter.at_bats for batter in own.batters),
            "hits": own.hits,
            "home_runs": sum(batter.home_runs for batter in own.batters),
            "errors": book.errors(side),
            "outs_pitched": other.outs,
            "earned_against": other.earned_runs,
        }
    batted, fielded = book.innings[side::2], book.innings[1 - side :: 2]
    return figures | {
        "charged_for": _charged(game, book, side),
        "charged_against": _charged(game, book, 1 - side),
        "scored": sum(each.runs for each in batted),
        "conceded": sum(each.runs for each in fielded),
        "balls_faced": sum(each.balls for each in batted),
        "balls_bowled": sum(each.balls for each in fielded),
        "wickets_lost": sum(each.wickets for each in batted),
        "wickets_taken": sum(each.wickets for each in fielded),
    }


def _charged(game: Game, book: CricketBook, side: int) -> int:
    """A side that is bowled out is charged its whole innings, and so is one that concedes."""
    rules, position = game.rules, game.position
    whole = 6 * rules.overs if rules.overs else rules.wickets
    charges = {
        turn: whole if each.all_out else each.balls if rules.overs else each.wickets
        for turn, each in enumerate(book.innings)
    }
    if position.result and position.result.by == "concession" and not position.tiebreak:
        charges[position.turn] = whole
    return sum(charge for turn, charge in charges.items() if turn % 2 == side)


def player_lines(game: Game, side: int) -> Iterator[tuple[int, int, Figures]]:
    """Each player's position, which of their innings it is, and their figures in it."""
    book = game.book
    if isinstance(book, BaseballBook):
        for batter in book.sides[side].batters:
            line = {column: getattr(batter, column) for column in ("runs", *_BOX)}
            spare = batter.walks + batter.hit_by_pitch
            spare += batter.sacrifice_flies + batter.sacrifice_bunts
            line |= {"games": 1, "plate_appearances": batter.at_bats + spare}
            yield batter.position, 0, line
        return
    batted, fielded = book.innings[side::2], book.innings[1 - side :: 2]
    bowlers = [bowler.position for bowler in game.rules.bowlers]
    playing = sorted({*range(1, game.rules.wickets + 2), *bowlers})
    for turn in range(max(len(batted), len(fielded), 1)):
        for position in playing:
            line = {"games": 1} if turn == 0 else {}
            line |= _batting(batted[turn], position) if turn < len(batted) else {}
            line |= _bowling(fielded[turn], position) if turn < len(fielded) else {}
            if line:
                yield position, turn, line


def _batting(innings: InningsBook, position: int) -> Figures:
    if position > len(innings.batters) or not innings.batters[position - 1].batted:
        return {}
    batter = innings.batters[position - 1]
    return {
        "innings": 1,
        "outs": int(batter.out),
        "runs": batter.runs,
        "balls": batter.balls,
        "fours": batter.fours,
        "sixes": batter.sixes,
        "fifties": int(50 <= batter.runs < 100),
        "hundreds": int(batter.runs >= 100),
        "high": pack_score(batter.runs, batter.out),
    }


def _bowling(innings: InningsBook, position: int) -> Figures:
    bowler = innings.bowlers.get(position)
    if bowler is None:
        return {}
    return {
        "bowled": bowler.balls,
        "maidens": bowler.maidens,
        "conceded": bowler.runs,
        "wickets": bowler.wickets,
        "best": pack_bowling(bowler.wickets, bowler.runs),
    }
