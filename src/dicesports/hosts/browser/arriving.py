"""Telling a module that is still to arrive from one that doesn't exist."""

import sys
from collections.abc import Iterable
from pathlib import Path

# The site's build writes it.
LIST = Path(__file__).with_name("arriving.txt")


class StillToArrive(ImportError):
    """It is no ModuleNotFoundError, which `registry.Part` takes to mean that a sport has none."""


class Arriving:
    """While this is the first of Python's finders, it refuses the modules that it was given."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._modules = frozenset(modules)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._modules:
            raise StillToArrive(f"{name} is not among the files of a first roll.", name=name)


def listing(files: Iterable[str]) -> bytes:
    modules = (name.removesuffix(".pyc") for name in sorted(files) if name.endswith(".pyc"))
    return "\n".join(each.removesuffix("/__init__").replace("/", ".") for each in modules).encode()


def expect(modules: Iterable[str]) -> None:
    sys.meta_path.insert(0, Arriving(modules))


def arrived() -> None:
    sys.meta_path[:] = [each for each in sys.meta_path if not isinstance(each, Arriving)]
