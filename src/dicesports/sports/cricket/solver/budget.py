"""The most that a solve may cost. Anything dearer is refused before it starts."""

from dicesports.analysis.budget import OverBudget
from dicesports.limits import MB

# In sums and comparisons of single chances. Twenty overs of Owzthat take a fifteenth of this.
WORK = 500_000_000_000
WORKING_MEMORY = 200 * MB
# Chances kept for the starts of overs. Packed, each takes under a byte.
CHANCES_KEPT = 250_000_000
# The terms below are defined in bowling_states.py and layout.py.
BATTING_STATES = 1_500
ROWS = 5_000
WAYS_TO_SHARE_OVERS = 5_000
TALLIES = 20_000
BOWLING_STATES_AN_OVER = 1_500
SWEEPS = 300

# Finished solves are kept on disk and in memory, up to these sizes and numbers.
DISK = 256 * MB
FILES = 64
MEMORY_HELD = 64 * MB
SOLVES_HELD = 8
# So are the balls of one over, in the bowling states that have been asked about.
OVER_HELD = 96 * MB


class TooBig(OverBudget):
    """Rules whose best play would take more time or memory to work out than the budget allows."""

    @property
    def why(self) -> str:
        return f"These rules are too big to solve for best play: {self.args[0]}."

    def __str__(self) -> str:
        return f"{self.why} Fewer overs, innings or lives would bring them within the budget."
