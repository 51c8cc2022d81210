"""Dice, their faces, and the ways of reading several together."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Literal, get_args

Face = int | str
Roll = tuple[Face, ...]
Read = Literal["sum", "low-first", "in-order", "against"]
READS: tuple[Read, ...] = get_args(Read)


def spelling(word: str) -> str:
    """One spelling for `Not out`, `not_out` and `not-out`, or `L.B.W.` and `lbw`."""
    return re.sub(r"[\s_-]+", "-", word.casefold().replace(".", "").strip())


def face_of(word: str) -> Face:
    return int(word) if word.isdecimal() and len(word) < 10 else word


def written(roll: Roll) -> str:
    return "/".join(map(str, roll))


def face_order(face: Face) -> tuple[bool, Face]:
    return isinstance(face, str), face


@dataclass(frozen=True)
class Die:
    name: str
    faces: tuple[Face, ...]

    @cached_property
    def stand_ins(self) -> dict[int, Face]:
        """What an ordinary die's number means where this die shows a word."""
        shown = set(self.faces)
        return {
            place: face
            for place, face in enumerate(self.faces, 1)
            if isinstance(face, str) and place not in shown
        }


def ordinary(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


@dataclass(frozen=True)
class Cup:
    """The dice thrown together for one table, and how they are read."""

    dice: tuple[Die, ...]
    read: Read

    @property
    def ordered(self) -> bool:
        return self.read in ("in-order", "against")

    @cached_property
    def ways(self) -> int:
        """The number of equally likely throws."""
        return prod(len(die.faces) for die in self.dice)

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        return tuple(dict.fromkeys(face for die in self.dice for face in die.faces))

    @cached_property
    def numeric(self) -> bool:
        return all(isinstance(face, int) for face in self.faces)

    def reading(self, roll: Roll) -> Roll:
        """The roll as the chart sees it: low die first, unless the dice are told apart."""
        if len(roll) == 1 or self.ordered:
            return roll
        return tuple(sorted(roll, key=face_order))

    @cached_property
    def weights(self) -> dict[Roll, int]:
        """Each distinct reading, with the number of throws that give it."""
        return Counter(map(self.reading, product(*(die.faces for die in self.dice))))

    def value(self, roll: Roll) -> int | None:
        """What the roll counts for: the total, or the first die when it is set against another."""
        counted = roll[:1] if self.read == "against" else roll
        numbers = [face for face in counted if isinstance(face, int)]
        return sum(numbers) if len(numbers) == len(counted) else None

    def throw(self, number: int) -> Roll:
        """The throw with this number, counting from 0 to `ways` - 1, the last die fastest."""
        faces = []
        for die in reversed(self.dice):
            number, place = divmod(number, len(die.faces))
            faces.append(die.faces[place])
        return tuple(reversed(faces))
