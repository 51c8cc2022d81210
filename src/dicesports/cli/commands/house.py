from typing import Annotated, Literal

import typer

from dicesports.cli import options
from dicesports.cli.options import AsJson, Force, GameName, Settings
from dicesports.cli.output import line, print_json, say
from dicesports.errors import RulesError
from dicesports.text import percent, plural

app = typer.Typer()


@app.command()
def check(
    game: GameName,
    settings: Settings = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="If it is sound, keep it with the other games."),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """List a rules file's problems, or describe its game."""
    try:
        rules = options.rules_from(game, settings)
    except RulesError as error:
        if as_json:
            print_json({"sound": False, "problems": [each._asdict() for each in error.problems]})
        raise

    from dicesports import saving
    from dicesports.analysis.describe import describing
    from dicesports.cli.describing import print_descriptions
    from dicesports.rulefile.writing.own_files import place_for
    from dicesports.rulefile.writing.revising import draft_from, file_for

    found, unused = describing.describe(rules), list(describing.unused_parts(rules))
    kept = place_for(save) if save is not None else None
    if kept:
        saving.save(kept, file_for(draft_from(game, rules)), replace=force)
    if as_json:
        about = {"sound": True, "problems": [], "warnings": unused, "saved": kept and kept.stem}
        print_json(about | describing.as_json(found))
        return
    say(f"{rules.title}: no problems.", "bold")
    for warning in unused:
        say(f"But note: {warning}", "yellow")
    print_descriptions([found], ["This game"])
    if kept:
        say(f"Saved. Play it with: dicesports play {kept.stem}", "bold")


@app.command()
def compare(
    games: Annotated[
        list[str],
        typer.Argument(
            metavar="GAME GAME...",
            help="Names or rules files.",
            autocompletion=options.complete_game,
        ),
    ],
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Set games side by side, with their scores overlaid.

    A setting applies to every game that has it.
    """
    from dicesports import api
    from dicesports.cli.describing import print_descriptions

    found = api.compare(games, settings=options.changes_from(settings))
    if as_json:
        print_json({"games": found.games})
        return
    say(" v ".join(each["title"] for each in found.games), "bold")
    print_descriptions(found._found, found.names)


@app.command("head-start")
def head_start(
    game: GameName,
    chance: Annotated[str, typer.Option(metavar="PERCENT", help="The chance to give.")] = "70%",
    side: Annotated[
        Literal["first", "second"], typer.Option(help="Who gets it, in batting order.")
    ] = "first",
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Find the head start that gives a side a chance of winning."""
    rules = options.rules_from(game, settings)

    from dicesports.analysis.describe.head_start import read_chance, size
    from dicesports.cli.solving import wait_for_solver

    wanted = read_chance(chance)
    wait_for_solver(rules)
    found = size(rules, int(side == "second"), wanted)
    if as_json:
        print_json(found._asdict() | {"settings": found.settings})
        return
    how = f" (simulated, ±{percent(found.error)})" if found.error else ""
    say(
        f"A head start of {plural(found.runs, 'run')} gives the side batting {side} a"
        f" {percent(found.chance)} chance of winning{how}."
    )
    line(f"Play it with: --set head_start_{side}={found.runs}")
