from typing import Annotated, Literal

import typer

from dicesports.cli import options
from dicesports.cli.options import AsJson, Force, GameName, Settings
from dicesports.cli.output import line, print_json, say
from dicesports.errors import DiceSportsError, RulesError
from dicesports.text import percent, plural

app = typer.Typer()
_MOST_COMPARED = 8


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
    if not 2 <= len(games) <= _MOST_COMPARED:
        raise DiceSportsError(f"Give from 2 to {_MOST_COMPARED} games, not {len(games)}.")
    from dicesports.rulefile.loading import with_settings

    loaded, changes = list(map(options.rules_from, games)), options.changes_from(settings)
    known = {key for rules in loaded for key in rules.offered}
    # A setting that none of them has is passed on, to be refused in the usual words.
    loaded = [
        with_settings(r, {k: v for k, v in changes.items() if k in r.offered or k not in known})
        for r in loaded
    ]

    from dicesports.analysis.describe import describing
    from dicesports.cli.describing import print_descriptions

    found = list(map(describing.describe, loaded))
    if as_json:
        print_json({"games": list(map(describing.as_json, found))})
        return
    names = [rules.name for rules in loaded]
    names = [f"{n} ({at})" if names.count(n) > 1 else n for at, n in enumerate(names, 1)]
    say(" v ".join(rules.title for rules in loaded), "bold")
    print_descriptions(found, names)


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
