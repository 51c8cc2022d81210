"""The fields that several forms share."""

from collections.abc import Mapping, Sequence

from starlette.requests import Request

from dicesports.core.rules import Rules
from dicesports.core.teams import Team
from dicesports.web.access import is_owner, store_of


def settings_in(given: Mapping[str, str], rules: Rules) -> dict[str, str]:
    """A form's settings. For one that may be "none", such as a limit, an empty box means that."""
    found = {}
    for key, setting in rules.offered.items():
        value = given.get(f"set-{key}")
        if value is not None and (value.strip() or "none" in setting.choices):
            found[key] = value.strip() or "none"
    return found


def sides_in(request: Request, given: Mapping[str, str], sport: str) -> list[Team]:
    """A form's two teams. A saved team's name brings its players."""
    sides = []
    for player in (0, 1):
        name = given.get(f"team-{player}", "")
        players = tuple(given.get(f"players-{player}", "").rstrip().splitlines())
        saved = store_of(request).teams.find(name, sport) if is_owner(request) else None
        sides.append(_completed(players, saved.team) if saved else Team(name, players))
    return sides


def _completed(typed: Sequence[str], team: Team) -> Team:
    """A saved team in this order, with its other players in the places left empty."""
    numbers = {Team("").player(place) for place in range(1, len(team.players) + 1)}
    named = ["" if name.strip() in numbers else name.strip() for name in typed]
    named += [""] * (len(team.players) - len(named))
    placed = {name.casefold() for name in named}
    others = (name for name in team.players if name.casefold() not in placed)
    return Team(team.name, tuple(name or next(others, "") for name in named))
