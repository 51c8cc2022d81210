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
from dicesports.sports.cricket.export.balls import Ball, by_innings
from dicesports.sports.cricket.sport import Cricket, CricketGame

# The format has no unknown bowler or catcher, so these stand in where the dice name none.
_ROTA = (10, 11, 8, 9, 6)
_KEEPER = 7
_EXTRAS = {"wide": "wides", "no-ball": "noballs", "bye": "byes", "leg bye": "legbyes"}


def refusal(game: CricketGame) -> str | None:
    """Why the game can't be told truthfully in this format, if it can't."""
    if not game.finished:
        return "This match is unfinished, and a Cricsheet file needs its outcome."
    if not any(innings.this_over for innings in game.book.innings):
        return "No ball was bowled in this match."
    batted = {each.side for each in game.book.innings if each.this_over or each.forfeited}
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
    one_day = rules.overs is not None and rules.innings == 1 and not rules.match_balls
    toss: Json = {"winner": teams[toss_winner or 0], "decision": "field" if toss_winner else "bat"}
    info = {
        "balls_per_over": rules.balls_an_over,
        "dates": [day.isoformat()],
        "event": {"name": rules.title},
        "gender": "female" if rules.women else "male",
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
    turns, tiebreaks = by_innings(game)
    innings = [
        _innings(game, turn, bowled, names, one_day)
        for turn, bowled in enumerate(turns)
        if bowled or game.book.innings[turn].forfeited
    ]
    innings += [
        {"team": teams[each[0].side], "overs": _overs(game, each, names), "super_over": True}
        for each in tiebreaks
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
        return {"result": "draw" if result.by == "draw" else "tie"}
    winner = game.teams[result.winner].name
    if result.by == "tiebreak":
        return {"result": "tie", "eliminator": winner}
    if result.by == "concession":
        return {"winner": winner, "method": "Awarded"}
    if result.by == "innings":
        return {"winner": winner, "by": {"innings": 1, "runs": result.amount}}
    return {"winner": winner, "by": {result.by: result.amount}}


def _overs(game: CricketGame, bowled: list[Ball], names: list[list[str]]) -> list[Json]:
    side, an_over = bowled[0].side, bowled[0].over_length(game.rules)
    rota = [bowler.position for bowler in game.rules.bowling_at(side)] or _ROTA
    keepers = game.rules.keepers_at(side)
    overs = []
    for number, over in groupby(bowled, lambda each: each.delivery.ball // an_over):
        deliveries = []
        for delivery in (ball.delivery for ball in over):
            bowler = delivery.bowler or rota[number % len(rota)]
            keeper = next(at for at in (*keepers, _KEEPER, 1) if at != bowler)
            fielding = names[1 - side][bowler - 1], names[1 - side][keeper - 1]
            deliveries.append(_delivery(delivery, names[side], *fielding))
        overs.append({"over": number, "deliveries": deliveries})
    return overs


def _innings(
    game: CricketGame, turn: int, bowled: list[Ball], names: list[list[str]], one_day: bool
) -> Json:
    book = game.book.innings[turn]
    side = book.side
    innings: Json = {"team": game.teams[side].name}
    if book.forfeited:
        innings["forfeited"] = True
    else:
        innings["overs"] = _overs(game, bowled, names)
        innings |= {"declared": True} if book.declared else {}
    start = game.rules.head_start[side] if turn == game.rules.schedule.order.index(side) else 0
    if start:
        innings["penalty_runs"] = {"pre": start}
    if one_day and (target := book.target):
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
    if delivery.retires:
        found["wickets"] = [{"kind": "retired not out", "player_out": found["batter"]}]
    return found
