"""Baseball's cards, as shared code sees them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from dicesports.cards.set_files import are_figures, check_shape
from dicesports.cards.sets import BATTING, CardSet, Side
from dicesports.cards.sport import Cards, Comparison, Figure, Importer, Replay
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.sports.baseball.cards import charts, line_ups
from dicesports.sports.baseball.cards.charts import GAME, PITCHING
from dicesports.sports.baseball.engine.plays import PLAYERS

if TYPE_CHECKING:
    from numpy.random import Generator

    from dicesports.analysis.arrays import Ints
    from dicesports.core.rules import Rules

# A regular has this many turns for each of the team's games, as a batting champion must.
_REGULAR = 3.1
# What each of the `details` of a set, a team and a player must be, if it is there.
_SET_DETAILS = {"extra_runner": bool}
_TEAM_DETAILS = {"pitcher_bats": bool, "replayed": bool}
_PLAYER_DETAILS = {"runs": int, "plays": are_figures}


def _rate(top: str, bottom: str, times: float = 1) -> Callable[[Mapping[str, Any]], float]:
    return lambda row: float(times * row[top] / row[bottom])


def _slugging(row: Mapping[str, Any]) -> float:
    extra = row["doubles"] + 2 * row["triples"] + 3 * row["home_runs"]
    return float((row["hits"] + extra) / row["at_bats"])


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
_BATTING = (_TURNS, _AVERAGE, _HOMERS, _WALKS, _STRIKEOUTS, _STOLEN)
_ERA = Figure("era", "ERA", "earned runs in nine innings", 2, _rate("earned_runs", "outs", 27))
_SAVES = Figure("saves", "SV", "saves")
_PITCHING = (
    # A scorer writes eight and a third as 8.1.
    Figure(
        "innings", "IP", "innings pitched", 1, lambda row: row["outs"] // 3 + row["outs"] % 3 / 10
    ),
    _ERA,
    *_ALLOWED,
    _SAVES,
    Figure("innings_a_start", "Start", "innings in a usual start"),
    Figure("innings_in_relief", "Relief", "innings in a usual relief outing"),
)


class BaseballCards(Cards):
    game = GAME
    sources = "the Lahman database's CSV files, or a table of averages with names, AB and H"
    defender, defence_card = "pitcher", PITCHING
    shown_figures: ClassVar = {BATTING: _BATTING, PITCHING: _PITCHING}
    real_figures = (
        Figure("at_bats", "AB", "at-bats", compared=True),
        _HOMERS._replace(compared=True),
        _AVERAGE._replace(compared=True),
        Figure("games_pitched", "G", "games pitched", compared=True),
        Figure("outs_pitched", "IP", "innings pitched", 0, lambda row: int(row["outs"]), True),
        _ERA._replace(key="earned_run_average", compared=True),
        Figure("hits", "H", "hits"),
        Figure("slugging", "SLG", "slugging percentage", 3, _slugging),
        *(_STOLEN, _SAVES, _ALLOWED[-1]),
    )
    how_to_play = (
        "Roll on the batter's card. Read the dice in order as one number, and find its row.",
        "For a long drive, roll again on the batter's Drive chart. For “pitcher's card”, roll"
        " again on that card.",
        "On a hit, runners move as far as the batter. They all take two bases on a long single or"
        " an error. With two out, they score from second on a single and from first on a double.",
        "Runners move up on a ground out, and from second or third on a deep fly. A double play"
        " also puts out a runner on first, and any others move up. With nobody on first it is one"
        " out, and runners hold.",
        "To steal, add two dice. Below the runner's Steal row is out.",
    )
    league_figures = (
        Figure("runs_a_game", "R/G", "runs a game for each team", 2, _rate("runs_for", "games")),
    )

    usual_line_up = staticmethod(line_ups.usual)
    season_sides = staticmethod(line_ups.season)
    legal_line_up = staticmethod(line_ups.legal_line_up)
    side_document = staticmethod(line_ups.side_document)

    def importer(self) -> Importer:
        from dicesports.sports.baseball.cards.making import club, lahman

        return Importer(lahman.is_lahman, lahman.import_season, club.VOCABULARY, club.from_averages)

    def can_replay(self, card_set: CardSet) -> bool:
        """A club's averages have no season's record."""
        teams = (each for each in card_set.teams if each.details.get("replayed"))
        return max(Counter(each.league for each in teams).values(), default=0) > 1

    def check(self, card_set: CardSet) -> Steps[None]:
        check_shape(card_set.details, _SET_DETAILS)
        for done, team in enumerate(card_set.teams):
            check_shape(team.details, _TEAM_DETAILS)
            for player in team.players:
                yield done / len(card_set.teams)
                check_shape(player.details, _PLAYER_DETAILS)
                if not all(charts.is_playable(player, kind) for kind in player.cards):
                    raise DiceSportsError(f"The card of {player.name} is damaged.")
            kinds = [kind for player in team.players for kind in player.cards]
            if kinds.count(BATTING) < PLAYERS or PITCHING not in kinds:
                raise DiceSportsError(f"{team.name} need {PLAYERS} batters and a pitcher.")

    def defenders_in(self, side: Mapping[str, Any]) -> list[str]:
        return [each["name"] for each in side["staff"]]

    def replay(self, card_set: CardSet, seasons: int, seed: int) -> Steps[Replay]:
        from dicesports.sports.baseball.cards.replay import replay

        return replay(card_set, seasons, seed)

    def play_pairings(
        self, rules: "Rules", pairings: Sequence[Sequence[Side]], games: int, rng: "Generator"
    ) -> "Ints | None":
        from dicesports.sports.baseball.cards.replay import play_pairings

        return play_pairings(rules, pairings, games, rng)

    def comparisons(self, card_set: CardSet) -> tuple[Comparison, ...]:
        played = sorted(
            team.record.get("games") or max(each.figure("games") for each in team.players)
            for team in card_set.teams
            if team.details.get("replayed", True)
        )
        games = played[len(played) // 2] if played else 0
        turns = max(round(_REGULAR * games), 1)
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
        faced = Figure("batters_faced", "BF", "batters faced")
        pitchers = strikeouts._replace(compared=True), faced, hits, walks
        enough = f"{turns} or more"
        return (
            Comparison("Teams", teams),
            Comparison("Batters", batters, _TURNS.key, turns, f"with {enough} plate appearances"),
            Comparison("Pitchers", pitchers, faced.key, turns, f"who faced {enough} batters"),
        )
