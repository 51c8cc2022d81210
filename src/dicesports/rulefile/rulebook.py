"""A sport's engine, and what a rules file may say about it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, ClassVar

from dicesports import limits
from dicesports.core.rules import Explorer, Rules
from dicesports.core.settings import Setting, Value
from dicesports.core.tables import Play
from dicesports.registry import Part
from dicesports.rulefile.nodes import Node
from dicesports.text import quoted, suggestion

AS_ROLLED = "as rolled"
MOST_CASES = 48


class Rulebook(Part):
    """A sport's plays, as one file and its settings have them. It needs `engine` and `plays`."""

    part = "rulebook"
    # The class of the sport's rules, which plays an innings.
    engine: ClassVar[type[Rules]]
    explorer: ClassVar[type[Explorer]] = Explorer
    # The standard plays, by name.
    plays: Mapping[str, Play]
    # Names of standard plays that are too many to list, such as those of each number of runs.
    examples: ClassVar[tuple[str, ...]] = ()
    # Sections that only this sport's files have. Each fills the field of that name in its rules.
    sections: ClassVar[tuple[str, ...]] = ()
    # What the `when` of a table or an option may ask about. `read_condition` reads each.
    # A choice that asks about `after` is about the play just made, and not about the next one.
    conditions: ClassVar[tuple[str, ...]] = ()
    # How often a file's own choice may be made. The first is before each roll on the chart, and
    # the others last longer. With none, the sport's files can't describe choices.
    spans: ClassVar[tuple[str, ...]] = ()
    # The kinds of choice that the sport itself has, whose names a file's own can't take.
    choices: ClassVar[tuple[str, ...]] = ()
    # Words from each shipped ruling that a change can make false, and a test of whether it still
    # holds. The test is given the changed rules and the game that the ruling came from.
    rulings: ClassVar[Mapping[str, Callable[[Any, Any], bool]]] = {}

    def __init__(
        self, own: Mapping[str, Node], offered: Mapping[str, Setting], settings: Mapping[str, Value]
    ) -> None:
        """`own` is the file's [plays] section."""
        self.offered, self.settings = offered, settings
        self.own: dict[str, Play | None] = {}
        for name, node in own.items():
            if 0 < len(name) <= limits.NAME and name != AS_ROLLED and not name.startswith("roll "):
                self.own[name] = self.read_play(name, node)
            else:
                node.fault(f"{quoted(name)} can't be the name of a play.", "Choose another.")

    def read_play(self, name: str, node: Node) -> Play | None:
        """One of the file's own plays."""
        node.fault("This sport has only its standard plays.", "Delete this one.")
        return None

    def cases(
        self, play: Node, keys: Iterable[str], conditions: Collection[str] = ()
    ) -> Iterator[tuple[dict[str, Node], dict[str, Node], bool]]:
        """Each case's keys, its conditions on the situation, and whether the settings allow it."""
        if len(play.each()) > MOST_CASES:
            play.fault(f"A play has at most {MOST_CASES} cases.", "Join some.")
            return
        for case in play.each():
            fields, known = case.fields([*keys, "when"]), [*conditions, *self.offered]
            when = fields.pop("when").fields(known) if "when" in fields else {}
            fits = [self.is_set(name, when[name]) for name in when if name not in conditions]
            yield fields, {name: when[name] for name in when if name in conditions}, all(fits)

    def is_set(self, name: str, node: Node) -> bool:
        """Whether this setting has one of the values that a `when` gives for it."""
        setting = self.offered[name]
        values = [setting.read(item.value) for item in node.each()]
        if None in values:
            node.fault(f"{name} can't be {quoted(node.value)}.", f"Use {setting.allowed}.")
        return self.settings[name] in values

    @staticmethod
    def usual(name: str) -> str:
        """The one spelling of a standard play, such as `home run` for `homer`. Others are kept."""
        return name

    def names(self) -> list[str]:
        """The standard plays to offer in the workshop."""
        return list(self.plays)

    def play(self, name: str, node: Node) -> Play | None:
        """The play of this name, or None once the fault has been reported at the node."""
        return self.own.get(self.usual(name)) or self.standard(name, node, self.own)

    def standard(self, name: str, node: Node, others: Iterable[str] = ()) -> Any:
        """The same for a standard play. `others` are more names that may have been meant."""
        if (name := self.usual(name)) not in self.plays:
            mend = suggestion(name, [*others, *self.plays, *self.examples])
            node.fault(
                f"{quoted(name)} is not a {self.engine.sport} play.",
                mend or "Use a standard play, or describe it under [plays].",
            )
        return self.plays.get(name)

    def as_rolled(self, runs: int) -> Play:
        """The play that scores what the dice show, for a sport that has one called `as rolled`."""
        raise NotImplementedError

    def read_sections(self, given: Mapping[str, Node], tables: Collection[str]) -> dict[str, Any]:
        return {}

    def card_engine(self) -> type[Rules]:
        """The class of rules for a file with [cards]."""
        raise NotImplementedError

    def read_condition(
        self, name: str, node: Node, sections: Mapping[str, Any]
    ) -> tuple[str, Iterable[Value]]:
        """One of the rules' `facts`, and the values allowed. `sections` is what they read as."""
        raise NotImplementedError

    @staticmethod
    def report_unplayable(rules: Rules, places: Mapping[str, Node]) -> None:
        """Report an innings that can't end, at the node of the table that is to blame."""
