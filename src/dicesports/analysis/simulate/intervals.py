"""Simulated figures with their 95% confidence intervals."""

from math import sqrt
from typing import NamedTuple

_Z = 1.959963984540054


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return max(self.high - self.value, self.value - self.low)


def share(count: float, games: int) -> Estimate:
    """Wilson's interval, which stays honest when something never or always happened."""
    value, pull = count / games, _Z * _Z / games
    middle = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    low = 0.0 if count == 0 else middle - reach
    return Estimate(value, low, 1.0 if count == games else middle + reach)


def average(total: int, squares: int, games: int) -> Estimate:
    """A mean, from the sum of whole numbers and the sum of their squares."""
    variance = (games * squares - total * total) / (games * max(games - 1, 1))
    value, reach = total / games, _Z * sqrt(variance / games)
    return Estimate(value, value - reach, value + reach)
