"""The rolls locked in the workshop. They are comments, so that they go wherever the file does."""

from dicesports.core.rules import Rules
from dicesports.rulefile.writing.editing import Slot, slots

_MARK = "# Locked in the workshop: "


def locked(text: str, rules: Rules) -> list[Slot]:
    lines = {line.strip() for line in text.splitlines()}
    return [slot for slot in slots(rules.chart) if _MARK + slot.key in lines]


def with_lock(text: str, key: str, on: bool) -> str:
    lines = [line for line in text.splitlines(keepends=True) if line.strip() != _MARK + key]
    return "".join([f"{_MARK}{key}\n"] * on + lines)
