from math import inf
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dicesports.cli import options
from dicesports.cli.options import CsvFile, Force, Sport
from dicesports.cli.output import Json, asked_json, say, wait_for_solver
from dicesports.cli.reports import print_report, write_csv
from dicesports.errors import DiceSportsError
from dicesports.reports import Page, Report
from dicesports.text import quoted, suggestion

if TYPE_CHECKING:
    from dicesports.club.storage.figures import Scope
    from dicesports.club.storage.store import Store

app = typer.Typer()
_A_SCREENFUL = 25


@app.command()
def records(
    part: Annotated[
        Literal["book", "leaders", "batting", "bowling", "teams", "games"],
        typer.Argument(metavar="[PART]"),
    ] = "book",
    sport: Sport = None,
    league: Annotated[str | None, typer.Option(metavar="NAME", help="One season only.")] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="One game's rules only.")] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="One team only.")] = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --team: the two head to head.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --team: a player's career and games.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every row.")] = False,
    csv: CsvFile = None,
    force: Force = False,
) -> Json:
    """Show the record book, leader boards or averages.

    PART is book, leaders, batting, bowling (or pitching), teams, or a team's games.
    """
    from dicesports.club import records as book
    from dicesports.club.teams import teams

    if (against or player) and not team:
        raise DiceSportsError("--against and --player need --team too.")
    if part == "games" and not team:
        raise DiceSportsError("Say whose games with --team. 'dicesports history' lists everyone's.")
    page = Page(0 if every or asked_json.get() or csv else _A_SCREENFUL)
    found: list[tuple[str, Report]] = []
    with options.open_store() as store:
        scopes = _scopes(store, sport, league, game, team)
        for scope in scopes:
            if player:
                player_id = teams.player_named(store, scope.team_id or 0, player)
                reports = book.career(store, scope, player_id)
                reports.append(book.player_games(store, scope, player_id, page))
            elif against:
                other = teams.named(store, against, scope.sport, unsaved=True)
                reports = book.head_to_head(store, scope, other.id, page)
            elif part == "games":
                reports = [book.team_games(store, scope, None, page)]
            else:
                reports = book.part(store, scope, part, inf, wait_for_solver)
            found += [(scope.sport, report) for report in reports]
        reasons = [] if found else [book.why_empty(store, scope, part) for scope in scopes]
    json = {"records": [{"sport": s, "title": r.title, "rows": r.rows} for s, r in found]}
    if len({sport for sport, _ in found}) > 1:
        found = [(s, r._replace(title=f"{r.title}, in {s}")) for s, r in found]
    if csv:
        write_csv([report for _, report in found], csv, force)
    else:
        for _, report in found:
            print_report(report, page.size)
        if not found:
            say(" ".join(reasons) or "There are no records yet. They come from finished games.")
        _say_where_the_games_are([report for _, report in found])
    return json


def _say_where_the_games_are(reports: list[Report]) -> None:
    keys = {column.key for report in reports if report.rows for column in report.columns}
    for key, hint in (
        ("game_id", "A game's scorecard: dicesports show GAME"),
        ("player", "A player's games: dicesports records --team NAME --player NAME"),
        ("team", "A team's games: dicesports records games --team NAME"),
    ):
        if key in keys:
            say()
            say(hint, "dim")
            return


def _scopes(
    store: "Store", sport: str | None, league: str | None, game: str | None, team: str | None
) -> "list[Scope]":
    from dicesports.club.competitions import competitions
    from dicesports.club.storage.figures import Scope
    from dicesports.club.teams import teams

    sport = sport and teams.check_sport(sport)
    season = competitions.named(store, league) if league else None
    sport = season.rules.sport if season else sport
    known = store.records.rules_played()
    if game and game not in (names := [name for _, name, _ in known]):
        raise DiceSportsError(f"No game of {quoted(game)} is finished. {suggestion(game, names)}")
    squad = teams.named(store, team, sport, unsaved=True) if team else None
    sport = squad.sport if squad else sport
    sports = [sport] if sport else sorted({s for s, name, _ in known if game in (None, name)})
    ids = season.id if season else None, game, squad.id if squad else None
    return [Scope(each, *ids) for each in sports]
