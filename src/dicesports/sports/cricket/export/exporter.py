"""Cricket's exports: the rows of a CSV file, and the data for its blank sheets and scorecards."""

from collections.abc import Iterator
from typing import ClassVar

from dicesports import limits
from dicesports.core.events import Step
from dicesports.core.game import Game
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.tables import Play
from dicesports.core.teams import Team
from dicesports.export.exporter import (
    HEAD_START,
    Exporter,
    Row,
    dice_cell,
    in_pieces,
    narrowed,
)
from dicesports.export.paper.printing import Json
from dicesports.export.spreadsheet import Cell
from dicesports.sports.cricket.engine.book import LETTERS
from dicesports.sports.cricket.engine.events import CricketPlay, Delivery
from dicesports.sports.cricket.engine.rules import Batter
from dicesports.sports.cricket.engine.situation import BAT_AGAIN, DECLARE
from dicesports.sports.cricket.export import cricsheet
from dicesports.sports.cricket.export.balls import Ball, by_innings
from dicesports.sports.cricket.sport import Cricket, CricketGame
from dicesports.sports.cricket.wording.book import CricketPages
from dicesports.text import ordinal, plural
from dicesports.wording.scorer import grids

_OVERS_A_PAGE = 25
_INNINGS_A_PAGE = 3
_MOST_SCOREBOOK_PAGES = 10
_MOST_TICKED = 120
# A real innings has room for this many bowlers, and this many overs from each.
_REAL_BOWLERS, _REAL_SPELL = 7, 8
# The runs in a row of the running total, and the most rows.
_TALLY = 40, 10
# The marks to write at a real match, and the things to spot there for bingo.
_EXTRAS = {kind: (mark, kind) for kind, mark in LETTERS.items()}
_KEY = [("•", "no run"), ("1 to 6", "runs off the bat"), ("W", "wicket"), *_EXTRAS.values()]
_SURE = (
    *(("•", "a dot ball"), ("1", "a single"), ("2", "two runs"), ("4", "a four")),
    *(("ct", "caught"), _EXTRAS["wide"], ("• • •", "three dots in a row")),
    ("4 4", "two boundaries in a row"),
    ("4 …", "a boundary starts an over"),
    ("1 2 1", "an over with no dots"),
)
_LIKELY = (
    *(("6", "a six"), _EXTRAS["leg bye"], ("W", "bowled"), ("50", "a batter’s fifty")),
    *(("0", "out for a duck"), ("W W", "two wickets in an over")),
)
_TOSS_UPS = (
    *(("lbw", "leg before wicket"), ("ro", "run out"), ("st", "stumped"), ("3", "three runs")),
    *(_EXTRAS["no-ball"], _EXTRAS["bye"], ("3W", "a bowler’s third wicket")),
)


class CricketExporter(Exporter):
    formats: ClassVar = {"cricsheet": cricsheet.FORMAT}
    columns = (
        *("innings", "tiebreak", "team", "over", "ball", "batter_number", "batter", "non_striker"),
        *("bowler", "dice", "play", "runs_off_bat", "extras", "extra", "wickets", "how_out"),
        *("player_out", "innings_runs", "innings_wickets", "choices", "free_hit", "retired"),
    )
    ring = "a wicket"
    spots = _SURE, _LIKELY, _TOSS_UPS

    def head_start(self, game: Game, runs: int) -> dict[str, Cell]:
        return {"runs_off_bat": 0, "extras": runs, "extra": HEAD_START, "wickets": 0}

    def rows(self, game: CricketGame) -> Iterator[Row]:
        turns, tiebreaks = by_innings(game)
        for number, (innings, bowled) in enumerate(zip(game.book.innings, turns, strict=True), 1):
            yield from _rows(game, bowled)
            if innings.declared:
                just_chose = number == 3 and innings.forfeited and BAT_AGAIN in game.log
                cells: dict[str, Cell] = {
                    "innings": number,
                    "team": game.teams[innings.side].name,
                    "dice": dice_cell([BAT_AGAIN, DECLARE] if just_chose else [DECLARE]),
                    "play": "forfeited" if innings.forfeited else "declared",
                    **dict.fromkeys(("runs_off_bat", "extras", "wickets"), 0),
                    "innings_runs": innings.runs,
                    "innings_wickets": innings.wickets,
                }
                yield tuple(map(cells.get, self.columns))
        for bowled in tiebreaks:
            yield from _rows(game, bowled)

    def is_ringed(self, step: Step) -> bool:
        return any(isinstance(event, Delivery) and event.out for event in step.events)

    def is_bold(self, play: Play | None, result: str) -> bool:
        return isinstance(play, CricketPlay) and bool(play.wickets)

    def lengths(self, game: CricketGame) -> list[tuple[int, int, str]]:
        return [*super().lengths(game), (len(game.book.innings), limits.PRINTED_INNINGS, "innings")]

    def sheet(self, rules: Cricket, sides: list[Team]) -> Json:
        return {
            "pages": list(_pages(rules, sides)),
            "wickets": rules.wickets,
            "balls_an_over": rules.balls_an_over,
            "each_over": [choice.name[:5] for choice in rules.choices if choice.lasts][:2],
            "tiebreak_rolls": None if rules.tie_stands else TIEBREAK_ROLLS,
            "extras": any(isinstance(play, CricketPlay) and not play.legal for play in rules.plays),
        }

    def outing(self, rules: Cricket, sides: list[Team]) -> Json:
        bowlers = [{"position": at + 1, "name": "", "role": ""} for at in range(_REAL_BOWLERS)]
        real = {"bowlers": bowlers, "overs_each": _REAL_SPELL}
        pages = [
            _scorebook(rules, sides, turn) | real | {"subtitle": f"At the ground: {which} innings"}
            for turn, which in enumerate(("first", "second"))
        ]
        return self.sheet(rules, sides) | {"pages": pages, "marks": _KEY}

    def scorecard(self, game: CricketGame) -> Json:
        turns = range(len(game.book.innings))
        pages = [CricketPages(game).page(turn, tallied=_TALLY) for turn in turns]
        tiebreaks = (each for each in grids(game) if each.kind == "tiebreaks")
        return {"innings": pages, "grids": list(narrowed(tiebreaks))}


def _rows(game: CricketGame, bowled: list[Ball]) -> Iterator[Row]:
    runs = wickets = 0
    for each in bowled:
        delivery, side, turn, tiebreak, moves = each
        team, play = game.teams[side], delivery.play
        runs += play.total
        wickets += len(delivery.out)
        over, ball = divmod(delivery.ball, each.over_length(game.rules))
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
            *(runs, wickets, " ".join(delivery.chosen), int(delivery.free_hit)),
            team.player(delivery.striker) if delivery.retires else None,
        )


def _pages(rules: Cricket, sides: list[Team]) -> Iterator[Json]:
    named = any(any(side.players) for side in sides)
    if rules.bowlers or not rules.batters_alike or named:
        pages = _scorebooks(rules, sides)
    elif rules.overs:
        # The same pages serve each round of a long match: print them again.
        pieces = in_pieces(rules.overs, _OVERS_A_PAGE)
        rounds = range(1, (rules.innings if len(pieces) == 1 else min(rules.innings, 2)) + 1)
        pages = [_by_over(rules, sides, innings, overs) for innings in rounds for overs in pieces]
    else:
        pieces = in_pieces(rules.innings, _INNINGS_A_PAGE)
        pages = [_by_wicket(rules, sides, innings) for innings in pieces]
    for page in pages:
        yield {"subtitle": _length(rules), "last": page is pages[-1]} | page


def _length(rules: Cricket) -> str:
    words = plural(rules.wickets, "wicket")
    if rules.overs:
        words = f"{plural(rules.overs, 'over')} or {words}"
    words = (
        f"{words} a side" if rules.innings == 1 else f"{rules.innings} innings a side, of {words}"
    )
    if overs := rules.rare_number("match_overs"):
        words += f"; {plural(overs, 'over')} in all"
    return words


def _boxed(count: int | None, most: int) -> int | None:
    """Past the most, there is no room for a box each, and the space is left open."""
    return count if count and count <= most else None


def _columns(rules: Cricket, sides: list[Team], innings: list[int]) -> list[Json]:
    return [
        {"name": side.name, "heading": f"{ordinal(each)} innings" if rules.innings > 1 else order}
        for each in innings
        for side, order in zip(sides, ("Batting first", "Batting second"), strict=True)
    ]


def _summary(rules: Cricket, innings: list[int]) -> Iterator[Json]:
    """The rows under a card. A cell is None where there is nothing to write."""
    count = 2 * len(innings)
    if any(rules.head_start) and innings[0] == 1:
        starts = [str(runs) if runs else None for runs in rules.head_start]
        yield {"label": "Head start", "cells": starts + [None] * (count - 2)}
    yield {"label": "Total", "cells": [""] * count}
    if rules.innings > 1:
        yield {"label": "Aggregate", "cells": [""] * count}
    if rules.match_balls:
        yield {"label": "Overs left", "cells": [""] * count}
    if innings[-1] == rules.innings:
        # After a follow-on, it is the first side that bats last.
        chases = 2 if rules.follow_on else 1
        yield {"label": "Target", "cells": [None] * (count - chases) + [""] * chases}


def _by_wicket(rules: Cricket, sides: list[Team], innings: list[int]) -> Json:
    return {
        "kind": "wickets",
        "match_overs": _boxed(rules.rare_number("match_overs"), _MOST_TICKED),
        "columns": _columns(rules, sides, innings),
        "wickets": list(range(1, rules.wickets + 1)),
        "summary": list(_summary(rules, innings)),
    }


def _by_over(rules: Cricket, sides: list[Team], innings: int, overs: list[int]) -> Json:
    return {
        "kind": "overs",
        "columns": _columns(rules, sides, [innings]),
        "overs": overs,
        "summary": list(_summary(rules, [innings])) if overs[-1] == rules.overs else [],
    }


def _scorebooks(rules: Cricket, sides: list[Team]) -> list[Json]:
    pages = [_scorebook(rules, sides, turn) for turn in range(len(rules.schedule.order))]
    if len(pages) <= _MOST_SCOREBOOK_PAGES:
        return pages
    # Between the first round and the last, only the number of the innings differs.
    again = {"subtitle": f"Innings ____ of the match: print {rules.innings - 2} of this page"}
    return [*pages[:2], *(page | again for page in pages[2:4]), *pages[-2:]]


def _role(batter: Batter) -> str:
    limits = [f"at {batter.retires_at}"] if batter.retires_at else []
    limits += [f"after {plural(batter.balls, 'ball')}"] if batter.balls else []
    retires = f"retires {' or '.join(limits)}" if limits else ""
    return ", ".join(filter(None, (batter.role, retires)))


def _scorebook(rules: Cricket, sides: list[Team], turn: int) -> Json:
    side = rules.schedule.side(turn)
    batting, fielding = sides[side], sides[1 - side]
    boxes = []
    if side in rules.schedule.order[:turn]:
        boxes.append(("Runs so far", ""))
    elif rules.head_start[side]:
        boxes.append(("Head start", str(rules.head_start[side])))
    # A follow-on changes the last two innings about.
    may_swap = rules.follow_on and turn > 1
    if rules.schedule.is_chase(turn) or may_swap:
        boxes.append(("Target", ""))
    if rules.match_balls:
        boxes.append(("Overs left", ""))
    which = "2nd innings of this side" if may_swap else f"{ordinal(turn + 1)} innings of the match"
    return {
        "kind": "scorebook",
        "subtitle": f"{which}. {_length(rules)}",
        "batting": batting.name,
        "fielding": fielding.name,
        "boxes": boxes,
        "lives": rules.has_lives,
        "batters": [
            each._asdict() | {"position": at, "role": _role(each), "name": batting.players[at - 1]}
            for at, each in enumerate(rules.batting_order, 1)
        ],
        "bowlers": [
            each._asdict() | {"name": fielding.players[each.position - 1]}
            for each in rules.bowling_at(side)
        ],
        "overs_each": _boxed(rules.overs_each, 10),
        "overs": _boxed(rules.overs or rules.rare_number("match_overs"), 60),
    }
