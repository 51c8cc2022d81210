"""The traditional baseball scorecard: a diamond for each turn at bat."""

from collections.abc import Iterator

from dicesports.core.teams import Team
from dicesports.export.paper.printing import Json
from dicesports.sports.baseball.engine.book import HalfBook, SideBook
from dicesports.sports.baseball.engine.plays import BATTER, OUT
from dicesports.wording.scorecard import Grid

_MARKS = {
    "single": "1B",
    "double": "2B",
    "triple": "3B",
    "home run": "HR",
    "walk": "BB",
    "hit by pitch": "HBP",
    "error": "E",
    "fielder's choice": "FC",
    "strikeout": "K",
    "ground out": "G",
    "fly out": "F",
    "pop out": "P",
    "line out": "L",
    "foul out": "FO",
    "out": "O",
    "side out": "O",
    "double play": "DP",
    "triple play": "TP",
    "sacrifice fly": "SF",
    "sacrifice bunt": "SH",
}
_HEAD = ("AB", "R", "H", "RBI", "BB", "K")
_LEAST_COLUMNS, _MOST_COLUMNS = 9, 12


def key(kinds: set[str]) -> list[tuple[str, str]]:
    """The marks for these kinds of play, and what they mean."""
    counted = {"strike": "strikeout", "foul": "strikeout", "ball": "walk"}
    needed = {counted.get(kind, kind) for kind in kinds}
    return [(mark, kind) for kind, mark in _MARKS.items() if kind in needed]


def blank(side: int, team: Team, innings: list[int]) -> Json:
    head = _HEAD[:4]
    return {
        "side": ("Visitors", "Home")[side],
        "team": team.name,
        "head": head,
        "batters": [{"name": name, "figures": [""] * len(head)} for name in team.players],
        "columns": [_column(str(inning)) for inning in innings],
        "totals": [""] * len(head),
    }


def filled(book: SideBook, box: Grid) -> Iterator[Json]:
    """A side's card, in as many pieces as its innings need. The last has the batters' figures."""
    columns = [column for half in book.halves for column in _half(half)]
    for at in range(0, len(columns), _MOST_COLUMNS):
        piece = columns[at : at + _MOST_COLUMNS]
        shown = len(box.head) if at + _MOST_COLUMNS >= len(columns) else 1
        yield {
            "team": box.title,
            "head": box.head[1:shown],
            "batters": [{"name": row[0], "figures": row[1:shown]} for row in box.rows],
            "columns": piece + [_column("")] * (_LEAST_COLUMNS - len(piece)),
            "totals": box.foot[0][1:shown],
            "notes": box.notes if shown > 1 else [],
        }


def _column(inning: str) -> Json:
    return {"inning": inning, "turns": [None] * 9, "runs": "", "hits": ""}


def _half(half: HalfBook) -> list[Json]:
    """An inning's column, and another each time the side bats round."""
    columns = [_column(str(half.inning))]
    turns: dict[int, Json] = {}
    outs = 0
    for played, batter, runners, rbi in half.entries:
        if batter in runners:
            if columns[-1]["turns"][batter.position - 1]:
                columns.append(_column(str(half.inning)))
            turn = {"mark": _MARKS[played.kind], "rbi": rbi, "reached": BATTER, "out": 0}
            turns[batter.turn] = columns[-1]["turns"][batter.position - 1] = turn | {"last": False}
        for run, runner in zip(played.runners, runners, strict=True):
            if run.end != OUT:
                turns[runner.turn]["reached"] = run.end
            elif played.kind != "side out":
                outs += 1
                turns[runner.turn]["out"] = outs
    if half.closed and turns:
        turns[max(turns)]["last"] = True
    columns[-1] |= {"runs": str(half.runs), "hits": str(half.hits)}
    return columns
