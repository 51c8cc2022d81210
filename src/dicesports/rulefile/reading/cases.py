"""The plays that a file defines. Each has cases, and the first that fits is used."""

from collections.abc import Iterable, Iterator, Mapping

from dicesports import limits
from dicesports.core.settings import Setting, Value
from dicesports.rulefile.reading.nodes import Node
from dicesports.rulefile.reading.tables import AS_ROLLED
from dicesports.text import quoted

MOST_CASES = 48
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
    if len(play.each()) > MOST_CASES:
        play.fault(f"A play has at most {MOST_CASES} cases.", "Join some.")
        return
    for case in play.each():
        fields = case.fields([*keys, "when"])
        when = fields.pop("when").fields([*conditions, *offered]) if "when" in fields else {}
        asked = [name for name in when if name in offered and name not in conditions]
        in_force = settings_fit({name: when.pop(name) for name in asked}, offered, settings)
        yield fields, when, in_force


def settings_fit(
    asked: Mapping[str, Node], offered: Mapping[str, Setting], settings: Mapping[str, Value]
) -> bool:
    """Whether each of these settings has one of the values that a `when` gives for it."""
    fit = True
    for name, node in asked.items():
        values = [offered[name].read(item.value) for item in node.each()]
        if None in values:
            node.fault(f"{name} can't be {quoted(node.value)}.", f"Use {offered[name].allowed}.")
        fit &= settings[name] in values
    return fit
