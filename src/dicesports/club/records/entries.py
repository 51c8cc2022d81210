# mypy: ignore-errors
"""A finished game's candidates for the record book."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dicesports.club.records.figures import bowling_text, pack_bowling, pack_score, score_text
from dicesports.core.game import Game
from dicesports.core.position import Result
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.plays import BATTER
from dicesports.sports.baseball.wording.result import no_hitter
from dicesports.sports.cricket.engine.book import CricketBook, InningsBook, overs
from dicesports.text import plural

# The places in each record. One game can hold them all, so it offers this many.
PLACES = 3
TITLES = {
    "cricket": {
        "highest_score": "Highest score",
        "best_bowling": "Best bowling",
        "comeback": "Biggest comeback",
        "highest_total": "Highest total",
        "lowest_total": "Lowest total, all out",
        "highest_chase": "Highest winning chase",
        "biggest_win": "Biggest win by runs",
        "partnership": "Highest partnership",
    },
    "baseball": {
        "highest_score": "Highest score",
        "no_hitter": "No-hitters",
        "comeback": "Biggest comeback",
        "biggest_win": "Biggest win",
        "biggest_inning": "Most runs in an inning",
        "longest_game": "Longest game",
        "most_hits": "Most hits in a game",
        "most_home_runs": "Most home runs in a game",
        "most_rbi": "Most runs batted in",
    },
}


class Feat(NamedTuple):
    kind: str
    side: int
    # The player's place in the order, or 0 for the team.
    position: int
    merit: float
    figure: str
    detail: str = ""


def feats_of(game: Game) -> list[Feat]:
    result, book = game.position.result, game.book
    assert result is not None
    found: Iterable[Feat]
    if isinstance(book, CricketBook):
        found = _cricket(game, book, result)
    else:
        found = _baseball(game, book, result)
    kinds: dict[str, list[Feat]] = {}
    for feat in sorted(found, key=lambda feat: -feat.merit):
        kinds.setdefault(feat.kind, []).append(feat)
    return [feat for each in kinds.values() for feat in each[:PLACES]]


def _cricket(game: Game, book: CricketBook, result: Result) -> Iterator[Feat]:
    for innings in book.innings:
        side, runs = innings.side, innings.runs
        total = str(runs) if innings.all_out else f"{runs}/{innings.wickets}"
        length = f"{overs(innings.balls)} ov"
        yield Feat("highest_total", side, 0, runs, total, length)
        if innings.all_out:
            yield Feat("lowest_total", side, 0, -runs, total, length)
        if result.by == "wickets" and innings is book.innings[-1]:
            yield Feat("highest_chase", side, 0, runs, total, length)
        yield from _individuals(innings)
        yield from _partnerships(innings)
    if result.by == "runs" and result.amount:
        yield Feat("biggest_win", 0, 0, result.amount, plural(result.amount, "run"))
    elif result.by == "innings" and result.amount and game.rules.innings > 1:
        # By custom any win by an innings is bigger than any by runs.
        margin = plural(result.amount, "run")
        yield Feat("biggest_win", 1, 0, 1e12 + result.amount, margin, "and an innings")


def _individuals(innings: InningsBook) -> Iterator[Feat]:
    for batter in innings.batters:
        if batter.runs:
            packed, balls = pack_score(batter.runs, batter.out), plural(batter.balls, "ball")
            figure = score_text(packed) or ""
            yield Feat("highest_score", innings.side, batter.position, packed, figure, balls)
    for bowler in innings.bowlers.values():
        if bowler.wickets:
            packed, spell = pack_bowling(bowler.wickets, bowler.runs), f"{overs(bowler.balls)} ov"
            figure = bowling_text(packed) or ""
            yield Feat("best_bowling", 1 - innings.side, bowler.position, packed, figure, spell)


def _partnerships(innings: InningsBook) -> Iterator[Feat]:
    totals = [0, *(fall.runs for fall in innings.fall), innings.runs]
    for wicket in range(1, len(totals)):
        if runs := totals[wicket] - totals[wicket - 1]:
            packed = pack_score(runs, wicket <= innings.wickets)
            figure = score_text(packed) or ""
            yield Feat("partnership", innings.side, 0, packed, figure, f"wicket {wicket}")


def _baseball(game: Game, book: BaseballBook, result: Result) -> Iterator[Feat]:
    totals = game.position.totals
    for side, batting in enumerate(book.sides):
        score = f"{totals[side]}-{totals[1 - side]}"
        if runs := batting.runs:
            yield Feat("highest_score", side, 0, runs, plural(runs, "run"), score)
        if no_hitter(game, side):
            faced = book.sides[1 - side]
            perfect = not (faced.runs or faced.left_on) and _nobody_reached(book, 1 - side)
            yield Feat("no_hitter", side, 0, perfect, score, "perfect game" if perfect else "")
        if result.winner == side and result.by != "concession":
            margin, innings = totals[side] - totals[1 - side], len(book.sides[0].halves)
            yield Feat("biggest_win", side, 0, margin, plural(margin, "run"), score)
            if innings > game.rules.innings:
                yield Feat("longest_game", side, 0, innings, plural(innings, "inning"), score)
        for half in batting.halves:
            if half.runs > 1:
                when = f"inning {half.inning}"
                yield Feat("biggest_inning", side, 0, half.runs, plural(half.runs, "run"), when)
        for batter in batting.batters:
            day = f"{batter.hits} for {batter.at_bats}"
            for kind, count in (
                ("most_hits", batter.hits),
                ("most_home_runs", batter.home_runs),
                ("most_rbi", batter.rbi),
            ):
                if count:
                    yield Feat(kind, side, batter.position, count, str(count), day)


def _nobody_reached(book: BaseballBook, side: int) -> bool:
    # Whoever reached base is a runner in the next play, even if that play puts them out.
    halves = book.sides[side].halves
    return all(run.start == BATTER for h in halves for e in h.entries for run in e.played.runners)
