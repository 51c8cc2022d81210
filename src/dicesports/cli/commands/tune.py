from pathlib import Path
from typing import Annotated, Any

import typer

from dicesports.cli import options
from dicesports.cli.help import Command
from dicesports.cli.options import AsJson, Force, GameName, Settings
from dicesports.cli.output import console, heading, line, print_grid, print_json, say
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS

app = typer.Typer()


class _ListsRealRates(Command):
    def get_help(self, ctx: Any) -> str:
        from dicesports.analysis.describe.measures import Measures

        real = (each.names[0] for sport in SPORTS for each in Measures.class_for(sport).real)
        self.parameter("like").metavar = "|".join(real)
        return super().get_help(ctx)


@app.command(cls=_ListsRealRates)
def tune(
    game: GameName,
    like: Annotated[
        str | None,
        typer.Option(help="Aim at a real competition's rates."),
    ] = None,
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
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: GAME-tuned.toml."),
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep it with the other games instead.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write the chart that comes closest to a target.

    With no target, it aims at the real sport's rates.
    """
    from dicesports import api, saving
    from dicesports.rulefile.writing.own_files import place_for

    rules = options.rules_from(game, settings)
    if output and save is not None:
        raise DiceSportsError("Give -o or --save, not both.")
    path = place_for(save) if save is not None else output or Path(f"{rules.name}-tuned.toml")
    saving.check_free(path, replace=force)

    from dicesports.analysis.describe import describing
    from dicesports.core.tables import CHART
    from dicesports.rulefile.writing.locks import locked
    from dicesports.rulefile.writing.revising import draft_from
    from dicesports.wording.charts import charts

    with console(stderr=True).status("Searching"):
        found = api.tune(
            game,
            settings=options.changes_from(settings),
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
    if as_json:
        report = {"file": str(path), "on_target": found.on_target, "goals": found.goals}
        print_json(report | {"result": found.result})
        return
    tuned, before = found._found
    say(found.rules["about"], "bold")
    for chart in charts(tuned.draft.rules):
        if chart.name in tuned.tables:
            heading(chart.how if chart.name == CHART else f"{chart.title}. {chart.how}")
            rows = [(row.rolls, row.result, f"{row.weight} in {chart.ways}") for row in chart.rows]
            print_grid(("Roll", "Result", "Chance"), rows, words=2)
    if saved := [slot.key for slot in locked(draft_from(game, rules).text, rules)]:
        say(f"Locked in the workshop: {', '.join(saved)}.", "dim")
    line()
    print_grid(("", "Before", "Target", "Result", ""), tuned.outcome_rows(before), words=(0, 4))
    say(f"{tuned.verdict} {describing.caveat(tuned.found)}")
    line(f"Wrote {path}. Play it with: dicesports play {path.stem if save else path}")
