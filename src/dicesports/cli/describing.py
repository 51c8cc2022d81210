"""What games are like, side by side in the terminal."""

from collections.abc import Sequence

from dicesports.analysis.describe import describing
from dicesports.analysis.describe.describing import Description
from dicesports.cli.output import heading, line, print_grid, say, width
from dicesports.cli.plots import print_distribution, print_overlay

_LABELS = 22


def print_descriptions(games: Sequence[Description], names: Sequence[str]) -> None:
    figures = [describing.figures(game) for game in games]
    line()
    _side_by_side(
        list(figures[0]), [(n, list(f.values())) for n, f in zip(names, figures, strict=True)]
    )
    scores = dict.fromkeys(game.measures.score_words() for game in games)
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
    for sport, measures in {g.rules.sport: g.measures for g in games if g.rates}.items():
        ours = [(n, g) for n, g in zip(names, games, strict=True) if g.rules.sport == sport]
        columns = [(name, measures.words(game.rates.values())) for name, game in ours]
        columns += [(real.heading, measures.words(real.values)) for real in measures.real]
        heading(f"Beside real {sport}" if measures.real else "Rates")
        _side_by_side([rate.label for rate in measures.rates], columns)
        sources = "; ".join(f"{real.heading} is {real.title}" for real in measures.real)
        say(f"{measures.shares_note} {sources and sources + '.'}", "dim")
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
        print_grid(head, rows)
