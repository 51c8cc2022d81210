"""Reports in the terminal, as JSON or in a CSV file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from dicesports import saving
from dicesports.cli.output import heading, print_grid, print_json, say, width
from dicesports.club.reports import Column, Page, Report

# Room kept for each column of words, when choosing how many figures go beside them.
_WORD_ROOM = 14


def print_report(report: Report, most: int = 0) -> None:
    heading(report.title)
    shown = report if report.page.size else report.cut_to(Page(most))
    if not shown.rows:
        say("Nothing yet.")
    for at, columns in enumerate(_pages(shown) if shown.rows else ()):
        if at:
            say()
        words = [place for place, column in enumerate(columns) if not column.means]
        cells = shown._replace(columns=columns).cells()
        print_grid([column.head for column in columns], cells, words=words)
    if more := shown.page.total - len(shown.rows):
        say(f"And {more:,} more: --all lists them.", "dim")
    for note in report.notes:
        say(note, "dim")


def _pages(report: Report) -> list[list[Column]]:
    """Figures that don't fit the window carry on underneath, beside the first column again."""

    def room(column: Column) -> int:
        widest = report.widest(column)
        return 1 + (widest if column.means else min(widest, _WORD_ROOM))

    pages: list[list[Column]] = [[]]
    for column in report.columns:
        if column.means and sum(map(room, [*pages[-1], column])) - 1 > width():
            pages.append([report.columns[0]])
        pages[-1].append(column)
    return pages


def deliver(
    reports: Sequence[Report], json: Mapping[str, object] | None, csv: Path | None, force: bool
) -> bool:
    """Write whichever of JSON and CSV was asked for, and say whether either was."""
    if csv:
        from dicesports.export.spreadsheet import reports_csv

        saving.save(csv, reports_csv(reports), replace=force)
    if json is not None:
        print_json(json)
    elif csv:
        say(f"Wrote {csv}.")
    return json is not None or csv is not None
