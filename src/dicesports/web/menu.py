"""How the browser offers a sport's games: on the home page, and in forms."""

from collections.abc import Mapping
from typing import Any, ClassVar

from dicesports.registry import Part


class GameMenu(Part):
    module = "web.menu"
    # The games that lead the home page. With none named, the sport's first game does.
    featured: ClassVar[tuple[str, ...]] = ()
    # The button that starts a short game, if there is one, and the settings that make it short.
    quick_label = ""
    quick_settings: ClassVar[Mapping[str, int]] = {}
    # Words for those values of the sport's settings that don't explain themselves.
    value_labels: ClassVar[Mapping[str, str]] = {}

    def picture(self, rules: Any) -> str:
        """The template that draws a featured game, as SVG shapes in a box of 260 by 110."""
        return "picture.svg"
