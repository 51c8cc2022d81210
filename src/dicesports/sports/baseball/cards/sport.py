"""Baseball's cards, as shared code sees them."""

from typing import TYPE_CHECKING, Any, ClassVar

from dicesports.cards.replays import Comparison, Replaying
from dicesports.cards.sets import BATTING, Card, CardSet, CardTeam, LineUp, Side
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.sports.baseball.cards import charts, figures, line_ups
from dicesports.sports.baseball.cards.charts import PITCHING
from dicesports.sports.baseball.cards.squads import GAME
from dicesports.sports.baseball.engine.plays import PLAYERS

if TYPE_CHECKING:
    from dicesports.cards.reading.sources import Source

_LAHMAN_FILES = ("Batting.csv", "Pitching.csv", "Teams.csv")


class BaseballCards(Cards):
    game = GAME
    sources = "the Lahman database's CSV files, or a table of averages with names, AB and H"
    defender, defence_card = "pitcher", PITCHING
    shown_figures: ClassVar = {BATTING: figures.BATTING, PITCHING: figures.PITCHING}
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
    league_figures = figures.LEAGUE

    def recognises(self, source: "Source") -> int:
        from dicesports.sports.baseball.cards.making import club_tables

        return 100 if _is_lahman(source) else club_tables.signs(source)

    def import_set(self, source: "Source", season: str = "", team: str = "") -> CardSet:
        from dicesports.sports.baseball.cards.making import club, lahman

        if _is_lahman(source):
            return lahman.import_season(source, season)
        return club.import_averages(source, season, team)

    def check(self, card_set: CardSet) -> None:
        for team in card_set.teams:
            for player in team.players:
                if not charts.is_sound(player):
                    raise DiceSportsError(f"The card of {player.name} is damaged.")
            kinds = [kind for player in team.players for kind in player.cards]
            if kinds.count(BATTING) < PLAYERS or PITCHING not in kinds:
                raise DiceSportsError(f"{team.name} need {PLAYERS} batters and a pitcher.")

    def usual_line_up(self, card_set: CardSet, team: CardTeam, game: int = 0) -> LineUp:
        return line_ups.usual(team, game)

    def settled(self, side: Side, chosen: tuple[str, ...]) -> LineUp:
        return line_ups.settled(side, chosen)

    def side_document(self, side: Side) -> dict[str, Any]:
        return line_ups.side_document(side)

    def card_rows(self, kind: str, card: Card) -> list[tuple[str, str]]:
        return list(card.items())

    def replay(self, card_set: CardSet, seasons: int, seed: int) -> Replaying:
        from dicesports.sports.baseball.cards.playing.replay import replay

        return replay(card_set, seasons, seed)

    def comparisons(self, card_set: CardSet) -> tuple[Comparison, ...]:
        return figures.comparisons(card_set)


def _is_lahman(source: "Source") -> bool:
    """A club may have a Batting.csv too, but not with Lahman's headings."""
    found = filter(None, map(source.find, _LAHMAN_FILES))
    return any(b"yearid" in source.read(file)[:400].replace(b"\0", b"").lower() for file in found)
