"""What the two sides wear."""

from dicesports.club import teams
from dicesports.club.names import COLOURS
from dicesports.club.store import Store
from dicesports.match.record import Record

_USUAL = (COLOURS["red"], COLOURS["blue"])


def kits(store: Store, game_id: int, record: Record) -> list[tuple[str, str]]:
    """Each side's name and colour, in batting order. In a clash, the second named changes."""
    saved, worn = teams.colours(store, game_id), dict[str, str]()
    for player in (0, 1):
        name = record.teams[record.side_of(player)].name
        own = saved.get(name) or COLOURS.get(name.casefold().removesuffix("s"))
        choices = (own, _USUAL[player], _USUAL[1 - player])
        worn[name] = next(each for each in choices if each and each not in worn.values())
    return [(team.name, worn[team.name]) for team in record.teams]
