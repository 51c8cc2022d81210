"""The rolls notation: what was rolled and decided, as people write it."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from dicesports.core import match
from dicesports.core.dice import Cup, Die, Face, face_of, spelling, written
from dicesports.core.events import Chosen, Step
from dicesports.core.game import Game
from dicesports.core.match import options, table_in_play
from dicesports.core.moves import CONCEDE, KEEP, Move, move_word
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.errors import IllegalMove, RollsError
from dicesports.text import listed, plural, quoted, suggestion

_JOINT = re.compile(r"[/+]|(?<=\d)[-–](?=\d)")
_BETWEEN = r"\s,;\"\u200b"
# A comment, a code fence or a spreadsheet's note of its separator. A cell's error, such as #N/A,
# is no comment: the rolls after it would be lost unnoticed.
_NOT_ROLLS = re.compile(r"#(?!N/A|(?:DIV/0|VALUE|REF|NUM|NULL)!|NAME\?).*|^```.*|^sep=.$")

# Gives the option to take where none is written, in place of the first.
Default = Callable[[], str]


class Token(NamedTuple):
    text: str
    line: int
    column: int

    def fault(self, message: str) -> RollsError:
        return RollsError(f"Line {self.line}, column {self.column}: {message}")


def enter(game: Game, text: str) -> None:
    """Play written rolls into a game. The last die stands."""
    for _ in steps(game, text):
        pass
    for _ in let_stand(game):
        pass


def steps(game: Game, text: str, default: Default | None = None) -> Iterator[Step]:
    """Play written rolls one at a time, with the defaults they imply. The last die stays open."""
    tokens = _tokens(game.rules, text)
    known: dict[tuple[str, str], tuple[Face, ...]] = {}
    decision_in = cache(partial(_decision, game.rules))
    for token in tokens:
        try:
            decision, was_over = decision_in(token.text), game.finished
            if game.position.choice:
                yield from make_way(game, decision, default)
            if decision and decision not in (CONCEDE, *game.options) and not was_over:
                if _was_only_option(game.rules, game.position, decision):
                    continue
                _check_decision(game, decision)
            if game.finished:
                raise IllegalMove(f"{quoted(token.text)} comes after the end of the game.")
            if decision:
                game.written.append(len(game.log))
                yield game.play(decision)
                continue
            if (most := game.rules.most_written_rolls) and game.rolls >= most:
                raise IllegalMove(
                    f"This is past the limit of {most:,} rolls in a game of {game.rules.sport}."
                )
            table = table_in_play(game.rules, game.position)
            roll = known.get((table.name, token.text))
            if roll is None:
                roll = _faces(game.rules, table.cup, token, 0)
                known[table.name, token.text] = roll
            yield game.play(_whole_roll(game.rules, table.cup, roll, token, tokens))
        except IllegalMove as error:
            raise token.fault(str(error)) from None


def written_rolls(game: Game) -> str:
    """A game's log as people write it, an innings to a line, with no word for a die that stands."""
    lines: dict[int, list[str]] = {}
    # A written roll stands, so one that was left open to a choice goes in a comment.
    left_open = kind = ""
    for before, move, after, _ in game.steps():
        words = lines.setdefault(before.turn, [])
        if move == CONCEDE:
            words.append(CONCEDE)
        elif left_open and move != KEEP:
            words += [left_open, move_word(move)]
            left_open = ""
        elif (choice := after.choice) and choice.rolled:
            left_open, kind = written(choice.rolled), choice.kind
        else:
            words.append(left_open or sys.intern(move_word(move)))
            left_open = ""
    pattern = _token_pattern(game.rules)
    text = [_joined(words, pattern) for words in lines.values() if words]
    if left_open:
        text.append(f"# {left_open} was rolled, but was still open to a {kind}.")
    return "\n".join(text)


def _joined(words: list[str], pattern: re.Pattern[str]) -> str:
    """With commas if spaces would make one face of two, as `run` and `out` make `run out`."""
    spaced = " ".join(words)
    return spaced if sum(1 for _ in pattern.finditer(spaced)) == len(words) else ", ".join(words)


def let_stand(game: Game, decision: str | None = None) -> Iterator[Step]:
    """Keep the roll just made, unless and until this decision could undo it."""
    while (choice := game.position.choice) and choice.rolled and decision not in game.options:
        yield game.play(KEEP)


def make_way(game: Game, decision: str | None, default: Default | None = None) -> Iterator[Step]:
    """Take the defaults that must come before a decision, or before a roll if there is none."""
    yield from let_stand(game, decision)
    while game.options and (decision is None or _comes_later(game, decision)):
        yield game.play(default() if default else game.options[0])


def _ahead(game: Game) -> Iterator[Position]:
    """The position now, and after each default up to the next roll."""
    position = game.position
    yield position
    while position.choice and not position.choice.rolled:
        position, events = match.step(game.rules, position, options(game.rules, position)[0])
        if any(isinstance(event, Chosen) and event.play for event in events):
            return
        yield position


def _comes_later(game: Game, decision: str) -> bool:
    """Whether the decision answers a choice that is put after the one due, before the next roll."""
    now, *later = (_answers(game.rules, position, decision) for position in _ahead(game))
    return not now and any(later)


def _answers(rules: Rules, position: Position, decision: str) -> bool:
    """A word such as `player=3` answers its choice, whether or not 3 may be picked."""
    about = decision.partition("=")[:2]
    return _was_only_option(rules, position, decision) or any(
        option.partition("=")[:2] == about for option in options(rules, position)
    )


def _was_only_option(rules: Rules, position: Position, decision: str) -> bool:
    """A choice of one is never put, but a person may still write its option."""
    in_play = not (position.result or position.tiebreak)
    return in_play and rules.for_side(position.batting).is_only_option(position.situation, decision)


def _token_pattern(rules: Rules) -> re.Pattern[str]:
    words = {face for table in rules.tables.values() for face in table.cup.faces}
    phrases = [word for word in (*words, *rules.aliases, *rules.words) if "-" in str(word)]
    # `not out` is one face, though a space divides any others.
    spaced = [
        r"[ \t]+".join(map(re.escape, str(phrase).split("-")))
        for phrase in sorted(phrases, key=lambda phrase: -len(str(phrase)))
    ]
    valued = (word[:-1] for word in rules.words if word.endswith("="))
    spaced += [rf"{re.escape(name)}[ \t]*=[ \t]*[\w-]+" for name in valued]
    # A quotation mark divides rolls too, unless it is part of a face's name.
    whole = [str(word) for word in words if re.search(f"[{_BETWEEN}]", str(word))]
    pieces = [*map(re.escape, sorted(whole, key=len, reverse=True)), f"[^{_BETWEEN}]"]
    return re.compile(
        rf"(?:{'|'.join(spaced) or '(?!)'})(?![^{_BETWEEN}])|(?:{'|'.join(pieces)})++",
        re.IGNORECASE,
    )


def _tokens(rules: Rules, text: str) -> Iterator[Token]:
    pattern = _token_pattern(rules)
    for number, line in enumerate(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text), 1):
        for found in pattern.finditer(_NOT_ROLLS.sub("", line[1])):
            yield Token(found[0], number, found.start() + 1)


def _decision(rules: Rules, text: str) -> str | None:
    if text[0].isdigit():
        return None
    name, equals, value = (part.strip("-") for part in spelling(text).partition("="))
    word = f"{name}{equals}{face_of(value)}"
    for choice in rules.choices:
        for option in choice.options:
            bare = word == option.name and word not in (*rules.faces, *rules.words)
            if bare or word == f"{choice.name}={option.name}":
                return option.word
    return word if name + equals in (KEEP, CONCEDE, *rules.words) else None


def _check_decision(game: Game, decision: str) -> None:
    if decision == KEEP:
        raise IllegalMove("No roll is waiting to be kept.")
    game.rules.check_decision(decision, game.position, game.last_steps())
    if _answers(game.rules, game.position, decision):
        # The step itself says what is wrong with it.
        return
    ahead = list(_ahead(game))
    legal = [option for position in ahead for option in options(game.rules, position)]
    if not legal:
        only = (word for word in game.rules.words if _was_only_option(game.rules, ahead[-1], word))
        legal = list(only)
    mend = f"Choose {listed(legal, 'or')}." if legal else "There is no choice here: a roll is due."
    raise IllegalMove(f"{quoted(decision)} can't be chosen now. {mend}")


def _whole_roll(
    rules: Rules, cup: Cup, roll: tuple[Face, ...], first: Token, tokens: Iterator[Token]
) -> Move:
    count = len(cup.dice)
    while len(roll) < count:
        token = next(tokens, None)
        if token is None or _decision(rules, token.text):
            more: tuple[Face, ...] = ()
        else:
            more = _faces(rules, cup, token, len(roll))
        if len(more) != 1:
            raise IllegalMove(f"{quoted(first.text)} is only part of a roll of {count} dice.")
        roll += more
    return roll


def _faces(rules: Rules, cup: Cup, token: Token, at: int) -> tuple[Face, ...]:
    """The faces in a token: a whole roll, or the one die at place `at` in it."""
    count = len(cup.dice)
    words = token.text.split("/")
    # A dash between digits joins two dice, unless it is part of a face's name.
    if not all(face_of(spelling(word)) in cup.faces for word in words):
        words = _JOINT.split(token.text)
    short = all(isinstance(face, str) or face < 10 for face in cup.faces)
    if count > 1 and short and token.text.isdecimal() and len(token.text) <= 2 * count:
        words = list(token.text)
    if len(words) not in (1, count) or "" in words:
        dice = plural(count, "die", "dice")
        raise token.fault(f"{quoted(token.text)} is not a roll of {dice}.")
    start = at if len(words) == 1 else 0
    return tuple(
        _face(rules, cup, cup.dice[start + place], word, token) for place, word in enumerate(words)
    )


def _face(rules: Rules, cup: Cup, die: Die, word: str, token: Token) -> Face:
    # A full stop may end a sentence of rolls, and a data frame writes 4.0, but 1.2 is not 12.
    face = face_of(word.rstrip(".").removesuffix(".0") if word[0].isdigit() else spelling(word))
    faces = tuple(dict.fromkeys(die.faces)) if cup.ordered else cup.faces
    if face not in faces:
        face = (
            die.stand_ins.get(face, face) if isinstance(face, int) else _meant(rules, face, faces)
        )
    if face in faces:
        return face
    decisions = [word for word in (*rules.words, KEEP, CONCEDE) if "=" not in word]
    near = suggestion(face, (*faces, *decisions)) if isinstance(face, str) else ""
    if not near.startswith("Did"):
        near = suggestion("", faces)
    raise token.fault(f"{quoted(word)} is not a face of the die to be rolled. {near}".rstrip())


def _meant(rules: Rules, word: str, faces: tuple[Face, ...]) -> Face:
    run_together = {str(face).replace("-", ""): face for face in faces}
    return rules.aliases.get(word, run_together.get(word, word))
