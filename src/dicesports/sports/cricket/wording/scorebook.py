"""Cricket's keys in the scorebook's JSON."""

from dataclasses import asdict

from dicesports.sports.cricket.engine.book import InningsBook, overs
from dicesports.sports.cricket.sport import CricketGame
from dicesports.sports.cricket.wording.result import required_rate
from dicesports.wording.scorebook import Json, Scorebook


class CricketScorebook(Scorebook[CricketGame]):
    def innings(self) -> Json:
        innings = [_innings(self.game, each) for each in self.game.book.innings]
        return {"required_rate": required_rate(self.game), "innings": innings}


def _innings(game: CricketGame, innings: InningsBook) -> Json:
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
