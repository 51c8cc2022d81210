"""What playing in the terminal asks of a sport."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from dicesports.cli.playing.pictures import side_by_side
from dicesports.core.events import Step
from dicesports.play.due import Due
from dicesports.registry import Part
from dicesports.views.choices import Questions
from dicesports.views.scoreboard import Json

HINT_HELP = "Hint: each option's chance of winning"


class TerminalView(Part):
    """Where a method takes `options`, they are those due, followed by any that are open late."""

    module = "views.terminal"
    # The keys that play on, and what each plays to the end of.
    skips: ClassVar[Mapping[str, str]] = {"i": "turn"}
    # The style of the commentary for each kind of moment.
    styles: ClassVar[Mapping[str, str]] = {}
    # What to call the choices that playing on stops for, if `choice_help` has "a" to pass them.
    stops_for = "each choice"
    # Whether its pictures name the lasting options that have been taken.
    names_options = False

    def when_and_score(self, game: Any, step: Step) -> tuple[str, str]:
        """The two short columns that begin a line of commentary."""
        return str(step.before.turn + 1), "-".join(map(str, step.after.totals))

    def pictures(self, game: Any, board: Json, dice: list[list[str]]) -> list[str]:
        """The lines under the score. `dice` holds a column of big dice, if any are wanted."""
        return side_by_side(dice)

    def option_line(self, game: Any, option: str) -> str:
        """An option, as a list or a hint shows it."""
        return str(Questions.of(game.rules.sport).option(game, option)["label"])

    def own_question(self, game: Any, due: Due) -> list[str]:
        """Lines to ask with in place of the usual question and list, if the sport has any."""
        return []

    def keys(self, options: Sequence[str]) -> dict[str, str]:
        """The options, by the key that takes each."""
        return {str(number): option for number, option in enumerate(options, 1)}

    def late_keys(self, options: Sequence[str], late: Sequence[str]) -> list[str]:
        """Reminders of the keys that take the late options."""
        return [f"{key} {option}" for key, option in self.keys(options).items() if option in late]

    def option_for(self, typed: str, options: Sequence[str], real_dice: bool) -> str | None:
        """The option that a key or a line takes. With real dice, a number is a roll."""
        known = self.keys(options)
        known |= {option: option for option in known.values()}
        return None if real_dice else known.get(typed.casefold())

    def choice_help(self, rules: Any) -> dict[str, str]:
        """The help for each key that concerns this game's choices."""
        return {"h": HINT_HELP} if rules.has_decisions else {}
