# mypy: ignore-errors
"""The scorebook as JSON. Its keys are a promise to people's scripts."""

from dataclasses import asdict
from typing import Any

from dicesports.core.game import Game
from dicesports.sports.baseball.engine.book import BaseballBook, SideBook, innings_pitched
from dicesports.sports.baseball.engine.half import Situation
from dicesports.sports.baseball.engine.running import occupied
from dicesports.sports.baseball.wording.play_by_play import tell
from dicesports.sports.cricket.engine.book import CricketBook, InningsBook, overs
from dicesports.wording.result import headline, no_hitter, required_rate, walk_off

Json = dict[str, Any]


def scorebook(game: Game) -> Json:
    result = game.position.result
    common = {
        "game": game.rules.name,
        "sport": game.rules.sport,
        "settings": dict(game.rules.settings),
        "teams": [team.name for team in game.teams],
        "finished": game.finished,
        "winner": result.winner if result else None,
        "totals": list(game.position.totals),
        "head_start": list(game.rules.head_start),
        "result": headline(game),
        "need": game.position.need,
        "rolls": game.rolls,
    }
    if isinstance(game.book, CricketBook):
        return common | _cricket(game, game.book)
    return common | _baseball(game, game.book)


def _cricket(game: Game, book: CricketBook) -> Json:
    result = game.position.result
    won = result and result.winner is not None
    return {
        "margin": {"by": result.by, "amount": result.amount} if result and won else None,
        "required_rate": required_rate(game),
        "innings": [_innings(game, innings) for innings in book.innings],
        "tiebreaks": [list(runs) for runs in book.tiebreaks],
    }


def _innings(game: Game, innings: InningsBook) -> Json:
    batting, fielding = game.teams[innings.side], game.teams[1 - innings.side]
    report = {
        "side": innings.side,
        "runs": innings.runs,
        "wickets": innings.wickets,
        "balls": innings.balls,
        "overs": overs(innings.balls),
        "run_rate": innings.run_rate,
        "target": innings.target,
        "extras": innings.extras.total(),
        "extras_by_kind": dict(innings.extras),
        "fall": [fall.runs for fall in innings.fall],
        "batters": [
            asdict(batter) | {"name": batting.player(batter.position), "out": batter.out}
            for batter in innings.batters
        ],
    }
    if game.rules.bowlers:
        report["bowlers"] = [
            asdict(bowler) | {"name": fielding.player(position), "economy": bowler.economy}
            for position, bowler in innings.bowlers.items()
        ]
    return report


def _baseball(game: Game, book: BaseballBook) -> Json:
    report: Json = {
        "line": [[half.runs for half in side.halves] for side in book.sides],
        "hits": [side.hits for side in book.sides],
        "errors": [book.errors(side) for side in (0, 1)],
        "left_on": [side.left_on for side in book.sides],
        "earned_runs": [side.earned_runs for side in book.sides],
        "walk_off": walk_off(game),
        "no_hitter": [no_hitter(game, side) for side in (0, 1)],
        "batters": [
            [asdict(batter) | {"name": team.player(batter.position)} for batter in side.batters]
            for side, team in zip(book.sides, game.teams, strict=True)
        ],
        "pitching": [pitching(side) for side in reversed(book.sides)],
        "plays": [
            {
                "inning": half.inning,
                "side": side,
                "batter": entry.batter.position,
                "play": entry.played.kind,
                "runs": entry.played.runs,
                "rbi": entry.rbi,
                "outs": entry.played.outs_before + entry.played.outs,
                "text": tell(entry, game.teams[side]),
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


def pitching(against: SideBook) -> Json:
    """The figures of the pitcher who faced this side."""
    return {
        "innings": innings_pitched(against.outs),
        "outs": against.outs,
        "hits": against.hits,
        "runs": against.runs,
        "earned_runs": against.earned_runs,
        "walks": sum(batter.walks for batter in against.batters),
        "strikeouts": sum(batter.strikeouts for batter in against.batters),
        "home_runs": sum(batter.home_runs for batter in against.batters),
    }
