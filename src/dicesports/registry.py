"""The sports, and how shared code finds their parts. No other shared file names a sport."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Self

# Each sport's package, in the order that menus list them. The first is the default.
SPORTS = {
    "cricket": "dicesports.sports.cricket",
    "baseball": "dicesports.sports.baseball",
}


def folder(sport: str) -> Path:
    return Path(import_module(SPORTS[sport]).__path__[0])


class Part:
    """The base of each part of a sport, which says what shared code asks and gives plain answers.

    A sport gives its own answers with a subclass, which it names in its `SPORT`.
    """

    # Its field in `dicesports.sports.Sport`.
    part: ClassVar[str]

    @classmethod
    def class_for(cls, sport: str) -> type[Self]:
        """For reading what a sport's part declares, without making one."""
        own: type[Self] | None = _own_class(SPORTS[sport], cls.part)
        return own or cls

    @classmethod
    def of(cls, sport: str, *given: object) -> Self:
        """The sport's own part. `given` is whatever its class is made from, such as the rules."""
        return cls.class_for(sport)(*given)


@cache
def _own_class(package: str, part: str) -> Any:
    load = getattr(import_module(package).SPORT, part)
    return load() if load else None
