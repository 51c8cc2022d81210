"""`simulate` from Python beside the command, and the memory that its rows take."""

import sys
from collections.abc import Iterator

from benchmarks.harness import Figure, command, process


def from_python(games: int) -> tuple[float, float]:
    script = f"import dicesports; dicesports.simulate('baseball', {games}, seed=1).rows"
    return process(sys.executable, "-c", script)


def run() -> Iterator[Figure]:
    for games in (10**6, 10**7):
        ours, memory = min(from_python(games) for _ in range(3))
        theirs = min(command("simulate", "baseball", "-n", games, "--seed", 1)[0] for _ in range(3))
        yield Figure(f"{games:,} games of baseball from Python, as a process", ours, "s")
        yield Figure("  beside the command", ours / theirs, "times as long", at_most=1.5)
        if games == 10**6:
            yield Figure("  its peak memory, with the rows", memory, "MB", at_most=200)
