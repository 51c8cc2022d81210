"""How the browser offers a sport's games: on the home page, and in forms."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from dicesports.core.rules import Rules
from dicesports.registry import SPORTS, Part
from dicesports.rulefile.listing import Listing

Listed = TypeVar("Listed", Rules, Listing)

# The headings of the games that ship and are our own, by their group in `games --json`.
OUR_GROUPS = {"choices": "Games of choices", "players": "Real players"}


class GameMenu(Part):
    module = "web.menu"
    # The games that lead the home page. With none named, the sport's first game does.
    featured: ClassVar[tuple[str, ...]] = ()
    # The button that starts a short game, if there is one, and the settings that make it short.
    quick_label = ""
    quick_settings: ClassVar[Mapping[str, int]] = {}
    # Words for those values of the sport's settings that don't explain themselves.
    value_labels: ClassVar[Mapping[str, str]] = {}
    # What "none" means for a setting, where that is not "No limit".
    none_labels: ClassVar[Mapping[str, str]] = {}
    # What a form adds to a setting's own words.
    notes: ClassVar[Mapping[str, str]] = {}
    # The rare settings that bring decisions to a game which has none.
    deciding_settings: ClassVar[tuple[str, ...]] = ()

    def level_words(self, rules: Any) -> tuple[str, str]:
        """How the easy and the medium levels decide, in words that can follow their names."""
        medium = "plays for the runs, whatever the score"
        return "always takes the first option", medium if rules.choices else "uses rules of thumb"

    def picture(self, rules: Any) -> str:
        """The template that draws a featured game, as SVG shapes in a box of 260 by 110."""
        return "picture.svg"


def has_cards(name: str) -> bool:
    """Whether this game, of those that ship, is played with real players' cards."""
    return name.endswith("-cards")


def group_of(name: str, rules: Rules | Listing) -> str:
    """For one of the main games: "main", or one of `OUR_GROUPS`."""
    return "players" if has_cards(name) else "choices" if rules.choices else "main"


def shelves(main: Mapping[str, Listed]) -> tuple[dict[str, Listed], dict[str, dict[str, Listed]]]:
    """The games that lead every menu, and then the rest of the main games by their headings."""
    featured: dict[str, Listed] = {}
    groups: dict[str, dict[str, Listed]] = {title: {} for title in OUR_GROUPS.values()}
    for sport in SPORTS:
        games: dict[str, Listed] = {
            name: rules for name, rules in main.items() if rules.sport == sport
        }
        featured |= {name: games.pop(name) for name in GameMenu.of(sport).featured or [*games][:1]}
        for name, rules in games.items():
            title = OUR_GROUPS.get(group_of(name, rules), f"More {sport}")
            groups.setdefault(title, {})[name] = rules
    return featured, groups
