"""What the API's results have in common."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

# Columns by name. pandas and Polars both make a data frame from this.
Rows = dict[str, Any]
_LONGEST_SHOWN = 70


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """Its attributes are the keys of a command's JSON. Private ones serve that command's report."""

    def __repr__(self) -> str:
        names = (each.name for each in fields(self) if each.repr)
        shown = ", ".join(f"{name}={_short(getattr(self, name))}" for name in names)
        return f"{type(self).__name__}({shown})"


def _short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_SHOWN else "..."


def as_in_json(value: Any) -> Any:
    """With lists for tuples, so that an attribute equals what the command's JSON gives."""
    if isinstance(value, Mapping):
        return {key: as_in_json(item) for key, item in value.items()}
    return [as_in_json(item) for item in value] if isinstance(value, list | tuple) else value


def columns(names: Sequence[str], rows: Iterable[Sequence[object]]) -> Rows:
    listed = list(rows)
    return {name: [row[at] for row in listed] for at, name in enumerate(names)}
