"""What a sport supplies so that real players can play it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from dicesports.cards.charts import Card
from dicesports.cards.sets import CardSet, CardTeam, LineUp, Side
from dicesports.jobs import Steps
from dicesports.registry import Part

if TYPE_CHECKING:
    from numpy.random import Generator

    from dicesports.analysis.arrays import Ints
    from dicesports.cards.averages import Club
    from dicesports.cards.columns import Vocabulary
    from dicesports.cards.sources import Source
    from dicesports.core.rules import Rules

# A replay's figures, each the mean for one season. Under `real` are the same as they really were.
Row = dict[str, Any]


class Replay(NamedTuple):
    # Each has id, name, games, won, runs_for, runs_against and real.
    teams: list[Row]
    # One for each player and team, with id, team, name, real and the sport's own figures.
    players: list[Row]
    # Sentences on the method, such as the schedule that was used.
    notes: tuple[str, ...] = ()


class Figure(NamedTuple):
    """One column of a table of teams or players. A replay shows it twice: real and replayed."""

    key: str
    # A short heading, such as HR, and what it stands for, such as "home runs".
    head: str
    means: str
    places: int = 0
    # For a rate: how to work it out from a row's figures. Otherwise it is the row's `key`.
    formula: Callable[[Mapping[str, Any]], float | None] | None = None
    # Whether a replay gives its correlation with the real season, and a picture of that. Of the
    # `real_figures`, whether it is in the averages as well as on its leader board.
    compared: bool = False

    def of(self, figures: Mapping[str, Any]) -> float | None:
        if self.formula is None:
            return figures.get(self.key)
        try:
            return self.formula(figures)
        except (KeyError, TypeError, ZeroDivisionError):
            return None


class Comparison(NamedTuple):
    """One table of a replay's report. With no `measure`, it is of the teams."""

    title: str
    # The rows are listed by the real value of the first, highest first.
    figures: tuple[Figure, ...]
    # A table of players has those with at least this much of one real figure. `who` says so.
    measure: str = ""
    least: float = 0
    who: str = ""


class Importer(NamedTuple):
    """How a sport's cards are made: from its public statistics, or from tables of averages."""

    is_database: Callable[["Source"], bool]
    # It is given the season that was asked for, which may be empty.
    from_database: Callable[["Source", str], Steps[CardSet]]
    vocabulary: "Vocabulary"
    from_averages: Callable[["Club"], Steps[CardSet]]


class Cards(Part):
    """A sport's file should import NumPy and its importers only in the methods that need them.

    A game's rules carry both sides, in batting order, in a `cards` section that shared code
    writes. The sport lists `cards` in its `Rulebook.sections`, gets the sides from `read_sides`
    in `cards/section.py`, and keeps them as a pair in its rules' `cards` field. That pair is all
    that is swapped when the toss turns the sides. A rules file may name the teams instead, with
    `teams = ["SET/TEAM", "SET/TEAM"]`.
    """

    part = "cards"
    # The shipped game that is played with cards. Empty if the sport has none.
    game: ClassVar[str] = ""
    # What cards can be made from, to finish the sentence "Cards are made from ...".
    sources: ClassVar[str] = ""
    # What one of a line-up's `defence` is called, and the kind of card that such a player needs.
    defender: ClassVar[str] = ""
    defence_card: ClassVar[str] = ""
    # Whether those who pitch or bowl are all picked before a game, from among the batters.
    batters_defend: ClassVar[bool] = False
    # The results that a card prints in other words than it stores.
    printed_results: ClassVar[Mapping[str, str]] = {}
    # Sentences that fit on one printed card.
    how_to_play: ClassVar[tuple[str, ...]] = ()
    # For each kind of card, the columns to show from `Player.figures`.
    shown_figures: ClassVar[Mapping[str, tuple[Figure, ...]]] = {}
    # What a league sets beside its players' figures, by the keys of the statistician's columns.
    real_figures: ClassVar[tuple[Figure, ...]] = ()
    # The figures of a replay for the whole league. Each is given the sums of the teams' rows.
    league_figures: ClassVar[tuple[Figure, ...]] = ()

    def importer(self) -> Importer:
        raise NotImplementedError

    def check(self, card_set: CardSet) -> Steps[None]:
        """Raise DiceSportsError if a set from a file or a backup has cards that can't be used.

        A part that is missing or misshapen may raise LookupError, TypeError or ValueError.
        """
        yield 1

    def settings(self, card_set: CardSet) -> dict[str, int]:
        """The settings of `game` that make it as long as the set's real games were."""
        return {}

    def can_replay(self, card_set: CardSet) -> bool:
        """Whether the set has a real season to play again."""
        return False

    def usual_line_up(self, card_set: CardSet, team: CardTeam, game: int = 0, /) -> LineUp:
        """`game` counts the team's earlier games in a series, so that starters can take turns."""
        raise NotImplementedError

    def season_sides(self, card_set: CardSet, team: CardTeam) -> Iterator[Callable[[], Side]]:
        """The side for each game of a league in turn, using the squad as the real team did.

        Each is finished only when it is called, so that passing over the earlier games is quick.
        """
        raise NotImplementedError

    def legal_line_up(self, side: Side, chosen: tuple[str, ...]) -> LineUp:
        """A legal line-up after a person's changes, or raise DiceSportsError.

        The side's batters are already as asked. `chosen` are those asked to pitch or bowl.
        """
        raise NotImplementedError

    def side_document(self, side: Side) -> dict[str, Any]:
        """All that a game needs of one side, as small, plain JSON that doesn't depend on the other.

        Its keys are in lower case, and `team`, `name`, `season` and `order` are shared code's.
        """
        raise NotImplementedError

    def defenders_in(self, side: Mapping[str, Any]) -> list[str]:
        """The names of those who may pitch or bowl, from a side of the rules. The first starts."""
        raise NotImplementedError

    def spare_cards(self, card_set: CardSet) -> Mapping[str, Card]:
        """By title, the cards with which a player who has none pitches or bowls."""
        return {}

    def replay(self, card_set: CardSet, seasons: int, seed: int) -> Steps[Replay]:
        """Play the season this many times. Raise DiceSportsError if the set has no season."""
        raise NotImplementedError

    def play_pairings(
        self, rules: "Rules", pairings: Sequence[Sequence[Side]], games: int, rng: "Generator"
    ) -> "Ints | None":
        """The winners by [pairing, game], if the sport can play these pairings in one batch.

        They only rank a league's teams, so the sport may leave out the managers' tactics.
        """
        return None

    def comparisons(self, card_set: CardSet) -> tuple[Comparison, ...]:
        """The tables that set a replay beside the real season."""
        return ()
