"""Where a user's games, house rules and caches live."""

import os
from pathlib import Path


def data_folder() -> Path:
    if chosen := os.environ.get("DICESPORTS_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("dicesports", appauthor=False)


def database_file() -> Path:
    return data_folder() / "dicesports.db"


def house_rules_folder() -> Path:
    return data_folder() / "rules"


def cards_folder() -> Path:
    return data_folder() / "cards"


def cache_folder() -> Path:
    return data_folder() / "cache"
