"""What a screen asks of a sport: its pauses, questions, scoreboard, menus and terminal."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from dicesports.core.events import Event, Step
from dicesports.core.match import options
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.registry import SPORTS, Part
from dicesports.rulefile.loading import Listing
from dicesports.text import listed, sentence
from dicesports.wording.how_to_play import option_label

Json = dict[str, Any]


HINT_HELP = "Hint: each option's chance of winning"

# The headings of the games that ship and are our own, by their group in `games --json`.
OUR_GROUPS = {"choices": "Games of choices", "players": "Real teams"}


class Manner(NamedTuple):
    """How a choice before a roll is put to a person."""

    # "beside" Roll, as a few buttons of which one is selected. "folded" behind one small button.
    # On the "field", for a choice that comes alone, where playing on stops for it.
    # Roll takes the selected option of all those, but a choice put "outright" must be answered.
    shown: Literal["beside", "folded", "field", "outright"] = "beside"
    # Whether its first option is just to play on. Then no review judges that option, and the
    # computer's innings doesn't wait for the choice.
    quiet: bool = False


class Due(NamedTuple):
    """The toss's choice, a roll, or a choice in play that a person must make."""

    # "toss", "roll", or the kind of the choice.
    kind: str
    side: int
    # Whether a person acts. Any player may tell the computer to roll.
    person: bool
    options: tuple[str, ...] = ()
    # The option to take for a person who just wants to get on.
    usual: str = ""
    # A choice about the roll just made must be answered before play goes on.
    about_roll: bool = False
    # A choice before a roll need not be answered, since rolling takes the usual option.
    before_roll: bool = False
    # As in `Manner`. The toss, and any choice that must be answered, is put outright.
    shown: str = "outright"


class TerminalView:
    """Where a method takes `options`, they are those due, followed by any that are open late."""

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
        return dice[0] if dice else []

    def option_line(self, game: Any, option: str) -> str:
        """An option, as a list or a hint shows it."""
        return str(Screen.of(game.rules.sport).option(game, option)["label"])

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


class Screen(Part):
    """Where a method words a choice, `game.position` is at it. It may lie just ahead."""

    part = "screen"
    # The published games, which lead every list. With none named, the sport's first game does.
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
    # Each of its own kinds of choice, in words that can follow "must first choose".
    topics: ClassVar[Mapping[str, str]] = {}
    # The label of each option that is still open after its roll was kept.
    late_labels: ClassVar[Mapping[str, str]] = {}

    def ends_over(self, event: Event) -> bool:
        """Whether this ends an over, which is any stretch of play shorter than a turn."""
        return False

    def manner(self, rules: Any, kind: str) -> Manner:
        return Manner()

    def usual(self, rules: Any, position: Position) -> str:
        """The option that is selected for a person who has picked none. It must not be slow."""
        return options(rules, position)[0]

    def question(self, game: Any) -> str:
        """The choice that is due, in words that can follow a team's name."""
        if game.rules.choice_rule(game.position.choice.kind):
            return f"{topic_of(game.rules, game.position)}?"
        return "what will you do?"

    def title(self, game: Any, kind: str) -> str:
        """A word or two for a kind of choice. It labels the button of one that is folded."""
        own = game.rules.choice_rule(kind)
        return str(own.title) if own else sentence(kind.replace("-", " "))

    def option(self, game: Any, option: str) -> Json:
        """An option as it is offered. `lives` is a key that the JSON has for every sport.

        A folded option may add a `warning`, which a person reads before it is taken.
        """
        own = (each for choice in game.rules.choices for each in choice.options)
        found = next((each for each in own if each.word == option), None)
        label = option_label(found) if found else sentence(option.replace("-", " "))
        return {"option": option, "label": label, "note": "", "lives": 0}

    def board(self, game: Any, plain: Json) -> Json:
        """The sport's board, given the plain one."""
        return plain

    def play(self, event: Event) -> Json | None:
        """What the game page's field acts out for an event, if anything."""
        return None

    def score_kept(self, game: Any, side: int) -> int:
        """The score that a scorer has just added runs to."""
        return int(game.position.totals[side])

    def level_words(self, rules: Any) -> tuple[str, str]:
        """How the easy and the medium levels decide, in words that can follow their names."""
        medium = "plays for the runs, whatever the score"
        return "always takes the first option", medium if rules.choices else "uses rules of thumb"

    def picture(self, rules: Any) -> str:
        """The template that draws a featured game, as SVG shapes in a box of 260 by 110."""
        return "picture.svg"

    def terminal(self) -> TerminalView:
        return TerminalView()


def manner_of(rules: Rules, position: Position) -> Manner:
    assert position.choice
    if position.choice.rolled:
        return Manner("outright")
    return Screen.of(rules.sport).manner(rules, position.choice.kind)


def topic_of(rules: Rules, position: Position) -> str:
    """The choice that is due, in words that can follow "must first choose"."""
    assert position.choice
    if not (own := rules.choice_rule(position.choice.kind)):
        return Screen.of(rules.sport).topics.get(position.choice.kind, "what to do")
    offered = options(rules, position)
    return listed(
        (each.name.replace("-", " ") for each in own.options if each.word in offered), "or"
    )


def has_cards(name: str) -> bool:
    """Whether this game, of those that ship, is played with real players' cards."""
    return name.endswith("-cards")


def group_of(name: str, rules: Rules | Listing) -> str:
    """For one of the main games: "main", or one of `OUR_GROUPS`."""
    return "players" if has_cards(name) else "choices" if rules.choices else "main"


def shelves(main: Mapping[str, Rules | Listing]) -> dict[str, list[str]]:
    """The names of the main games by their headings. The first shelf leads every menu."""
    found: dict[str, list[str]] = {title: [] for title in ("Games", *OUR_GROUPS.values())}
    for sport in SPORTS:
        names = [name for name, rules in main.items() if rules.sport == sport]
        found["Games"] += Screen.of(sport).featured or names[:1]
        for name in (each for each in names if each not in found["Games"]):
            title = OUR_GROUPS.get(group_of(name, main[name]), f"More {sport}")
            found.setdefault(title, []).append(name)
    return found
