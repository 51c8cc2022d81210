"""A rules file's text as values that remember their lines."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, NamedTuple

from dicesports import limits
from dicesports.errors import Problem, RulesError
from dicesports.words import printable, quoted, suggestion

_PART = r"""(?:"[^"\n]*"|'[^'\n]*'|[\w-]+)"""
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART}){{0,8}}"
_HEADER = re.compile(rf"\s*(\[\[?)\s*({_KEY})\s*\]")
_PAIR = re.compile(rf"\s*({_KEY})\s*=")
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*{_PART}[ \t]*){{16}}")
_MOST_SYNTAX_ERRORS = 8
_MOST_PROBLEMS = 50
_DEEPEST = 8

Path = tuple[str | int, ...]


class Problems:
    """Everything found wrong so far, so that one run can report it all."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, problem: Problem) -> None:
        if problem not in self.found:
            self.found.append(problem)
        if len(self.found) >= _MOST_PROBLEMS:
            self.stop_if_any()

    def stop_if_any(self) -> None:
        if self.found:
            raise RulesError(sorted(self.found, key=lambda each: (each.file, each.line or 0)))


class Source(NamedTuple):
    file: str
    lines: dict[Path, int]
    problems: Problems


class Node(NamedTuple):
    """A value in a rules file. Reading it as the wrong type reports a problem."""

    value: Any
    path: Path
    source: Source

    @property
    def line(self) -> int | None:
        paths = (self.path[:length] for length in range(len(self.path), 0, -1))
        return next((self.source.lines[path] for path in paths if path in self.source.lines), None)

    @property
    def key(self) -> str:
        return next((part for part in reversed(self.path) if isinstance(part, str)), "the file")

    def fault(self, message: str, mend: str = "") -> None:
        self.source.problems.add(Problem(self.source.file, self.line, message, mend))

    def fields(self, allowed: Iterable[str] | None = None) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            self.fault(f"{quoted(self.key)} must be a section.", "Write it in [square brackets].")
            return {}
        known = None if allowed is None else list(allowed)
        fields = {}
        for key, value in self.value.items():
            name = str(key).strip().casefold()
            node = Node(value, (*self.path, name), self.source)
            if known is not None and name not in known:
                node.fault(f"{quoted(key)} means nothing here.", suggestion(name, known))
            elif name in fields:
                node.fault(f"{quoted(key)} is given twice.", "Delete one of them.")
            else:
                fields[name] = node
        return fields

    def each(self) -> list["Node"]:
        """The items of a list, or the lone value."""
        if not isinstance(self.value, list):
            return [self]
        return [Node(item, (*self.path, at), self.source) for at, item in enumerate(self.value)]

    def text(self, longest: int = limits.PROSE) -> str:
        if not isinstance(self.value, str):
            self.fault(f"{quoted(self.key)} must be text.", 'Put it in "quotes".')
            return ""
        if len(self.value) > longest:
            self.fault(f"{quoted(self.key)} is longer than the limit of {longest:,} characters.")
            return ""
        return " ".join(printable(self.value).split())

    def number(self, low: int, high: int) -> int:
        if type(self.value) is not int or not low <= self.value <= high:
            self.fault(f"{quoted(self.key)} must be a whole number from {low} to {high:,}.")
            return low
        return self.value

    def word(self, choices: Iterable[str]) -> str | None:
        known = {re.sub(r"[\s_-]+", " ", choice): choice for choice in choices}
        word = re.sub(r"[\s_-]+", " ", str(self.value).strip().casefold())
        if word not in known:
            self.fault(
                f"{quoted(self.key)} can't be {quoted(self.value)}.",
                suggestion(word, known.values()),
            )
        return known.get(word)


def from_document(document: object, file: str, problems: Problems) -> Node:
    if _too_deep(document, _DEEPEST):
        raise RulesError([Problem(file, None, "Its values are nested too deeply, or too large.")])
    return Node(document, (), Source(file, {}, problems))


def from_toml(text: str, file: str, problems: Problems) -> Node:
    """Parse a file. A bad line is reported and skipped, so that the others are checked too."""
    if len(text) > limits.RULES_FILE:
        raise RulesError([Problem(file, None, "It is larger than the limit of 1 MB.")])
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise RulesError([Problem(file, line, "This key has too many dotted parts.")])
    lines = text.split("\n")
    for _ in range(_MOST_SYNTAX_ERRORS):
        try:
            document = tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            place = re.search(r"at line (\d+)", str(error))
            number = int(place[1]) if place else len("\n".join(lines).rstrip().split("\n"))
            problems.add(Problem(file, number, *_syntax_fault(str(error), lines[number - 1])))
            # With a header or a list's opening gone, what follows would be misread.
            if lines[number - 1].lstrip().startswith("[") or "=" not in lines[number - 1]:
                break
            lines[number - 1] = ""
        except (RecursionError, ValueError):
            problems.add(Problem(file, None, "Its values are nested too deeply, or too large."))
            break
        else:
            node = from_document(document, file, problems)
            node.source.lines.update(_key_lines(lines))
            return node
    raise RulesError(problems.found)


def _too_deep(value: object, room: int) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return room == 0 or any(_too_deep(item, room - 1) for item in inner)
    return isinstance(value, int) and value.bit_length() > 64


def _syntax_fault(error: str, line: str) -> tuple[str, str]:
    key, _, value = (part.strip() for part in line.partition("="))
    if "overwrite" in error or "twice" in error:
        return f"{quoted(key.strip(chr(34)))} is given twice.", "Delete one of them."
    if re.search("[“”‘’]", line):
        return "This line has curly quotes.", 'Use straight ones, "like these".'
    if value and not _PAIR.match(line[:300]):
        return f"{quoted(key)} needs quotes.", f'Write "{printable(key[:40])}" = ...'
    if value and not re.match(r"""["'\[{]""", value):
        return f"{quoted(value)} needs quotes.", f'Write ... = "{printable(value[:40])}"'
    reason = printable(re.sub(r" \(at .*", "", error)[:120])
    return f"This line is not valid TOML ({reason}).", 'A line reads key = "value".'


def _key_lines(lines: list[str]) -> dict[Path, int]:
    found: dict[Path, int] = {}
    counts: dict[Path, int] = {}
    section: Path = ()
    for number, line in enumerate(lines, 1):
        if header := _HEADER.match(line[:300]):
            section = _parts(header[2])
            for length in range(1, len(section) + 1):
                found.setdefault(section[:length], number)
            if header[1] == "[[":
                counts[section] = counts.get(section, -1) + 1
                section = (*section, counts[section])
            found[section] = number
        elif pair := _PAIR.match(line[:300]):
            found.setdefault(section + _parts(pair[1]), number)
    return found


def _parts(key: str) -> Path:
    return tuple(part.strip("\"'").strip().casefold() for part in re.findall(_PART, key))
