"""Following `extends` from a rules file back to the one it all rests on."""

from pathlib import Path

from dicesports import limits
from dicesports.errors import DiceSportsError, Problem, RulesError
from dicesports.files import read_text
from dicesports.rules.catalogue import find, shipped_games
from dicesports.rules.model import FORMAT
from dicesports.rules.source import Node, Problems, from_toml
from dicesports.words import quoted, suggestion

_KEYS = (
    *("format", "extends", "name", "title", "sport", "about", "source", "rulings", "first"),
    *("settings", "options", "dice", "aliases", "chart", "tables", "plays", "batters", "bowlers"),
)

Chain = list[dict[str, Node]]


def open_file(path: Path, problems: Problems) -> Node:
    label = path.name if path in shipped_games().values() else str(path)
    return from_toml(read_text(path, limits.RULES_FILE), label, problems)


def follow(root: Node, path: Path | None) -> Chain:
    """Each file's top-level keys, the base first. With no path, only shipped games are read."""
    chain: Chain = []
    seen = [path.resolve()] if path else []
    node = root
    while True:
        _check_format(node)
        fields = node.fields(_KEYS)
        chain.insert(0, fields)
        if "extends" not in fields:
            return chain
        link = fields["extends"]
        path = _parent(link, path)
        if path and path.resolve() in seen:
            loop = " extends ".join(each.name for each in [*seen, path])
            link.fault(f"These files go round in a loop: {loop}.", "Extend a built-in game.")
        elif len(chain) >= limits.EXTENDS:
            link.fault(f"This passes the limit of {limits.EXTENDS} files that extend each other.")
        elif path:
            seen.append(path.resolve())
            node = open_file(path, root.source.problems)
            continue
        raise RulesError(root.source.problems.found)


def _parent(link: Node, path: Path | None) -> Path | None:
    name = link.text(1_000)
    shipped = shipped_games()
    if name.casefold() in shipped:
        return shipped[name.casefold()]
    if path is None:
        link.fault(
            f"Only a built-in game can be extended here, not {quoted(name)}.",
            suggestion(name, shipped),
        )
        return None
    try:
        parent = find(name, path.parent)
    except DiceSportsError as error:
        link.fault(str(error))
        return None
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
