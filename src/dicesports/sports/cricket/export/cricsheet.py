"""A cricket match in Cricsheet's JSON, version 1.1.0."""

import json
from collections import Counter
from datetime import date
from hashlib import sha256
from itertools import groupby
from typing import cast

from dicesports.club.storage.store import Saved, Store
from dicesports.core.teams import Teams
from dicesports.export.envelope import Json
from dicesports.export.exporter import Exported, FileFormat, day_played
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER
from dicesports.sports.cricket.export.balls import Ball, balls, by_over
from dicesports.sports.cricket.sport import Cricket, CricketGame

# The format has no unknown bowler or catcher, so these stand in where the dice name none.
_ROTA = (10, 11, 8, 9, 6)
_KEEPER = 7
_EXTRAS = {"wide": "wides", "no-ball": "noballs", "bye": "byes", "leg bye": "legbyes"}


def refusal(game: CricketGame) -> str | None:
    """Why the game can't be told truthfully in this format, if it can't."""
    if not game.finished:
        return "This match is unfinished, and a Cricsheet file needs its outcome."
    batted = {innings.side for innings in game.book.innings if innings.this_over}
    if not batted:
        return "No ball was bowled in this match."
    if any(start and side not in batted for side, start in enumerate(game.rules.head_start)):
        return "A side with a head start never batted, so a Cricsheet file would lose those runs."
    return None


def _write(store: Store, saved: Saved, paper: str) -> Exported:
    toss = saved.transcript.toss
    found = match(cast(CricketGame, saved.game), day_played(saved.transcript), toss and toss.winner)
    return Exported(f"{json.dumps(found, indent=2, ensure_ascii=False)}\n".encode())


FORMAT = FileFormat(
    "Cricsheet", "Ball by ball, for cricket's analysis tools.", ".cricsheet.json", _write, refusal
)


def match(game: CricketGame, day: date, toss_winner: int | None = None) -> Json:
    rules = game.rules
    teams = [team.name for team in game.teams]
    names = _names(game.teams)
    one_day = rules.overs is not None and rules.innings == 1
    toss: Json = {"winner": teams[toss_winner or 0], "decision": "field" if toss_winner else "bat"}
    info = {
        "balls_per_over": BALLS_AN_OVER,
        "dates": [day.isoformat()],
        "event": {"name": rules.title},
        "gender": "male",
        "match_type": ("T20" if (rules.overs or 0) <= 20 else "ODM") if one_day else "MDM",
        "outcome": _outcome(game),
        **({"overs": rules.overs} if rules.overs else {}),
        "players": dict(zip(teams, names, strict=True)),
        "registry": {
            "people": {
                name: sha256(f"{team}\n{name}".encode()).hexdigest()[:8]
                for team, players in zip(teams, names, strict=True)
                for name in players
            }
        },
        "season": str(day.year),
        "team_type": "club",
        "teams": teams,
        "toss": toss | ({"uncontested": True} if toss_winner is None else {}),
        "venue": "Tabletop",
    }
    innings = [
        _innings(game, list(bowled), names, one_day)
        for _, bowled in groupby(balls(game), lambda ball: (ball.turn, ball.tiebreak, ball.side))
    ]
    meta = {"data_version": "1.1.0", "created": day.isoformat(), "revision": 1}
    return {"meta": meta, "info": info, "innings": innings}


def _names(teams: Teams) -> list[list[str]]:
    """Both elevens. Deliveries name their players, so no two may share a name."""
    sides = [
        [team.player(position) for position in range(1, Cricket.players + 1)] for team in teams
    ]
    counts = Counter(name for side in sides for name in side)
    taken: set[str] = set()
    for team, side in zip(teams, sides, strict=True):
        for place, name in enumerate(side):
            if counts[name] > 1 or name == f"No. {place + 1}":
                name = f"{name} ({team.name})"
            while name in taken:
                name += f" {place + 1}"
            taken.add(name)
            side[place] = name
    return sides


def _outcome(game: CricketGame) -> Json:
    result = game.position.result
    assert result
    if result.winner is None:
        return {"result": "tie"}
    winner = game.teams[result.winner].name
    if result.by == "tiebreak":
        return {"result": "tie", "eliminator": winner}
    if result.by == "concession":
        return {"winner": winner, "method": "Awarded"}
    if result.by == "innings":
        return {"winner": winner, "by": {"innings": 1, "runs": result.amount}}
    return {"winner": winner, "by": {result.by: result.amount}}


def _innings(game: CricketGame, bowled: list[Ball], names: list[list[str]], one_day: bool) -> Json:
    _, side, turn, tiebreak, _ = bowled[0]
    rota = [bowler.position for bowler in game.rules.bowlers] or _ROTA
    keepers = [at for at, batter in enumerate(game.rules.batters, 1) if "keeper" in batter.role]
    overs = []
    for number, over in by_over(ball.delivery for ball in bowled):
        deliveries = []
        for delivery in over:
            bowler = delivery.bowler or rota[number % len(rota)]
            keeper = next(at for at in (*keepers, _KEEPER, 1) if at != bowler)
            fielding = names[1 - side][bowler - 1], names[1 - side][keeper - 1]
            deliveries.append(_delivery(delivery, names[side], *fielding))
        overs.append({"over": number, "deliveries": deliveries})
    innings: Json = {"team": game.teams[side].name, "overs": overs}
    if tiebreak is not None:
        return innings | {"super_over": True}
    start = game.rules.head_start[side] if turn == game.rules.schedule.order.index(side) else 0
    if start:
        innings["penalty_runs"] = {"pre": start}
    if one_day and (target := game.book.innings[turn].target):
        innings["target"] = {"overs": game.rules.overs, "runs": target + start}
    return innings


def _delivery(delivery: Delivery, batters: list[str], bowler: str, keeper: str) -> Json:
    play = delivery.play
    found: Json = {
        "batter": batters[delivery.striker - 1],
        "bowler": bowler,
        "non_striker": batters[delivery.partner - 1],
        "runs": {"batter": play.runs, "extras": play.extras, "total": play.total},
    }
    if play.extra:
        found["extras"] = {_EXTRAS[play.extra]: play.extras}
    for position in delivery.out:
        kind = "bowled" if play.how == "out" else play.how
        if position != delivery.striker and delivery.bowler is None:
            kind = "run out"
        wicket: Json = {"kind": kind, "player_out": batters[position - 1]}
        if kind in ("caught", "stumped"):
            wicket["fielders"] = [{"name": keeper}]
        found.setdefault("wickets", []).append(wicket)
    return found
