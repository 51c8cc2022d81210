"""The figures that are shown on a card, and set beside a replay's."""

from collections.abc import Callable, Mapping
from typing import Any

from dicesports.cards.replays import Comparison, Figure
from dicesports.cards.sets import CardSet

# A regular has this many turns for each of the team's games, as a batting champion must.
REGULAR = 3.1


def _rate(top: str, bottom: str, times: float = 1) -> Callable[[Mapping[str, Any]], float]:
    return lambda row: float(times * row[top] / row[bottom])


_TURNS = Figure("plate_appearances", "PA", "plate appearances")
_AVERAGE = Figure("average", "AVG", "batting average", 3, _rate("hits", "at_bats"))
_HOMERS, _WALKS = Figure("home_runs", "HR", "home runs"), Figure("walks", "BB", "walks")
_STRIKEOUTS = Figure("strikeouts", "SO", "strikeouts")
_STOLEN = Figure("stolen_bases", "SB", "stolen bases")
_ALLOWED = (
    Figure("hits_allowed", "H", "hits allowed"),
    Figure("walks_allowed", "BB", "walks"),
    Figure("struck_out", "SO", "strikeouts"),
)
BATTING = (_TURNS, _AVERAGE, _HOMERS, _WALKS, _STRIKEOUTS, _STOLEN)
PITCHING = (
    # A scorer writes eight and a third as 8.1.
    Figure(
        "innings", "IP", "innings pitched", 1, lambda row: row["outs"] // 3 + row["outs"] % 3 / 10
    ),
    Figure("era", "ERA", "earned runs in nine innings", 2, _rate("earned_runs", "outs", 27)),
    *_ALLOWED,
    Figure("saves", "SV", "saves"),
    Figure("innings_a_start", "Start", "innings in a usual start"),
    Figure("innings_in_relief", "Relief", "innings in a usual relief outing"),
)
LEAGUE = (Figure("runs_a_game", "R/G", "runs a game for each team", 2, _rate("runs_for", "games")),)


def comparisons(card_set: CardSet) -> tuple[Comparison, ...]:
    played = sorted(
        team.record.get("games") or max(each.figures.get("games", 0) for each in team.players)
        for team in card_set.teams
        if team.details.get("replayed", True)
    )
    games = played[len(played) // 2] if played else 0
    turns = max(round(REGULAR * games), 1)
    teams = (
        Figure("won", "W", "wins", compared=True),
        Figure("runs_for", "R", "runs scored", compared=True),
        Figure("runs_against", "RA", "runs allowed", compared=True),
    )
    homers = _rate("home_runs", "plate_appearances", 100)
    batters = (
        _HOMERS,
        Figure("home_run_rate", "HR%", "home runs in 100 turns", 1, homers, compared=True),
        _AVERAGE._replace(compared=True),
        _TURNS,
        _WALKS,
        _STRIKEOUTS,
    )
    hits, walks, strikeouts = _ALLOWED
    pitchers = (strikeouts._replace(compared=True), Figure("batters_faced", "BF", "batters faced"))
    return (
        Comparison("Teams", "teams", teams, lambda real: True),
        Comparison(
            "Batters",
            "players",
            batters,
            lambda real: real.get("plate_appearances", 0) >= turns,
            f"with {turns} or more plate appearances",
        ),
        Comparison(
            "Pitchers",
            "players",
            (*pitchers, hits, walks),
            lambda real: real.get("batters_faced", 0) >= turns,
            f"who faced {turns} or more batters",
        ),
    )
