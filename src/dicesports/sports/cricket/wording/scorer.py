"""A cricket game's figures, as a scorecard and as JSON."""

from typing import Any

from dicesports.core.teams import Team
from dicesports.reports import Report, tabulate
from dicesports.sports.cricket.engine.book import Batting, InningsBook, mark, overs
from dicesports.sports.cricket.engine.situation import bowler_of
from dicesports.sports.cricket.sport import CricketGame
from dicesports.sports.cricket.wording.terms import (
    balls_left,
    required_rate,
    situation_at,
    wickets_in_hand,
)
from dicesports.text import plural
from dicesports.wording.narrator import innings_name
from dicesports.wording.scorer import Json, Scorer, rate

_EXTRA_MARKS = {"bye": "b", "leg bye": "lb", "wide": "w", "no-ball": "nb"}


class CricketScorer(Scorer[CricketGame]):
    def grids(self) -> list[Report]:
        found = []
        for turn, innings in enumerate(self.game.book.innings):
            found.append(batting(self.game, innings, turn))
            if innings.bowlers:
                found.append(bowling(self.game.teams[1 - innings.side], innings))
        return found

    def innings(self) -> Json:
        result, time = self.game.position.result, situation_at(self.game.position).time
        return {
            "drawn": result is not None and result.by == "draw",
            "match_balls_left": time and time.balls,
            "required_rate": required_rate(self.game),
            "innings": [_innings(self.game, each) for each in self.game.book.innings],
            "marks": [[*map(mark, each.deliveries.values())] for each in self.game.book.innings],
        }

    def innings_state(self) -> dict[str, Any]:
        rules, position = self.game.rules, self.game.position
        now = situation_at(position)
        return {
            "wickets": now.wickets,
            "wickets_left": wickets_in_hand(rules, now),
            "balls": now.balls,
            "balls_left": balls_left(rules, now),
            "striker": now.striker,
            "partner": now.partner,
            "bowler": bowler_of(rules.for_side(position.batting), now),
            "lives": now.striker_lives,
            "free_hit": now.free_hit,
        }


def _how_out(batter: Batting, fielding: Team) -> str:
    if batter.retired:
        return "retired not out"
    if batter.how is None or batter.bowler is None:
        return batter.how or "not out"
    bowler = f"b {fielding.player(batter.bowler)}"
    return bowler if batter.how in ("bowled", "out") else f"{batter.how} {bowler}"


def innings_title(game: CricketGame, turn: int) -> str:
    name = game.teams[game.book.innings[turn].side].name
    return f"{name}, {innings_name(game, turn)}" if game.rules.innings > 1 else name


def batting(game: CricketGame, innings: InningsBook, turn: int) -> Report:
    team, fielding = game.teams[innings.side], game.teams[1 - innings.side]
    title = innings_title(game, turn)
    if innings.target:
        title += f" (target {innings.target})"
    if innings.followed_on:
        title += " (following on)"
    rows = [
        (
            *(team.player(each.position), _how_out(each, fielding), each.runs, each.balls),
            *(each.fours, each.sixes, rate(each.strike_rate, 1)),
        )
        for each in innings.batters
        if each.batted
    ]
    kinds = [f"{mark} {n}" for kind, mark in _EXTRA_MARKS.items() if (n := innings.extras[kind])]
    wickets = "all out" if innings.all_out else plural(innings.wickets, "wkt")
    summary = f"{wickets}{' dec' * innings.declared}, {innings.overs} ov"
    foot = [
        ("Extras", ", ".join(kinds), innings.extras.total(), "", "", "", ""),
        ("Total", "forfeited" if innings.forfeited else summary, innings.runs, "", "", "", ""),
    ]
    notes = [] if innings.forfeited else [f"Run rate: {rate(innings.run_rate)} an over"]
    is_first = turn == game.rules.schedule.order.index(innings.side)
    if is_first and (start := game.rules.head_start[innings.side]):
        notes.append(f"Head start: {plural(start, 'run')}, on top of this total")
    if waiting := [team.player(each.position) for each in innings.batters if not each.batted]:
        notes.append(f"{'Did not bat' if innings.closed else 'To bat'}: {', '.join(waiting)}")
    an_over = innings.balls_an_over
    if innings.fall:
        falls = (
            f"{down}-{runs} ({team.player(batter)}, {overs(balls, an_over)} ov)"
            for runs, down, batter, balls in innings.fall
        )
        notes.append(f"Fall of wickets: {', '.join(falls)}")
    if innings.retirements:
        retired = (
            f"{team.player(batter)} at {runs}/{down} ({overs(balls, an_over)} ov)"
            for runs, down, batter, balls in innings.retirements
        )
        notes.append(f"Retired: {', '.join(retired)}")
    head = ("Batter", "How out", "R", "B", "4s", "6s", "SR")
    return tabulate(title, head, rows, notes, foot=foot, words=(0, 1), kind="batting")


def bowling(team: Team, innings: InningsBook) -> Report:
    rows = [
        (
            *(team.player(each.position), overs(each.balls, innings.balls_an_over), each.maidens),
            *(each.runs, each.wickets, rate(innings.economy(each)), each.no_balls, each.wides),
        )
        for each in innings.bowlers.values()
    ]
    head = ("Bowler", "O", "M", "R", "W", "Econ", "NB", "WD")
    return tabulate(f"{team.name} bowling", head, rows, kind="bowling")


def _innings(game: CricketGame, innings: InningsBook) -> Json:
    batting, fielding = game.teams[innings.side], game.teams[1 - innings.side]
    report = {
        "side": innings.side,
        "runs": innings.runs,
        "wickets": innings.wickets,
        "balls": innings.balls,
        "overs": innings.overs,
        "run_rate": innings.run_rate,
        "target": innings.target,
        "declared": innings.declared,
        "forfeited": innings.forfeited,
        "followed_on": innings.followed_on,
        "extras": innings.extras.total(),
        "extras_by_kind": dict(innings.extras),
        "fall": [fall.runs for fall in innings.fall],
        "batters": [
            vars(batter) | {"name": batting.player(batter.position), "out": batter.out}
            for batter in innings.batters
        ],
    }
    if game.rules.bowlers:
        report["bowlers"] = [
            vars(bowler) | {"name": fielding.player(position), "economy": innings.economy(bowler)}
            for position, bowler in innings.bowlers.items()
        ]
    return report
