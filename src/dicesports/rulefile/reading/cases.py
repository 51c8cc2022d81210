"""The plays that a file defines. Each has cases, and the first that fits is used."""

from collections.abc import Iterable, Iterator, Mapping

from dicesports import limits
from dicesports.core.settings import Setting, Value
from dicesports.rulefile.reading.nodes import Node
from dicesports.rulefile.reading.tables import AS_ROLLED
from dicesports.text import quoted

_MOST_CASES = 48
ADD_A_PLAY = "Use a standard play, or describe it under [plays]."


def good_name(name: str, node: Node) -> bool:
    good = 0 < len(name) <= limits.NAME and name != AS_ROLLED and not name.startswith("roll ")
    if not good:
        node.fault(f"{quoted(name)} can't be the name of a play.", "Choose another.")
    return good


def cases_in_force(
    play: Node,
    keys: Iterable[str],
    conditions: Iterable[str],
    offered: Mapping[str, Setting],
    settings: Mapping[str, Value],
) -> Iterator[tuple[dict[str, Node], dict[str, Node], bool]]:
    """Each case's keys, its conditions on the situation, and whether the settings allow it."""
    if len(play.each()) > _MOST_CASES:
        play.fault(f"A play has at most {_MOST_CASES} cases.", "Join some.")
        return
    for case in play.each():
        fields = case.fields([*keys, "when"])
        when = fields.pop("when").fields([*conditions, *offered]) if "when" in fields else {}
        in_force = True
        for name in [name for name in when if name in offered and name not in conditions]:
            node = when.pop(name)
            values = [offered[name].read(item.value) for item in node.each()]
            if None in values:
                node.fault(
                    f"{name} can't be {quoted(node.value)}.", f"Use {offered[name].allowed}."
                )
            in_force &= settings[name] in values
        yield fields, when, in_force
