"""The review of a game: how the chances moved, what moved them, and whether the dice were fair.

Every change in the chance of winning comes from a roll, which is luck, or from a decision, which
is skill. A decision left to a default is nobody's skill, so it counts as luck, and is shown apart.
Chances are side 0's unless a field says otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dicesports import limits
from dicesports.analysis.winning import Chance, Evaluator, evaluator
from dicesports.core.dice import Cup, Die, Face
from dicesports.core.events import Rolled, Step
from dicesports.core.game import Game
from dicesports.core.match import start
from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, part
from dicesports.wording import narrator

# Each grade, and the chance of winning that a decision must cost to get it.
GRADES = {"best": 0.0, "good": 0.0001, "inaccuracy": 0.005, "mistake": 0.02, "blunder": 0.05}
_UNGRADED = "The chances are estimates, and no ball or decision is singled out."
_PLAY_ON = "play on"
_TURNING_POINTS, _COSTLIEST = 5, 6
_SMALLEST_TURN = 0.01
_SIMULATED_POSITIONS = 40
# Chances are rounded to this binary fraction, so that their sums have no rounding error at all.
_GRAIN = 2.0**-40
_TRIALS = 4_000


@dataclass(frozen=True)
class Stage:
    move: int
    label: str


@dataclass(frozen=True)
class TurningPoint:
    # The moves made when it was complete: an index into `Review.chances`.
    move: int
    when: str
    what: str
    # Whom it helped.
    side: int
    before: float
    after: float


@dataclass(frozen=True)
class Decision:
    move: int
    side: int
    when: str
    # As the log has them, and in words that can follow "chose to".
    chosen: str
    best: str
    chosen_words: str
    best_words: str
    # The chance of winning that this side gave away.
    cost: float
    grade: str
    # The computer's decisions count towards skill, but only a person's are shown with a grade.
    by_computer: bool = False

    @property
    def told(self) -> str:
        """What follows the team's name."""
        better = f" Better to {self.best_words}." * (self.best != self.chosen)
        return f"chose to {self.chosen_words}.{better}"


@dataclass(frozen=True)
class FaceCount:
    face: str
    rolled: int
    # Of those, how many while each side was batting.
    by_side: tuple[int, int]
    expected: float


@dataclass(frozen=True)
class DieCheck:
    name: str
    throws: int
    faces: list[FaceCount]
    # How often fair dice stray at least this far, by Pearson's statistic.
    as_uneven: float
    verdict: str


@dataclass(frozen=True)
class Review:
    # At the start and after each move.
    chances: list[float]
    # Labels for the axis of a chart of `chances`.
    stages: list[Stage]
    turning_points: list[TurningPoint]
    # Those that a side made for itself. Letting a roll stand is listed only if that cost something.
    decisions: list[Decision]
    # start + luck + skill == result, exactly. An unfinished game's result is its chance now.
    start: float
    luck: float
    skill: float
    result: float
    # The part of `luck` that came from decisions left to a default.
    defaults: float
    # By side: what its own rolls gained it, and what its decisions cost it.
    luck_by_side: tuple[float, float]
    cost_by_side: tuple[float, float]
    # The same in a sentence or two.
    summary: str
    dice: list[DieCheck]
    # Why the chances are simulated, and their largest error. Decisions then count as luck.
    too_big: str | None = None
    error: float = 0.0

    @property
    def graded(self) -> list[Decision]:
        """The decisions that people made."""
        return [each for each in self.decisions if not each.by_computer]

    @property
    def costliest(self) -> list[Decision]:
        """The few of those that are worth a second look, the worst first."""
        costly = (each for each in self.graded if each.grade != "best")
        return sorted(costly, key=lambda each: -each.cost)[:_COSTLIEST]


def reviewing(
    game: Game, judged: Collection[int] | None = None, computers: Sequence[object] = (None, None)
) -> Steps[Review]:
    """`judged` has the places in the log of the decisions to weigh. By default that is all."""
    if len(game.log) > limits.REVIEWED_MOVES:
        raise DiceSportsError(
            f"This game has {len(game.log):,} moves, past the limit of"
            f" {limits.REVIEWED_MOVES:,} for a review."
        )
    rules, method = game.rules, evaluator(game.rules)
    yield from method.solving()
    steps, why = list(game.steps()), method.status(wait=True).too_big
    line = yield from part(_line(method, steps, sparse=why is not None), 0, 0.9 if why else 0.5)
    chances = [_rounded(chance.first) for chance in line]

    luck, cost, left, decisions = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], []
    own = range(len(steps)) if judged is None else set(judged)
    for move, step in enumerate(steps, 1):
        side = step.side
        gain = (chances[move] - chances[move - 1]) * (-1 if side else 1)
        weighed: dict[str, float] = {}
        if step.move == CONCEDE:
            weighed = {_PLAY_ON: -gain, CONCEDE: 0.0}
        elif isinstance(step.move, str) and rules.has_decisions and not why:
            yield 0.5 + 0.5 * move / len(steps)
            weighed = method.options(step.before)
        if len(weighed) > 1:
            decision = _graded(game, step, move, weighed)
            (cost if move - 1 in own else left)[side] += decision.cost
            gain += decision.cost
            if move - 1 in own and (decision.chosen != KEEP or decision.grade != "best"):
                decisions.append(replace(decision, by_computer=bool(computers[side])))
        # After a decision this is zero, but for the solver's rounding.
        luck[side] += gain

    deciders = {decision.side for decision in decisions}
    rolls = ((s.before.batting, e) for s in steps if (e := s.event(Rolled)))
    return Review(
        chances=chances,
        stages=[Stage(*stage) for stage in narrator.stages(game, steps)],
        turning_points=[] if why else _turning_points(game, steps, chances),
        decisions=decisions,
        start=chances[0],
        luck=luck[0] - luck[1] + left[1] - left[0],
        skill=cost[1] - cost[0],
        result=chances[-1],
        defaults=left[1] - left[0],
        luck_by_side=(luck[0], luck[1]),
        cost_by_side=(cost[0], cost[1]),
        summary=f"{why} {_UNGRADED}"
        if why
        else _summary(game, luck[0] - luck[1], cost, left, deciders),
        dice=check_dice(rules, rolls),
        too_big=why,
        error=max(chance.error for chance in line),
    )


def _line(method: Evaluator, steps: Sequence[Step], sparse: bool) -> Steps[list[Chance]]:
    """The chance after each move. Simulating is slow, so a sparse line repeats earlier chances."""
    every = len(steps) // _SIMULATED_POSITIONS + 1 if sparse else 1
    line = [(yield from part(method.finding(start(method.rules)), 0, 0))]
    for move, step in enumerate(steps, 1):
        yield (done := move / len(steps))
        due = move % every == 0 or move >= len(steps) - 1
        line.append((yield from part(method.finding(step.after), done, done)) if due else line[-1])
    return line


def _rounded(chance: float) -> float:
    return round(chance / _GRAIN) * _GRAIN


def _graded(game: Game, step: Step, move: int, chances: dict[str, float]) -> Decision:
    chosen, best = str(step.move), max(chances, key=chances.__getitem__)
    cost = _rounded(chances[best] - chances[chosen])
    grade = [name for name, least in GRADES.items() if cost >= least][-1]
    best = chosen if grade == "best" else best
    chosen_words, best_words = (
        option if chosen == CONCEDE else narrator.choice(game, step.before, option)
        for option in (chosen, best)
    )
    when = narrator.when(game, step.before)
    return Decision(move, step.side, when, chosen, best, chosen_words, best_words, cost, grade)


def _summary(
    game: Game, luck: float, costs: list[float], left: list[float], deciders: set[int]
) -> str:
    result = game.position.result
    if not game.log:
        return "Nothing has been rolled yet."
    if result and result.by == "concession":
        return f"{game.teams[game.position.batting].name} conceded, giving up what chance was left."
    lucky = game.teams[luck < 0].name
    dice = f"The dice favoured {lucky}" if abs(luck) >= _SMALLEST_TURN else "The dice were even"
    if not game.rules.has_decisions:
        return f"{dice}. No decision changes the chances in this game, so it is all luck."
    if max(costs) < GRADES["good"] and max(left) >= GRADES["inaccuracy"]:
        return f"{dice}, and only the choices left to a default gave anything away."
    if max(costs) < GRADES["good"]:
        return f"{dice}, and neither side gave anything away."
    if len(deciders) == 1:
        only = game.teams[costs[1] > costs[0]].name
        return f"{dice}. Only {only} made any decisions, and gave some chance away."
    if abs(costs[0] - costs[1]) < GRADES["inaccuracy"]:
        return f"{dice}, and there was little between the two sides' decisions."
    better = game.teams[costs[1] < costs[0]].name
    if better == lucky and abs(luck) >= _SMALLEST_TURN:
        return f"{dice}, who also made the better decisions."
    return f"{dice}, but {better} made the better decisions."


def _turning_points(game: Game, steps: Sequence[Step], chances: list[float]) -> list[TurningPoint]:
    def swing(play: narrator.ToldPlay) -> float:
        return abs(chances[play.end] - chances[play.start])

    biggest = sorted(narrator.plays(game, steps), key=swing, reverse=True)[:_TURNING_POINTS]
    points = []
    for play in sorted(each for each in biggest if swing(each) >= _SMALLEST_TURN):
        before, after = chances[play.start], chances[play.end]
        when = narrator.when(game, steps[play.end - 1].before)
        points.append(TurningPoint(play.end, when, play.what, int(after < before), before, after))
    return points


def check_dice(rules: Rules, rolls: Iterable[tuple[int, Rolled]]) -> list[DieCheck]:
    """One check for each kind of die, from every roll with the side that made it."""
    seen: dict[tuple[Die, ...], Counter[tuple[Face, int]]] = defaultdict(Counter)
    tables = [rules.for_side(side).tables for side in (0, 1)]
    kinds = [{name: _kinds(table.cup) for name, table in each.items()} for each in tables]
    for side, rolled in rolls:
        for kind, face in zip(kinds[side][rolled.table], rolled.roll, strict=True):
            seen[kind][face, side] += 1
    return [_check(kind, counts) for kind, counts in seen.items()]


def _kinds(cup: Cup) -> list[tuple[Die, ...]]:
    """The dice that each place in a roll may have come from."""
    if cup.ordered or len(set(cup.dice)) == 1:
        return [(die,) for die in cup.dice]
    return [cup.dice] * len(cup.dice)


def _check(dice: tuple[Die, ...], seen: Counter[tuple[Face, int]]) -> DieCheck:
    faces = list(dict.fromkeys(face for die in dice for face in die.faces))
    throws, each = seen.total(), seen.total() // len(dice)
    shown = [Counter(die.faces) for die in dice]
    chances = [np.array([die[face] for face in faces]) / die.total() for die in shown]
    expected = each * np.sum(chances, axis=0)
    rolled = np.array([seen[face, 0] + seen[face, 1] for face in faces])

    # The chi-squared distribution is a poor guide for so few throws, so fair dice are simulated.
    rng = np.random.default_rng(0)
    fair = np.sum([rng.multinomial(each, die, _TRIALS) for die in chances], axis=0)
    strayed = ((np.vstack([rolled, fair]) - expected) ** 2 / expected).sum(axis=1)
    as_uneven = float(np.mean(strayed >= strayed[0] - 1e-9))

    counts = [
        FaceCount(str(face), int(times), (seen[face, 0], seen[face, 1]), float(fair_share))
        for face, times, fair_share in zip(faces, rolled, expected, strict=True)
    ]
    name = " and ".join(dict.fromkeys(die.name for die in dice))
    return DieCheck(name, throws, counts, as_uneven, _verdict(throws, len(faces), as_uneven))


def _verdict(throws: int, faces: int, as_uneven: float) -> str:
    if as_uneven < 0.001:
        return (
            "Suspicious: fair dice are this uneven in fewer than 1 game in 1,000."
            " Check the dice, and how the rolls were written down."
        )
    one_in = f"about 1 game in {float(f'{1 / as_uneven:.1g}'):,.0f}"
    if as_uneven < 0.01:
        return f"Unusual: fair dice are this uneven in {one_in}. Worry only if it happens again."
    if throws < 2 * faces:
        return "Too few throws to tell."
    if as_uneven < 0.1:
        return f"A little lopsided, but fair dice are this uneven in {one_in}."
    return f"Nothing odd: fair dice are at least this uneven in {as_uneven:.0%} of games."
