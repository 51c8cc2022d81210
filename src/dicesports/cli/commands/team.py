import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dicesports import limits
from dicesports.cli.options import AsJson, Sport, Yes, confirm
from dicesports.cli.output import line, print_json, print_table, say
from dicesports.errors import DiceSportsError

if TYPE_CHECKING:
    from dicesports.club.teams import Squad

app = typer.Typer(name="team", help="Keep teams, to use in any game.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME")]
Colour = Annotated[str | None, typer.Option("--colour", "--color", help="A name, or #rrggbb.")]
Players = Annotated[str | None, typer.Option(metavar="A,B,...", help="In batting order.")]
ForSport = Annotated[str, typer.Option(metavar="cricket|baseball")]


def _json(squad: "Squad") -> dict[str, Any]:
    return {key: getattr(squad, key) for key in ("name", "sport", "colour", "players")}


def _show(squad: "Squad", as_json: bool) -> None:
    from dicesports.club.names import colour_name
    from dicesports.club.teams import SIDE

    if as_json:
        print_json(_json(squad))
        return
    say(f"{squad.name}: {squad.sport}, in {colour_name(squad.colour)}", "bold")
    for place, name in enumerate(squad.players, 1):
        line(f"{place:>3}  {name}{' (reserve)' * (place > SIDE[squad.sport])}")


def _names(listed: str | None) -> list[str]:
    return [name for name in (listed or "").split(",") if name.strip()]


@app.command("list")
def list_teams(sport: Sport = None, as_json: AsJson = False) -> None:
    """List the saved teams."""
    from dicesports.club import names, teams
    from dicesports.club.store import Store

    with Store() as store:
        squads = teams.saved(store, sport and teams.check_sport(sport))
    if as_json:
        print_json({"teams": list(map(_json, squads))})
    elif squads:
        rows = [(s.name, s.sport, names.colour_name(s.colour), len(s.players)) for s in squads]
        print_table(("Team", "Sport", "Colour", "Players"), rows, words=3)
    else:
        say("No teams yet. Try: dicesports team new Lions --sport cricket")


@app.command()
def new(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    sport: ForSport = "cricket",
    colour: Colour = None,
    players: Players = None,
    as_json: AsJson = False,
) -> None:
    """Save a team. Whatever you leave out is made up.

    \b
    Examples:
      dicesports team new Lions --colour gold --players "Asha, Ben, Chen"
      dicesports team new --sport baseball
    """
    from dicesports.club import names, teams
    from dicesports.club.store import Store

    with Store() as store:
        if name is None:
            (name,) = names.team_names(1, (each.name for each in teams.saved(store)))
        _show(teams.create(store, name, sport, _names(players), colour), as_json)


@app.command()
def show(name: Name, sport: Sport = None, as_json: AsJson = False) -> None:
    """Show a team's batting order. 'dicesports records --team NAME' has its figures."""
    from dicesports.club import teams
    from dicesports.club.store import Store

    with Store() as store:
        _show(teams.named(store, name, sport), as_json)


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
    as_json: AsJson = False,
) -> None:
    """Change a team. Past games keep the names that they were played under.

    Players are given by name, or by their number in the order.

    \b
    Examples:
      dicesports team edit Lions --rename "Old Lions" --colour navy
      dicesports team edit Lions --player "4=Dara" --add Esme --order "Esme, 1"
    """
    from dicesports.club import teams
    from dicesports.club.store import Store

    with Store() as store, store.database.writing():
        squad = teams.named(store, name, sport)
        players: list[tuple[int | None, str]] = list(
            zip(squad.player_ids, squad.players, strict=True)
        )
        for change in renamed or ():
            old, equals, called = change.partition("=")
            if not equals:
                raise DiceSportsError("--player takes OLD=NEW, such as 4=Dara.")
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
    _show(squad, as_json)


@app.command("import")
def import_roster(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A CSV file or a list; - to paste.")],
    name: Annotated[
        str, typer.Option("--team", metavar="NAME", help="For a list with no Team column.")
    ] = "",
    sport: ForSport = "cricket",
    as_json: AsJson = False,
) -> None:
    """Make teams from a roster, or replace their players.

    \b
    Examples:
      dicesports team import league.csv --sport baseball
      dicesports team import - --team Lions
    """
    from dicesports.club import rosters, teams
    from dicesports.club.store import Store
    from dicesports.files import read_stream, read_text

    sport = teams.check_sport(sport)
    if file == "-":
        found = rosters.read(read_stream(sys.stdin.buffer, limits.ROSTER_FILE, "The list"))
    else:
        found = rosters.read(read_text(Path(file), limits.ROSTER_FILE), file)
    with Store() as store:
        squads = rosters.keep(store, found, sport, name)
    if as_json:
        print_json({"teams": list(map(_json, squads))})
    for squad in () if as_json else squads:
        _show(squad, False)


@app.command()
def delete(name: Name, sport: Sport = None, yes: Yes = False, as_json: AsJson = False) -> None:
    """Delete a team. Its games and figures stay."""
    from dicesports.club import teams
    from dicesports.club.store import Store

    with Store() as store:
        squad = teams.named(store, name, sport)
        confirm(f"Delete {squad.name}?", yes)
        teams.delete(store, squad.id)
    if as_json:
        print_json({"deleted": squad.name})
    else:
        say(f"Deleted {squad.name}. Its games and figures are still here.")
