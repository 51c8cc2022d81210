"""`score` as a process, and how its time grows with the number of rolls."""

import os
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, best_time, command
from dicesports import Game


def _scoring(rolls: int) -> float:
    faces = " ".join(random.Random(1).choices("12346", k=rolls))

    def score() -> None:
        game = Game("cricket")
        game.enter(faces)
        game.scorebook()

    return best_time(score, 3)


def run() -> Iterator[Figure]:
    for name in ("cricket-test", "owzthat", "baseball"):
        game = Game(name, seed=1)
        game.play_out()
        rolls = Path(os.environ["DICESPORTS_HOME"], f"{name}.txt")
        rolls.write_text(game.log)
        seconds, memory = min(command("score", name, rolls) for _ in range(7))
        yield Figure(f"score {name}, a whole game", seconds, "s", at_most=0.3)
        yield Figure("  its peak memory", memory, "MB", at_most=60)
    growth = _scoring(100_000) / _scoring(10_000)
    yield Figure("100,000 rolls over 10,000 rolls", growth, "times", at_most=13)
