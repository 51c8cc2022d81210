# mypy: ignore-errors
"""The rates by which a game is set beside the real one, and the real ones."""

from collections.abc import Mapping
from typing import NamedTuple

from dicesports.analysis.describe.tally import Tally
from dicesports.core.events import Event
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.sports.baseball.engine.events import Played
from dicesports.sports.baseball.engine.half import ends_turn
from dicesports.sports.baseball.engine.plays import HITS
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.text import listed, quoted

# What is counted in one innings, or half-inning. `innings` itself is always 1.
Counts = Mapping[str, float]


class Rate(NamedTuple):
    """So many of one count for every `scale` of another."""

    key: str
    label: str
    of: str
    per: str
    scale: float = 1
    is_share: bool = False

    def value(self, counts: Counts) -> float | None:
        per = counts.get(self.per, 0)
        return self.scale * counts.get(self.of, 0) / per if per else None

    def words(self, value: float | None) -> str:
        if value is None:
            return "–"
        return f"{value:.1%}" if self.is_share else f"{value:,.{2 if value < 10 else 1}f}"


def _shares(per: str, *labels: str) -> list[Rate]:
    keys = [label.lower().replace(" ", "_").replace("-", "_") for label in labels]
    return [Rate(key, label, key, per, 1, True) for key, label in zip(keys, labels, strict=True)]


RATES: dict[str, list[Rate]] = {
    "cricket": [
        Rate("runs_an_over", "Runs an over", "runs", "balls", 6),
        Rate("balls_a_wicket", "Balls a wicket", "balls", "wickets"),
        Rate("runs_a_wicket", "Runs a wicket", "runs", "wickets"),
        *_shares("balls", "Dots", "Fours", "Sixes", "No-balls"),
    ],
    "baseball": [
        Rate("runs_in_nine", "Runs in nine innings", "runs", "innings", 9),
        *_shares("turns", "Hits", "Singles", "Doubles", "Triples", "Home runs"),
        *_shares("turns", "Walks", "Strikeouts", "Errors", "Double plays"),
    ],
}
SHARES_OF: dict[str, str] = {
    "cricket": "Shares are of legal balls, and a wicket with no run is also a dot.",
    "baseball": "Shares are of turns at bat.",
}


class Competition(NamedTuple):
    key: str
    # For the head of a column, and in full.
    short: str
    title: str
    sport: str
    rates: Mapping[str, float]


def _real(key: str, short: str, title: str, sport: str, *figures: float) -> Competition:
    pairs = zip(RATES[sport], figures, strict=True)
    rates = {
        rate.key: round(figure / 100, 6) if rate.is_share else figure for rate, figure in pairs
    }
    return Competition(key, short, title, sport, rates)


_T20I = "men's T20 internationals between Full Members, 2020-24"
_MLB = "Major League Baseball, 2024"
# Cricket is from Cricsheet's match files, and baseball from the Lahman database.
COMPETITIONS = (
    _real("t20i", "T20I", _T20I, "cricket", 8.31, 17.7, 24.5, 36.3, 11.2, 5.5, 0.44),
    _real("ipl", "IPL", "the IPL, 2023", "cricket", 8.99, 18.7, 28.1, 33.9, 12.7, 6.6, 0.58),
    _real("test", "Tests", "men's Tests, 2020-24", "cricket", 3.32, 54.7, 30.3, 72.8, 6, 0.5, 0.59),
    _real("mlb", "MLB", _MLB, "baseball", 4.39, 21.9, 14.2, 4.3, 0.4, 3.0, 8.2, 22.6, 1.4, 2.0),
)


def competitions(sport: str) -> list[Competition]:
    return [each for each in COMPETITIONS if each.sport == sport]


def competition(key: str, sport: str) -> Competition:
    word = key.strip().casefold()
    known = {each.key: each for each in competitions(sport)}
    if found := known.get({"t20": "t20i", "tests": "test"}.get(word, word)):
        return found
    raise DiceSportsError(
        f"There are no {sport} rates for {quoted(key)}. Choose {listed(known, 'or')}."
    )


def nearest_competition(rules: Rules) -> Competition:
    """The real game that these rules play at: with no limit on overs, two innings is a Test."""
    if rules.sport == "cricket" and rules.overs is None and rules.innings > 1:
        return competition("test", "cricket")
    return competitions(rules.sport)[0]


def count_ball(play: CricketPlay) -> Counts:
    return {
        "runs": play.total,
        "balls": play.legal,
        "wickets": play.wickets,
        "dots": play.legal and not play.total,
        "fours": play.runs == 4,
        "sixes": play.runs == 6,
        "no_balls": play.extra == "no-ball",
    }


def count_event(event: Event) -> Counts:
    if isinstance(event, Delivery):
        return {**count_ball(event.play), "wickets": len(event.out)}
    if not isinstance(event, Played):
        return {}
    kind = event.kind.replace(" ", "_") + "s"
    return {"runs": event.runs, "turns": ends_turn(event), "hits": event.kind in HITS, kind: 1}


def counted(tally: Tally) -> Counts:
    counts = {"innings": 1.0}
    for event, times in tally.events:
        for name, count in count_event(event).items():
            counts[name] = counts.get(name, 0.0) + count * times
    return counts
