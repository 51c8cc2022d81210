"""Blank sheets, each made by a process of its own."""

import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, command


def run() -> Iterator[Figure]:
    pdf = Path(os.environ["DICESPORTS_HOME"], "sheet.pdf")
    for name in ("cricket", "owzthat", "baseball", "baseball-even-odd"):
        seconds = min(command("sheet", name, "-o", pdf, "--force")[0] for _ in range(3))
        yield Figure(f"sheet {name}", seconds, "s", at_most=1.5)
