"""Writing a rules document as a TOML file."""

import textwrap
from collections.abc import Mapping
from typing import Any

import tomlkit

from dicesports.words import printable

# Sections that hold nothing but named sections.
_GROUPS = ("options", "tables", "plays")


def to_toml(document: Mapping[str, Any], comment: str = "") -> str:
    """The file as a person would lay it out, under a comment if one is given."""
    file = tomlkit.document()
    for paragraph in comment.splitlines():
        for line in textwrap.wrap(printable(paragraph), 96, break_on_hyphens=False):
            file.add(tomlkit.comment(line))
    for key, value in document.items():
        if key in _GROUPS:
            group = tomlkit.table(is_super_table=True)
            for name, section in value.items():
                group.add(name, _section(section))
            file.add(key, group)
        elif key == "rulings":
            file.add(key, _inline(value).multiline(True))
        else:
            file.add(key, _section(value))
    return tomlkit.dumps(file)


def _section(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.table()
        for key, item in value.items():
            table.add(key, _inline(item))
        return table
    if isinstance(value, list) and value:
        sections = tomlkit.aot()
        for item in value:
            sections.append(_section(item))
        return sections
    return value


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update(value)
    return table
