"""What the API's results have in common, and the two that are about one game: odds and review."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from os import PathLike
from typing import TYPE_CHECKING, Any, SupportsInt

from dicesports.api.game import Game, Named, Rows, Settings, columns
from dicesports.core import notation
from dicesports.core.game import Game as Match
from dicesports.core.teams import Team
from dicesports.errors import DiceSportsError
from dicesports.jobs import finish
from dicesports.reports import Block, ScoresChart

if TYPE_CHECKING:
    from dicesports.analysis.odds import Odds as FoundOdds
    from dicesports.analysis.review import Review as FoundReview

_LONGEST_SHOWN = 70
_DECISION_COLUMNS = ("move", "side", "when", "chosen", "best", "cost", "grade")


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """Its attributes are the keys of a command's JSON."""

    _json: dict[str, Any] = field(repr=False, kw_only=True)

    def as_json(self) -> dict[str, Any]:
        """What the command prints with --json, but for what concerns its files."""
        return self._json

    def report(self) -> Iterable[Block]:
        """The paragraphs, tables and charts that the command and a notebook show."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        from dicesports.api.notebook import to_html

        return to_html(self.report())

    def __repr__(self) -> str:
        names = (each.name for each in fields(self) if each.repr)
        shown = ", ".join(f"{name}={_short(getattr(self, name))}" for name in names)
        return f"{type(self).__name__}({shown})"


def _short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_SHOWN else "..."


class Distribution(tuple[float, ...]):
    """The chance of each score, from 0 up. A notebook shows it as a chart."""

    @property
    def mean(self) -> float:
        return sum(score * chance for score, chance in enumerate(self))

    @property
    def spread(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return float(sum((score - mean) ** 2 * chance for score, chance in enumerate(self)) ** 0.5)

    def __repr__(self) -> str:
        return f"<Distribution of 0 to {len(self) - 1} runs, mean {self.mean:.4g}>"

    def _repr_svg_(self) -> str:
        from dicesports.api.notebook import scores_svg

        return scores_svg(ScoresChart({f"Mean {self.mean:,.2f} runs": self}))

    def _repr_html_(self) -> str:
        return self._repr_svg_()


def as_in_json(value: Any) -> Any:
    """With lists for tuples, so that an attribute equals what the command's JSON gives."""
    if isinstance(value, Mapping):
        return {key: as_in_json(item) for key, item in value.items()}
    return [as_in_json(item) for item in value] if isinstance(value, list | tuple) else value


@dataclass(frozen=True, repr=False, eq=False)
class Odds(Result):
    """The keys of `dicesports odds --json`, each sport's own included."""

    game: str
    state: str
    # By side. A tie that stands and a draw each count half.
    chance: list[float]
    # These two are for games without decisions.
    level: float | None
    innings_mean: float | None
    # False if the rules are too big to solve, and `simulated` then says why, with the errors.
    exact: bool
    simulated: dict[str, Any] | None
    # The chance after each open option, for the side that chooses.
    options: dict[str, float] | None
    rolls_a_game: float
    innings: dict[str, Any] = field(repr=False)
    this_innings: dict[str, Any] | None = field(repr=False)
    # The chance of each score in one whole innings. `innings["exact"]` says if it is exact.
    distribution: Distribution
    _found: "tuple[Match, FoundOdds]" = field(repr=False)

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("_json", ()):
            raise AttributeError(f"'Odds' object has no attribute {name!r}")
        return self._json[name]

    def report(self) -> Iterable[Block]:
        from dicesports.views import results

        return results.odds(*self._found)


def odds(
    game: Named | Game | Match,
    *,
    settings: Settings = None,
    after: str | None = None,
    teams: Sequence[Team | str] = (),
) -> Odds:
    """The chances at the start, `after` some written rolls, or as a `Game` now stands."""
    from dicesports.analysis import odds as analysis

    if not isinstance(game, Game | Match):
        game = Game(game, settings=settings, teams=teams)
    elif settings or teams:
        raise DiceSportsError("A Game has its settings and teams already, so leave them out.")
    # The result keeps a copy, since the caller's game may be played on.
    match = (game._match if isinstance(game, Game) else game).copy()
    if after is not None:
        if not isinstance(after, str):
            raise DiceSportsError('after must be written rolls, such as "4 4 1 5".')
        notation.enter(match, after)
    found = analysis.odds(match)
    keys = as_in_json(analysis.as_json(match, found))
    shared = {name: keys[name] for name in Odds.__dataclass_fields__ if name in keys}
    distribution = Distribution(keys["innings"]["distribution"])
    return Odds(**shared, distribution=distribution, _json=keys, _found=(match, found))


@dataclass(frozen=True, repr=False, eq=False)
class Review(Result):
    """The keys of `dicesports review --json`. Chances are side 0's."""

    teams: list[str]
    finished: bool
    # start + luck + skill == result.
    start: float
    luck: float
    skill: float
    result: float
    summary: str
    # At the start and after each move.
    chances: list[float] = field(repr=False)
    decisions: list[dict[str, Any]] = field(repr=False)
    turning_points: list[dict[str, Any]] = field(repr=False)
    luck_by_side: list[float] = field(repr=False)
    cost_by_side: list[float] = field(repr=False)
    # A row for each decision: `move`, `side`, `when`, `chosen`, `best`, `cost` and `grade`.
    rows: Rows = field(repr=False)
    _found: "tuple[Match, FoundReview]" = field(repr=False)

    def report(self, every_decision: bool = False) -> Iterable[Block]:
        from dicesports.views import results

        return results.review(*self._found, every_decision)


def review(game: Game | SupportsInt | str | PathLike[str]) -> Review:
    """Of a `Game`, or of whatever `Game.open` takes. Decisions left to a default are not graded."""
    from dicesports.analysis.review import reviewing

    played = game if isinstance(game, Game) else Game.open(game)
    match = played._match
    found = finish(reviewing(match, match.written, played._computers))
    about = {"teams": [team.name for team in match.teams], "finished": match.finished}
    keys = as_in_json(about | asdict(found))
    shared = {name: keys[name] for name in Review.__dataclass_fields__ if name in keys}
    rows = columns(
        _DECISION_COLUMNS,
        ([each[name] for name in _DECISION_COLUMNS] for each in keys["decisions"]),
    )
    return Review(**shared, rows=rows, _json=keys, _found=(match.copy(), found))
