"""Cricket's answers about cards, and its checks on a set that came from a file."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, ClassVar

from dicesports.cards.charts import Card, counts_of, is_sound
from dicesports.cards.set_files import check_shape
from dicesports.cards.sets import BATTING, CardSet, CardTeam
from dicesports.cards.sport import Cards, Comparison, Figure, Importer, Replay
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.sports.cricket.cards import elevens
from dicesports.sports.cricket.cards.charts import BATTING_ROWS, BOWLING, BOWLING_ROWS, DOT
from dicesports.sports.cricket.cards.elevens import MOST_USE, PHASES, SIDE, USUAL_OVER
from dicesports.sports.cricket.sport import Cricket
from dicesports.text import listed

_RUNS = Figure("runs", "Runs", "runs")
_BALLS = Figure("balls", "Balls", "balls faced")
_AVERAGE = Figure("average", "Avg", "batting average", 1, lambda f: f["runs"] / f["outs"])
_STRIKE_RATE = Figure("strike_rate", "SR", "strike rate", 1, lambda f: 100 * f["runs"] / f["balls"])
_SIXES = Figure("sixes", "6s", "sixes")
_WICKETS = Figure("wickets", "Wkts", "wickets")
_BOWLED = Figure("balls_bowled", "Balls", "balls bowled")
_ECONOMY = Figure(
    "economy",
    "Econ",
    "runs conceded in six balls",
    2,
    lambda f: USUAL_OVER * f["conceded"] / f["balls_bowled"],
)
# A regular has faced, or bowled, at least this share of the balls in one innings.
_REGULAR = 0.5
_ROWS = {BATTING: BATTING_ROWS, BOWLING: BOWLING_ROWS}
_MOST_MATCHES = 50_000
_MATCHES, _USE = range(_MOST_MATCHES + 1), (range(MOST_USE + 1),) * PHASES
# What each of the `details` of a set, a team and a player must be, if it is there.
_LENGTH = {key: Cricket.usual_settings[key].numbers for key in ("overs", "balls")}
_SET_DETAILS = {"fixtures": [(str, str, _MATCHES)], "gender": str, "lift": float, **_LENGTH}
_TEAM_DETAILS = {"replayed": {str: range(10**9 + 1)}}
_PLAYER_DETAILS = {"use": _USE, "phases": _USE, "places": (_MATCHES,) * SIDE, **_TEAM_DETAILS}


class CricketCards(Cards):
    game = "cricket-cards"
    sources = (
        "a zip or folder of Cricsheet's limited-overs matches in JSON, or a table of batting or"
        " bowling averages"
    )
    defender = "bowler"
    defence_card = BOWLING
    shown_figures: ClassVar = {
        BATTING: (_RUNS, _BALLS, _AVERAGE, _STRIKE_RATE, _SIXES),
        BOWLING: (_BOWLED, _WICKETS, _ECONOMY),
    }
    real_figures = (
        *(e._replace(compared=True) for e in (_RUNS, _AVERAGE, _STRIKE_RATE, _WICKETS, _ECONOMY)),
        *(_SIXES, Figure("fours", "4s", "fours")),
    )
    batters_defend = True
    printed_results: ClassVar = {DOT: "no run"}
    how_to_play = (
        "For each ball, roll on the striker's card. Read the dice in order as one number, and find"
        " its row. For “bowler's card”, roll again on that card.",
        "The striker may call a shot first, which changes only the batter's card.",
        "Block: every hit is 1 run, and you can't be caught or run out.",
        "Attack: 2 or 3 runs is 4, and 4 is 6. But no run with a 6 on the last die is caught.",
        "A bye or leg bye is 1 extra. So is a wide or no-ball, which is bowled again. After a"
        " no-ball, only a run out takes a wicket.",
        "Nobody bowls two overs running, or more than a fifth of them all.",
    )
    league_figures = (
        Figure(
            "runs_an_innings", "Runs", "runs an innings", 1, lambda f: f["runs_for"] / f["games"]
        ),
    )

    usual_line_up = staticmethod(elevens.usual_line_up)
    season_sides = staticmethod(elevens.season)
    legal_line_up = staticmethod(elevens.legal_line_up)
    side_document = staticmethod(elevens.side_document)

    def importer(self) -> Importer:
        from dicesports.sports.cricket.cards.making import averages, cricsheet

        return Importer(
            cricsheet.has_matches,
            cricsheet.import_matches,
            averages.VOCABULARY,
            averages.from_averages,
        )

    def check(self, card_set: CardSet) -> Steps[None]:
        details = card_set.details
        check_shape(details, _SET_DETAILS)
        _check_card("an occasional bowler", BOWLING, details["occasional"])
        games: Counter[str] = Counter()
        for first, second, count in details.get("fixtures", ()):
            games[first] += count
            games[second] += count
        # A competition's copy has one team, and still lists the whole season's matches.
        missing = games.keys() - {team.id for team in card_set.teams}
        if (missing and len(card_set.teams) > 1) or games.total() > 2 * _MOST_MATCHES:
            raise ValueError
        if games and _LENGTH.keys() - details.keys():
            raise ValueError
        for done, team in enumerate(card_set.teams):
            for player in team.players:
                yield done / len(card_set.teams)
                check_shape(player.details, _PLAYER_DETAILS)
                for kind in {BATTING, *player.cards}:
                    _check_card(player.name, kind, player.cards[kind])
            _check_team(team, games[team.id])

    def settings(self, card_set: CardSet) -> dict[str, int]:
        return {key: card_set.details[key] for key in _LENGTH if key in card_set.details}

    def can_replay(self, card_set: CardSet) -> bool:
        return bool(card_set.details.get("fixtures")) and len(card_set.teams) > 1

    def defenders_in(self, side: Mapping[str, Any]) -> list[str]:
        return [side["order"][each["position"] - 1] for each in side["bowlers"]]

    def spare_cards(self, card_set: CardSet) -> dict[str, Card]:
        return {"Any other bowler": card_set.details["occasional"]}

    def replay(self, card_set: CardSet, seasons: int, seed: int) -> Steps[Replay]:
        from dicesports.sports.cricket.cards import replay

        return replay.replay(replay.Season(card_set), seasons, seed)

    def comparisons(self, card_set: CardSet) -> tuple[Comparison, ...]:
        details = card_set.details
        least = round(_REGULAR * details.get("overs", 20) * details.get("balls", USUAL_OVER))
        teams = (
            Figure("won", "Won", "wins", 1, compared=True),
            Figure("runs_for", "For", "runs scored", compared=True),
            Figure("runs_against", "Against", "runs conceded"),
        )
        batters = _RUNS._replace(compared=True), _STRIKE_RATE._replace(compared=True), _AVERAGE
        bowlers = _WICKETS._replace(compared=True), _ECONOMY._replace(compared=True)
        enough = f"{least} balls or more"
        return (
            Comparison("Teams", teams),
            Comparison("Batters", batters, _BALLS.key, least, f"those who faced {enough}"),
            Comparison("Bowlers", bowlers, _BOWLED.key, least, f"those who bowled {enough}"),
        )


def _check_team(team: CardTeam, games: int) -> None:
    if len(team.players) < SIDE:
        raise DiceSportsError(f"{team.name} has fewer than {SIDE} players.")
    check_shape(team.details, _TEAM_DETAILS)
    # A replay needs one player for each place in each match, and nobody in two places at once.
    places = [each.details.get("places", [0] * SIDE) for each in team.players]
    taken = {sum(column) for column in zip(*places, strict=True)}
    if games and (taken != {games} or max(map(sum, places)) > games):
        raise ValueError


def _check_card(whose: str, kind: str, card: Card) -> None:
    if not is_sound(_ROWS[kind], card):
        raise DiceSportsError(
            f"The {kind} card of {whose} must give every roll from 111 to 666 one result, in this"
            f" order: {listed(_ROWS[kind])}."
        )
    if kind == BOWLING and not elevens.can_end_an_over(counts_of(BOWLING_ROWS, card)):
        raise DiceSportsError(
            f"The card of {whose} has too many wides and no-balls to end an over."
        )
