"""The faces that were rolled, beside what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from dicesports.core.dice import Cup, Die, Face
from dicesports.core.events import Rolled
from dicesports.core.rules import Rules

_TRIALS = 4_000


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
