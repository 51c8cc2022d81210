# mypy: ignore-errors
"""What solving some rules involves, and whether it is within the budget."""

import json
from functools import lru_cache
from hashlib import sha256
from math import sqrt

from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.sports.cricket.solver import budget
from dicesports.sports.cricket.solver.attacks import Attacks
from dicesports.sports.cricket.solver.budget import TooBig
from dicesports.sports.cricket.solver.creases import Creases
from dicesports.sports.cricket.solver.layout import Layout, Route, weighted_effects
from dicesports.sports.cricket.solver.reach import Reach

# Raise it with any change to how cases are numbered or packed: older files are then left alone.
FORMAT = 1
# The error allowed over a whole match from cutting the runs axis short, and again from sweeping.
_SLIP = 2e-6
# A call into NumPy costs about as much as this many sums.
_CALL = 6_000


class Plan:
    """All that depends on the rules but not on head starts, the tie setting or bowlers' names."""

    def __init__(self, rules: Rules) -> None:
        self.key = key_of(rules)
        self.turns = 2 * rules.innings
        self.slip = _SLIP / self.turns
        reach = Reach(rules, self.slip)
        # With no limit, one over is solved from itself until the innings is sure to have ended.
        self.endless = rules.overs is None
        self.repeats = reach.overs() if self.endless else 1
        self.attacks = Attacks(rules)
        overs = len(self.attacks.overs)
        # The most runs still to come, from the start of each over.
        self.to_come = [reach.runs(rules.overs and overs - over) for over in range(overs)]
        self.creases = Creases(rules, budget.CREASES)
        balls = 6 * overs * self.repeats * self.turns
        self.layout = Layout(rules, self.creases, _SLIP / balls)
        lives = max((bowler.lives for bowler in rules.bowlers), default=0)
        # How far along the runs axis an over looks. Nothing beyond can change a single bit.
        self.horizon = 7 * self.layout.margin + 6 * (lives + 1) * self._loop_runs()
        self._count_cost(lives)

    def over(self, balls: int) -> int:
        return balls // 6 % len(self.attacks.overs)

    def _loop_runs(self) -> int:
        def most(routes: list[Route]) -> int:
            scores = (runs for route in routes if not route.uses_ball for runs, _ in route.scores)
            return max(scores, default=0)

        return sum(
            most(block.settled) + knot.sweeps * most(block.looping)
            for knot in self.layout.knots
            for block in knot.blocks
        )

    def _count_cost(self, lives: int) -> None:
        sums = calls = 0
        for knot in self.layout.knots:
            for block in knot.blocks:
                settled = sum(1 + 3 * len(route.scores) for route in block.settled)
                looping = sum(1 + 3 * len(route.scores) for route in block.looping)
                steps = 6 * (settled + knot.sweeps * (looping + 2))
                calls += steps
                sums += steps * (block.rows.stop - block.rows.start)
        self._sums, self._calls = sums, calls
        spells = [len(over.worth_solving) for over in self.attacks.overs]
        starts = [len(over.starts) for over in self.attacks.overs]
        self.work = kept = 0
        for turn in range(self.turns):
            for over, count in enumerate(spells):
                self.work += self.repeats * count * self.cost(turn, over)
                kept += starts[over] * self.layout.entries * self._width(turn, over)
        rows = 2 * max(starts) * self.layout.entries + 7 * (lives + 2) * self.layout.size
        memory = 4 * rows * max(self._width(0, 0), self.horizon)
        self.kept, self.memory = kept, memory
        if memory > budget.WORKING_MEMORY or kept > budget.CHANCES_KEPT:
            raise TooBig("it would take too much memory")
        if self.work > budget.WORK:
            raise TooBig("it would take too long")

    def cost(self, turn: int, over: int) -> int:
        """About how many sums one spell takes."""
        return self._sums * self._width(turn, over) + self._calls * _CALL

    def _width(self, turn: int, over: int) -> int:
        # Later innings blur the lead that is needed, and blurs add as squares.
        blur = self.to_come[0] * sqrt(self.turns - 1 - turn)
        return self.to_come[over] + int(blur) + self.layout.margin


@lru_cache(maxsize=64)
def key_of(rules: Rules) -> str:
    """The same for all rules that one solve serves."""
    content = [
        FORMAT,
        [rules.overs, rules.wickets, rules.innings],
        {name: weighted_effects(rules, name) for name in sorted(rules.tables)},
        [(batter.table, batter.lives) for batter in rules.batters[: rules.wickets + 1]],
        sorted(bowler.lives for bowler in rules.bowlers),
    ]
    return sha256(json.dumps(content).encode()).hexdigest()[:32]


class _Keyed:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.key = rules, key_of(rules)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Keyed) and other.key == self.key


@lru_cache(maxsize=8)
def _planned(keyed: _Keyed) -> Plan | str:
    try:
        return Plan(keyed.rules)
    except TooBig as refusal:
        return str(refusal.args[0])


def plan_for(rules: Rules) -> Plan:
    if rules.sport != "cricket":
        raise DiceSportsError(f"{rules.title} has no decisions, so there is nothing to solve.")
    plan = _planned(_Keyed(rules))
    if isinstance(plan, str):
        raise TooBig(plan)
    return plan
