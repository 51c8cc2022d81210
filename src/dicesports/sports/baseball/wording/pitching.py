"""A pitcher's line, which the scorecard and the JSON both show."""

from dicesports.sports.baseball.engine.book import SideBook, innings_pitched


def pitching(against: SideBook) -> dict[str, int | str]:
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
