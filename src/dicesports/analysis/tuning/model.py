"""What the tuner asks of a sport: the plays it may use, and quick estimates for many charts."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from dicesports.analysis.arrays import Floats
from dicesports.analysis.measures import Counts, Measures
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Cell, Play, RollAgain, settle
from dicesports.rulefile.editing import known_plays
from dicesports.text import listed

# Figures by name, each with a number for every chart.
Columns = dict[str, Floats]
# Added to what is divided by, which may be zero.
TINY = 1e-12


class _BackToChart(NamedTuple):
    """Stands for a result that leads back to the chart, whatever the chart turns out to be."""

    name: str = ""


class TuningModel:
    """A sport with no subclass can't be tuned.

    The estimates may leave things out, such as choices and the chase. The tuner corrects for them.
    """

    # The features that the estimates allow for, or that the tuner can correct for.
    implements: ClassVar[frozenset[str]] = frozenset()
    # The plays that any chart may be given. A chart of only the first must be readable.
    usual_plays: ClassVar[tuple[str, ...]] = ()
    # The plays that real rates call for as well, and those that real games have few of.
    lifelike_plays: ClassVar[tuple[str, ...]] = ()
    rare_plays: ClassVar[tuple[str, ...]] = ()
    # The rates that must be met to be on target. The others count for less.
    main_rates: ClassVar[tuple[str, ...]] = ()
    # The rates that must be met as well when a second roll allows it.
    fine_rates: ClassVar[tuple[str, ...]] = ()
    # The part of a real rate to aim at, where it counts things that no chart can give.
    part_of_real: ClassVar[Mapping[str, float]] = {}
    # The part of a cell that counts towards a rate, where its play often comes to less.
    part_of_cell: ClassVar[Mapping[str, float]] = {}
    # Rates that are not aimed at when this field of the `Target` is given, since it fixes them.
    fixed_by: ClassVar[Mapping[str, str]] = {}

    @staticmethod
    def worth(play: Any) -> float:
        """Ranks a play for the side batting. It is below zero if the play gets someone out."""
        raise NotImplementedError

    def prepare(self, plays: Sequence[Any]) -> None:
        """Get ready to estimate for these plays, none of which leads to another table."""

    def innings(self, chances: Floats) -> Columns:
        """The mean counts and "throws" in an innings, for each row of chances of those plays."""
        raise NotImplementedError

    @staticmethod
    def new_plays(rules: Rules) -> Mapping[str, object]:
        """Plays that real rates call for and the sport lacks, as `[plays]` would define them."""
        return {}

    @staticmethod
    def advice(rules: Rules) -> str:
        """A sentence on any setting that keeps these rules from real rates."""
        return ""

    @classmethod
    def refusal(cls, rules: Rules) -> str:
        """Why these rules can't be tuned, if they can't, and what to do about it."""
        if not cls.usual_plays:
            return f"Games of {rules.sport} can't be tuned. Change the chart by hand."
        if not (lacking := rules.features - cls.implements):
            return ""
        if rules.has_cards:
            return "A game with cards is rolled on its players' cards, so it has no chart to tune."
        return cls.why_not(lacking) or (
            f"Tuning doesn't allow for {listed(sorted(lacking))}. Tune the chart without that, and"
            " then add it."
        )

    @staticmethod
    def why_not(lacking: Set[str]) -> str:
        """The sport's own words for a game with these features, which the estimates lack."""
        return ""

    @classmethod
    def is_plain_out(cls, play: Play) -> bool:
        """Whether a chart that has this play can do without the one called "out"."""
        return isinstance(play, RollAgain) or cls.worth(play) < 0

    @classmethod
    def palette(cls, rules: Rules, lifelike: bool) -> list[Play]:
        """The chart's own plays and the sport's usual ones, the worst for the side first."""
        known, own = known_plays(rules), [each.play for each in rules.chart.outcomes]
        names = [*(play.name for play in own), *cls.usual_plays]
        names += (*cls.lifelike_plays, *cls.new_plays(rules)) if lifelike else ()
        names += () if any(map(cls.is_plain_out, own)) else ("out",)
        plays = [known[name] for name in dict.fromkeys(names)]
        return sorted(plays, key=lambda p: -0.5 if isinstance(p, RollAgain) else cls.worth(p))

    def __init__(
        self,
        measures: Measures,
        palette: Sequence[Play],
        elsewhere: Mapping[str, float] | None = None,
    ) -> None:
        """`elsewhere` is the share of plays that begin on each table other than the chart."""
        self.rules = rules = measures.rules
        self.measures, back = measures, _BackToChart()
        cells = {next(iter(rules.chart.cells)): Cell(rules.chart.cup.ways, 0, back)}
        settled = settle({**rules.tables, CHART: replace(rules.chart, cells=cells)})
        # For each play: the chance of each final play, and the mean rolls that follow it.
        ends = [settled[p.table] if isinstance(p, RollAgain) else ({p: 1.0}, 0.0) for p in palette]
        others = [(share, *settled[name]) for name, share in (elsewhere or {}).items()]
        ends += [(end, rolls - 1) for _, end, rolls in others]
        finals = list(dict.fromkeys(play for end, _ in ends for play in end if play != back))
        self._rolls = np.array([1 + rolls - end.get(back, 0) for end, rolls in ends])
        self._finals = np.array([[end.get(play, 0.0) for play in finals] for end, _ in ends])
        # A chart's shares add up to 1, so each play can carry the other tables' part.
        shares = [share for share, _, _ in others]
        size = len(palette)
        blend = np.hstack([(1 - sum(shares)) * np.eye(size), np.tile(shares, (size, 1))])
        self._rolls, self._finals = blend @ self._rolls, blend @ self._finals
        self.prepare(finals)

    def estimate(self, shares: Floats, second_rolls: Floats | float = 0) -> Columns:
        """The mean score, the rolls a game and every rate, for each row of the palette's shares."""
        rolls = shares @ self._rolls + second_rolls
        with np.errstate(all="ignore"):
            counts = self.innings(shares @ self._finals) | {"innings": np.ones(len(shares))}
            return {
                "mean": counts["runs"] * self.measures.innings_in_a_score(),
                "rolls": counts["throws"] * rolls * self._turns(counts["runs"]),
            } | {
                rate.key: rate.scale * counts.get(rate.of, 0) / counts[rate.per]
                for rate in self.measures.rates
            }

    def _turns(self, runs: Floats) -> Floats:
        """Roughly how many turns a game has. One with few runs is often level, and goes on."""
        turns = len(self.rules.schedule.order)
        if self.rules.schedule.tie != "extra":
            return np.full(len(runs), turns, float)
        blank = np.exp(-runs)
        found: Floats = turns + 2 * blank**turns / (1 + TINY - blank**2)
        return found


def as_matrix(counts: Sequence[Counts]) -> tuple[list[str], Floats]:
    """The names of the counts, and a row of them for each item."""
    names = list(dict.fromkeys(name for each in counts for name in each))
    return names, np.array([[each.get(name, 0) for name in names] for each in counts], float)
