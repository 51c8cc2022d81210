"""The sports, and how shared code finds their parts. No other shared file names a sport."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Self, cast

# Each sport's package, in the order that menus list them. The first is the default.
SPORTS = {
    "cricket": "dicesports.sports.cricket",
    "baseball": "dicesports.sports.baseball",
}


def folder(sport: str) -> Path:
    return Path(import_module(SPORTS[sport]).__path__[0])


class Part:
    """One thing that shared code asks of a sport, such as its commentary or its scorecard.

    A base class says what is asked, and gives plain answers where it can. A sport gives its own
    with a subclass, in the file of its folder that `module` names. That file is imported only
    when the part is first asked for.
    """

    module: ClassVar[str]

    @classmethod
    def class_for(cls, sport: str) -> type[Self]:
        """For reading what a sport's part declares, without making one."""
        found: type[Self] = _subclass(cast(Any, cls), f"{SPORTS[sport]}.{cls.module}")
        return found

    @classmethod
    def of(cls, sport: str, *given: object) -> Self:
        """The sport's own part. `given` is whatever its class is made from, such as the rules."""
        return cls.class_for(sport)(*given)


@cache
def _subclass(base: Any, module: str) -> Any:
    try:
        names = vars(import_module(module))
    except ModuleNotFoundError as error:
        # On a phone, a module that is still to arrive raises another kind of ImportError.
        if f"{module}.".startswith(f"{error.name}."):
            return base
        raise
    own = (each for each in names.values() if isinstance(each, type) and each.__module__ == module)
    return next((each for each in own if issubclass(each, base)), base)
