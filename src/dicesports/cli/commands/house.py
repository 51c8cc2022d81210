"""The commands for house rules: check, compare, head-start and tune."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import dicesports
from dicesports import saving
from dicesports.analysis.sport import Analysis
from dicesports.cli import options
from dicesports.cli.options import Command, Force, GameName, Settings
from dicesports.cli.output import Json, asked_json, line, print_json, say, wait_for_solver, working
from dicesports.cli.reports import print_blocks, show_result
from dicesports.errors import DiceSportsError, RulesError
from dicesports.registry import SPORTS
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
) -> Json:
    """List a rules file's problems, or describe its game."""
    try:
        rules = options.rules_from(game, settings)
    except RulesError as error:
        if asked_json.get():
            problems = [each._asdict() for each in error.problems]
            print_json({"sound": False, "problems": problems})
        raise

    from dicesports.analysis import describing
    from dicesports.rulefile.revising import draft_from, file_for, place_for

    with working("Working out its figures"):
        found, unused = describing.describe(rules), list(describing.unused_parts(rules))
    kept = place_for(save) if save is not None else None
    if kept:
        saving.save(kept, file_for(draft_from(game, rules)), replace=force)
    say(f"{rules.title}: no problems.", "bold")
    for warning in unused:
        say(f"But note: {warning}", "yellow")
    if not asked_json.get():
        from dicesports.views.results import descriptions

        print_blocks(descriptions([found], ["This game"]))
    if kept:
        say(f"Saved. Play it with: dicesports play {kept.stem}", "bold")
    about = {"sound": True, "problems": [], "warnings": unused, "saved": kept and kept.stem}
    return about | describing.as_json(found)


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
) -> Json:
    """Set games side by side, with the chance of each score.

    A setting applies to every game that has it.
    """
    with working("Comparing"):
        found = dicesports.compare(games, settings=options.changes_from(settings))
    return show_result(found)


@app.command("head-start")
def head_start(
    game: GameName,
    chance: Annotated[str, typer.Option(metavar="PERCENT", help="The chance to give.")] = "70%",
    side: Annotated[
        Literal["first", "second"], typer.Option(help="Who gets it, in batting order.")
    ] = "first",
    settings: Settings = None,
) -> Json:
    """Find the head start that gives a side a chance of winning."""
    rules = options.rules_from(game, settings)

    from dicesports.analysis.winning import head_start_for, read_chance

    wanted = read_chance(chance)
    wait_for_solver(rules)
    with working("Searching"):
        found = head_start_for(rules, int(side == "second"), wanted)
    how = f" (simulated, ±{percent(found.error)})" if found.error else ""
    say(
        f"A head start of {plural(found.runs, 'run')} gives the side batting {side} a"
        f" {percent(found.chance)} chance of winning{how}."
    )
    line(f"Play it with: --set head_start_{side}={found.runs}")
    return found._asdict() | {"settings": found.settings}


class _ListsRealRates(Command):
    def get_help(self, ctx: Any) -> str:
        real = (each.names[0] for sport in SPORTS for each in Analysis.of(sport).measures.real)
        self.parameter("like").metavar = "|".join(real)
        return super().get_help(ctx)


@app.command(cls=_ListsRealRates)
def tune(
    game: GameName,
    like: Annotated[str | None, typer.Option(help="Aim at a real competition's rates.")] = None,
    mean: Annotated[float | None, typer.Option(metavar="RUNS", help="Aim at a mean score.")] = None,
    rolls: Annotated[float | None, typer.Option(metavar="N", help="Aim at rolls a game.")] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="N", help="Aim at a game's length with real dice.")
    ] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="2d6", help="The dice you own: 2, d20, d6+d8.")
    ] = None,
    read: Annotated[
        str | None, typer.Option(metavar="in-order|low-first|sum", help="How they are read.")
    ] = None,
    second_roll: Annotated[
        bool, typer.Option("--second-roll", help="Let a few rolls lead to a table of rare plays.")
    ] = False,
    locks: Annotated[
        list[str] | None,
        typer.Option("--lock", metavar="ROLL[=PLAY]", help="Keep a row as it is, or fix its play."),
    ] = None,
    settings: Settings = None,
    title: Annotated[str | None, typer.Option(help="What the new game is called.")] = None,
    output: Annotated[Path | None, options.output_option("GAME-tuned.toml")] = None,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep it with the other games instead.")
    ] = None,
    force: Force = False,
) -> Json:
    """Write the chart that comes closest to a target.

    With no target, it aims at the real sport's rates.
    """
    from dicesports.rulefile.revising import draft_from, place_for

    rules = options.rules_from(game, settings)
    if output and save is not None:
        raise DiceSportsError("Give -o or --save, not both.")
    path = place_for(save) if save is not None else output or Path(f"{rules.name}-tuned.toml")
    saving.check_free(path, replace=force)

    with working("Searching", "Nothing was written."):
        found = dicesports.tune(
            draft_from(game, rules),
            like=like,
            mean=mean,
            rolls=rolls,
            minutes=minutes,
            dice=dice,
            read=read,
            second_roll=second_roll,
            locks=locks or (),
            title=title,
        )
    saving.save(path, found.toml, replace=force)
    keys = {"file": str(path)} | show_result(found)
    line(f"Wrote {path}. Play it with: dicesports play {path.stem if save else path}")
    return keys
