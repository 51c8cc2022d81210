"""A baseball game's figures, as a scorecard and as JSON."""

from collections.abc import Iterator
from typing import Any

from dicesports.core.teams import Team
from dicesports.reports import Report, tabulate
from dicesports.sports.baseball.engine import fielders
from dicesports.sports.baseball.engine.book import (
    BaseballBook,
    Pitching,
    SideBook,
    decisions,
    innings_pitched,
)
from dicesports.sports.baseball.engine.half import counts_outs
from dicesports.sports.baseball.engine.half_book import HalfBook
from dicesports.sports.baseball.engine.plays import OUTS_A_HALF, PLAYERS, occupied
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.play_by_play import tell
from dicesports.sports.baseball.wording.terms import (
    batting_team,
    by_mercy,
    inning_name,
    no_hitter,
    pitcher_name,
    staff,
    walk_off,
)
from dicesports.text import plural, sentence
from dicesports.wording.phrases import spelt
from dicesports.wording.scorer import Json, Scorer, line_grid

_DOT = "•"
_PITCHING = {
    "IP": "innings",
    "H": "hits",
    "R": "runs",
    "ER": "earned_runs",
    "BB": "walks",
    "K": "strikeouts",
    "HR": "home_runs",
}
Line = dict[str, Any]


class BaseballScorer(Scorer[BaseballGame]):
    def grids(self) -> list[Report]:
        game = self.game
        sides = enumerate(game.book.sides)
        batting = [_box(batting_team(game, side), own) for side, own in sides if own.halves]
        return [line_score(game, game.book), *batting, *_pitching(game)]

    def play_by_play(self) -> list[tuple[str, list[str]]]:
        game, found = self.game, []
        for turn, (side, half) in enumerate(self.game.book.halves()):
            heading = f"{sentence(inning_name(turn))}: {game.teams[side].name}"
            found.append((heading, list(_half_told(game, side, half))))
        return found

    def details(self) -> Json:
        game, book = self.game, self.game.book
        teams = [batting_team(game, side) for side in (0, 1)]
        report: Json = {
            "line": [[half.runs for half in side.halves] for side in book.sides],
            "hits": [side.hits for side in book.sides],
            "errors": [book.errors(side) for side in (0, 1)],
            "left_on": [side.left_on for side in book.sides],
            "earned_runs": [side.earned_runs for side in book.sides],
            "walk_off": walk_off(game),
            "mercy": by_mercy(game),
            "no_hitter": [no_hitter(game, side) for side in (0, 1)],
            "batters": [
                [vars(batter) | {"name": team.player(batter.position)} for batter in side.batters]
                for side, team in zip(book.sides, teams, strict=True)
            ],
            "pitching": [team_line(game, side) for side in (0, 1)],
            "pitchers": [pitchers_lines(game, side) for side in (0, 1)],
            "fielding": [fielders.figures(side.halves) for side in reversed(book.sides)],
            "marks": [
                [mark for _, mark in fielders.turns_at_bat(half)] for _, half in book.halves()
            ],
            "plays": [
                {
                    "inning": half.inning,
                    "side": side,
                    "batter": entry.batter.position,
                    "play": entry.played.kind,
                    "runs": entry.played.runs,
                    "rbi": entry.rbi,
                    "outs": entry.played.outs_before + entry.played.outs,
                    "text": tell(entry, teams[side]),
                    "pitcher": entry.pitcher,
                }
                for side, half in book.halves()
                for entry in half.entries
            ],
        }
        situation = game.position.situation
        if not game.finished and isinstance(situation, Situation):
            report["outs"] = situation.outs
            report["bases"] = occupied(situation.bases)
            report["count"] = {"balls": situation.balls, "strikes": situation.strikes}
        return report

    def innings_state(self) -> dict[str, Any]:
        now = self.game.position.situation
        assert isinstance(now, Situation)
        return {
            "outs": now.outs,
            "bases": occupied(now.bases),
            "balls": now.balls,
            "strikes": now.strikes,
        }


def _half_told(game: BaseballGame, side: int, half: HalfBook) -> Iterator[str]:
    team, earlier = batting_team(game, side), game.book.sides[side].halves[: half.inning - 1]
    pitcher = earlier[-1].entries[-1].pitcher if earlier else None if staff(game, 1 - side) else 1
    if half.extra_runner:
        yield f"{team.player(half.extra_runner.position)} starts on second"
    for entry in half.entries:
        if entry.pitcher != pitcher:
            yield f"{pitcher_name(game, 1 - side, entry.pitcher)} comes in to pitch"
            pitcher = entry.pitcher
        yield tell(entry, team)


def line_score(game: BaseballGame, book: BaseballBook) -> Report:
    lines = [list(_innings_line(game, side)) for side in book.sides]
    hits, left_on = [side.hits for side in book.sides], [side.left_on for side in book.sides]
    totals = {"R": game.position.totals, "H": hits, "E": (book.errors(0), book.errors(1))}
    lasted = len(lines[0]) if by_mercy(game) else 0
    grid = line_grid(game, "Line score", lines, {**totals, "LOB": left_on}, lasted)
    notes = []
    if lasted:
        lead = plural(game.rules.schedule.mercy or 0, "run")
        notes.append(f"Ended by the mercy rule, at a lead of {lead} or more")
    if any(_DOT in line for line in lines):
        notes.append(f"A dot ({_DOT}) is an inning with no hit yet: a no-hitter was alive")
    if walk_off(game) and counts_outs(game.rules):
        outs = book.sides[1].halves[-1].outs
        notes.append(f"{sentence(spelt(outs)) if outs else 'None'} out when the winning run scored")
    return grid._replace(notes=notes)


def _innings_line(game: BaseballGame, batting: SideBook) -> Iterator[str]:
    """Where one roll retires the side, scorers dot its innings until its first hit."""
    alive = not counts_outs(game.rules)
    for half in batting.halves:
        alive = alive and not half.hits
        yield _DOT if alive and half.retired and not half.runs else str(half.runs)


def _box(team: Team, side: SideBook) -> Report:
    columns = ("at_bats", "runs", "hits", "rbi", "walks", "strikeouts")
    figures = [[getattr(batter, column) for column in columns] for batter in side.batters]
    # A substitute is set in under the player replaced.
    names = ["↳ " * (each.position > PLAYERS) + team.player(each.position) for each in side.batters]
    rows = [(name, *line) for name, line in zip(names, figures, strict=True)]
    foot = [("Totals", *map(sum, zip(*figures, strict=True)))]
    notes = []
    for label, column in (
        *(("2B", "doubles"), ("3B", "triples"), ("HR", "home_runs")),
        *(("HBP", "hit_by_pitch"), ("SF", "sacrifice_flies"), ("SH", "sacrifice_bunts")),
        *(("IBB", "intentional_walks"), ("SB", "stolen_bases"), ("CS", "caught_stealing")),
    ):
        counts = [(team.player(each.position), getattr(each, column)) for each in side.batters]
        if names := [f"{name} ({n})" if n > 1 else name for name, n in counts if n]:
            notes.append(f"{label}: {', '.join(names)}")
    head = ("Batter", "AB", "R", "H", "RBI", "BB", "K")
    return tabulate(team.name, head, rows, notes, foot=foot, kind="batting")


def _pitching(game: BaseballGame) -> Iterator[Report]:
    """A line for each team or, where there are pitchers to tell apart, a grid for each."""
    notes, outs = [], game.rules.outs
    if outs != OUTS_A_HALF and counts_outs(game.rules):
        notes = [f"IP is innings and outs, at {plural(outs, 'out')} to an inning"]
    totals = [[team_line(game, side)[key] for key in _PITCHING.values()] for side in (0, 1)]
    if not staff(game, 0):
        rows = [(team.name, *line) for team, line in zip(game.teams, totals, strict=True)]
        yield tabulate("Pitching", ("Team", *_PITCHING), rows, notes, kind="pitching")
        return
    for side, team in enumerate(game.teams):
        rows, inherited = [], []
        for line in pitchers_lines(game, side):
            name = f"{line['name']}, {line['decision']}" if line["decision"] else line["name"]
            rows.append((name, *(line[key] for key in _PITCHING.values())))
            if line["inherited"]:
                inherited.append(f"{line['name']} {line['inherited']}-{line['inherited_scored']}")
        own = [f"Inherited runners-scored: {', '.join(inherited)}"] if inherited else []
        if rows:
            head, foot = ("Pitcher", *_PITCHING), [("Totals", *totals[side])]
            title = f"{team.name} pitching"
            yield tabulate(title, head, rows, own + notes, foot=foot, kind="pitching")


def team_line(game: BaseballGame, side: int) -> Line:
    against = game.book.sides[1 - side]
    return _line(against, [*against.pitchers.values()], against.earned_runs)


def pitchers_lines(game: BaseballGame, side: int) -> list[Line]:
    """In the order that they pitched."""
    against, result = game.book.sides[1 - side], game.position.result
    marks: dict[int | None, str] = {}
    if result and (given := decisions(game.book, result)):
        marks = {given.win: "W", given.save: "S"} if side == result.winner else {given.loss: "L"}
    return [
        {
            "number": number,
            "name": pitcher_name(game, side, number),
            **_line(against, [pitcher], against.earned_against(number)),
            "batters_faced": pitcher.batters_faced,
            "inherited": pitcher.inherited,
            "inherited_scored": pitcher.inherited_scored,
            "decision": marks.get(number),
        }
        for number, pitcher in against.pitchers.items()
    ]


def _line(against: SideBook, pitchers: list[Pitching], earned_runs: int) -> Line:
    def total(*columns: str) -> dict[str, int]:
        return {column: sum(getattr(each, column) for each in pitchers) for column in columns}

    return {
        "innings": innings_pitched(sum(each.outs for each in pitchers), against.all_outs),
        **total("outs", "hits", "runs"),
        "earned_runs": earned_runs,
        **total("walks", "strikeouts", "home_runs"),
    }
