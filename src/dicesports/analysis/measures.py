"""What a sport measures its games by: its scores and rates, and the figures it adds to odds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from dicesports.core.events import Event
from dicesports.core.game import Game
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.reports import Report, tabulate
from dicesports.text import listed, percent, quoted

if TYPE_CHECKING:
    from dicesports.analysis.exact.chances import Exact

# How many there are of each thing that the rates count, such as "runs".
Counts = Mapping[str, float]


class Rate(NamedTuple):
    """So many of one count for every `scale` of another. The count "innings" is always there."""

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


def shares(per: str, *labels: str) -> list[Rate]:
    """Rates that are shown as percentages. The one labelled "Near misses" counts "near_misses"."""
    keys = {label.lower().replace(" ", "_").replace("-", "_"): label for label in labels}
    return [Rate(key, label, key, per, is_share=True) for key, label in keys.items()]


class RealRates(NamedTuple):
    """The published rates of a real league or tournament, in the order of the sport's `rates`."""

    # The first is its key, and the others may be typed for it too.
    names: tuple[str, ...]
    heading: str
    title: str
    values: tuple[float, ...]


class Measures:
    """With no subclass, a score is one innings and there are no rates."""

    rates: tuple[Rate, ...] = ()
    real: ClassVar[tuple[RealRates, ...]] = ()
    # A sentence that says what the shares are shares of.
    shares_note = ""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @staticmethod
    def count(event: Event) -> Counts:
        """What one event adds to the counts."""
        return {}

    @staticmethod
    def tone(play: Any) -> str:
        """How the workshop colours a play: "out", "runs", or "" for neither."""
        return ""

    def innings_in_a_score(self) -> int:
        return 1

    def score_words(self) -> str:
        return "runs in an innings"

    def first_tables(self) -> Iterable[str]:
        """The tables that can be rolled on with no row, option or `when` leading to them."""
        return self.rules.tables

    def nearest_real(self) -> RealRates | None:
        """The real game that these rules imitate."""
        return next(iter(self.real), None)

    def real_named(self, name: str) -> RealRates:
        for real in self.real:
            if name.strip().casefold() in real.names:
                return real
        known = listed((real.names[0] for real in self.real), "or")
        mend = known and f" Choose {known}."
        raise DiceSportsError(f"There are no {self.rules.sport} rates for {quoted(name)}.{mend}")

    def words(self, values: Iterable[float | None]) -> list[str]:
        return [rate.words(value) for rate, value in zip(self.rates, values, strict=True)]


class OddsFigures:
    # What one side's turn is called.
    turn_name = "innings"

    def __init__(self, solved: "Exact | None") -> None:
        """`solved` is None where the odds are simulated, or are for best play.

        Unless its rules have `innings_alike`, it holds only for the first innings.
        """

    def as_json(self) -> dict[str, Any]:
        """The same keys whether or not the game is solved."""
        return {}

    def sections(self, game: Game) -> Iterator[Report]:
        """The sport's own tables for a solved game, as this one now stands."""
        yield from ()


def how_often(span: str, chances: Mapping[str, float], *notes: str) -> Report:
    rows = [(what, percent(c, 2 if c > 0.001 else 4), one_in(c)) for what, c in chances.items()]
    return tabulate(f"How often, in {span}", ("", "", ""), rows, notes)


def one_in(chance: float) -> str:
    if not 1e-12 < chance < 0.5:
        return ""
    return f"1 in {float(f'{1 / chance:.2g}'):,.{0 if chance < 0.1 else 1}f}".removesuffix(".0")
