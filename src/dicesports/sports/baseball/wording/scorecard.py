"""Baseball's scorecard: the line score, the box score and the play by play."""

from collections.abc import Iterator

from dicesports.core.teams import Team
from dicesports.sports.baseball.engine.book import BaseballBook, SideBook, pitching
from dicesports.sports.baseball.engine.half import counts_outs
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.play_by_play import tell
from dicesports.sports.baseball.wording.result import inning_name, walk_off
from dicesports.text import sentence
from dicesports.wording.phrases import spelt
from dicesports.wording.scorecard import Grid, Scorecard, cells, line_grid

_DOT = "•"


class BaseballScorecard(Scorecard[BaseballGame]):
    def grids(self) -> list[Grid]:
        game = self.game
        sides = zip(game.teams, game.book.sides, strict=True)
        batting = [_box(team, side) for team, side in sides if side.halves]
        return [line_score(game, game.book), *batting, _pitching(game)]

    def play_by_play(self) -> list[tuple[str, list[str]]]:
        found = []
        for turn, (side, half) in enumerate(self.game.book.halves()):
            team = self.game.teams[side]
            plays = [tell(entry, team) for entry in half.entries]
            found.append((f"{sentence(inning_name(turn))}: {team.name}", plays))
        return found


def line_score(game: BaseballGame, book: BaseballBook) -> Grid:
    lines = [list(_innings_line(game, side)) for side in book.sides]
    hits, left_on = [side.hits for side in book.sides], [side.left_on for side in book.sides]
    totals = {"R": game.position.totals, "H": hits, "E": (book.errors(0), book.errors(1))}
    grid = line_grid(game, "Line score", lines, {**totals, "LOB": left_on})
    if any(_DOT in line for line in lines):
        grid.notes.append(f"A dot ({_DOT}) is an inning with no hit yet: a no-hitter was alive")
    if walk_off(game) and counts_outs(game.rules):
        outs = book.sides[1].halves[-1].outs
        grid.notes.append(
            f"{sentence(spelt(outs)) if outs else 'None'} out when the winning run scored"
        )
    return grid


def _innings_line(game: BaseballGame, batting: SideBook) -> Iterator[str]:
    """Where one roll retires the side, scorers dot its innings until its first hit."""
    alive = not counts_outs(game.rules)
    for half in batting.halves:
        alive = alive and not half.hits
        yield _DOT if alive and half.retired and not half.runs else str(half.runs)


def _box(team: Team, side: SideBook) -> Grid:
    columns = ("at_bats", "runs", "hits", "rbi", "walks", "strikeouts")
    figures = [[getattr(batter, column) for column in columns] for batter in side.batters]
    rows = [cells(team.player(place), *line) for place, line in enumerate(figures, 1)]
    foot = [cells("Totals", *map(sum, zip(*figures, strict=True)))]
    notes = []
    for label, column in (
        *(("2B", "doubles"), ("3B", "triples"), ("HR", "home_runs")),
        *(("HBP", "hit_by_pitch"), ("SF", "sacrifice_flies"), ("SH", "sacrifice_bunts")),
    ):
        counts = [(team.player(each.position), getattr(each, column)) for each in side.batters]
        if names := [f"{name} ({n})" if n > 1 else name for name, n in counts if n]:
            notes.append(f"{label}: {', '.join(names)}")
    head = ("Batter", "AB", "R", "H", "RBI", "BB", "K")
    return Grid("batting", team.name, head, rows, foot, notes)


def _pitching(game: BaseballGame) -> Grid:
    keys = ("innings", "hits", "runs", "earned_runs", "walks", "strikeouts", "home_runs")
    lines = zip(game.teams, map(pitching, reversed(game.book.sides)), strict=True)
    rows = [cells(team.name, *(line[key] for key in keys)) for team, line in lines]
    head = ("Team", "IP", "H", "R", "ER", "BB", "K", "HR")
    return Grid("pitching", "Pitching", head, rows, [], [])
