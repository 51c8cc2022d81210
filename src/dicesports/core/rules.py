"""A game's rules, checked and ready to play. This is also the interface to a sport.

A sport's `sport.py` holds a subclass that says how an innings opens and what each move does to it.
The rest has plain defaults here, or in the other parts that the sport's `SPORT` names.
"""

import json
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, fields, replace
from functools import cached_property, wraps
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar, cast

from dicesports.core.choices import (
    ChoiceRule,
    Facts,
    OptionCase,
    Switch,
    When,
    Words,
    chosen_table,
    next_due,
)
from dicesports.core.dice import Face
from dicesports.core.events import Book, Chosen, Event, Step
from dicesports.core.moves import Choice, Move
from dicesports.core.position import Position, Situation
from dicesports.core.schedule import Pair, Schedule
from dicesports.core.settings import HEAD_STARTS, Setting, Value
from dicesports.core.tables import CHART, Play, RollAgain, Table

FORMAT = 1
# Who bats first: the toss's choice, the home side or the visitors.
First = Literal["toss", "home", "visitors"]
# The fields of `Rules` that are no feature: words about the game, and what every path reads.
_IN_EVERY_GAME = frozenset(
    {"name", "title", "about", "source", "rulings", "first", "aliases", "document"}
    | {"settings", "offered", "tables"}
)
_MOST_REMEMBERED = 4_000
Method = TypeVar("Method", bound=Callable[..., Any])
_TestedFacts = tuple[tuple[str, Value], ...]


def remembered(method: Method) -> Method:
    """For a method of `Rules`, since games come back to the same few situations.

    Unlike `lru_cache`, it keeps the answers with the rules, so that they are freed together.
    """

    @wraps(method)
    def recall(rules: "Rules", *given: Hashable) -> Any:
        known = rules._answers[method]
        if (found := known.get(given)) is None:
            found = method(rules, *given)
            if len(known) < _MOST_REMEMBERED:
                known[given] = found
        return found

    return cast(Method, recall)


def fields_in_use(section: str, records: Iterable[Any]) -> set[str]:
    """The optional fields that any of these named tuples sets, each as `SECTION.FIELD`."""
    return {
        f"{section}.{name}"
        for record in records
        for name, default in getattr(record, "_field_defaults", {}).items()
        if getattr(record, name) != default
    }


class InningsStep(NamedTuple):
    """What one move does to an innings. A roll that stands gives exactly one event."""

    situation: Situation
    runs: int
    ends_innings: bool
    events: Sequence[Event]


@dataclass(frozen=True, eq=False, repr=False)
class Rules(ABC):
    """One game with its settings applied. Get one from `dicesports.rulefile.loading`."""

    sport: ClassVar[str]
    # The players in a side.
    players: ClassVar[int]
    # It must offer `innings` and the head starts. If it offers `tie`, that sets what follows
    # level scores. Otherwise they lead to extra innings.
    usual_settings: ClassVar[Mapping[str, Setting]]
    usual_first: ClassVar[First] = "toss"
    # The sport's decisions in written rolls. One that ends in "=" is followed by a value.
    decision_words: ClassVar[tuple[str, ...]] = ()
    # Those that only rare rules have. A die's face may have one of these names.
    rare_words: ClassVar[tuple[str, ...]] = ()
    # Whether this is the sport's variant for real players' cards.
    has_cards: ClassVar[bool] = False
    # The limit on written rolls, for a sport whose book keeps every play.
    most_written_rolls: ClassVar[int | None] = None

    name: str
    title: str
    about: str
    source: str
    rulings: tuple[str, ...]
    first: First
    settings: Mapping[str, Value]
    offered: Mapping[str, Setting]
    tables: Mapping[str, Table]
    aliases: Mapping[str, Face]
    # The file's own choices, in the order that they are put.
    choices: tuple[ChoiceRule, ...]
    # The tables that take the chart's place. The first that fits is used.
    switches: tuple[Switch, ...]
    # A rules file that extends nothing and gives these rules. Saved games carry it.
    document: Mapping[str, Any]

    @abstractmethod
    def opening(self) -> Situation:
        """The situation before the first move of the match."""

    @abstractmethod
    def step(self, situation: Any, move: Move, need: int | None = None, /) -> InningsStep:
        """Play one roll or decision, or raise IllegalMove.

        `need` is the runs that would win. It changes nothing in a move that scores fewer.
        """

    def next_innings(self, ended: Any, turn: int, lead: int) -> Situation:
        """How a later turn opens, given how the last one ended and the lead of the side to bat."""
        return self.opening()

    def is_drawn(self, ended: Any, last: bool) -> bool:
        """Whether time has run out. An innings is the `last` if completing it gives a result."""
        return False

    @property
    def innings_alike(self) -> bool:
        """Whether every turn opens as the first does, and only a chase can end the match."""
        return self.schedule.mercy is None

    @property
    def scheduled_innings_alike(self) -> bool:
        """Whether each of a side's scheduled innings, if it were played out, is like its first."""
        return self.innings_alike

    @property
    def turns_that_differ(self) -> int:
        """After this many turns, each extra inning is played by the same rules as the last."""
        return len(self.schedule.order)

    @property
    def deciding_leads(self) -> tuple[int, ...]:
        """The leads, for either side, from which something else follows an innings."""
        return (1, self.schedule.mercy) if self.schedule.mercy else (1,)

    def facts(self, situation: Any) -> Facts:
        """All that a rules file's `when` can ask about this situation."""
        return {}

    def options(self, situation: Any) -> tuple[str, ...]:
        """What may be chosen at the situation's choice, the default first."""
        return ()

    def check_decision(self, decision: str, position: Position, recent: Sequence[Step]) -> None:
        """Raise IllegalMove if the sport has its own reason why this can't be chosen now.

        `recent` is the last roll and the decisions since, or every move if there was no roll.
        """
        return

    @property
    def has_decisions(self) -> bool:
        """Whether any choice can change the chances."""
        return bool(self.choices)

    @cached_property
    def features(self) -> frozenset[str]:
        """The names of all that these rules use, beyond tables of plays and the usual settings.

        They are read from the rules themselves, so a new setting or field has a name at once:
        `innings`, `tie=stands`, `choices`, `when.FACT`, `SECTION`, `SECTION.FIELD`, `plays.FIELD`.
        """
        return self.find_features()

    def find_features(self) -> frozenset[str]:
        """A sport may leave out those that can't come into play, or name a combination."""
        found = {f"when.{fact}" for fact in self._facts_tested}
        found |= fields_in_use("plays", self.plays)
        for name, usual in self.usual_settings.items():
            if (value := self.rare(name)) != usual.default:
                found.add(name if isinstance(value, int) else f"{name}={value}")
        for name in (each.name for each in fields(self) if each.name not in _IN_EVERY_GAME):
            if section := getattr(self, name):
                found.add(name)
                found |= fields_in_use(name, section if isinstance(section, tuple) else ())
        return frozenset(found)

    def uses_only(self, implemented: Set[str]) -> bool:
        """Whether a fast path that implements these features gives what the engine would.

        All code that restates the rules asks this, and leaves any other rules to the general path.
        """
        return self.features <= implemented

    def for_side(self, side: int) -> Self:
        """The rules that this side bats by. A sport may give each side tables of its own."""
        return self

    def margin(self, runs: int, chased_from: Any, unbatted: bool) -> tuple[str, int]:
        """What a win is by, and by how much, given the winner's lead in runs.

        `chased_from` is the last situation of a winning chase, and otherwise None. The winner is
        `unbatted` if it didn't need its last turn.
        """
        return "runs", runs

    def tiebreak_runs(self, play: Play) -> int:
        return 0

    def new_book(self) -> Book:
        return Book()

    def __repr__(self) -> str:
        return f"<Rules {self.name} {dict(self.settings)}>"

    @cached_property
    def _answers(self) -> dict[object, dict[Hashable, Any]]:
        return defaultdict(dict)

    @cached_property
    def text(self) -> str:
        """The document as JSON: equal for equal rules."""
        return json.dumps(self.document, ensure_ascii=False, separators=(",", ":"))

    @property
    def chart(self) -> Table:
        return self.tables[CHART]

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        """Every play that some table or option gives, once each."""
        rolled = (each.play for table in self.tables.values() for each in table.outcomes)
        chosen = (case.play for case in self.option_cases if case.play)
        return tuple(dict.fromkeys((*rolled, *chosen)))

    def rare(self, name: str) -> Value:
        """The value of a rare setting. It is the default if a file's own option has that name."""
        usual = self.usual_settings[name]
        return self.settings[name] if self.offered[name] is usual else usual.default

    def rare_number(self, name: str) -> int | None:
        value = self.rare(name)
        return value if isinstance(value, int) else None

    @cached_property
    def faces(self) -> frozenset[Face]:
        """Every way to write a die's face."""
        shown = (face for table in self.tables.values() for face in table.cup.faces)
        return frozenset((*shown, *self.aliases))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """This game's decisions in written rolls. One that ends in "=" is followed by a value."""
        rare = (word for word in self.rare_words if word not in self.faces)
        bare = (option.name for each in self.choices if not each.lasts for option in each.options)
        named = (f"{choice.name}=" for choice in self.choices)
        return (*self.decision_words, *rare, *bare, *named)

    def choice_rule(self, kind: str) -> ChoiceRule | None:
        """The file's own choice of this name. None for a choice that the sport itself has."""
        return next((choice for choice in self.choices if choice.name == kind), None)

    @cached_property
    def option_cases(self) -> tuple[OptionCase, ...]:
        options = (option for choice in self.choices for option in choice.options)
        return tuple(case for option in options for case in option.cases)

    @cached_property
    def conditions(self) -> tuple[When, ...]:
        return (*(each.when for each in self.switches), *(case.when for case in self.option_cases))

    def values_tested_for(self, fact: str) -> list[frozenset[Value]]:
        """The values that each condition on this fact allows. It is empty if none asks."""
        return [values for when in self.conditions for name, values in when.facts if name == fact]

    @cached_property
    def _choices_of_table(self) -> tuple[ChoiceRule, ...]:
        """Those with an option that names a table."""
        return tuple(
            choice
            for choice in self.choices
            if any(isinstance(c.then, RollAgain) for each in choice.options for c in each.cases)
        )

    def table_for(self, facts: Facts, chosen: Words, usual: str) -> str:
        """The table to begin on: an option's, or else the first whose `when` fits, or the usual."""
        fitting = (each.table for each in self.switches if each.when.holds(facts, chosen))
        return chosen_table(self._choices_of_table, facts, chosen) or next(fitting, usual)

    @cached_property
    def _facts_tested(self) -> set[str]:
        return {fact for when in self.conditions for fact, _ in when.facts}

    def _tested(self, situation: Any) -> _TestedFacts:
        """The facts that some condition asks about. Many situations share them."""
        facts = self.facts(situation) if self._facts_tested else {}
        return tuple([(name, facts[name]) for name in self._facts_tested])

    def next_choice(
        self, situation: Any, usual: str, answered: Chosen | None = None
    ) -> tuple[Choice | None, Words, str]:
        """The file's choice to put next, if any, the options then in force, and the table."""
        return self._next_choice(self._tested(situation), situation.chosen, usual, answered)

    @remembered
    def _next_choice(
        self, tested: _TestedFacts, chosen: Words, usual: str, answered: Chosen | None
    ) -> tuple[Choice | None, Words, str]:
        facts, after = dict(tested), None
        if answered:
            chosen, after = (*chosen, answered.option), answered.choice
        due, chosen = next_due(self.choices, facts, chosen, after)
        return due, chosen, self.table_for(facts, chosen, usual)

    def open_cases(self, situation: Any, kind: str) -> Mapping[str, OptionCase]:
        """What each open option leads to, by its word. Empty for a choice of the sport's own."""
        return self._open_cases(self._tested(situation), situation.chosen, kind)

    @remembered
    def _open_cases(self, tested: _TestedFacts, chosen: Words, kind: str) -> dict[str, OptionCase]:
        own = self.choice_rule(kind)
        return own.offered(dict(tested), chosen) if own else {}

    def is_only_option(self, situation: Any, word: str) -> bool:
        """Whether this was just taken without asking, because nothing else was offered."""
        if not self.choices or word not in situation.chosen:
            return False
        return any([*self.open_cases(situation, each.name)] == [word] for each in self.choices)

    @cached_property
    def innings(self) -> int:
        """The scheduled innings of each side."""
        return int(self.settings["innings"])

    @cached_property
    def head_start(self) -> Pair:
        first, second = (int(self.settings[key]) for key in HEAD_STARTS)
        return first, second

    @cached_property
    def schedule(self) -> Schedule:
        tie: Any = self.settings["tie"] if "tie" in self.usual_settings else "extra"
        return Schedule((0, 1) * self.innings, self.head_start, tie)

    @property
    def tie_stands(self) -> bool:
        return self.schedule.tie == "stands"

    def with_head_starts_swapped(self) -> Self:
        settings = {**self.settings, **dict(zip(HEAD_STARTS, self.head_start[::-1], strict=True))}
        written = {key: settings[key] for key in self.document["settings"]}
        return replace(self, settings=settings, document={**self.document, "settings": written})


class Explorer:
    """What a sport may tell the code that explores its innings, to keep the graph small.

    An innings with a fixed length may keep that apart, as a clock that rolls tick. The situations
    then need not count the ticks, which leaves far fewer of them. What follows an innings with a
    clock must not depend on how it ended.
    """

    # The features under which a subclass' shortcuts hold.
    implements: ClassVar[frozenset[str]] = frozenset()
    # Advice for rules whose innings are too long to chart.
    shorter = "Make an innings likelier to end."

    def __init__(self, rules: Rules, with_clock: bool = True) -> None:
        # The rules to explore, which are these without the clock.
        self.rules = rules
        # The ticks in a whole innings, if it has a clock.
        self.limit: int | None = None

    def canonical(self, situation: Any) -> Situation:
        """One form for all the situations that have the same future in runs."""
        return situation  # type: ignore[no-any-return]

    def clock(self, situation: Any) -> int:
        """The ticks so far. A canonical form keeps only its place in the clock's cycle."""
        return 0

    def ticks(self, event: Event) -> bool:
        """Whether this event moves the clock on."""
        return False

    def rough_size(self) -> int:
        """Fewer situations than an innings has, so that hopeless rules are refused at once."""
        return 1

    def variety(self) -> int:
        """Roughly how many situations could stand for one score at one point of an innings."""
        return 1
