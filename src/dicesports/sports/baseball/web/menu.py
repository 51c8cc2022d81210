from typing import ClassVar

from dicesports.sports.baseball.engine.half import counts_outs
from dicesports.sports.baseball.sport import Baseball
from dicesports.web.menu import GameMenu


class BaseballMenu(GameMenu):
    featured = ("baseball", "baseball-even-odd")
    quick_label = "3 innings"
    quick_settings: ClassVar = {"innings": 3}
    value_labels: ClassVar = {"force": "When forced", "bases": "As the batter"}
    none_labels: ClassVar = {"mercy": "No mercy rule"}

    def level_words(self, rules: Baseball) -> tuple[str, str]:
        if rules.choices:
            return super().level_words(rules)
        return "keeps each pitcher on for as long as it may", "does the same"

    def picture(self, rules: Baseball) -> str:
        return "baseball/diamond.svg" if counts_outs(rules) else "baseball/even-odd.svg"
