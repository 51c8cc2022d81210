"""Baseball on paper: the board, and the scorecard with a diamond for each turn at bat."""

from collections.abc import Iterator

from dicesports.core.tables import Play
from dicesports.core.teams import Team
from dicesports.export.paper.layout import Layout, in_pieces, narrowed
from dicesports.export.paper.printing import Json
from dicesports.sports.baseball.engine.book import HalfBook, SideBook
from dicesports.sports.baseball.engine.half import counts_outs
from dicesports.sports.baseball.engine.plays import BATTER, HITS, OUT, OUTS_A_HALF, PITCHES
from dicesports.sports.baseball.export.plays import kinds_of_play
from dicesports.sports.baseball.sport import Baseball, BaseballGame
from dicesports.text import plural
from dicesports.wording.scorecard import Grid, grids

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
_LEAST_BLANK_INNINGS, _MOST_BLANK_INNINGS = 10, 13
_LEAST_COLUMNS, _MOST_COLUMNS = 9, 12


class BaseballLayout(Layout):
    def is_bold(self, play: Play | None, result: str) -> bool:
        return result in HITS

    def sheet(self, rules: Baseball, sides: list[Team]) -> Json:
        return {
            "pages": list(_pages(rules, sides)),
            "head_start": rules.head_start,
            "players": rules.players,
            "outs": OUTS_A_HALF,
            "pitches": not kinds_of_play(rules).isdisjoint(PITCHES),
        }

    def scorecard(self, game: BaseballGame) -> Json:
        line, *boxes, pitching = grids(game)
        sides = zip(game.book.sides, boxes, strict=False)
        kinds = {entry.played.kind for _, half in game.book.halves() for entry in half.entries}
        return {
            "line": list(narrowed([line])),
            "cards": [card for side, box in sides for card in filled_cards(side, box)],
            "marks": _key(kinds),
            "grids": [pitching._asdict()],
        }


def _pages(rules: Baseball, sides: list[Team]) -> Iterator[Json]:
    # There is always a box for an extra inning.
    pieces = in_pieces(max(_LEAST_BLANK_INNINGS, rules.innings + 1), _MOST_BLANK_INNINGS)
    length = plural(rules.innings, "inning")
    for at in range(0, len(pieces), 2):
        kind = "board" if counts_outs(rules) else "split"
        yield {"kind": kind, "subtitle": length, "innings": pieces[at : at + 2]}
    if counts_outs(rules):
        yield {"kind": "players"}
        for innings in pieces:
            yield {
                "kind": "scorecard",
                "subtitle": "Scorecard",
                "cards": [_blank_card(side, team, innings) for side, team in enumerate(sides)],
                "marks": _key(kinds_of_play(rules)),
            }


def _key(kinds: set[str]) -> list[tuple[str, str]]:
    """The marks for these kinds of play, and what they mean."""
    counted = {"strike": "strikeout", "foul": "strikeout", "ball": "walk"}
    needed = {counted.get(kind, kind) for kind in kinds}
    return [(mark, kind) for kind, mark in _MARKS.items() if kind in needed]


def _blank_card(side: int, team: Team, innings: list[int]) -> Json:
    head = ("AB", "R", "H", "RBI")
    return {
        "side": ("Visitors", "Home")[side],
        "team": team.name,
        "head": head,
        "batters": [{"name": name, "figures": [""] * len(head)} for name in team.players],
        "columns": [_column(str(inning)) for inning in innings],
        "totals": [""] * len(head),
    }


def filled_cards(book: SideBook, box: Grid) -> Iterator[Json]:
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
    return {"inning": inning, "diamonds": [None] * Baseball.players, "runs": "", "hits": ""}


def _half(half: HalfBook) -> list[Json]:
    """An inning's column, and another each time the side bats round."""
    columns = [_column(str(half.inning))]
    diamonds: dict[int, Json] = {}
    outs = 0
    for played, batter, runners, rbi in half.entries:
        if batter in runners:
            if columns[-1]["diamonds"][batter.position - 1]:
                columns.append(_column(str(half.inning)))
            drawn = {"mark": _MARKS[played.kind], "rbi": rbi, "reached": BATTER, "out": 0}
            drawn["last"] = False
            diamonds[batter.appearance] = columns[-1]["diamonds"][batter.position - 1] = drawn
        for run, runner in zip(played.runners, runners, strict=True):
            if run.end != OUT:
                diamonds[runner.appearance]["reached"] = run.end
            elif played.kind != "side out":
                outs += 1
                diamonds[runner.appearance]["out"] = outs
    if half.closed and diamonds:
        diamonds[max(diamonds)]["last"] = True
    columns[-1] |= {"runs": str(half.runs), "hits": str(half.hits)}
    return columns
