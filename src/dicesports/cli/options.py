"""The arguments, options and help that several commands share, and what is made from them."""

import locale
import os
import re
import sys
import tomllib
from collections.abc import Sequence
from contextvars import copy_context
from functools import cache
from inspect import signature
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from dicesports import limits
from dicesports.cli.output import asked_json, print_json, warn, working
from dicesports.core.rules import Rules
from dicesports.core.teams import CARDS, Team, Teams, make_teams, reordered
from dicesports.errors import DiceSportsError, RollsError
from dicesports.files import asked_encoding, decode, read_bytes, read_within
from dicesports.home import database_file
from dicesports.registry import SPORTS, folder
from dicesports.text import quoted

if TYPE_CHECKING:
    from dicesports.cards.games import Changes
    from dicesports.cards.sets import CardTeam
    from dicesports.club.storage.store import Store
    from dicesports.core.game import Game


def complete_game(incomplete: str) -> list[str]:
    from dicesports.rulefile.catalogue import own_games, shipped_games

    return [name for name in shipped_games() | own_games() if name.startswith(incomplete)]


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help="A game's name (see 'dicesports games') or the path of a rules file.",
        autocompletion=complete_game,
    ),
]
GameId = Annotated[
    int, typer.Argument(metavar="ID", help="A saved game's number (see 'dicesports history').")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting, such as innings=3."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]
TeamNames = Annotated[
    list[str] | None,
    typer.Option(
        "--team",
        metavar="NAME",
        help="A side's name, a saved team or, in a game with cards, SET/TEAM. Once for each side.",
    ),
]
CardTeams = Annotated[
    list[str] | None,
    typer.Option("--team", metavar="SET/TEAM", help="In a game with cards, once for each side."),
]
Starters = Annotated[
    list[str] | None,
    typer.Option(
        "--starter",
        "--attack",
        metavar="A,B,...",
        help="With cards: who is to pitch or bowl for a side, the first to start.",
    ),
]
Swaps = Annotated[
    list[str] | None,
    typer.Option("--swap", metavar="OUT=IN", help="With cards: bat one player in another's place."),
]
LineUps = Annotated[
    list[str] | None,
    typer.Option(
        "--players",
        metavar="A,B,...",
        help="A side's players in batting order. Give it once for each side.",
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it is there.")]
Level = Annotated[
    str, typer.Option(metavar="easy|medium|perfect", help="How well the computer decides.")
]
Sport = Annotated[str | None, typer.Option(metavar="|".join(SPORTS), help="One sport only.")]
Paper = Annotated[
    str | None, typer.Option(metavar="a4|letter", help="Default: what your country uses.")
]
RealDice = Annotated[bool, typer.Option("--real-dice", help="Type what you roll.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]
CsvFile = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Write it for a spreadsheet.")
]
Orders = Annotated[
    list[str] | None,
    typer.Option(
        "--order",
        metavar="3,1,...",
        help="Move a side's players, by number or name, to the top of its batting order.",
    ),
]


def output_option(default: str, metavar: str = "FILE") -> Any:
    return typer.Option("--output", "-o", metavar=metavar, help=f"Default: {default}.")


def open_store() -> "Store":
    """SQLite is imported only here, so that commands which save nothing start sooner."""
    from dicesports.club.storage.store import Store

    return Store()


def can_ask() -> bool:
    """Whether there is someone at a terminal to answer."""
    return bool(sys.stdin) and sys.stdin.isatty()


def confirm(question: str, yes: bool) -> None:
    """Ask before something is lost, where there is someone to ask."""
    if not yes and can_ask():
        typer.confirm(question, abort=True, err=True)


def paper_or_usual(paper: str | None) -> str:
    from dicesports.export.paper.sizes import usual_paper

    return paper or usual_paper(os.environ.get("LC_PAPER") or locale.setlocale(locale.LC_CTYPE))


def changes_from(settings: list[str] | None) -> dict[str, str]:
    return dict(pair("--set takes key=value, such as innings=3", each) for each in settings or ())


def pair(usage: str, typed: str) -> tuple[str, str]:
    """The two sides of the first = in an option's value."""
    left, equals, right = typed.partition("=")
    if not equals:
        raise DiceSportsError(f"{usage}, not {quoted(typed)}.")
    return left, right


def rules_from(game: str, settings: list[str] | None = None) -> Rules:
    from dicesports.rulefile.loading import load

    return load(game, changes_from(settings))


def sides_named(rules: Rules, names: list[str] | None, line_ups: list[str] | None) -> list[Team]:
    """As given, unchecked. A saved team's name brings its players, unless others are given."""
    given = zip_longest(names or (), line_ups or (), fillvalue="")
    sides = [Team(name, tuple(order.split(",")) if order else ()) for name, order in given]
    if any(not side.players for side in sides) and database_file().exists():
        with open_store() as store:
            for at, side in enumerate(sides):
                if not side.players and (saved := store.teams.find(side.name, rules.sport)):
                    sides[at] = saved.team
    return sides


def game_from(
    game: str,
    settings: list[str] | None,
    names: list[str] | None,
    line_ups: list[str] | None = None,
    orders: list[str] | None = None,
    starters: list[str] | None = None,
    swaps: list[str] | None = None,
) -> tuple[Rules, Teams]:
    """The rules and the teams together, since in a game with cards the teams change the rules."""
    rules = rules_from(game, settings)
    if has_cards(rules):
        from dicesports.cards.games import card_teams, set_up

        if line_ups and orders:
            raise DiceSportsError("With cards, --players and --order do the same. Give one.")
        typed = orders or line_ups, starters, swaps
        changes = line_up_changes(card_teams(rules, names or ()), *typed) if any(typed) else ()
        return set_up(rules, names or (), changes, changes_from(settings))
    if starters or swaps:
        raise needs_cards(rules, "--starter, --attack and --swap are")
    warn_of_sets(rules, names or [])
    sides = list(make_teams(rules, sides_named(rules, names, line_ups)))
    if len(orders or ()) > 2:
        raise DiceSportsError("Give --order once for each side, and no more.")
    for side, order in enumerate(orders or ()):
        sides[side] = reordered(rules, sides[side], order.split(",")) if order else sides[side]
    return rules, (sides[0], sides[1])


def rules_with_cards(
    game: str,
    settings: list[str] | None,
    names: list[str] | None,
    orders: list[str] | None = None,
    starters: list[str] | None = None,
    swaps: list[str] | None = None,
) -> Rules:
    """For a command to which teams matter only if they have cards."""
    if not (names or orders or starters or swaps):
        return rules_from(game, settings)
    rules, _ = game_from(game, settings, names, None, orders, starters, swaps)
    if not has_cards(rules):
        raise needs_cards(rules, "Here, teams and their line-ups are")
    return rules


def has_cards(rules: Rules) -> bool:
    return CARDS in rules.document


def needs_cards(rules: Rules, subject: str) -> DiceSportsError:
    from dicesports.cards.sport import Cards

    game = Cards.of(rules.sport).game
    such_as = f", such as {game}" if game else ""
    return DiceSportsError(f"{subject} for a game with cards{such_as}. {rules.title} has none.")


def warn_of_sets(rules: Rules, names: list[str]) -> None:
    """In a game without cards, SET/TEAM is only a name, which is seldom what was meant."""
    if slashed := [name for name in names if "/" in name]:
        from dicesports.cards.library import all_sets, spelt

        if any(spelt(name.partition("/")[0]) in all_sets() for name in slashed):
            warn(str(needs_cards(rules, "SET/TEAM is only a name here. Real teams are")))


def read_input(file: str, limit: int, what: str) -> bytes:
    """A file's content, or standard input's for `-`."""
    if file != "-":
        return read_bytes(Path(file), limit)
    if sys.stdin is None:
        raise DiceSportsError(f"Standard input is closed. Name a file of {what}.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Type the {what}, then {end} on a line of its own.", file=sys.stderr)
    return read_within(sys.stdin.buffer, limit, "The input")


def enter_rolls(game: "Game", file: str) -> None:
    from dicesports.core.notation import enter

    name = "" if file == "-" else file
    text = decode(read_input(file, limits.ROLLS_FILE, "rolls"), name or "The input")
    try:
        with working("Scoring"):
            enter(game, text)
    except RollsError as error:
        raise RollsError(f"{name}: {error}" if name else str(error)) from None


def line_up_changes(
    teams: "Sequence[CardTeam]",
    orders: list[str] | None,
    starters: list[str] | None,
    swaps: list[str] | None,
) -> "list[Changes]":
    """A value is for the side in its place, unless it names a player whom only the other has."""
    from dicesports.cards import library
    from dicesports.cards.games import Changes

    def side_of(value: str, place: int) -> int:
        names = [each for each in value.replace("=", ",").split(",") if not each.isdecimal()]
        known = [sum(bool(library.matches(each, team.players)) for each in names) for team in teams]
        return 1 - place if known[1 - place] > known[place] else place

    def by_side(values: Sequence[str], flag: str) -> list[list[str]]:
        sides = [side_of(value, place) for place, value in enumerate(values[:2])]
        given = {side: value for side, value in zip(sides, values, strict=False) if value.strip()}
        if len(given) < sum(bool(value.strip()) for value in values):
            raise DiceSportsError(f"Give {flag} once for each side, with commas between players.")
        return [given[side].split(",") if side in given else [] for side in (0, 1)]

    swapped: list[list[tuple[str, str]]] = [[], []]
    for place, value in enumerate(swaps or ()):
        for swap in filter(str.strip, value.split(",")):
            leaving, _, coming = swap.partition("=")
            if not (leaving.strip() and coming.strip()):
                raise DiceSportsError(f"--swap takes two players as OUT=IN, not {quoted(swap)}.")
            swapped[side_of(swap, min(place, 1))].append((leaving, coming))
    batting = by_side(orders or (), "--order")
    fielding = by_side(starters or (), "--starter or --attack")
    return [Changes(*each) for each in zip(batting, fielding, swapped, strict=True)]


def _examples(context: Any) -> str:
    """The lines that examples.toml has for this command, here and in each sport's folder."""
    name = " ".join(context.command_path.split()[1:])
    files = (each / "examples.toml" for each in (Path(__file__).parent, *map(folder, SPORTS)))
    found = [tomllib.loads(file.read_text("utf-8")) for file in files if file.exists()]
    lines = "".join(f"\n  {line}" for examples in found for line in examples.get(name, ()))
    return f"\n\n\b\nExamples:{lines}" if lines else ""


@cache
def _shared_options() -> list[Any]:
    """Typer makes options only from a function's signature."""
    only_json = typer.Option("--json", help="Write JSON, and nothing else.")
    about = "A text file's encoding, such as cp1250, if its letters come out wrong."

    def command(
        as_json: Annotated[bool, only_json] = False,
        encoding: Annotated[str, typer.Option(metavar="NAME", help=about)] = "",
    ) -> None: ...

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(command)
    return typer.main.get_command(app).params


class Command(TyperCommand):
    """One that returns something takes --json, which prints that in place of its words.

    One that may read a user's text file takes --encoding.
    """

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        as_json, encoding = _shared_options()
        if signature(named["callback"]).return_annotation is not None:
            self.params.append(as_json)
        places = (each for each in self.params if each.param_type_name == "argument")
        if any(re.search("GAME|FILE|SOURCE", each.metavar or "") for each in places):
            self.params.append(encoding)

    def invoke(self, ctx: Any) -> None:
        def run() -> None:
            asked_json.set(ctx.params.pop("as_json", False))
            asked_encoding.set(ctx.params.pop("encoding", ""))
            keys = TyperCommand.invoke(self, ctx)
            if asked_json.get():
                print_json(keys)

        # What is set for this command ends with it.
        copy_context().run(run)

    def get_help(self, ctx: Any) -> str:
        self.help = f"{self.help}{_examples(ctx)}"
        return super().get_help(ctx)

    def parameter(self, name: str) -> Any:
        return next(each for each in self.params if each.name == name)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        self.help = f"{self.help}{_examples(ctx)}"
        return super().get_help(ctx)
