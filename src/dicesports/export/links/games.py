"""Taking in a game from a link. It adds a game or carries one on, and never loses a roll."""

from dataclasses import replace
from typing import Literal, NamedTuple

from dicesports.club.competitions.competitions import fixture_of
from dicesports.club.storage.copies import copies_of, uid_for_copy
from dicesports.club.storage.store import Store
from dicesports.errors import DiceSportsError
from dicesports.export.comparing import carried_on, compare
from dicesports.export.links.contents import SentGame
from dicesports.text import quoted

How = Literal["added", "updated", "known", "apart"]


class Arrival(NamedTuple):
    id: int
    how: How
    # How many of its moves were here before.
    seen: int = 0
    # The copy here from which it has gone apart.
    other: int | None = None


class IsAFixture(DiceSportsError):
    """The link would change a competition, which has not been agreed to."""

    def __init__(self, game_id: int, competition: str) -> None:
        super().__init__(
            f"That link carries on game {game_id}, a fixture of {quoted(competition)}."
        )
        self.game_id, self.competition = game_id, competition


def take_game(store: Store, sent: SentGame, owner: str = "", fixtures: bool = False) -> Arrival:
    """Only this owner's games are looked at, so a guest's link can't reach anyone else's.

    A fixture is carried on only with `fixtures`. A copy that is added is always a friendly.
    """
    theirs = sent.transcript
    with store.writing():
        copies = {at: store.transcript(at) for at in copies_of(store, theirs.uid, owner)}
        found = [(at, compare(ours, theirs)) for at, ours in copies.items()]
        found.sort(key=lambda each: (each[1].how != "known", each[1].how != "further", -each[1][1]))
        nearest, (how, shared) = found[0] if found else (None, ("apart", 0))
        if nearest and how == "known":
            return Arrival(nearest, "known", shared)
        if nearest and how == "further":
            if not fixtures and (part_of := fixture_of(store, nearest)):
                raise IsAFixture(nearest, part_of.competition)
            later = carried_on(copies[nearest], theirs)
            store.save(nearest, store.revision(nearest), later, sent.game)
            return Arrival(nearest, "updated", shared)
        # A guest's copy always has a uid of its own, so it tells nothing of who else has the game.
        if owner or store.find(theirs.uid):
            theirs = replace(theirs, uid=uid_for_copy(store, theirs.uid, f"{owner} {theirs.log}"))
        added = store.add(theirs, sent.game, owner)
        return Arrival(added, "apart" if nearest else "added", shared, nearest)
