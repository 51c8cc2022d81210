"""The conditions and choices that a rules file describes: who chooses, when, and to what effect.

Choices are put in order before a roll on the chart. The options taken so far are a situation's
`chosen`. An option may name the table to roll on, or a play that happens at once with no roll.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from dicesports.core.moves import Choice, Move
from dicesports.core.settings import Value
from dicesports.core.tables import Play, RollAgain
from dicesports.errors import IllegalMove
from dicesports.text import listed

# What a sport says of a situation, by name: the over, say, or the outs.
Facts = Mapping[str, Value]


class When(NamedTuple):
    """All of these must hold. With none, it always does."""

    # Each fact's name, with the values that it may have.
    facts: tuple[tuple[str, frozenset[Value]], ...] = ()
    # For each earlier choice that it names, the options of which one must be in force.
    chosen: tuple[frozenset[str], ...] = ()

    def holds(self, facts: Facts, chosen: Collection[str]) -> bool:
        # Plain loops are twice as quick as `all` here, and this runs for every new situation.
        for name, values in self.facts:
            if facts[name] not in values:
                return False
        for words in self.chosen:  # noqa: SIM110
            if words.isdisjoint(chosen):
                return False
        return True


ALWAYS = When()


class Switch(NamedTuple):
    """A table that takes the chart's place whenever its conditions hold."""

    table: str
    when: When


def first_alike(asked: Collection[frozenset[Value]], numbers: Iterable[int]) -> dict[int, int]:
    """For each number, such as an inning, the first one that no condition tells it from."""
    firsts: dict[tuple[bool, ...], int] = {}
    return {
        number: firsts.setdefault(tuple(number in values for values in asked), number)
        for number in numbers
    }


Words = tuple[str, ...]


class OptionCase(NamedTuple):
    when: When
    # A table to roll on, a play, or None to carry on as usual.
    then: Play | None

    @property
    def play(self) -> Play | None:
        """What happens at once, with no roll."""
        return None if isinstance(self.then, RollAgain) else self.then


class Option(NamedTuple):
    name: str
    # As the log spells it: `slog`, or `field=deep` for an option that lasts.
    word: str
    about: str
    # The first that fits is used. If none does, the option is not offered.
    cases: tuple[OptionCase, ...]

    @property
    def always_offered(self) -> bool:
        return any(case.when == ALWAYS for case in self.cases)

    def case(self, facts: Facts, chosen: Collection[str]) -> OptionCase | None:
        for case in self.cases:
            if case.when.holds(facts, chosen):
                return case
        return None


class ChoiceRule(NamedTuple):
    name: str
    title: str
    by_fielding: bool
    # How often it is made, in the sport's own word, such as "ball" or "over".
    each: str
    # Whether the option taken stays in force for more than one roll on the chart.
    lasts: bool
    options: tuple[Option, ...]
    # Whether it is about the play just made. It is then put first, and a table that it leads to is
    # rolled before any other choice is put.
    follows_play: bool = False

    @property
    def due(self) -> Choice:
        return Choice(self.name, self.by_fielding)

    def offered(self, facts: Facts, chosen: Collection[str]) -> dict[str, OptionCase]:
        """What each option that is open leads to, by its word, the default first."""
        return {each.word: case for each in self.options if (case := each.case(facts, chosen))}

    def taken(self, chosen: Collection[str]) -> Option | None:
        for option in self.options:
            if option.word in chosen:
                return option
        return None

    @property
    def least_ways(self) -> int:
        """The ways through it to the next roll that are open in every situation."""
        sure = (each for each in self.options if each.always_offered)
        rolling = sum(not any(case.play for case in each.cases) for each in sure)
        return 1 if self.follows_play else max(rolling, 1)


def next_due(
    choices: Sequence[ChoiceRule], facts: Facts, chosen: Words, after: str | None = None
) -> tuple[Choice | None, Words]:
    """The next choice to put, from the first or `after` this one, and the options now in force.

    An only option is taken without asking, unless it is a play, which must be in the log.
    """
    first = 0 if after is None else [each.name for each in choices].index(after) + 1
    for at, choice in enumerate(choices[first:], first):
        if at and choices[at - 1].follows_play and chosen_table(choices[:at], facts, chosen):
            break
        if choice.taken(chosen):
            continue
        offered = choice.offered(facts, chosen)
        if len(offered) > 1 or any(case.play for case in offered.values()):
            return choice.due, chosen
        chosen += tuple(offered)
    return None, chosen


def answer(move: Move, options: Collection[str], who: str) -> str:
    """The move, if it is one of the options. `who` must choose, as in "batting side"."""
    if not isinstance(move, str) or move not in options:
        raise IllegalMove(f"The {who} must first choose: {listed(options, 'or')}.")
    return move


def chosen_table(choices: Sequence[ChoiceRule], facts: Facts, chosen: Words) -> str | None:
    """The table named by the last of the options in force that names one."""
    # An option that lasts may name a table too, but the play just made is settled first.
    for choice in (*(each for each in choices if each.follows_play), *reversed(choices)):
        option = choice.taken(chosen)
        case = option.case(facts, chosen) if option else None
        if case and isinstance(case.then, RollAgain):
            return case.then.table
    return None


def lasting(chosen: Words) -> Words:
    """Those of these options that stay in force after a play."""
    return chosen and tuple(word for word in chosen if "=" in word)
