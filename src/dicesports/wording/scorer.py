"""A game's figures: the scorecard's tables, and the JSON whose keys people's scripts rely on."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, Self

from dicesports.core.game import G, Game
from dicesports.registry import Part
from dicesports.reports import Block, Paragraph, Report, tabulate
from dicesports.wording.narrator import headline, scores_title, tiebreak_scores

Json = dict[str, Any]


class Scorer(Part, Generic[G]):
    part = "scorer"

    def __init__(self, game: G) -> None:
        self.game = game

    @classmethod
    def about(cls, game: G) -> Self:
        return cls.of(game.rules.sport, game)

    def grids(self) -> list[Report]:
        """The whole card, except for tie-breaks."""
        lines: list[list[str]] = [[], []]
        for turn, runs in enumerate(self.game.book.turn_runs):
            lines[self.game.rules.schedule.side(turn)].append(str(runs))
        return [line_grid(self.game, "Runs by turn", lines, {"Total": self.game.position.totals})]

    def play_by_play(self) -> list[tuple[str, list[str]]]:
        """Each turn's heading and its plays, for a sport whose book keeps them."""
        return []

    def details(self) -> Json:
        """The keys that follow those of every sport."""
        result = self.game.position.result
        won = result and result.winner is not None
        return {
            "margin": {"by": result.by, "amount": result.amount} if result and won else None,
            **self.innings(),
            "tiebreaks": [list(runs) for runs in self.game.book.tiebreaks],
        }

    def innings(self) -> Json:
        """The details that tell of the innings played."""
        side, turns = self.game.position.schedule.side, enumerate(self.game.book.turn_runs)
        return {"innings": [{"side": side(turn), "runs": runs} for turn, runs in turns]}

    def innings_state(self) -> dict[str, Any]:
        """The sport's own values for the innings in progress. The keys never change."""
        return {}


def grids(game: Game) -> list[Report]:
    found = Scorer.about(game).grids()
    if count := len(tiebreak_scores(game, 0)):
        head = ("Tie-break", *range(1, count + 1))
        rows = [(game.teams[side].name, *tiebreak_scores(game, side)) for side in (0, 1)]
        found.append(tabulate("Tie-break", head, rows, kind="tiebreaks"))
    return found


def whole_card(game: Game, plays: bool = False) -> Iterator[Block]:
    """The tables between the scores and the result and, with `plays`, the play by play."""
    yield Paragraph(scores_title(game), "bold")
    yield from grids(game)
    for title, told in Scorer.about(game).play_by_play() if plays else ():
        yield Paragraph(title, "heading")
        yield from (Paragraph(f"{play}.", lead="  ") for play in told)
    yield Paragraph(f"{headline(game)}.", "heading")


def line_grid(
    game: Game,
    title: str,
    lines: list[list[str]],
    totals: dict[str, Sequence[int]],
    innings: int = 0,
) -> Report:
    """Each side's runs by turn, then the columns of `totals`. X is a turn that wasn't needed.

    A game that was cut short gives the `innings` that it lasted.
    """
    count, result = max(innings or game.rules.innings, *map(len, lines)), game.position.result
    starts = ["Start"] if any(game.rules.head_start) else []
    rows = []
    for side, line in enumerate(lines):
        unplayed = ["X" if result and result.by != "concession" else "", *[""] * count]
        start = [game.rules.head_start[side]] if starts else []
        figures = (column[side] for column in totals.values())
        rows.append((game.teams[side].name, *start, *(line + unplayed)[:count], *figures))
    return tabulate(title, ("Team", *starts, *range(1, count + 1), *totals), rows, kind="line")


def rate(value: float | None, places: int = 2) -> str:
    """A rate rounded half up, as scorers do, or a dash with nothing to divide by."""
    return "-" if value is None else f"{value + 1e-9:.{places}f}"


def scorebook(game: Game) -> Json:
    result = game.position.result
    return {
        "game": game.rules.name,
        "sport": game.rules.sport,
        "settings": dict(game.rules.settings),
        "teams": [team.name for team in game.teams],
        "finished": game.finished,
        "winner": result.winner if result else None,
        "totals": list(game.position.totals),
        "head_start": list(game.rules.head_start),
        "result": headline(game),
        "need": game.position.need,
        "rolls": game.rolls,
        **Scorer.about(game).details(),
    }


def state(game: Game) -> dict[str, Any]:
    position, rules = game.position, game.rules
    choice, chosen = position.choice, getattr(position.situation, "chosen", ())
    taken = ((each.name, each.taken(chosen)) for each in rules.choices)
    return {
        "finished": game.finished,
        "innings": position.turn // 2 + 1,
        "batting": position.batting,
        "totals": list(position.totals),
        "lead": position.lead,
        "need": position.need,
        "tiebreak": position.tiebreak is not None,
        "to_move": None if game.finished else position.mover,
        "choice": choice and choice.kind,
        "options": list(game.options),
        "chosen": {name: option.name for name, option in taken if option},
        "rolled": list(choice.rolled) if choice and choice.rolled else None,
        **Scorer.about(game).innings_state(),
    }
