# mypy: ignore-errors
"""Blank sheets. Which pages a game gets follows from what its rules ask players to keep."""

from collections.abc import Iterator, Sequence

from dicesports import limits
from dicesports.core.rules import Rules
from dicesports.core.teams import Team, make_teams
from dicesports.errors import DiceSportsError
from dicesports.export.paper import reference
from dicesports.export.paper.printing import Json, Printed, isolated, typeset
from dicesports.export.plays import baseball_kinds
from dicesports.sports.baseball.engine.half import has_outs
from dicesports.sports.baseball.engine.plays import PITCHES
from dicesports.sports.baseball.export import diamonds
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.text import ordinal, plural
from dicesports.wording.guide import guide

_OVERS_A_PAGE = 25
_INNINGS_A_PAGE = 3
_MOST_SCOREBOOK_PAGES = 10
_BOX_SCORE_INNINGS = 10
_MOST_BOX_SCORE_INNINGS = 13


def sheet(rules: Rules, teams: Sequence[Team] = (), paper: str = "a4") -> Printed:
    """Teams are in batting order. A name left empty is a line to write on."""
    rows = sum(len(table.rows) for table in rules.tables.values())
    if rows > limits.PRINTED_ROWS:
        raise DiceSportsError(
            f"The tables of {rules.title} have {rows:,} rows, past the limit of"
            f" {limits.PRINTED_ROWS:,} for a sheet. Join rows that have the same result."
        )
    sides = _sides(rules, teams)
    how = guide(rules)
    pages = list(_cricket(rules, sides) if rules.sport == "cricket" else _baseball(rules, sides))
    dice = reference.long_dice(rules)
    pages += [{"kind": "nets", "dice": dice[at : at + 2]} for at in range(0, len(dice), 2)]
    plays = [each.play for table in rules.tables.values() for each in table.outcomes]
    data = {
        "document": f"{rules.title}: a sheet to play on",
        "title": rules.title,
        "credit": f"Source: {rules.source[:140]}" if rules.source else "",
        "teams": [side._asdict() for side in sides],
        "chart": reference.chart(rules, how),
        "rules": reference.short_rules(rules, how),
        "head_start": rules.head_start,
        "wickets": rules.wickets,
        "tiebreak": not rules.tie_stands,
        "extras": any(isinstance(play, CricketPlay) and not play.legal for play in plays),
        "pitches": not baseball_kinds(rules).isdisjoint(PITCHES),
        "pages": pages,
    }
    return typeset(data, paper, (name for side in sides for name in (side.name, *side.players)))


def _sides(rules: Rules, teams: Sequence[Team]) -> list[Team]:
    sides = []
    for given, checked in zip([*teams, Team(""), Team("")], make_teams(rules, teams), strict=False):
        players = (*checked.players, *[""] * rules.players)[: rules.players]
        name = checked.name if given.name.strip() else ""
        sides.append(Team(isolated(name), tuple(map(isolated, players))))
    return sides


def _in_pieces(count: int, most: int) -> list[list[int]]:
    """The numbers from 1 to `count`, in as few pieces as will do, of about one length."""
    size = -(-count // -(-count // most))
    return [list(range(at, min(at + size, count + 1))) for at in range(1, count + 1, size)]


def _cricket(rules: Rules, sides: list[Team]) -> Iterator[Json]:
    named = any(any(side.players) for side in sides)
    if rules.bowlers or not rules.batters_alike or named:
        pages = _scorebooks(rules, sides)
    elif rules.overs:
        # The same pages serve each round of a long match: print them again.
        pieces = _in_pieces(rules.overs, _OVERS_A_PAGE)
        rounds = range(1, (rules.innings if len(pieces) == 1 else min(rules.innings, 2)) + 1)
        pages = [_by_over(rules, sides, innings, overs) for innings in rounds for overs in pieces]
    else:
        pieces = _in_pieces(rules.innings, _INNINGS_A_PAGE)
        pages = [_by_wicket(rules, sides, innings) for innings in pieces]
    for page in pages:
        yield {"subtitle": _length(rules), "last": page is pages[-1]} | page


def _length(rules: Rules) -> str:
    words = plural(rules.wickets, "wicket")
    if rules.overs:
        words = f"{plural(rules.overs, 'over')} or {words}"
    return (
        f"{words} a side" if rules.innings == 1 else f"{rules.innings} innings a side, of {words}"
    )


def _columns(rules: Rules, sides: list[Team], innings: list[int]) -> list[Json]:
    return [
        {"name": side.name, "heading": f"{ordinal(each)} innings" if rules.innings > 1 else order}
        for each in innings
        for side, order in zip(sides, ("Batting first", "Batting second"), strict=True)
    ]


def _summary(rules: Rules, innings: list[int]) -> Iterator[Json]:
    """The rows under a card. A cell is None where there is nothing to write."""
    count = 2 * len(innings)
    if any(rules.head_start) and innings[0] == 1:
        starts = [str(runs) if runs else None for runs in rules.head_start]
        yield {"label": "Head start", "cells": starts + [None] * (count - 2)}
    yield {"label": "Total", "cells": [""] * count}
    if rules.innings > 1:
        yield {"label": "Aggregate", "cells": [""] * count}
    if innings[-1] == rules.innings:
        yield {"label": "Target", "cells": [None] * (count - 1) + [""]}


def _by_wicket(rules: Rules, sides: list[Team], innings: list[int]) -> Json:
    return {
        "kind": "wickets",
        "columns": _columns(rules, sides, innings),
        "wickets": list(range(1, rules.wickets + 1)),
        "summary": list(_summary(rules, innings)),
    }


def _by_over(rules: Rules, sides: list[Team], innings: int, overs: list[int]) -> Json:
    return {
        "kind": "overs",
        "columns": _columns(rules, sides, [innings]),
        "overs": overs,
        "summary": list(_summary(rules, [innings])) if overs[-1] == rules.overs else [],
    }


def _scorebooks(rules: Rules, sides: list[Team]) -> list[Json]:
    pages = [_scorebook(rules, sides, turn) for turn in range(2 * rules.innings)]
    if len(pages) <= _MOST_SCOREBOOK_PAGES:
        return pages
    # Between the first round and the last, only the number of the innings differs.
    again = {"subtitle": f"Innings ____ of the match: print {rules.innings - 2} of this page"}
    return [*pages[:2], *(page | again for page in pages[2:4]), *pages[-2:]]


def _scorebook(rules: Rules, sides: list[Team], turn: int) -> Json:
    batting, fielding = sides[turn % 2], sides[1 - turn % 2]
    boxes = []
    if turn < 2 and rules.head_start[turn]:
        boxes.append(("Head start", str(rules.head_start[turn])))
    if turn >= 2:
        boxes.append(("Runs so far", ""))
    if turn == 2 * rules.innings - 1:
        boxes.append(("Target", ""))
    return {
        "kind": "scorebook",
        "subtitle": f"{ordinal(turn + 1)} innings of the match. {_length(rules)}",
        "batting": batting.name,
        "fielding": fielding.name,
        "boxes": boxes,
        "lives": rules.has_decisions,
        "batters": [
            each._asdict() | {"position": at, "name": batting.players[at - 1]}
            for at, each in enumerate(rules.batters[: rules.wickets + 1], 1)
        ],
        "bowlers": [
            each._asdict() | {"name": fielding.players[each.position - 1]} for each in rules.bowlers
        ],
        # Past these there is no room for a box each, and the space is left open.
        "overs_each": rules.overs_each if (rules.overs_each or 99) <= 10 else None,
        "overs": rules.overs if (rules.overs or 99) <= 60 else None,
    }


def _baseball(rules: Rules, sides: list[Team]) -> Iterator[Json]:
    # There is always a box for an extra inning.
    pieces = _in_pieces(max(_BOX_SCORE_INNINGS, rules.innings + 1), _MOST_BOX_SCORE_INNINGS)
    length = plural(rules.innings, "inning")
    for at in range(0, len(pieces), 2):
        kind = "board" if has_outs(rules) else "split"
        yield {"kind": kind, "subtitle": length, "innings": pieces[at : at + 2]}
    if has_outs(rules):
        yield {"kind": "players"}
        for innings in pieces:
            yield {
                "kind": "scorecard",
                "subtitle": "Scorecard",
                "cards": [diamonds.blank(side, team, innings) for side, team in enumerate(sides)],
                "marks": diamonds.key(baseball_kinds(rules)),
            }
