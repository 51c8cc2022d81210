# mypy: ignore-errors
"""A game's scorecard, filled in as a scorer would."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from itertools import groupby

from dicesports.core.game import Game
from dicesports.core.teams import Team
from dicesports.core.transcript import Transcript
from dicesports.export.paper.graph import graph
from dicesports.export.paper.printing import Json, Printed, isolated, typeset
from dicesports.export.plays import balls, day_played
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.export import diamonds
from dicesports.sports.cricket.engine.book import CricketBook, mark
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.wording.result import full_score, headline
from dicesports.wording.scorecard import Grid, grids

_MOST_COLUMNS = 18
_NO_GRAPH = "Best play in this game had not been worked out yet, so there is no win-chance graph."


def scorecard(
    transcript: Transcript, game: Game, paper: str = "a4", with_graph: bool = True
) -> Printed:
    """It never waits for the solver. Where the graph needs it, the card says so instead."""
    game = copy(game)
    first, second = (Team(isolated(name), tuple(map(isolated, side))) for name, side in game.teams)
    game.teams = first, second
    day = day_played(transcript)
    data: Json = {
        "document": f"{first.name} v {second.name}: {game.rules.title}",
        "title": game.rules.title,
        "subtitle": _toss(transcript, game)
        or ("Scorecard" if game.finished else "Game in progress"),
        "date": f"{day.day} {day:%B %Y}",
        "credit": "Played with real dice" if transcript.real_dice else "",
        "teams": [first.name, second.name],
        "scores": [full_score(game, side) for side in (0, 1)],
        "result": headline(game),
        "chances": graph(game) if with_graph else None,
        "no_graph": _NO_GRAPH if with_graph and game.rolls else "",
    } | {part: [] for part in ("line", "innings", "cards", "others")}
    if isinstance(game.book, CricketBook):
        data |= _cricket(game, game.book)
    else:
        data |= _baseball(game, game.book)
    return typeset(
        data, paper, (name for team in game.teams for name in (team.name, *team.players))
    )


def _toss(transcript: Transcript, game: Game) -> str:
    toss = transcript.toss
    if toss is None or toss.choice is None:
        return ""
    return f"{game.teams[toss.winner].name} won the toss and chose to {toss.choice}"


def _drawn(grid: Grid, strokes: int | None = None) -> Json:
    return grid._asdict() | {"strokes": strokes}


def _in_pieces(grid: Grid) -> Iterator[Json]:
    """A grid that is too wide for the page, such as a very long game's line score, in parts."""
    for at in range(1, len(grid.head), _MOST_COLUMNS):
        head, *rows = ((row[0], *row[at : at + _MOST_COLUMNS]) for row in (grid.head, *grid.rows))
        notes = grid.notes if at + _MOST_COLUMNS >= len(grid.head) else []
        yield _drawn(grid._replace(head=head, rows=rows, notes=notes))


def _cricket(game: Game, book: CricketBook) -> Json:
    bowled = defaultdict(list)
    for ball in balls(game):
        if ball.tiebreak is None:
            bowled[ball.turn].append(ball.delivery)
    cards = iter(grids(game))
    parts = []
    for turn, innings in enumerate(book.innings):
        strokes = [
            " ".join(mark(ball) for ball in bowled[turn] if ball.striker == batter.position)
            for batter in innings.batters
            if batter.batted
        ]
        parts.append(
            {
                "batting": _with_strokes(next(cards), strokes),
                "bowling": _drawn(next(cards)) if innings.bowlers else None,
                "overs": list(_overs(bowled[turn], game.teams[1 - innings.side])),
            }
        )
    return {"innings": parts, "others": [piece for grid in cards for piece in _in_pieces(grid)]}


def _with_strokes(grid: Grid, strokes: list[str]) -> Json:
    wider = grid._replace(
        head=(grid.head[0], "Ball by ball", *grid.head[1:]),
        rows=[(row[0], own, *row[1:]) for row, own in zip(grid.rows, strokes, strict=True)],
        foot=[(row[0], "", *row[1:]) for row in grid.foot],
        word_columns=grid.word_columns + 1,
    )
    return _drawn(wider, strokes=1)


def _overs(deliveries: list[Delivery], fielding: Team) -> Iterator[Json]:
    runs = wickets = 0
    for number, group in groupby(deliveries, lambda ball: ball.ball // 6):
        over = list(group)
        runs += sum(ball.play.total for ball in over)
        wickets += sum(len(ball.out) for ball in over)
        yield {
            "number": str(number + 1),
            "balls": " ".join(map(mark, over)),
            "score": f"{runs}/{wickets}",
            "bowler": fielding.player(over[0].bowler) if over[0].bowler else "",
        }


def _baseball(game: Game, book: BaseballBook) -> Json:
    line, *boxes, pitching = grids(game)
    cards = [
        card
        for side, box in zip(book.sides, boxes, strict=False)
        for card in diamonds.filled(side, box)
    ]
    kinds = {entry.played.kind for _, half in book.halves() for entry in half.entries}
    return {
        "line": list(_in_pieces(line)),
        "cards": cards,
        "marks": diamonds.key(kinds),
        "others": [_drawn(pitching)],
    }
