"""Exact odds, from Python."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from dicesports.api import charts
from dicesports.api.arguments import Named, Settings
from dicesports.api.charts import Distribution
from dicesports.api.game import Game
from dicesports.api.results import Result, as_in_json
from dicesports.core.teams import Team
from dicesports.errors import DiceSportsError
from dicesports.text import percent

if TYPE_CHECKING:
    from dicesports.analysis import odds as analysis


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
    _json: dict[str, Any] = field(repr=False)
    _found: "analysis.Odds" = field(repr=False)

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("_json", ()):
            raise AttributeError(f"'Odds' object has no attribute {name!r}")
        return self._json[name]

    def _repr_html_(self) -> str:
        rows = [(f"Side {side} wins", percent(each, 2)) for side, each in enumerate(self.chance)]
        rows += [("Level scores", percent(self.level, 2))] if self.level is not None else []
        rows += [(f"After {word}", percent(c, 2)) for word, c in (self.options or {}).items()]
        title = f"{self.game}: {self.state}{'' if self.exact else ' (estimated)'}"
        how = "exact" if self.innings["exact"] else "simulated"
        name = f"One whole innings ({how}): mean {self.distribution.mean:,.2f} runs"
        return charts.page(
            charts.table(title, (), rows), charts.scores_chart({name: self.distribution})
        )


def odds(
    game: Named | Game,
    *,
    settings: Settings = None,
    after: str | None = None,
    teams: Sequence[Team | str] = (),
) -> Odds:
    """The chances at the start, `after` some written rolls, or as a `Game` now stands."""
    from dicesports.analysis import odds as analysis

    if not isinstance(game, Game):
        game = Game(game, settings=settings, teams=teams)
    elif settings or teams:
        raise DiceSportsError("A Game has its settings and teams already, so leave them out.")
    match = game._match
    if after is not None:
        if not isinstance(after, str):
            raise DiceSportsError('after must be written rolls, such as "4 4 1 5".')
        (game := Game._of(match)).enter(after)
        match = game._match
    found = analysis.odds(match)
    keys = as_in_json(analysis.as_json(match, found))
    shared = {name: keys[name] for name in Odds.__dataclass_fields__ if name in keys}
    distribution = Distribution(keys["innings"]["distribution"])
    return Odds(**shared, distribution=distribution, _json=keys, _found=found)
