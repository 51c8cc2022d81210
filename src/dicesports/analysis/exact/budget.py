"""How much an exact answer may cost. Past any of these, the answer is simulated instead."""

# Situations that can lead to one another between two ticks of an innings' clock.
SITUATIONS = 2_500
# Plays that can be made from all the situations together, at about 400 bytes each.
PLAYS = 200_000
# The highest total of one innings that has any real chance.
RUNS = 100_000
# Numbers kept in memory, at 8 bytes each.
CELLS = 20_000_000
# Multiplications.
WORK = 30_000_000_000

# Tails thinner than this are cut off, which leaves every figure good to far better than 1e-9.
NEGLIGIBLE = 1e-18


class OverBudget(Exception):
    """The exact answer would cost too much. The message is a clause saying how."""


def check(
    *, situations: int = 0, plays: int = 0, runs: int = 0, cells: int = 0, work: int = 0
) -> None:
    if situations > SITUATIONS:
        raise OverBudget(f"an innings has more than {SITUATIONS:,} situations")
    if plays > PLAYS:
        raise OverBudget(f"a ball can go more than {PLAYS:,} different ways")
    if runs > RUNS:
        raise OverBudget(f"an innings can run past {RUNS:,} runs")
    if cells > CELLS:
        raise OverBudget(f"its tables would take more than {CELLS * 8 // 10**6} MB")
    if work > WORK:
        raise OverBudget(f"it would take more than {WORK // 10**9} billion multiplications")
