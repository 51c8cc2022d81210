"""How much an exact answer or a solve may cost. Past any of these, chances are simulated."""

from dicesports.errors import DiceSportsError

# For adding up innings that are alike.

# Situations that can lead to one another between two ticks of an innings' clock.
SITUATIONS = 2_500
# Plays that can be made from all the situations together, at about 400 bytes each.
PLAYS = 200_000
# The highest total of one innings that has any real chance.
RUNS = 100_000
# Numbers kept in memory, at 8 bytes each.
CELLS = 20_000_000
# Multiplications.
EXACT_WORK = 30_000_000_000

# Tails thinner than this are cut off, which leaves every figure good to far better than 1e-9.
NEGLIGIBLE = 1e-18

# For the general solver. A sport's own solver has its own budget.

# Situations of an innings, as a sport guesses them before any is explored.
GUESSED_SITUATIONS = 20_000
# Rolls and decisions that the engine is asked about, from all the situations together.
MOVES = 150_000
# The same, counted again for each turn that opens in a way of its own.
MOVES_LAID_OUT = 600_000
# Bytes for the innings being worked on, and for the chances that are kept.
MEMORY = 100_000_000
# Multiplications, where a call into NumPy counts as `CALL` of them.
WORK, CALL = 3_000_000_000, 10_000
# A solve that costs more than this starts only when somebody needs it.
UNASKED_WORK = WORK
# The seconds for which a solve goes on in the background, after it was last asked for.
PATIENCE = 60


class OverBudget(DiceSportsError):
    """Exact chances or best play can't be had for these rules, so their chances are simulated."""

    @property
    def why(self) -> str:
        """The reason alone, without any advice that the message adds."""
        return str(self)


def too_big(clause: str) -> OverBudget:
    return OverBudget(f"These rules are too big to solve: {clause}.")


def check_exact(
    *, situations: int = 0, plays: int = 0, runs: int = 0, cells: int = 0, work: int = 0
) -> None:
    if situations > SITUATIONS:
        raise too_big(f"an innings has more than {SITUATIONS:,} situations")
    if plays > PLAYS:
        raise too_big(f"a ball can go more than {PLAYS:,} different ways")
    if runs > RUNS:
        raise too_big(f"an innings can run past {RUNS:,} runs")
    if cells > CELLS:
        raise too_big(f"its tables would take more than {CELLS * 8 // 10**6} MB")
    if work > EXACT_WORK:
        raise too_big(f"it would take more than {EXACT_WORK // 10**9} billion multiplications")


def check_solve(
    *, guessed: int = 0, moves: int = 0, laid_out: int = 0, memory: int = 0, work: int = 0
) -> None:
    if guessed > GUESSED_SITUATIONS:
        raise too_big(f"an innings has more than {GUESSED_SITUATIONS:,} situations")
    if moves > MOVES or laid_out > MOVES_LAID_OUT:
        raise too_big(f"play can go on in more than {MOVES:,} different ways")
    if memory > MEMORY:
        raise too_big(f"its tables would take more than {MEMORY // 10**6} MB")
    if work > WORK:
        raise too_big(f"it would take more than {WORK // 10**9} billion multiplications")
