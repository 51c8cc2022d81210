"""What games are like, side by side in the terminal."""

from collections.abc import Sequence

from dicesports.analysis.describe import describing
from dicesports.analysis.describe.describing import Description
from dicesports.analysis.describe.rates import RATES, SHARES_OF, competitions
from dicesports.cli.charts import print_distribution, print_overlay
from dicesports.cli.output import heading, line, print_table, say, width

_LABELS = 22


def print_descriptions(games: Sequence[Description], names: Sequence[str]) -> None:
    figures = [describing.figures(game) for game in games]
    line()
    _side_by_side(
        list(figures[0]), [(n, list(f.values())) for n, f in zip(names, figures, strict=True)]
    )
    scores = dict.fromkeys(describing.score_words(game.rules) for game in games)
    say(
        f"A score is {' or '.join(scores)}, played out with no target. Minutes allow"
        f" {describing.SECONDS_A_ROLL} seconds a roll, with real dice.",
        "dim",
    )
    heading("The chance of each score")
    if len(games) == 1:
        print_distribution(games[0].scores.tolist(), rough=bool(games[0].forecast.simulated))
    else:
        print_overlay({name: game.scores.tolist() for name, game in zip(names, games, strict=True)})
    for sport in dict.fromkeys(game.rules.sport for game in games):
        ours = [(n, g.rates) for n, g in zip(names, games, strict=True) if g.rules.sport == sport]
        real = [(each.short, each.rates) for each in competitions(sport)]
        heading(f"Beside real {sport}")
        columns = [
            (name, [rate.words(rates[rate.key]) for rate in RATES[sport]])
            for name, rates in (*ours, *real)
        ]
        _side_by_side([rate.label for rate in RATES[sport]], columns)
        sources = "; ".join(f"{each.short} is {each.title}" for each in competitions(sport))
        say(f"{SHARES_OF[sport]} {sources}.", "dim")
    for caveat in filter(None, map(describing.caveat, games)):
        say(caveat, "yellow")


def _side_by_side(labels: list[str], columns: list[tuple[str, list[str]]]) -> None:
    """Columns that don't fit the window carry on underneath."""
    pages: list[list[list[str]]] = [[]]
    for name, cells in columns:
        column = [name if len(name) <= 24 else f"{name[:23]}…", *cells]
        if _LABELS + sum(max(map(len, each)) + 2 for each in (*pages[-1], column)) > width():
            pages.append([])
        pages[-1].append(column)
    for at, page in enumerate(filter(None, pages)):
        if at:
            line()
        head, *rows = zip(["", *labels], *page, strict=True)
        print_table(head, rows)
