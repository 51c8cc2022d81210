"""Games too long to print. Typst holds a whole document in memory, at megabytes a page."""

from dicesports import limits
from dicesports.core.game import Game
from dicesports.sports.cricket.engine.book import CricketBook


def refusal(game: Game) -> str | None:
    innings = len(game.book.innings) if isinstance(game.book, CricketBook) else 0
    for count, most, unit in (
        (game.rolls, limits.PRINTED_ROLLS, "rolls"),
        (innings, limits.PRINTED_INNINGS, "innings"),
    ):
        if count > most:
            return (
                f"This game has {count:,} {unit}, past the limit of {most:,} for a PDF."
                " A CSV file has room for every one."
            )
    return None
