import secrets
from pathlib import Path
from typing import Annotated

import typer

from dicesports import limits
from dicesports.cli import options
from dicesports.cli.options import CsvFile, Force, Paper, Seed, Yes
from dicesports.cli.output import Json, is_interactive, line, say, wait_with_bar, warn, write_file
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS
from dicesports.text import plural, quoted

app = typer.Typer(name="cards", help="Real players, as dice cards.", no_args_is_help=True)


def complete_set(incomplete: str) -> list[str]:
    from dicesports.cards.library import all_sets

    return [name for name in all_sets() if name.startswith(incomplete)]


SetName = Annotated[
    str,
    typer.Argument(
        metavar="SET",
        help="A set's name (see 'dicesports cards list').",
        autocompletion=complete_set,
    ),
]
OneTeam = Annotated[str, typer.Option("--team", metavar="TEAM", help="A team's id or name.")]


@app.command("import")
def import_set(
    source: Annotated[
        Path,
        typer.Argument(metavar="SOURCE", help="A folder, a zip, a CSV or .xlsx table, or a set."),
    ],
    name: Annotated[str, typer.Option(metavar="SET", help="What to call the set.")],
    season: Annotated[str, typer.Option(metavar="YEAR", help="Which, if it has several.")] = "",
    team: Annotated[
        str, typer.Option(metavar="NAME", help="The team's name, if a table doesn't give it.")
    ] = "",
    sport: Annotated[
        str, typer.Option(metavar="|".join(SPORTS), help="Default: told from the source.")
    ] = "",
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEADING=MEANING",
            help="Say what a table's column holds, by its heading or its id. 'unused' drops it.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what was read, and save nothing.")
    ] = False,
    yes: Yes = False,
    force: Annotated[bool, typer.Option("--force", help="Replace your set of this name.")] = False,
) -> Json:
    """Make a set of cards from real statistics, or from your own club's averages.

    It shows how it read each column of a table and, in a terminal, asks before saving.
    A source with a fault changes nothing.
    """
    from dicesports.cards import importing, library
    from dicesports.cards.sources import open_source
    from dicesports.cli import card_sets

    name = library.free_name(name, replace=force)
    if wrong := [each for each in column or () if "=" not in each]:
        raise DiceSportsError(f"--column takes HEADING=MEANING, not {quoted(wrong[0])}.")
    corrections = {key.strip(): said for key, _, said in (c.rpartition("=") for c in column or ())}
    opened = open_source(source)
    reading = wait_with_bar("Reading", importing.read(opened, sport, corrections))
    tables = [each.described() for each in reading.tables]
    card_sets.print_columns(tables)
    try:
        made = wait_with_bar("Making cards", importing.make(reading, name, season, team))
    except importing.UnclearColumns as error:
        raise DiceSportsError(f"{error} Say what a column is with --column ID=MEANING.") from None
    about = card_sets.set_json(made)
    sizes = f"{plural(len(made.teams), 'team')} and {plural(about['player_count'], 'player')}"
    card_sets.print_notes(made)
    line()
    if tables and is_interactive() and not (yes or dry_run):
        say("To read a column in another way, answer no and add --column ID=MEANING.")
        typer.confirm(f"Save {sizes}?", default=True, abort=True)
    path = None if dry_run else str(library.save(made, replace=force))
    if dry_run:
        say(f"This would make {sizes}. Nothing was saved.")
    else:
        say(f"Made {name}, a set of {made.sport} cards with {sizes}.")
        card_sets.print_how_to_play(made, made.teams)
    return about | {"own": True, "file": path, "tables": tables}


@app.command("list")
def list_sets() -> Json:
    """List the sets that come with dicesports, and your own."""
    from dicesports.cards import library
    from dicesports.cli.reports import print_report
    from dicesports.views.cards import sets_report

    sets, problems = library.readable_sets()
    report = sets_report(sets)
    warn(*problems)
    print_report(report._replace(notes=["'dicesports cards show SET' lists a set's teams."]))
    rows = [row | {"file": str(library.path_of(row["name"]))} for row in report.rows]
    return {"sets": rows, "problems": problems}


@app.command()
def show(
    name: SetName,
    team: OneTeam = "",
    player: Annotated[str, typer.Option(metavar="NAME", help="A player's id or name.")] = "",
) -> Json:
    """Show a set's teams, a team's players, or a player's cards."""
    from dicesports.cards.library import set_and_team
    from dicesports.cli import card_sets

    card_set, chosen = set_and_team(name, team)
    if player:
        return card_sets.show_player(card_set, chosen, player)
    if chosen:
        return card_sets.show_team(card_set, chosen)
    card_sets.print_set(card_set)
    return card_sets.set_json(card_set)


@app.command("print")
def print_cards(
    name: Annotated[str, typer.Argument(metavar="SET", help="A set's name, or SET/TEAM.")],
    team: OneTeam = "",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.pdf", help="Default: SET-TEAM.pdf."),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Every player, and not just a game's squad.")
    ] = False,
    paper: Paper = None,
    force: Force = False,
) -> Json:
    """Make a PDF of a team's cards, to cut out and play with."""
    from dicesports.cards.library import find_team, set_and_team
    from dicesports.views.cards import file_name, team_cards

    card_set, chosen = set_and_team(name, team)
    chosen = chosen or find_team(card_set.name, card_set.sport)[1]
    path = output or Path(file_name(card_set, chosen))
    size = options.paper_or_usual(paper)
    return write_file(path, force, lambda: team_cards(card_set, chosen, size, everyone))


@app.command()
def replay(
    name: SetName,
    seasons: Annotated[
        int,
        typer.Option(
            "-n", "--seasons", metavar="N", min=1, max=limits.REPLAYS, help="Times to play it."
        ),
    ] = 100,
    seed: Seed = None,
    team: Annotated[
        str, typer.Option("--team", metavar="TEAM", help="List this team's players.")
    ] = "",
    everyone: Annotated[bool, typer.Option("--all", help="List every regular player.")] = False,
    csv: CsvFile = None,
    force: Force = False,
) -> Json:
    """Play a set's season many times, and set it beside the real one."""
    from dicesports import saving
    from dicesports.cards.library import set_and_team
    from dicesports.cards.sport import Cards
    from dicesports.cli import card_sets
    from dicesports.cli.reports import write_csv
    from dicesports.views.replay import ReplayView

    card_set, chosen = set_and_team(name, team)
    if csv:
        saving.check_free(csv, replace=force)
    seed = secrets.randbelow(10**6) if seed is None else seed
    replaying = Cards.of(card_set.sport).replay(card_set, seasons, seed)
    played = wait_with_bar(f"Replaying {plural(seasons, 'season')}", replaying)
    view = ReplayView(card_set, played, seasons, chosen.id if chosen else "")
    if csv:
        write_csv([*view.teams, *view.players], csv, force)
    else:
        card_sets.print_replay(view, seed, everyone or bool(chosen))
    return {"set": card_set.name, "seasons": seasons, "seed": seed} | view.as_json()


@app.command()
def rename(
    name: Annotated[str, typer.Argument(metavar="SET/TEAM", help="A team in one of your sets.")],
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id or name.")],
    to: Annotated[str, typer.Argument(metavar="NEW")],
) -> Json:
    """Rename a player in one of your sets. They keep their career."""
    from dicesports.cards import library
    from dicesports.club.competitions import card_players

    card_set, team = library.set_and_team(name)
    found = library.player_in(team or library.find_team(name, card_set.sport)[1], player)
    with options.open_store() as store:
        to = card_players.rename(store, card_set, found, to)
    say(f"{found.name} is now called {to}.")
    return {"set": card_set.name, "id": found.id, "name": to}


@app.command()
def delete(name: SetName, yes: Yes = False) -> Json:
    """Delete one of your sets. Games and competitions keep their own copies of its cards."""
    from dicesports.cards import library

    library.own_path(name)
    name = library.spelt(name)
    options.confirm(f"Delete the set {name}?", yes)
    library.delete(name)
    say(f"Deleted {name}. Games and competitions that used it still have their cards.")
    return {"deleted": name}
