"""The commands that list games, explain them, and play them in the terminal."""

import sys
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dicesports.cli import options
from dicesports.cli.options import GameName, LineUps, Orders, Seed, Settings, TeamNames
from dicesports.cli.output import Json, asked_json, heading, is_interactive, line, say, working
from dicesports.cli.reports import print_report
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.reports import tabulate
from dicesports.text import printable, quoted, suggestion

if TYPE_CHECKING:
    from dicesports.club.storage.store import Store
    from dicesports.wording.how_to_play import HowToPlay

app = typer.Typer()
_GROUPS = {"house": "House rules", "own": "Your house rules"}
Odds = Annotated[bool, typer.Option("--odds/--no-odds", help="Show the live win chance.")]
Pace = Annotated[
    float | None,
    typer.Option(min=0, max=10, metavar="SECONDS", help="The pause between rolls that play on."),
]


@app.command()
def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            help="A game's name or the path of a rules file. Default: choose from a list.",
            autocompletion=options.complete_game,
        ),
    ] = None,
    computer: Annotated[
        Literal["first", "second", "both"] | None,
        typer.Option(
            case_sensitive=False, help="Which of the sides, as named, the computer plays."
        ),
    ] = None,
    level: options.Level = "medium",
    real_dice: options.RealDice = False,
    settings: Settings = None,
    teams: TeamNames = None,
    players: LineUps = None,
    orders: Orders = None,
    starters: options.Starters = None,
    swaps: options.Swaps = None,
    toss: Annotated[
        bool | None,
        typer.Option(
            "--toss/--no-toss",
            help="Without a toss the first side bats first. By default there is one where the"
            " game has one, unless the dice are real.",
        ),
    ] = None,
    seed: Seed = None,
    odds: Odds = True,
    pace: Pace = None,
) -> Json:
    """Play a game in the terminal.

    Space rolls, and ? lists the other keys. The game is saved after every roll.
    """
    from dicesports.analysis.best_play.computer import check_level
    from dicesports.play.new_game import begin, new_transcript

    if game is None and (game := _choose_game()) is None:
        raise typer.Exit
    rules, sides = options.game_from(game, settings, teams, players, orders, starters, swaps)
    level = level.casefold()
    check_level(level)
    first, second = (level if computer in (side, "both") else None for side in ("first", "second"))
    transcript = new_transcript(
        rules,
        sides,
        computers=(first, second),
        real_dice=real_dice,
        toss=rules.first == "toss" and not real_dice if toss is None else toss,
        seed=seed,
    )
    with options.open_store() as store:
        return _play(store, begin(store, transcript), odds, pace)


@app.command()
def resume(
    game_id: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="Default: the game last played.")
    ] = None,
    odds: Odds = True,
    pace: Pace = None,
) -> Json:
    """Carry on with a saved game."""
    from dicesports.rulefile.catalogue import shipped_games

    with options.open_store() as store:
        if game_id is None:
            unfinished = store.history(1, owner="", finished=False)
            if not unfinished:
                first = next(iter(shipped_games()))
                raise DiceSportsError(f"No game is in progress. Start one: dicesports play {first}")
            game_id = unfinished[0].id
        return _play(store, game_id, odds, pace)


def _play(store: "Store", game_id: int, odds: bool, pace: float | None) -> Json:
    from dicesports.cli.playing.loop import play_saved
    from dicesports.wording.scorer import scorebook

    return {"id": game_id} | scorebook(play_saved(store, game_id, odds, pace))


def _choose_game() -> str | None:
    """The name chosen, or None for none. With nobody to ask, the error lists the games."""
    from dicesports.cli.playing.display import read_line

    games = [(title, game) for title, game in catalogue() if "problem" not in game]
    names = [game["name"] for _, game in games]
    if asked_json.get() or not is_interactive():
        listed = "\n".join(f"  {name}" for name in names)
        raise DiceSportsError(f"Name a game, as in: dicesports play {names[0]}\n{listed}")
    room = min(max(map(len, names)), 24)
    for at, (title, game) in enumerate(games):
        if not at or title != games[at - 1][0]:
            say(title, "bold")
        say(game["title"], first=f"{at + 1:>3}  {game['name']:<{room}}  ")
    answers: dict[str, str] = {name.casefold(): name for name in names}
    answers |= {str(at): name for at, name in enumerate(names, 1)}
    while True:
        print(f"Which game? Its number or name · Enter {names[0]} · q quit > ", end="", flush=True)
        typed = read_line()
        line()
        if typed is None or typed.casefold() in ("q", "quit"):
            return None
        if name := answers.get(typed.casefold() or "1"):
            return name
        say(f"{quoted(typed)} is not on the list. {suggestion(typed, names)}", "yellow")


@app.command()
def games() -> Json:
    """List the games."""
    found = list(catalogue())
    room = min(max(len(game["name"]) for _, game in found), 24)
    for title, listed in groupby(found, lambda each: each[0]):
        say(title, "bold")
        for _, game in listed:
            about = game.get("problem") or game["about"] or game["title"]
            say(about, first=f"  {game['name']:<{room}}  ", hang=" " * (room + 4))
        line()
    say("Learn one with 'dicesports rules GAME', and play it with 'dicesports play GAME'.")
    return {"games": [game for _, game in found]}


def catalogue() -> Iterator[tuple[str, Json]]:
    """Each game with its heading, in the order of the menus."""
    from dicesports.play.screen import group_of, shelves
    from dicesports.rulefile.catalogue import house_games, main_games, own_games
    from dicesports.rulefile.loading import load

    main = {name: load(path) for name, path in main_games().items()}
    for title, shelf in shelves(main).items():
        for name in shelf:
            yield title, {"name": name, "group": group_of(name, main[name])} | _about(main[name])
    for (group, title), paths in zip(_GROUPS.items(), (house_games(), own_games()), strict=True):
        for name, path in paths.items():
            entry = {"name": printable(name), "group": group}
            try:
                yield title, entry | _about(load(path))
            except DiceSportsError:
                problem = "This file has problems: 'dicesports check' lists them."
                yield title, entry | {"problem": problem}


def _about(rules: Rules) -> Json:
    keys = ("title", "sport", "about", "source")
    return {key: getattr(rules, key) for key in keys} | {"settings": dict(rules.settings)}


@app.command()
def rules(
    game: GameName,
    settings: Settings = None,
    teams: options.CardTeams = None,
    orders: options.Orders = None,
    starters: options.Starters = None,
    swaps: options.Swaps = None,
    toml: Annotated[bool, typer.Option("--toml", help="Show the whole rules file.")] = False,
) -> Json:
    """Show how to play a game, with its chart."""
    from dicesports.rulefile.editing import whole
    from dicesports.wording.how_to_play import guide, has_strategy_card

    chosen = options.rules_with_cards(game, settings, teams, orders, starters, swaps)
    if toml:
        from dicesports.rulefile.writer import to_toml

        if not asked_json.get():
            # TOML is UTF-8 whatever the terminal is.
            sys.stdout.buffer.write(to_toml(whole(chosen)).encode())
        return {"name": chosen.name} | whole(chosen)
    how = guide(chosen)
    _print_guide(how)
    line_ups = {}
    if options.has_cards(chosen):
        from dicesports.cli import card_sets

        card_sets.print_line_ups(chosen)
        line_ups = {"teams": card_sets.line_ups_json(chosen)}
    strategy = _show_strategy(chosen) if has_strategy_card(chosen) else {}
    heading("Settings, changed with --set KEY=VALUE")
    for key, setting in chosen.offered.items():
        say(f"{key}={chosen.settings[key]}: {setting.about} ({setting.allowed}).", first="- ")
    line()
    say("A ruling is our choice, where the published rules are silent or unclear.")
    if how.source:
        say(f"Source: {how.source.rstrip('.')}.")
    charts = [c._asdict() | {"rows": [row._asdict() for row in c.rows]} for c in how.charts]
    points = [
        {"section": section.title, "text": point.text, "ruling": point.ruling}
        for section in how.sections
        for point in section.points
    ]
    explained = {"charts": charts, "rules": points} | strategy | line_ups
    return {"name": chosen.name} | _about(chosen) | explained


def _show_strategy(chosen: Rules) -> Json:
    from dicesports.analysis.strategy_card import strategy_card

    with working("Working out the strategy card"):
        card, lines = strategy_card(chosen), []
    heading("Strategy card")
    say(card.note)
    for advice in card.advice:
        say(advice.title, "bold")
        for number, (each, words) in enumerate(zip(advice.lines, advice.words, strict=True), 1):
            say(" ".join(words), first=f"  {number}. ")
            lines.append({"section": advice.title, "option": each.option, "text": " ".join(words)})
    return {"strategy": {"note": card.note, "lines": lines}}


def _print_guide(how: "HowToPlay") -> None:
    say(how.title, "bold")
    if how.about:
        say(how.about)
    for grid in how.grids:
        heading(grid.title)
        say(grid.how)
        rows = [(row.title, *row.results) for row in grid.rows]
        risks = [
            f"{row.title}: {how.risks[row.name]}" for row in grid.rows if row.name in how.risks
        ]
        head = ("", *grid.faces)
        print_report(tabulate("", head, rows, risks, words=range(len(head))))
    for chart in how.lone_charts:
        heading(chart.title)
        say(f"{chart.how} {how.risks.get(chart.name, '')}".strip())
        print_report(chart.report(""))
    for section in how.sections:
        heading(section.title)
        for point in section.points:
            say(f"Ruling: {point.text}" if point.ruling else point.text, first="- ")
