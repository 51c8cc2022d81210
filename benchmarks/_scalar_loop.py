"""Twenty-over Owzthat by a plain compiled loop: doubles, 641 totals, one core and no pruning.

It is the baseline for the solver's speed and, sharing no code with it, a check on its answer.
"""

from functools import cache

import numpy as np
from numba import njit

TOP = 640
TAIL = -1
LIVES = (2, 2, 1, 1, 1, 0, 0, TAIL, TAIL, TAIL, TAIL)


def _creases() -> tuple[np.ndarray, int]:
    """For each crease: itself with a life spent, with ends changed, and after a wicket."""

    def leads_to(wickets: int, striker: int, partner: int) -> list:
        return [
            (wickets, striker - 1, partner) if striker > 0 else None,
            (wickets, partner, striker),
            (wickets + 1, LIVES[wickets + 2], partner) if wickets < 9 else None,
        ]

    found = [(0, 2, 2)]
    for crease in found:
        found += [each for each in leads_to(*crease) if each and each not in found]
    # A crease needs the one with a life fewer to be worked out first.
    found.sort()
    rows = [
        [found.index(each) if each else -1 for each in leads_to(*crease)] + [crease[1] == TAIL]
        for crease in found
    ]
    return np.array(rows), found.index((0, 2, 2))


@njit
def _over(creases, ending, end, life, bat_without, umpire_without):
    """The batting side's chance before each die of an over, by ball, crease and total."""
    bat = np.empty((7, len(creases), TOP + 1))
    umpire = np.empty_like(bat)
    for crease in range(len(creases)):
        bat[6, crease] = end[creases[crease, 1]]
    for ball in range(5, -1, -1):
        after = bat[ball + 1]
        for crease in range(len(creases)):
            poorer, changed, fallen, tail = creases[crease]
            bat[ball, crease, TOP] = umpire[ball, crease, TOP] = ending[TOP]
            for total in range(TOP - 1, -1, -1):
                out = after[fallen, total] if fallen >= 0 else ending[total]
                appeal = out
                if not tail:
                    floor = umpire[ball, poorer, total] if poorer >= 0 else 0.0
                    ceiling = umpire_without[ball, crease, total] if life else 1.0
                    appeal = (
                        4 * max(floor, min(out, ceiling))
                        + max(floor, min(after[crease, total], ceiling))
                        + max(floor, min(bat[ball, crease, total + 1], ceiling))
                    ) / 6
                umpire[ball, crease, total] = appeal
                floor = bat[ball, poorer, total] if poorer >= 0 else 0.0
                ceiling = bat_without[ball, crease, total] if life else 1.0
                worth = max(floor, min(appeal, ceiling))
                for runs in (1, 2, 3, 4, 6):
                    kept = after[changed if runs % 2 else crease, min(total + runs, TOP)]
                    worth += max(floor, min(kept, ceiling))
                bat[ball, crease, total] = worth / 6
    return bat, umpire


def _attack(*bowlers: tuple[int, int, bool]) -> tuple:
    """Each strike bowler is (overs left, life, bowled last), and the two are interchangeable."""
    return tuple(sorted(each if each[0] else (0, 0, False) for each in bowlers))


def _can_finish(attack: tuple, overs: int) -> bool:
    lifeless = overs - sum(left for left, _, _ in attack)
    return lifeless >= 0 and all(left <= (overs + 1 - last) // 2 for left, _, last in attack)


def _picks(attack: tuple, overs: int) -> list[tuple]:
    """The attack after each legal pick: with any life kept, and with it spent."""
    rested = [(left, life, False) for left, life, _ in attack]
    picks = [(_attack(*rested), None)]
    for (left, life, last), other in zip(attack, reversed(rested), strict=True):
        if left and not last:
            spent = _attack((left - 1, 0, True), other) if life else None
            picks.append((_attack((left - 1, life, True), other), spent))
    return [pick for pick in picks if _can_finish(pick[0], overs - 1)]


def _innings(creases: np.ndarray, ending: np.ndarray, overs: int) -> np.ndarray:
    unused = np.empty((0, 0, 0))

    @cache
    def spell(kept: tuple, spent: tuple | None, overs: int) -> np.ndarray:
        without = unused, unused
        if spent:
            without = _over(creases, ending, start(spent, overs - 1), False, *without)
        return _over(creases, ending, start(kept, overs - 1), bool(spent), *without)[0][0].copy()

    @cache
    def start(attack: tuple, overs: int) -> np.ndarray:
        if not overs:
            return np.tile(ending, (len(creases), 1))
        return np.minimum.reduce([spell(*pick, overs) for pick in _picks(attack, overs)])

    fresh = (overs // 5, 1, False)
    found = start(_attack(fresh, fresh), overs)
    spell.cache_clear()
    start.cache_clear()
    return found


def first_side_chance(overs: int = 20) -> float:
    """`overs` is a multiple of five."""
    creases, openers = _creases()
    # The chase runs along the same axis: level scores are at TOP - 1, and TOP is a win.
    chase = _innings(creases, np.array([0.0] * (TOP - 1) + [0.5, 1.0]), overs)[openers]
    return float(_innings(creases, np.append(1 - chase[TOP - 1 :: -1], 1.0), overs)[openers, 0])
