"""A card's face, which is the same on a page, on paper and in a game."""

from typing import NamedTuple

from dicesports.cards.sets import BATTING, CardSet, LineUp, Player, Side
from dicesports.cards.sport import Cards
from dicesports.core.rules import Rules
from dicesports.core.tables import Table
from dicesports.views.card_sets import shown_cards

Rows = list[tuple[str, str]]


class Face(NamedTuple):
    name: str
    role: str
    kind: str
    # The player's place in the usual line-up, or 0.
    place: int
    figures: list[tuple[str, str]]
    # The card's own chart, which has no heading, and then any small charts under theirs.
    charts: list[tuple[str, Rows]]


def faces(side: Side) -> list[Face]:
    """Every card that the team can play with: kind by kind, and the line-up first in each."""
    found = [face for player in side.team.players for face in _own(side, player)]
    found.sort(key=lambda face: (face.kind != BATTING, not face.place, face.place))
    return [*found, *_spares(side.card_set)]


def in_play(rules: Rules, table: Table) -> dict[str, object]:
    """A table that a game has made from a card, in the printed card's words."""
    cards, found = Cards.of(rules.sport), []
    for row in table.rows:
        result = (
            f"{cards.defender}'s card" if row.result == f"roll {cards.defender}" else row.result
        )
        found += cards.card_rows(BATTING, {_short(row.rolls): result})
    return {"rows": found, "defends": table.name.startswith(cards.defender)}


def _short(rolls: str) -> str:
    """A choice may pick out each roll of a run that has one last die. They are too many to list."""
    each = rolls.split(", ")
    if len(each) > 2 and "-" not in rolls and len({roll[-1] for roll in each}) == 1:
        return f"{each[0]}, {each[1]}…{each[-1]}"
    return rolls


def _own(side: Side, player: Player) -> list[Face]:
    sport = side.card_set.sport
    return [
        Face(
            player.name,
            player.role,
            card.kind,
            _place(side.line_up, card.kind, player),
            card.figures,
            _charts(card.rows),
        )
        for card in shown_cards(sport, player)
    ]


def _spares(card_set: CardSet) -> list[Face]:
    cards = Cards.of(card_set.sport)
    kind = cards.defence_card
    return [
        Face(name, "", kind, 0, [], _charts(cards.card_rows(kind, card)))
        for name, card in cards.spare_cards(card_set).items()
    ]


def _place(line_up: LineUp, kind: str, player: Player) -> int:
    picked = line_up.batters if kind == BATTING else line_up.defence
    return picked.index(player.id) + 1 if player.id in picked else 0


def _charts(rows: Rows) -> list[tuple[str, Rows]]:
    charts: dict[str, Rows] = {}
    for written, result in rows:
        heading, _, rolls = written.rpartition(" ")
        charts.setdefault(heading, []).append((rolls, result))
    return list(charts.items())
