"""A sport's words for its rules: how to play, what a play does, and when a condition holds."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from dicesports.core.choices import When
from dicesports.core.rules import Rules
from dicesports.registry import Part
from dicesports.text import listed, plural, sentence
from dicesports.wording.phrases import TIEBREAK_LENGTH

if TYPE_CHECKING:
    from dicesports.wording.lesson import Lesson

R = TypeVar("R", bound=Rules)
SIDES = ("first", "second")
# A chance is given exactly if it can be counted in this many throws, as any of two dice can.
_MOST_THROWS = 36
_NEVER = "when the impossible happens"
# The values that each fact may have.
Asked = Mapping[str, frozenset[Any]]


class Point(NamedTuple):
    text: str
    # Our choice, where the published rules are silent or can be read two ways.
    ruling: bool = False
    # Whether two people with a printed sheet can do without it.
    fine_print: bool = False


EXTRA_INNINGS = Point("A level game goes on, an inning at a time.")


class RosterWords(NamedTuple):
    """A sport's own words in a list of players. Each is a regular expression."""

    # What stands beside a name: a role, such as captain, or some other mark at its end.
    roles: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    # Whole lines, in any letter case: one that adds up the others, and one that heads a group.
    summaries: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    # Plain words in lower case that head a column of those who bat, or of those who field.
    batting_heads: tuple[str, ...] = ()
    fielding_heads: tuple[str, ...] = ()


class Guide(Part, Generic[R]):
    part = "guide"
    roster_words: ClassVar[RosterWords] = RosterWords()
    # How a side wins if it doesn't need its last innings.
    unbatted_win = "without batting again"

    def __init__(self, rules: R) -> None:
        self.rules = rules

    def lesson(self) -> "Lesson":
        """It is imported only now, which keeps it out of the phone's first download."""
        from dicesports.wording.lesson import Lesson

        return Lesson(self.rules)

    def aim(self) -> Iterator[Point]:
        """What the sides are trying to do."""
        yield Point("Score more runs than the other side.")

    def playing(self) -> dict[str, Iterable[Point]]:
        """The sections on how an innings is played, by title."""
        return {"Batting": _plain_batting(self.rules)}

    def winning(self) -> Iterator[Point]:
        """The order of the innings, and how the game ends."""
        innings, (order, _, tie, _) = self.rules.innings, self.rules.schedule
        if innings == 1:
            yield Point(
                "Then the other side bats, and wins the moment that it passes the first total."
            )
        else:
            sides = listed(SIDES[side] for side in order)
            how = " in turn" if order == (0, 1) * innings else f", in the order {sides}"
            yield Point(f"Each side has {innings} innings{how}. The higher aggregate wins.")
            early = f"A side that is ahead before it wins {self.unbatted_win}."
            yield Point(f"Only the last innings is a chase. {early}", ruling=True)
        yield ruling("The winning roll counts in full. The side batting may concede at any time.")
        if tie == "tiebreak":
            yield from self.tiebreak()
        else:
            yield Point("Level totals at the end are a tie.") if tie == "stands" else EXTRA_INNINGS

    def tiebreak(self) -> Iterator[Point]:
        """How a tie-break is played."""
        yield Point(f"Level totals at the end go to a tie-break: {TIEBREAK_LENGTH} each.")

    def words(self) -> list[Point]:
        """The meanings of the sport's words that this game uses."""
        return []

    def play_words(self, play: Any) -> str:
        """What a play does, as a row of a table says it."""
        return str(play.name)

    def phrases(self, asked: Asked) -> Iterator[str]:
        """Each begins with "in", "on", "after", "with" or "when"."""
        for fact, values in asked.items():
            yield f"when the {fact} is {listed(sorted(values, key=str), 'or')}"

    def moment(self, each: str) -> str:
        """When a choice that is made this often is put, as in "before each ball"."""
        return f"before each {each}"

    def risk(self, rules: Any, situation: Any, plays: Mapping[Any, float]) -> list[str]:
        """A short sentence or two on these chances. With no situation, it is a typical one."""
        play = max(plays, key=plays.__getitem__)
        return [sentence(f"{self.play_words(play)} {how_often(plays[play])}")]


def guide_of(rules: Rules) -> Guide[Rules]:
    return Guide[Rules].of(rules.sport, rules)


def ruling(text: str, fine_print: bool = True) -> Point:
    return Point(text, True, fine_print)


def glossary(terms: Mapping[str, str], wanted: Collection[str]) -> list[Point]:
    return [Point(text, fine_print=True) for term, text in terms.items() if term in wanted]


def who_bats_first(rules: Rules) -> Iterator[Point]:
    if rules.first == "toss":
        yield Point("Agree who bats first, or toss: each rolls a die, and the higher chooses.")
        yield ruling("Level rolls in the toss go again.")
    else:
        yield Point(f"The {'home side bats' if rules.first == 'home' else 'visitors bat'} first.")


def _plain_batting(rules: Rules) -> Iterator[Point]:
    yield from who_bats_first(rules)
    yield Point("The side batting rolls and adds up its runs, until its innings ends.")
    for side, name in enumerate(SIDES):
        if (chart := rules.for_side(side).chart) is not rules.chart:
            yield Point(f'The {name} side must use "{chart.title}".')
    if rules.has_decisions:
        yield Point(f"When there is a choice, the options are {listed(rules.decision_words)}.")


@lru_cache(maxsize=1_024)
def how_often(chance: float) -> str:
    """Such as "1 time in 6", or "about 7 times in 10" where the exact count would be unwieldy."""
    if not 1e-12 < chance < 1 - 1e-12:
        return "every time" if chance > 0.5 else "never"
    share, about = Fraction(chance).limit_denominator(_MOST_THROWS), ""
    if abs(share - chance) > 1e-9:
        rare = Fraction(1, round(1 / min(chance, 1 - chance)))
        near = Fraction(chance).limit_denominator(10)
        share, about = rare if chance < 0.1 else 1 - rare if chance > 0.9 else near, "about "
    return f"{about}{plural(share.numerator, 'time')} in {share.denominator:,}"


def lesson_of(rules: Rules) -> "Lesson":
    return guide_of(rules).lesson()


def when_words(rules: Rules, when: When) -> str:
    """It is empty for a condition that always holds."""
    asked: dict[str, frozenset[Any]] = {}
    for fact, values in when.facts:
        asked[fact] = asked.get(fact, values) & values
    if not all(asked.values()):
        return _NEVER
    phrases = guide_of(rules).phrases(asked)
    return joined([*phrases, *(_chosen_words(rules, words) for words in when.chosen)])


def _chosen_words(rules: Rules, words: Collection[str]) -> str:
    """That one of these options of a choice is in force."""
    for choice in rules.choices:
        if names := [each.name for each in choice.options if each.word in words]:
            named = listed(names, "or").replace("-", " ")
            lasting = f"when the {choice.title.lower()} is {named}"
            return lasting if choice.lasts else f"when the choice was {named}"
    return _NEVER


def joined(phrases: Iterable[str]) -> str:
    """Phrases that begin with the same word share it: "with one out and a runner on first"."""
    by_first: dict[str, list[str]] = defaultdict(list)
    for phrase in phrases:
        first, _, rest = phrase.partition(" ")
        # "You need this and you need that" has its subject and verb only once.
        opening = " ".join(rest.split()[:2]) + " "
        repeats = rest.startswith(("you ", "they ")) and any(
            each.startswith(opening) for each in by_first[first][-1:]
        )
        by_first[first].append(rest.removeprefix(opening) if repeats else rest)
    order = sorted(by_first, key=lambda first: (first == "when", first == "with"))
    return ", ".join(f"{first} {listed(by_first[first])}" for first in order)


def numbers(values: Iterable[int], joint: str = "and", last: int | None = None) -> str:
    """`1 and 2`, or `3 to 5`. A run that reaches `last` has no end: `16 onwards`."""
    words = []
    for _, run in groupby(enumerate(sorted(values)), lambda each: each[1] - each[0]):
        span = [number for _, number in run]
        if span[-1] == last and len(span) > 1:
            words.append(f"{span[0]} onwards")
        else:
            words += [f"{span[0]} to {span[-1]}"] if len(span) > 2 else map(str, span)
    return listed(words, joint)


def places_by(kinds: Iterable[str]) -> dict[str, list[int]]:
    """The places in a batting order, from 1, that have each kind, such as each table."""
    places = defaultdict(list)
    for place, kind in enumerate(kinds, 1):
        places[kind].append(place)
    return places


def matchup(asked: Asked, roles: Mapping[str, Mapping[int, str]], *doing: str) -> Iterator[str]:
    """Who faces whom. `roles` and `doing` are the batter's first, and then the opponent's."""
    named = {job: _players(asked[job], roles[job], job) for job in roles if job in asked}
    if len(named) == 2:
        yield f"when {' faces '.join(named.values())}"
    else:
        alone = dict(zip(roles, doing, strict=True))
        yield from (f"when {who} is {alone[job]}" for job, who in named.items())


def _players(places: Collection[int], roles: Mapping[int, str], job: str) -> str:
    """These players by their roles, if the roles mean just them, and otherwise by number."""
    named = list(dict.fromkeys(roles.get(place, "") for place in sorted(places)))
    if not all(named) or any(role in named and at not in places for at, role in roles.items()):
        return f"{job} {numbers(places, 'or')}"
    words = listed(named, "or")
    # A role may be a noun, as "spinner" is, or may need one, as "quick" does.
    noun = named[-1].casefold().endswith(("er", "star", "man", "ace"))
    return f"{'an' if words[0].casefold() in 'aeiou' else 'a'} {words}{'' if noun else f' {job}'}"
