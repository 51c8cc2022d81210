from typing import ClassVar

from dicesports.sports.cricket.sport import Cricket
from dicesports.web.menu import GameMenu


class CricketMenu(GameMenu):
    featured = ("cricket", "owzthat")
    quick_label = "5 overs"
    quick_settings: ClassVar = {"overs": 5}

    def picture(self, rules: Cricket) -> str:
        return "cricket/stumps.svg" if rules.chart.cup.numeric else "cricket/long-dice.svg"
