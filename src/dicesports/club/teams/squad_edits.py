"""Bringing together two changes to a team that began from the same squad."""

from typing import NamedTuple, Self

from dicesports.club.names import key_of
from dicesports.club.squad import Squad


class Draft(NamedTuple):
    name: str
    colour: str
    # A new player has no id, and one who is being dropped has no name.
    players: list[tuple[int | None, str]]

    @classmethod
    def of(cls, squad: Squad) -> Self:
        players = zip(squad.player_ids, squad.players, strict=True)
        return cls(squad.name, squad.colour, list(players))


def merged(was: Draft, mine: Draft, now: Draft) -> Draft:
    """The team as it is now, with whatever `mine` changed from how it was."""
    before, current = dict(was.players), dict(now.players)
    changed = {id_: name for id_, name in mine.players if id_ and name != before.get(id_)}
    order = [id_ for id_, _ in mine.players if id_]
    order = [] if order == list(before) else order
    ids = dict.fromkeys([*order, *current, *changed])
    players = [(id_, name) for id_ in ids if (name := (current | changed).get(id_))]
    here = {key_of(name) for _, name in players}
    players += [(None, name) for id_, name in mine.players if not id_ and key_of(name) not in here]
    return Draft(
        now.name if mine.name == was.name else mine.name,
        now.colour if mine.colour == was.colour else mine.colour,
        players,
    )
