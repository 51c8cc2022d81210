"""What a teacher and the pupils can do to a class."""

import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

from dicesports import limits
from dicesports.club.names import as_known
from dicesports.club.storage.classes import Class, ClassQueries, Pupil, Score, Source
from dicesports.club.storage.store import Store
from dicesports.core.rules import Rules
from dicesports.core.transcript import now
from dicesports.errors import DiceSportsError
from dicesports.export.spreadsheet import Cell, to_csv
from dicesports.lesson.curve import check_score, curve_of
from dicesports.lists import sheets
from dicesports.text import clean_name, quoted

SOURCES: dict[Source, str] = {
    "rolled": "rolled on screen",
    "typed": "typed by the pupil",
    "teacher": "typed by the teacher",
}
_NUMBER = re.compile(r"[-+]?\d")
_HEADING = re.compile(r"\b(runs|scores?|innings|results?|names?|pupils?)\b", re.IGNORECASE)
_SUMMARY = re.compile(r"(class )?(total|sum|mean|average):?", re.IGNORECASE)
_COLUMNS = re.compile(r"((first|last|pupil|student|name|runs|score|and)s?\W*)+", re.IGNORECASE)
_TITLE = re.compile(r"\b(year|yr|class|grade|form|room|period|week|lesson|term)\b", re.IGNORECASE)
_ABSENT = re.compile(r"abs(ent)?\.?|away|n/a|[-–—]*", re.IGNORECASE)
_MOST_TITLES = 3


class Pasted(NamedTuple):
    # The name, if any, and the runs.
    scores: list[tuple[str, int]]
    # What was passed over that someone might have meant as a score.
    titles: list[str]
    absent: list[str]


def _uid(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


def create(store: Store, name: str, rules: Rules, once: str) -> int:
    """The same request, sent again with the same `once`, gives the same class."""
    name, classes = clean_name(name, "class's name"), store.classes
    # Rules that can't be charted are refused now, and not in front of the class.
    curve_of(rules)
    uid = _uid(once, name, rules.text)
    with store.writing():
        known = classes.with_uid(uid)
        return known.id if known else classes.add(uid, name, now(), store.rules_id(rules))


def join(store: Store, class_id: int, name: str, guest: str) -> Pupil:
    """A device is one pupil, so one that has joined already keeps its name.

    A pupil whose scores the teacher has typed has no device yet, and joins under that name.
    """
    classes = store.classes
    with store.writing():
        if pupil := classes.pupil_at(class_id, guest):
            return pupil
        _check_open(classes.load(class_id))
        if pupil := _pupil_called(classes, class_id, name := clean_name(name)):
            if pupil.guest is None:
                return classes.give_device(pupil, guest)
            raise DiceSportsError(
                f"Someone in this class is already called {quoted(name)}."
                " Add the first letter of your last name."
            )
        return _add_pupil(classes, class_id, name, guest)


def read_score(rules: Rules, typed: object) -> int:
    """A score from a paper game."""
    digits = "" if typed is None else str(typed).strip()
    if not (digits.isdecimal() and len(digits) < 10):
        wrong = f", not {quoted(digits)}" if digits else ""
        raise DiceSportsError(f"A score is a whole number of runs, such as 0 or 12{wrong}.")
    check_score(rules, int(digits))
    return int(digits)


def read_pasted(rules: Rules, text: str) -> Pasted:
    """The scores in a list. Every bad row is named."""
    if text.count("\n") > limits.SCORES_A_CLASS:
        raise DiceSportsError(f"That is past the limit of {limits.SCORES_A_CLASS:,} rows.")
    rows = sheets.from_text(text, "The list", _share_divided)
    found, faults, start = Pasted([], [], []), list[str](), _below_heading(rows)
    found.titles.extend(_words(row) for _, row in rows[:start] if _is_numbered(row))
    head, rows = rows[start - 1][1] if start else [], rows[start:]
    for line, row in rows:
        try:
            if _is_title(row):
                found.titles.append(_words(row))
                continue
            if not start and line == rows[0][0] and _stands_apart(rows):
                raise DiceSportsError(
                    "Is this a title or a score? Take it out, or put the heading Runs above"
                    " the scores."
                )
            name, typed = _row_scores(row, head, alone=len(rows) == 1)
            if not _SUMMARY.fullmatch(name):
                found.scores.extend((name, read_score(rules, each)) for each in typed)
                found.absent.extend([] if typed else [name or f"line {line}"])
        except DiceSportsError as error:
            faults.append(f"Line {line}, {quoted(_words(row))}: {error}")
    if faults or not found.scores:
        raise DiceSportsError("\n".join(["No scores were added.", *faults[:20]]))
    return found


def _words(row: list[str]) -> str:
    return " ".join(filter(None, row))


def _is_numbered(row: list[str]) -> bool:
    return any(map(_NUMBER.match, _cells(row)))


def _below_heading(rows: sheets.Lines) -> int:
    """Where the scores begin. Only a plain heading of columns can have numbers above it."""
    top = [row for _, row in rows[: _MOST_TITLES + 1]]
    plain = (
        at
        for at, row in enumerate(top, 1)
        if any(map(_COLUMNS.fullmatch, row)) and not _is_numbered(row)
    )
    above = takewhile(lambda each: not _is_numbered(each[1]), rows)
    loose = (at for at, (_, row) in enumerate(above, 1) if _HEADING.search(_words(row)))
    return max([next(plain, 0), *loose])


def _is_title(row: list[str]) -> bool:
    """Such as "Year 5". A name that merely has such a word, with a score beside it, is not."""
    cells = list(filter(None, row))
    is_one = len(cells) == 1 or _TITLE.fullmatch(cells[0])
    return bool(is_one and _TITLE.search(cells[0]) and not _SUMMARY.match(cells[0]))


def _stands_apart(rows: sheets.Lines) -> bool:
    """Whether the first row has a number, and is set out or spaced unlike all the others."""

    def shape(row: list[str]) -> tuple[bool, bool]:
        cells = list(filter(None, _cells(row)))
        return sum(map(bool, row)) > 1, all(map(_NUMBER.match, cells))

    (line, first), *others = rows
    scored = [row for _, row in others if _is_numbered(row)]
    if not (_is_numbered(first) and scored[1:]):
        return False
    only_gap = others[0][0] > line + 1 and others[-1][0] - others[0][0] < len(others)
    worded = _HEADING.search(" ".join(_cells(first)))
    return bool(only_gap or worded) or shape(first) not in map(shape, scored)


def _share_divided(rows: sheets.Lines) -> float:
    return sum(len(row) > 1 for _, row in rows) / max(len(rows), 1)


def _cells(row: list[str]) -> list[str]:
    """A row that was typed may have only spaces, a colon or a dash between its parts."""
    return row if row[1:] else re.split(r" [-–] |[\s:]+", re.sub(r"(?<=\d) runs?$", "", row[0]))


def _row_scores(row: list[str], head: list[str], alone: bool) -> tuple[str, list[str]]:
    """The name, and the scores as they were typed. An absent pupil has none."""
    cells = _cells(row)
    # A row that was typed has no columns, and a short one has lost the blanks at its end.
    head = head if row[1:] or not cells[1:] else []
    cells = cells + [""] * (len(head) - len(cells))

    def under(words: str) -> list[str]:
        columns = zip(head, cells, strict=False) if sum(map(bool, head)) > 1 else ()
        return [cell for title, cell in columns if re.match(words, title, re.IGNORECASE)]

    numbers, headed = list(filter(_NUMBER.match, cells)), under("runs|score")
    words = [cell for cell in cells if cell not in numbers]
    is_absent = bool(words) and _ABSENT.fullmatch(cells[-1])
    name = _words(under(".*name|pupil") or words[: -1 if is_absent else None])
    # Beside an absent pupil, a number can only be their place in the register.
    doubtful = (numbers[1:] and (name or not alone)) or (numbers and is_absent and cells[-1])
    if doubtful and not headed and not _SUMMARY.fullmatch(name):
        raise DiceSportsError("Which number is the score? Head its column Runs.")
    # In a column of its own, a word such as "twelve" is a slip, and no part of a name.
    typed = [re.sub(r"\.00?$", "", each) for each in headed or numbers or row[1:][-1:]]
    return name and clean_name(name), [each for each in typed if not _ABSENT.fullmatch(each)]


def add_own_score(
    store: Store, class_id: int, pupil: Pupil, runs: int, source: Source, once: str
) -> tuple[int, bool]:
    """Gives the runs that were kept, and False if that was on an earlier try with this `once`."""
    classes, uid = store.classes, _uid(pupil.id, once)
    with store.writing():
        if known := classes.score_with_uid(class_id, uid):
            return known.runs, False
        _check_open(classes.load(class_id))
        if pupil not in classes.pupils(class_id):
            raise DiceSportsError("You are no longer in this class.")
        _add_score(classes, class_id, pupil, runs, source, uid)
    return runs, True


def add_teachers_scores(
    store: Store, class_id: int, scores: Sequence[tuple[str, int]], once: str
) -> None:
    """All or none. A name may be a pupil's, a new one, or empty. A closed class takes these too."""
    # After Back a form has its old `once`, and another list must still count.
    classes, batch = store.classes, _uid("teacher", once, scores)
    with store.writing():
        classes.load(class_id)
        for at, (name, runs) in enumerate(scores):
            if classes.score_with_uid(class_id, uid := _uid(batch, at)):
                return
            pupil = None
            if name.strip():
                pupil = _pupil_called(classes, class_id, name := clean_name(name))
                pupil = pupil or _add_pupil(classes, class_id, name, None)
            _add_score(classes, class_id, pupil, runs, "teacher", uid)


def scores_csv(scores: list[Score]) -> bytes:
    rows: list[tuple[Cell, ...]] = [("Number", "Name", "Runs", "How", "Time")]
    for number, score in enumerate(scores, 1):
        rows.append((number, score.name, score.runs, SOURCES[score.source], score.created))
    return to_csv(rows)


def _check_open(group: Class) -> None:
    if group.closed:
        raise DiceSportsError("Your teacher has closed this class for now.")


def _pupil_called(classes: ClassQueries, class_id: int, name: str) -> Pupil | None:
    return classes.pupil_named(class_id, name) or classes.pupil_named(
        class_id, as_known(name, [each.name for each in classes.pupils(class_id)])
    )


def _add_pupil(classes: ClassQueries, class_id: int, name: str, guest: str | None) -> Pupil:
    if len(classes.pupils(class_id)) >= limits.PUPILS:
        raise DiceSportsError(f"This class is full: the limit is {limits.PUPILS} pupils.")
    return classes.add_pupil(class_id, name, guest)


def _add_score(
    classes: ClassQueries, class_id: int, pupil: Pupil | None, runs: int, source: Source, uid: str
) -> None:
    if pupil and len(classes.scores_of(pupil)) >= limits.SCORES_A_PUPIL:
        raise DiceSportsError(
            f"{quoted(pupil.name)} has reached the limit of {limits.SCORES_A_PUPIL} scores."
        )
    if classes.count_scores(class_id) >= limits.SCORES_A_CLASS:
        raise DiceSportsError(
            f"This class has reached the limit of {limits.SCORES_A_CLASS:,} scores."
        )
    classes.add_score(class_id, pupil, runs, source, now(), uid)
