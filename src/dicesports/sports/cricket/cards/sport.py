"""Cricket's answers about cards."""

from typing import TYPE_CHECKING, Any, ClassVar

from dicesports.cards.replays import Comparison, Figure, Replaying
from dicesports.cards.sets import BATTING, Card, CardSet, CardTeam, LineUp, Side
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.sports.cricket.cards import line_ups
from dicesports.sports.cricket.cards.charts import BOWLING, DOT
from dicesports.sports.cricket.cards.elevens import USUAL_OVER

if TYPE_CHECKING:
    from dicesports.cards.reading.sources import Source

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
# More signs than any table of averages can give.
_CRICSHEET = 1_000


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
    batters_defend = True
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

    def recognises(self, source: "Source") -> int:
        from dicesports.sports.cricket.cards.making import columns, seasons

        return _CRICSHEET if seasons.has_matches(source) else columns.signs(source)

    def import_set(self, source: "Source", season: str = "", team: str = "") -> CardSet:
        from dicesports.sports.cricket.cards.making import averages, cricsheet, seasons

        if seasons.has_matches(source):
            return cricsheet.import_matches(source, season)
        if card_set := averages.import_averages(source, season, team):
            return card_set
        raise DiceSportsError(f"{source.why_no_figures()} Cards are made from {self.sources}.")

    def check(self, card_set: CardSet) -> None:
        from dicesports.sports.cricket.cards import checking

        checking.check(card_set)

    def usual_line_up(self, card_set: CardSet, team: CardTeam, game: int = 0) -> LineUp:
        return line_ups.usual(team)

    def settled(self, side: Side, chosen: tuple[str, ...]) -> LineUp:
        """Anyone in the eleven may be asked to bowl. There are no substitutes."""
        order = side.line_up.batters
        return LineUp(order, line_ups.attack(side.team, order, chosen))

    def side_document(self, side: Side) -> dict[str, Any]:
        return line_ups.eleven(side).document()

    def card_rows(self, kind: str, card: Card) -> list[tuple[str, str]]:
        return [(rolls, "no run" if row == DOT else row) for rolls, row in card.items()]

    def spare_cards(self, card_set: CardSet) -> dict[str, Card]:
        return {"Any other bowler": card_set.details["occasional"]}

    def replay(self, card_set: CardSet, seasons: int, seed: int) -> Replaying:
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
        return (
            Comparison("Teams", "teams", teams),
            Comparison(
                "Batters",
                "players",
                (_RUNS._replace(compared=True), _STRIKE_RATE._replace(compared=True), _AVERAGE),
                lambda real: real["balls"] >= least,
                f"those who faced {least} balls or more",
            ),
            Comparison(
                "Bowlers",
                "players",
                (_WICKETS._replace(compared=True), _ECONOMY._replace(compared=True)),
                lambda real: real["balls_bowled"] >= least,
                f"those who bowled {least} balls or more",
            ),
        )
