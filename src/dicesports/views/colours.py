"""What the two sides wear."""

from dicesports.club.names import COLOURS
from dicesports.club.storage.store import Store
from dicesports.core.transcript import Transcript

_USUAL = (COLOURS["red"], COLOURS["blue"])


def kits(store: Store, game_id: int, transcript: Transcript) -> list[tuple[str, str]]:
    """Each side's name and colour, in batting order. In a clash, the second named changes."""
    saved, worn = store.teams.colours(game_id), dict[str, str]()
    for player in (0, 1):
        name = transcript.teams[transcript.side_of(player)].name
        own = saved.get(name) or COLOURS.get(name.casefold().removesuffix("s"))
        choices = (own, _USUAL[player], _USUAL[1 - player])
        worn[name] = next(each for each in choices if each and each not in worn.values())
    return [(team.name, worn[team.name]) for team in transcript.teams]
