from typing import TYPE_CHECKING, Annotated

import typer

from dicesports import limits
from dicesports.cli import options
from dicesports.cli.options import Sport, Yes, confirm
from dicesports.cli.output import Json, is_interactive, line, say, warn, working
from dicesports.cli.reports import print_report
from dicesports.registry import SPORTS
from dicesports.reports import tabulate
from dicesports.text import listed

if TYPE_CHECKING:
    from dicesports.club.storage.teams import Squad
    from dicesports.club.teams.rosters import Plan

app = typer.Typer(name="team", help="Keep teams, to use in any game.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME")]
Colour = Annotated[str | None, typer.Option("--colour", "--color", help="A name, or #rrggbb.")]
Players = Annotated[str | None, typer.Option(metavar="A,B,...", help="In batting order.")]
ForSport = Annotated[str, typer.Option(metavar="|".join(SPORTS))]
_DEFAULT_SPORT = next(iter(SPORTS))


def _json(squad: "Squad") -> Json:
    return {key: getattr(squad, key) for key in ("name", "sport", "colour", "players", "made_up")}


def _show(squad: "Squad") -> Json:
    from dicesports.club.names import colour_name

    say(f"{squad.name}: {squad.sport}, in {colour_name(squad.colour)}", "bold")
    _list_players(squad)
    return _json(squad)


def _list_players(squad: "Squad") -> None:
    for place, (name, remark) in enumerate(squad.remarked, 1):
        line(f"{place:>3}  {name}{f' ({remark})' if remark else ''}")


def _names(given: str | None) -> list[str]:
    from dicesports.lists.name_lists import with_suffixes

    return with_suffixes(name for name in (given or "").split(",") if name.strip())


@app.command("list")
def list_teams(sport: Sport = None) -> Json:
    """List the saved teams."""
    from dicesports.club import names
    from dicesports.club.teams import teams

    with options.open_store() as store:
        squads = store.teams.saved(sport and teams.check_sport(sport))
    if squads:
        rows = [(s.name, s.sport, names.colour_name(s.colour), len(s.players)) for s in squads]
        print_report(tabulate("", ("Team", "Sport", "Colour", "Players"), rows, words=range(3)))
    else:
        say(f"No teams yet. Try: dicesports team new Lions --sport {_DEFAULT_SPORT}")
    return {"teams": list(map(_json, squads))}


@app.command()
def new(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    sport: ForSport = _DEFAULT_SPORT,
    colour: Colour = None,
    players: Players = None,
) -> Json:
    """Save a team. Whatever you leave out is made up."""
    from dicesports.club.teams import teams

    with options.open_store() as store:
        if name is None:
            (name,) = teams.unused_names(store, 1)
            say("The team's name is made up.")
        return _show(teams.create(store, name, sport, _names(players), colour))


@app.command()
def show(name: Name, sport: Sport = None) -> Json:
    """Show a team's batting order. 'dicesports records --team NAME' has its figures."""
    from dicesports.club.teams import teams

    with options.open_store() as store:
        return _show(teams.named(store, name, sport))


@app.command()
def edit(
    name: Name,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="The team's new name.")] = None,
    colour: Colour = None,
    add: Annotated[str | None, typer.Option(metavar="A,B,...", help="New players.")] = None,
    drop: Annotated[str | None, typer.Option(metavar="A,B,...", help="Those leaving.")] = None,
    renamed: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="OLD=NEW", help="Rename a player, who keeps their career."
        ),
    ] = None,
    order: Annotated[
        str | None, typer.Option(metavar="3,1,...", help="Move these to the top of the order.")
    ] = None,
    sport: Sport = None,
) -> Json:
    """Change a team. Past games keep the names that they were played under.

    Players are given by name, or by their number in the order.
    """
    from dicesports.club.teams import teams

    with options.open_store() as store, store.writing():
        squad = teams.named(store, name, sport)
        players = teams.Draft.of(squad).players
        for change in renamed or ():
            old, called = options.pair("--player takes OLD=NEW, such as 4=Dara", change)
            place = teams.place_of(squad, old)
            players[place] = squad.player_ids[place], called
        gone = {teams.place_of(squad, each) for each in _names(drop)}
        players = [each for place, each in enumerate(players) if place not in gone]
        squad = teams.set_squad(store, squad.id, players + [(None, each) for each in _names(add)])
        first = [teams.place_of(squad, each) for each in _names(order)]
        places = dict.fromkeys([*first, *range(len(squad.players))])
        squad = teams.set_players(store, squad.id, [squad.players[place] for place in places])
        squad = teams.rename(store, squad.id, rename) if rename is not None else squad
        squad = teams.recolour(store, squad.id, colour) if colour is not None else squad
    return _show(squad)


@app.command("import")
def import_roster(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A list, or a CSV or .xlsx file; - to paste.")
    ],
    name: Annotated[
        str, typer.Option("--team", metavar="NAME", help="For a list with no Team column.")
    ] = "",
    sport: ForSport = _DEFAULT_SPORT,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop a saved team's players who aren't listed.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what was read, and save nothing.")
    ] = False,
    yes: Yes = False,
) -> Json:
    """Make teams from a roster, or add to them. In a terminal it shows them and asks first."""
    from dicesports.club.teams import rosters, teams

    sport = teams.check_sport(sport)
    data = options.read_input(file, limits.ROSTER_FILE, "players")
    with options.open_store() as store:
        with working("Reading", "Nothing was saved."):
            reading = rosters.read_file(data, "The list" if file == "-" else file)
            plan = rosters.plan(store, reading, sport, name, replace)
        if reading.guessed:
            warn(
                "The file was read as Windows-1252."
                " If letters are wrong, name its encoding, as in --encoding cp1250."
            )
        _show_plan(plan)
        if is_interactive() and not (yes or dry_run):
            changing = any(each.before for each in plan.changes)
            typer.confirm("Save?", default=not changing, abort=True)
        with working("Saving", "Nothing was saved."):
            squads = [each.after for each in plan.changes] if dry_run else rosters.keep(store, plan)
    say("Nothing was saved." if dry_run else f"Saved {listed(each.name for each in squads)}.")
    notes = [*plan.notes, *(note for each in plan.changes for note in each.notes)]
    return {"teams": list(map(_json, squads)), "notes": notes, "saved": not dry_run}


def _show_plan(plan: "Plan") -> None:
    for each in plan.changes:
        say(f"{each.after.name}: {each.after.sport}", "bold")
        _list_players(each.after)
        for note in each.notes:
            say(note)
        if each.unlisted and not plan.replace:
            say("To drop those who aren't in the list, add --replace.")
        line()
    for note in plan.notes:
        say(note)


@app.command()
def delete(name: Name, sport: Sport = None, yes: Yes = False) -> Json:
    """Delete a team. Its games and figures stay."""
    from dicesports.club.teams import teams

    with options.open_store() as store:
        squad = teams.named(store, name, sport)
        confirm(f"Delete {squad.name}?", yes)
        teams.delete(store, squad.id)
    say(f"Deleted {squad.name}. Its games and figures are still here.")
    return {"deleted": squad.name}
