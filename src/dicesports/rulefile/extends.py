"""Following `extends` from a rules file back to the one it all rests on."""

from functools import cache
from pathlib import Path

from dicesports import limits
from dicesports.core.rules import FORMAT
from dicesports.errors import DiceSportsError, Problem, RulesError
from dicesports.files import read_text
from dicesports.registry import SPORTS
from dicesports.rulefile.catalogue import find, shipped_games
from dicesports.rulefile.nodes import Node, Problems
from dicesports.rulefile.rulebook import Rulebook
from dicesports.rulefile.syntax import from_toml
from dicesports.text import quoted, suggestion

_HEADING = ("format", "extends", "name", "title", "sport", "about", "source", "rulings", "first")
_SECTIONS = ("settings", "options", "dice", "aliases", "chart", "tables", "plays", "choices")
SHARED_KEYS = (*_HEADING, *_SECTIONS)

Chain = list[dict[str, Node]]


def sports_sections() -> dict[str, str]:
    """Each section that belongs to one sport, with that sport."""
    return {key: sport for sport in SPORTS for key in Rulebook.class_for(sport).sections}


def top_keys() -> tuple[str, ...]:
    return (*SHARED_KEYS, *sports_sections())


def open_file(path: Path, problems: Problems) -> Node:
    if path in shipped_games().values():
        value, _, source = _shipped_file(path)
        return Node(value, (), source._replace(problems=problems))
    return from_toml(read_text(path, limits.RULES_FILE), str(path), problems)


@cache
def _shipped_file(path: Path) -> Node:
    return from_toml(path.read_text("utf-8"), path.name, Problems())


def follow(root: Node, path: Path | None) -> Chain:
    """Each file's top-level keys, the base first. With no path, only shipped games are read."""
    chain: Chain = []
    seen = [path.resolve()] if path else []
    node = root
    while True:
        _check_format(node)
        # Finding every sport's sections imports every sport, so it waits until a key calls for it.
        is_plain = isinstance(node.value, dict) and node.value.keys() <= {*SHARED_KEYS}
        fields = node.fields(SHARED_KEYS if is_plain else top_keys(), misplaced)
        chain.insert(0, fields)
        if "extends" not in fields:
            return chain
        link = fields["extends"]
        path = _parent(link, path)
        built_in = path in shipped_games().values()
        if path and not built_in and path.resolve() in seen:
            loop = " extends ".join(each.name for each in [*seen, path])
            link.fault(f"These files go round in a loop: {loop}.", "Extend a built-in game.")
            # Every file of the loop has been read, so the rest can still be checked.
            if any("sport" in fields for fields in chain):
                return chain
        elif len(chain) >= limits.EXTENDS:
            link.fault(
                f"This passes the limit of {limits.EXTENDS} files that extend each other.",
                "Join some of them.",
            )
        elif path:
            seen.append(path if built_in else path.resolve())
            try:
                node = open_file(path, root.source.problems)
                node = node.as_built_in() if built_in else node
                continue
            except RulesError:
                raise
            except DiceSportsError as error:
                link.fault(str(error), "Mend that file, or extend another.")
        raise root.source.problems.error()


def misplaced(key: str) -> str:
    """Where a key that is in the wrong section belongs, if that can be told."""
    if key in _HEADING:
        return "Move it to the top of the file, above every [section]."
    if any(key in Rulebook.class_for(sport).engine.usual_settings for sport in SPORTS):
        return "Put it under a line that says [settings]."
    return "Put it under a line that says [chart]." if key[:1].isdigit() else ""


def _parent(link: Node, path: Path | None) -> Path | None:
    name = link.text(1_000)
    if not isinstance(link.value, str):
        return None
    shipped = shipped_games()
    if name.casefold() in shipped:
        return shipped[name.casefold()]
    near = suggestion(name, shipped)
    # The game that was probably meant stands in, so that the file's other problems are found too.
    meant = next((shipped[game] for game in shipped if quoted(game) in near), None)
    if path is None:
        link.fault(f"Only a built-in game can be extended here, not {quoted(name)}.", near)
        return meant
    try:
        parent = find(name, path.parent)
    except DiceSportsError:
        mend = near if meant else "Name a built-in game, or a .toml file beside this one."
        link.fault(f"There is no game or rules file called {quoted(name)}.", mend)
        return meant
    # A stranger's file must not make us wait on a device, or quote some private file.
    if parent.suffix.casefold() == ".toml" and parent.is_file():
        return parent
    link.fault(f"{quoted(name)} is not a rules file.", "Extend a game, or a .toml file.")
    return None


def _check_format(node: Node) -> None:
    if not isinstance(node.value, dict):
        raise RulesError([Problem(node.source.file, None, "This is not a rules file.")])
    given = next((value for key, value in node.value.items() if key.casefold() == "format"), FORMAT)
    place = Node(given, ("format",), node.source)
    if type(given) is int and given > FORMAT:
        message = f"It is in rules format {given}, and this dicesports reads up to {FORMAT}."
        raise RulesError([Problem(node.source.file, place.line, message, "Upgrade dicesports.")])
    if type(given) is not int or given < 1:
        place.fault(f"format can't be {quoted(given)}.", f"Write format = {FORMAT}.")
