"""The fixtures of each format. Teams are known by their seed, from 0.

Saved competitions name their fixtures by number, so these orders must never change.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dicesports import limits
from dicesports.errors import DiceSportsError
from dicesports.text import quoted

KINDS = ("league", "knockout", "series")


class Format(NamedTuple):
    kind: str = "league"
    # In a league: how often each pair meets, and how many go on to the play-offs, or 0.
    legs: int = 1
    best_of: int = 0
    play_offs: int = 0

    def __str__(self) -> str:
        if self.kind != "league":
            return f"best-of-{self.best_of} series" if self.best_of else "knockout"
        league = "double round robin" if self.legs == 2 else "round robin"
        if self.play_offs == 2:
            return f"{league}, then a final"
        return (
            f"{league}, then play-offs for the top {self.play_offs}" if self.play_offs else league
        )

    def check(self, teams: int) -> None:
        if self.kind not in KINDS:
            raise DiceSportsError(f"There is no kind of competition called {quoted(self.kind)}.")
        if teams > limits.TEAMS:
            raise DiceSportsError(f"{teams:,} teams is past the limit of {limits.TEAMS}.")
        if teams < 2 or (self.kind == "series" and teams > 2):
            needed = "exactly" if self.kind == "series" else "at least"
            raise DiceSportsError(f"A {self.kind} needs {needed} two teams, not {teams}.")
        if self.kind == "series" and not 1 <= self.best_of <= limits.SERIES:
            raise DiceSportsError(f"A series has from 1 to {limits.SERIES} games.")
        if self.kind != "series" and self.best_of:
            raise DiceSportsError(f"A {self.kind} can't also be a best-of series.")
        if self.legs not in (1, 2):
            raise DiceSportsError("In a league, teams meet once or twice.")
        if self.kind != "league" and (self.legs > 1 or self.play_offs):
            raise DiceSportsError(f"A {self.kind} has no second leg and no play-offs.")
        if self.play_offs and not 2 <= self.play_offs <= teams:
            some = f"from 2 to {teams}" if teams > 2 else "2"
            raise DiceSportsError(f"The play-offs can take {some} teams, not {self.play_offs}.")

    def in_bracket(self, teams: int) -> int:
        return teams if self.kind == "knockout" else self.play_offs


class Pairing(NamedTuple):
    round: int
    home: int
    away: int


class Slot(NamedTuple):
    """A place in a bracket: a seed, or the winner of an earlier tie. Both count from 0."""

    seed: int | None = None
    winner_of: int | None = None


class Tie(NamedTuple):
    # 0 is the final, and 1 a semi-final.
    rounds_left: int
    slots: tuple[Slot, Slot]


def pairings(form: Format, teams: int) -> list[Pairing]:
    """The fixtures that are known from the start."""
    if form.kind == "series":
        return [Pairing(game + 1, game % 2, 1 - game % 2) for game in range(form.best_of)]
    if form.kind == "knockout":
        return []
    first = list(_round_robin(teams))
    rounds = first[-1].round
    again = [Pairing(each.round + rounds, each.away, each.home) for each in first]
    return first + again if form.legs == 2 else first


def _round_robin(teams: int) -> Iterator[Pairing]:
    """The circle method, with de Werra's choice of grounds: home and away all but alternate.

    With an odd number, whoever would meet the team at the hub has a bye.
    """
    circle = teams if teams % 2 else teams - 1
    for nth in range(circle):
        if teams > circle:
            yield Pairing(nth + 1, *((circle, nth) if nth % 2 else (nth, circle)))
        for step in range(1, circle // 2 + 1):
            ahead, behind = (nth + step) % circle, (nth - step) % circle
            yield Pairing(nth + 1, *((ahead, behind) if step % 2 else (behind, ahead)))


def bracket(teams: int) -> list[Tie]:
    """The ties in the order played. The best seeds get any byes, and meet as late as can be."""
    order = [0]
    while len(order) < teams:
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    slots = [Slot(seed) if seed < teams else None for seed in order]
    ties: list[Tie] = []
    while len(slots) > 1:
        through = []
        for upper, lower in zip(slots[::2], slots[1::2], strict=True):
            if upper and lower:
                ties.append(Tie(len(slots).bit_length() - 2, (upper, lower)))
            through.append(Slot(winner_of=len(ties) - 1) if upper and lower else upper)
        slots = through
    return ties


def round_name(rounds_left: int) -> str:
    names = ("Final", "Semi-final", "Quarter-final")
    return names[rounds_left] if rounds_left < 3 else f"Round of {2 << rounds_left}"
