"""The choices that a rules file describes: who chooses, when, and what each option leads to.

They are put in order before a roll on the chart. The options taken so far are a situation's
`chosen`. An option may name the table to roll on, or a play that happens at once with no roll.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from dicesports.core.conditions import ALWAYS, Facts, When
from dicesports.core.moves import Choice, Move
from dicesports.core.tables import Play, RollAgain
from dicesports.errors import IllegalMove
from dicesports.text import listed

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
        return next((option for option in self.options if option.word in chosen), None)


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


def answer(choice: ChoiceRule, facts: Facts, chosen: Words, move: Move) -> OptionCase:
    """What this move leads to, if it is one of the options."""
    offered = choice.offered(facts, chosen)
    if not isinstance(move, str) or move not in offered:
        side = "fielding" if choice.by_fielding else "batting"
        raise IllegalMove(f"The {side} side must first choose: {listed(offered, 'or')}.")
    return offered[move]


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
