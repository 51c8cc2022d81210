"""The rolls notation: what was rolled and decided, as people write it."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from dicesports import limits
from dicesports.core.dice import Cup, Die, Face, face_of, spelling
from dicesports.core.game import Game, Step
from dicesports.core.moves import BOWLER_LIFE, CONCEDE, KEEP, LIFE, Actor, Move, move_word, picked
from dicesports.core.position import table_in_play
from dicesports.core.rules import Rules
from dicesports.errors import IllegalMove, RollsError
from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.text import plural, quoted, suggestion

_DECISIONS = (LIFE, BOWLER_LIFE, KEEP, CONCEDE)
_JOINT = re.compile(r"[/+]|(?<=\d)[-–](?=\d)")
_BETWEEN = r"\s,;\"\u200b"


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


def steps(game: Game, text: str) -> Iterator[Step]:
    """Play written rolls one at a time, with the defaults they imply. The last die stays open."""
    tokens = _tokens(game.rules, text)
    known: dict[tuple[str, str], tuple[Face, ...]] = {}
    for token in tokens:
        try:
            decision = _decision(token.text)
            yield from make_way(game, decision)
            if game.finished:
                raise IllegalMove(f"{quoted(token.text)} comes after the end of the game.")
            if decision:
                _check_decision(game, decision)
                game.written.append(len(game.log))
                yield game.play(decision)
                continue
            # Cricket's book holds only totals, but baseball's keeps every play.
            if game.rules.sport == "baseball" and game.rolls >= limits.WRITTEN_BASEBALL_ROLLS:
                raise IllegalMove(
                    f"This is past the limit of {limits.WRITTEN_BASEBALL_ROLLS:,} rolls"
                    " in a game of baseball."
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
    # A written roll stands, so one that was left open to a life goes in a comment.
    left_open = ""
    for step in game.steps():
        if step.move in (LIFE, BOWLER_LIFE):
            lines[step.before.turn] += [left_open, move_word(step.move)]
            left_open = ""
        elif step.move == CONCEDE:
            lines.setdefault(step.before.turn, []).append(CONCEDE)
        else:
            word = left_open if step.move == KEEP else sys.intern(move_word(step.move))
            left_open = word if step.after.actor in (Actor.STRIKER, Actor.BOWLER) else ""
            lines.setdefault(step.before.turn, []).extend(() if left_open else [word])
    pattern = _token_pattern(game.rules)
    written = [_joined(words, pattern) for words in lines.values() if words]
    if left_open:
        written.append(f"# {left_open} was rolled, but was still open to a life.")
    return "\n".join(written)


def _joined(words: list[str], pattern: re.Pattern[str]) -> str:
    """With commas if spaces would make one face of two, as `run` and `out` make `run out`."""
    spaced = " ".join(words)
    return spaced if sum(1 for _ in pattern.finditer(spaced)) == len(words) else ", ".join(words)


def let_stand(game: Game) -> Iterator[Step]:
    """Nobody spends a life on the roll just made."""
    while game.position.actor in (Actor.STRIKER, Actor.BOWLER):
        yield game.play(KEEP)


def make_way(game: Game, decision: str | None) -> Iterator[Step]:
    """Take the defaults that must come before a decision, or before a roll if there is none."""
    if decision == BOWLER_LIFE:
        _check_bowler_life(game)
        if game.position.actor is Actor.STRIKER:
            yield game.play(KEEP)
    elif decision not in (LIFE, KEEP):
        yield from let_stand(game)
        if decision is None and game.position.actor is Actor.CAPTAIN:
            yield game.play(game.options[0])


def _token_pattern(rules: Rules) -> re.Pattern[str]:
    words = {face for table in rules.tables.values() for face in table.cup.faces}
    phrases = [word for word in (*words, *rules.aliases, BOWLER_LIFE) if "-" in str(word)]
    # `not out` is one face, though a space divides any others.
    spaced = [
        r"[ \t]+".join(map(re.escape, str(phrase).split("-")))
        for phrase in sorted(phrases, key=lambda phrase: -len(str(phrase)))
    ]
    # A quotation mark divides rolls too, unless it is part of a face's name.
    whole = [str(word) for word in words if re.search(f"[{_BETWEEN}]", str(word))]
    pieces = [*map(re.escape, sorted(whole, key=len, reverse=True)), f"[^{_BETWEEN}]"]
    return re.compile(
        rf"(?:{'|'.join(spaced)})(?![^{_BETWEEN}])|bowler[ \t]*=[ \t]*\d+(?![^{_BETWEEN}])"
        rf"|(?:{'|'.join(pieces)})++",
        re.IGNORECASE,
    )


def _tokens(rules: Rules, text: str) -> Iterator[Token]:
    pattern = _token_pattern(rules)
    for number, line in enumerate(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text), 1):
        for found in pattern.finditer(line[1].partition("#")[0]):
            yield Token(found[0], number, found.start() + 1)


def _decision(text: str) -> str | None:
    if text[0].isdigit():
        return None
    word = spelling(text)
    if word.startswith("bowler") and "=" in word:
        word = re.sub("-?=-?", "=", word)
        if picked(word) is None:
            raise IllegalMove(f"{quoted(text)} doesn't pick a bowler. Write, say, bowler=9.")
        return f"bowler={picked(word)}"
    return word if word in _DECISIONS else None


def _check_bowler_life(game: Game) -> None:
    situation = game.position.situation
    if game.position.actor is Actor.STRIKER and isinstance(situation, Situation):
        attack = situation.attack
        if not attack or attack.on is None or not attack.lives[attack.on]:
            raise IllegalMove(_no_life(game, BOWLER_LIFE))


def _no_life(game: Game, decision: str) -> str:
    if not game.rules.has_decisions:
        return "This game has no lives."
    if not game.log or isinstance(game.log[-1], str):
        return f"'{decision}' must come straight after the roll that it undoes."
    # The roll may already have stood, so the players are those it was made by.
    situation = game.rewound(len(game.log) - 1).position.situation
    assert isinstance(situation, Situation)
    if game.position.tiebreak:
        return "A tie-break has no lives."
    if decision == LIFE:
        return f"The striker, number {situation.striker}, has no life to spend."
    bowler = bowler_of(game.rules, situation)
    return f"The bowler{f', number {bowler},' if bowler else ''} has no life to spend."


def _check_decision(game: Game, decision: str) -> None:
    if decision == CONCEDE or decision in game.options:
        return
    if decision in (LIFE, BOWLER_LIFE):
        raise IllegalMove(_no_life(game, decision))
    if decision == KEEP:
        raise IllegalMove("No roll is waiting to be kept.")
    if not game.rules.bowlers:
        raise IllegalMove("This game has no bowlers to pick.")
    if game.position.actor is not Actor.CAPTAIN:
        raise IllegalMove("A bowler is picked once, before the first roll of an over.")


def _whole_roll(
    rules: Rules, cup: Cup, roll: tuple[Face, ...], first: Token, tokens: Iterator[Token]
) -> Move:
    count = len(cup.dice)
    while len(roll) < count:
        token = next(tokens, None)
        if token is None or _decision(token.text):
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
    # A full stop may end a sentence of rolls, but 1.2 is not 12.
    face = face_of(word.rstrip(".") if word[0].isdigit() else spelling(word))
    faces = tuple(dict.fromkeys(die.faces)) if cup.ordered else cup.faces
    if face not in faces:
        face = (
            die.stand_ins.get(face, face) if isinstance(face, int) else _meant(rules, face, faces)
        )
    if face in faces:
        return face
    near = suggestion(face, (*faces, *_DECISIONS)) if isinstance(face, str) else ""
    if not near.startswith("Did"):
        near = suggestion("", faces)
    raise token.fault(f"{quoted(word)} is not a face of the die to be rolled. {near}".rstrip())


def _meant(rules: Rules, word: str, faces: tuple[Face, ...]) -> Face:
    run_together = {str(face).replace("-", ""): face for face in faces}
    return rules.aliases.get(word, run_together.get(word, word))
