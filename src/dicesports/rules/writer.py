"""Writing a rules document as a TOML file."""

from collections.abc import Mapping
from typing import Any

import tomlkit


def to_toml(document: Mapping[str, Any]) -> str:
    return tomlkit.dumps(dict(document))
