"""A game's luck and mistakes, from Python."""

from dataclasses import asdict, dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, SupportsInt

from dicesports.api import charts
from dicesports.api.game import Game
from dicesports.api.results import Result, Rows, as_in_json, columns
from dicesports.text import percent

if TYPE_CHECKING:
    from dicesports.analysis.review import review as analysis

_COLUMNS = ("move", "side", "when", "chosen", "best", "cost", "grade")
_SHOWN = 5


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
    _json: dict[str, Any] = field(repr=False)
    _found: "analysis.Review" = field(repr=False)

    def _repr_html_(self) -> str:
        costly = sorted(
            (each for each in self.decisions if each["grade"] != "best"),
            key=lambda each: -each["cost"],
        )
        rows = [
            (
                each["when"],
                self.teams[each["side"]],
                each["chosen"],
                each["best"],
                percent(each["cost"]),
            )
            for each in costly[:_SHOWN]
        ]
        head = ("When", "Side", "Chose", "Best", "Cost")
        return charts.page(
            charts.paragraph(self.summary),
            charts.chances_chart(self.chances, f"The chance of {self.teams[0]} winning"),
            charts.table("The costliest decisions", head, rows, 4) if rows else "",
        )


def review(game: Game | SupportsInt | str | PathLike[str]) -> Review:
    """Of a `Game`, or of whatever `Game.open` takes. Decisions left to a default are not graded."""
    from dicesports.analysis.review import review as analysis

    played = game if isinstance(game, Game) else Game.open(game)
    match = played._match
    found = analysis.review(match, match.written, played._computers)
    about = {"teams": [team.name for team in match.teams], "finished": match.finished}
    keys = as_in_json(about | asdict(found))
    shared = {name: keys[name] for name in Review.__dataclass_fields__ if name in keys}
    rows = columns(_COLUMNS, ([each[name] for name in _COLUMNS] for each in keys["decisions"]))
    return Review(**shared, rows=rows, _json=keys, _found=found)
