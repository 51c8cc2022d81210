"""The real teams that a game's rules may carry, in their document's `cards` section."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from dicesports import limits
from dicesports.core.rules import Rules

CARDS = "cards"


class CardSide(NamedTuple):
    """What every side in the section says of itself. The rest of it is its sport's."""

    # As `--team` takes it: SET/TEAM.
    team: str
    name: str
    season: str
    # The batters' names.
    order: list[str]

    @classmethod
    def of(cls, side: Mapping[str, Any]) -> "CardSide":
        return cls(*(side[key] for key in cls._fields))

    def uid(self, sport: str, player: str = "") -> str:
        """For the team or one of its players. It is the same on every machine."""
        known_by = "\n".join((sport, self.team, self.season, player.casefold()))
        return sha256(known_by.encode()).hexdigest()[:32]

    @property
    def dated(self) -> str:
        """The name that tells it from the same club in another season."""
        return f"{self.season} {self.name}".strip()[: limits.NAME]

    @property
    def in_full(self) -> str:
        """The name that tells it from a namesake of the same season, in another set."""
        mark = f" ({self.team.partition('/')[0]})"
        return self.dated[: limits.NAME - len(mark)].rstrip() + mark


def card_sides(rules: Rules) -> list[CardSide]:
    """In batting order. Empty for a game without cards."""
    return [CardSide.of(side) for side in rules.document.get(CARDS, {}).get("sides", ())]


def names_in_play(first: CardSide, second: CardSide) -> tuple[str, str]:
    """The shortest names that say who is who."""
    choices = [
        (first.name, second.name),
        (first.dated, second.dated),
        (first.in_full, second.in_full),
        (first.name, f"{second.name[: limits.NAME - 4].rstrip()} (2)"),
    ][first.season != second.season :]
    return next(((a, b) for a, b in choices if a.casefold() != b.casefold()), choices[-1])


def with_cards_swapped(rules: Rules) -> Rules:
    if not (section := rules.document.get(CARDS)):
        return rules
    document = {**rules.document, CARDS: {**section, "sides": section["sides"][::-1]}}
    return replace(rules, document=document, **{CARDS: getattr(rules, CARDS)[::-1]})
