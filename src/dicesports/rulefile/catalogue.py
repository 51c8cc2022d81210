"""Finding rules files: those that ship, and the user's own."""

from functools import cache
from pathlib import Path

from dicesports import registry
from dicesports.errors import DiceSportsError
from dicesports.home import house_rules_folder
from dicesports.text import quoted, suggestion


def _by_name(folder: Path) -> dict[str, Path]:
    try:
        found = [path for path in folder.iterdir() if path.suffix.casefold() == ".toml"]
    except OSError:
        return {}
    # A name that begins with a dot is an editor's or a system's own file.
    named = {path.stem.casefold(): path for path in found if not path.name.startswith(".")}
    return dict(sorted(named.items()))


@cache
def _shipped(sport: str, folder: str) -> dict[str, Path]:
    return _by_name(registry.folder(sport) / folder)


def main_games() -> dict[str, Path]:
    """The games that ship, but for house rules, sport by sport."""
    return dict(each for sport in registry.SPORTS for each in _shipped(sport, "games").items())


def house_games() -> dict[str, Path]:
    """The house rules that ship."""
    found = (each for sport in registry.SPORTS for each in _shipped(sport, "games/house").items())
    return dict(sorted(found))


def shipped_games() -> dict[str, Path]:
    return main_games() | house_games()


def own_games() -> dict[str, Path]:
    """The house rules saved in the user's data folder."""
    shipped = shipped_games()
    own = _by_name(house_rules_folder())
    return {name: path for name, path in own.items() if name not in shipped and path.is_file()}


def find(game: str, beside: Path | None = None) -> Path:
    """The file for a game's name, or for a path, taken from the folder `beside` if given."""
    name = game.strip().casefold()
    if path := shipped_games().get(name):
        return path
    try:
        path = (beside or Path()) / Path(game).expanduser()
        if game and path.exists() and not path.is_dir():
            return path
        if own := own_games().get(name):
            return own
        for ending in (".toml", ".txt", ".toml.txt"):
            if game and (spelt_out := path.with_name(path.name + ending)).is_file():
                return spelt_out
    except (OSError, ValueError, RuntimeError):
        pass
    if name.endswith(".toml") or "/" in name or "\\" in name:
        raise DiceSportsError(f"There is no rules file {quoted(game)}.")
    near = suggestion(name, [*shipped_games(), *own_games()])
    raise DiceSportsError(f"There is no game or rules file called {quoted(game)}. {near}".rstrip())
