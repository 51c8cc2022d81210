"""The left side of a chart's row: which rolls it covers."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import groupby, product
from math import prod

from dicesports import limits
from dicesports.core.dice import Cup, Face, Roll, face_of, spelling, written
from dicesports.text import listed, plural, quoted, suggestion

# Where two rows cover a roll, the more particular one takes it.
FACES, WILDCARD, TOTAL, KIND, REST = range(5)
KEYWORDS = ("doubles", "even", "odd", "higher", "lower", "level", "rest")
_RANGE = re.compile(r"(\d{1,9}) ?(?:-|–|\.\.|to) ?(\d{1,9})")
_MOST_WORK = 10 * limits.RESULTS


class PatternError(Exception):
    """Its arguments are the message and the mend."""


class TooManyPatterns(Exception):
    pass


class Patterns:
    """Matches row keys against one cup's readings, within a budget of work."""

    def __init__(self, cup: Cup, work_done: int = 0) -> None:
        self.cup = cup
        self.work = work_done

    def match(self, key: str, strict: bool = True) -> Iterator[tuple[int, list[Roll]]]:
        """For each comma-separated part, how particular it is and the readings it covers.

        Unless strict, a part that these dice can't roll is passed over.
        """
        for part in key.split(","):
            part = " ".join(part.casefold().split())
            try:
                rank, rolls = self._match_part("rest" if part == "the rest" else part)
                self._spend(len(rolls) + 1)
                if not rolls:
                    raise PatternError(f"These dice can't roll {quoted(part)}.", "Delete it.")
            except PatternError:
                if strict:
                    raise
            else:
                yield rank, rolls

    def spell(self, rolls: Collection[Roll]) -> str:
        """A key that covers exactly these readings."""
        left = dict.fromkeys(rolls)
        totals: list[Roll] = []
        if self.cup.read == "sum" and len(self.cup.dice) > 1:
            for total in sorted({self.cup.value(roll) or 0 for roll in left}):
                same = self._by_total.get(total, [])
                if same and all(roll in left for roll in same):
                    totals.append((total,))
                    for roll in same:
                        del left[roll]
        return ", ".join([*_ranges(totals), *_ranges(left)])

    @cached_property
    def _by_total(self) -> dict[int, list[Roll]]:
        found = defaultdict(list)
        for roll in self.cup.weights:
            if (total := self.cup.value(roll)) is not None:
                found[total].append(roll)
        return dict(found)

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise TooManyPatterns

    def _match_part(self, part: str) -> tuple[int, list[Roll]]:
        count = len(self.cup.dice)
        if part in KEYWORDS or part == "*":
            self._spend(len(self.cup.weights))
            rank, test = self._keyword(part)
            return rank, [roll for roll in self.cup.weights if test(roll)]
        if "/" in part or count == 1:
            return self._match_faces([piece.strip() for piece in part.split("/")])
        if (run := self._run(part)) is not None:
            return FACES, run
        span = number_span(part)
        if span is None or self.cup.read != "sum":
            example = written(next(iter(self.cup.weights)))
            raise PatternError(
                f"{quoted(part)} is not a roll of {count} dice read as '{self.cup.read}'.",
                f'Write each die, as in "{example}".',
            )
        self._spend(len(self._by_total))
        totals = self._by_total.items()
        return TOTAL, [roll for total, same in totals if total in span for roll in same]

    def _run(self, part: str) -> list[Roll] | None:
        """Three or more dice read in order as the digits of a number, as in 111-124."""
        count, span = len(self.cup.dice), number_span(part)
        digits = all(len(str(face)) == 1 for face in self.cup.faces) and self.cup.numeric
        if not (span and digits and count > 2 and self.cup.read == "in-order"):
            return None
        if not len(str(span[0])) == len(str(span[-1])) == count:
            return None
        self._spend(len(self.cup.weights))
        return [roll for roll in self.cup.weights if int("".join(map(str, roll))) in span]

    def _keyword(self, word: str) -> tuple[int, Callable[[Roll], bool]]:
        if word in ("rest", "*"):
            return REST, lambda roll: True
        if word == "doubles":
            return WILDCARD, lambda roll: len(roll) > 1 and len(set(roll)) == 1
        if word in ("even", "odd"):
            value, odd = self.cup.value, word == "odd"
            return KIND, lambda roll: (total := value(roll)) is not None and total % 2 == odd
        if self.cup.read != "against":
            raise PatternError(f"'{word}' compares two dice.", 'Add read = "against".')
        if word == "level":
            return KIND, lambda roll: roll[0] == roll[1]
        sign = 1 if word == "higher" else -1
        return KIND, lambda roll: sign * (int(roll[0]) - int(roll[1])) > 0

    def _match_faces(self, pieces: list[str]) -> tuple[int, list[Roll]]:
        count = len(self.cup.dice)
        if len(pieces) != count:
            raise PatternError(
                f"{quoted('/'.join(pieces))} names {plural(len(pieces), 'die', 'dice')},"
                f" but this table rolls {count}.",
                "Mend the row, or set dice.",
            )
        choices = [self._faces(piece) for piece in pieces]
        self._spend(prod(map(len, choices)))
        readings = dict.fromkeys(self.cup.reading(roll) for roll in product(*choices))
        rank = WILDCARD if "*" in pieces else FACES
        return rank, [roll for roll in readings if roll in self.cup.weights]

    @cached_property
    def _face_set(self) -> set[Face]:
        return set(self.cup.faces)

    def _faces(self, piece: str) -> list[Face]:
        if piece == "*":
            return list(self.cup.faces)
        if _RANGE.fullmatch(piece) and (span := number_span(piece)):
            self._spend(len(self.cup.faces) // 10)
            return [face for face in self.cup.faces if isinstance(face, int) and face in span]
        face = read_face(piece)
        if face not in self._face_set:
            words = [face for face in self.cup.faces if isinstance(face, str)]
            mend = "" if isinstance(face, int) else suggestion(face, [*words, *KEYWORDS])
            if not mend.startswith("Did"):
                few = len(self.cup.faces) <= 24
                mend = f"Its faces are {listed(self.cup.faces)}." if few else "Delete it."
            raise PatternError(f"No die here has the face {quoted(piece)}.", mend)
        return [face]


def _ranges(rolls: Iterable[Roll]) -> Iterator[str]:
    """The rolls written out, with `1/2-4` for three or more whose last die counts up."""

    def run_of(item: tuple[int, Roll]) -> tuple[Roll, Face]:
        place, (*before, last) = item
        return tuple(before), last - place if isinstance(last, int) else last

    for _, items in groupby(enumerate(rolls), run_of):
        run = [roll for _, roll in items]
        yield from [f"{written(run[0])}-{run[-1][-1]}"] if len(run) > 2 else map(written, run)


def read_face(text: str) -> Face:
    """The face that a file means. Dots are dropped from `L.B.W.`, but 1.5 is never 15."""
    return text if re.search(r"\.\d", text) else face_of(spelling(text))


def number_span(text: str) -> range | None:
    if found := _RANGE.fullmatch(text):
        return range(int(found[1]), int(found[2]) + 1)
    number = face_of(text)
    return range(number, number + 1) if isinstance(number, int) else None
