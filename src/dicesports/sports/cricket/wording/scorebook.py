"""Cricket's keys in the scorebook's JSON."""

from dataclasses import asdict

from dicesports.sports.cricket.engine.book import InningsBook
from dicesports.sports.cricket.sport import CricketGame
from dicesports.sports.cricket.wording.result import match_balls_left, required_rate
from dicesports.wording.scorebook import Json, Scorebook


class CricketScorebook(Scorebook[CricketGame]):
    def innings(self) -> Json:
        innings = [_innings(self.game, each) for each in self.game.book.innings]
        result = self.game.position.result
        return {
            "drawn": result is not None and result.by == "draw",
            "match_balls_left": match_balls_left(self.game),
            "required_rate": required_rate(self.game),
            "innings": innings,
        }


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
            asdict(batter) | {"name": batting.player(batter.position), "out": batter.out}
            for batter in innings.batters
        ],
    }
    if game.rules.bowlers:
        report["bowlers"] = [
            asdict(bowler) | {"name": fielding.player(position), "economy": innings.economy(bowler)}
            for position, bowler in innings.bowlers.items()
        ]
    return report
