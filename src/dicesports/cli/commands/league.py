from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dicesports import limits
from dicesports.cli import options
from dicesports.cli.options import CsvFile, Force, GameName, Seed, Settings, Yes
from dicesports.cli.output import Json, asked_json, line, say, wait_with_bar
from dicesports.cli.reports import print_report, write_csv
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.registry import SPORTS
from dicesports.reports import Report, tabulate
from dicesports.text import listed, plural

if TYPE_CHECKING:
    from dicesports.cards.games import Changes
    from dicesports.club.season import Fixture, Season
    from dicesports.club.storage.store import Store

app = typer.Typer(name="league", help="Run a league, a knockout or a series.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The competition's name.")]


def _about(season: "Season") -> Json:
    return {
        "name": season.name,
        "game": season.rules.name,
        "format": season.form._asdict(),
        "mine": None if season.terms.mine is None else season.entrants[season.terms.mine].name,
        "points": season.terms.points or None,
        "level": season.terms.level,
        "teams": [each.name for each in season.entrants],
        "played": season.played,
        "remaining": season.needed - season.played,
        "champions": [season.entrants[seed].name for seed in season.champions],
    }


@app.command()
def new(
    name: Name,
    game: GameName,
    teams: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TEAM...",
            help="In seeding order. New names become teams. In a game with cards each is SET/TEAM,"
            " or SET/LEAGUE or SET for all its teams.",
        ),
    ] = None,
    double: Annotated[bool, typer.Option("--double", help="Meet home and away.")] = False,
    meetings: Annotated[
        int | None, typer.Option(metavar="N", help="Every pair meets N times.")
    ] = None,
    mine: Annotated[str, typer.Option(metavar="TEAM", help="The team that you manage.")] = "",
    points: Annotated[
        str, typer.Option(metavar="WIN,TIE", help="The points for a win and for a tie.")
    ] = "",
    level: options.Level = "medium",
    play_offs: Annotated[
        int, typer.Option(metavar="N", help="The top N go on to a knockout.", show_default=False)
    ] = 0,
    knockout: Annotated[bool, typer.Option("--knockout", help="Losers go out.")] = False,
    best_of: Annotated[
        int | None, typer.Option(metavar="N", help="A series between two teams.")
    ] = None,
    invent: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, max=limits.TEAMS, help="Make up N more teams.", show_default=False
        ),
    ] = 0,
    settings: Settings = None,
) -> Json:
    """Begin a competition. By default everyone meets once."""
    from dicesports.club.competitions import competitions
    from dicesports.club.season import Format, Terms, read_points
    from dicesports.club.teams.teams import unused_names

    rules = options.rules_from(game, settings)
    if invent and options.has_cards(rules):
        raise DiceSportsError("A made-up team has no cards. Name each team as SET/TEAM.")
    if not options.has_cards(rules):
        options.warn_of_sets(rules, teams or [])
    kind = "knockout" if knockout else "league" if best_of is None else "series"
    if double and meetings not in (None, 2):
        raise DiceSportsError("Give --double or --meetings, not both.")
    form = Format(kind, 1 + double if meetings is None else meetings, best_of or 0, play_offs)
    terms = Terms(read_points(points), level.casefold())
    with options.open_store() as store:
        entrants = [*(teams or ()), *unused_names(store, invent, teams or ())]
        season = competitions.create(
            store, name, rules, entrants, form, options.changes_from(settings), terms, mine
        )
        made_up = [each.name for each in season.entrants if store.teams.load(each.id).made_up]
    sizes = f"{plural(season.size, 'team')} and {plural(season.needed, 'fixture')}"
    say(f"{season.name}: a {form} of {rules.title}, with {sizes}.")
    if made_up:
        whose = listed(made_up) if len(made_up) <= 8 else plural(len(made_up), "team")
        say(f"Players' names were made up for {whose}. 'dicesports team edit' changes them.")
    due = "on to your next game" if mine else "the next fixture"
    say(f"'dicesports league play' plays {due}, and --all has the computer play them all.")
    return _about(season)


@app.command()
def play(
    name: Name,
    every: Annotated[
        bool, typer.Option("--all", help="The computer plays all that are left.")
    ] = False,
    auto: Annotated[bool, typer.Option("--auto", help="The computer plays one, at once.")] = False,
    week: Annotated[
        bool, typer.Option("--week", help="The computer plays a week of your team's games.")
    ] = False,
    fixture: Annotated[int | None, typer.Option(metavar="N", help="Default: the next.")] = None,
    computer: Annotated[
        Literal["home", "away", "both", "neither"] | None,
        typer.Option(help="Play at the table, with the computer on this side."),
    ] = None,
    level: options.Level = "",
    real_dice: options.RealDice = False,
    orders: options.Orders = None,
    starters: options.Starters = None,
    swaps: options.Swaps = None,
    seed: Seed = None,
) -> Json:
    """Play the next fixture at the table, or have the computer play at once.

    If a team is yours, it plays on to that team's next game. With no terminal to play in, the
    computer plays that too.
    """
    from dicesports.cli.playing.loop import play_saved
    from dicesports.club.competitions import competitions, standings_report
    from dicesports.play import fixtures, my_team

    changed, auto = bool(orders or starters or swaps), auto or week
    if (every or auto) and (computer or real_dice):
        raise DiceSportsError("--computer and --real-dice are for a fixture played at the table.")
    if (every or auto) and changed:
        raise DiceSportsError("A line-up can be changed only for a fixture played at the table.")
    if every + week + (fixture is not None) > 1:
        raise DiceSportsError("Give only one of --all, --week and --fixture.")
    played: list[int] = []

    def tell(each: fixtures.Played) -> None:
        played.append(each.game_id)
        say(f"{each.label}, {' v '.join(each.teams)}: {each.result}.", hang="  ")

    def wait(steps: Steps[None]) -> None:
        wait_with_bar("Playing", steps, "The games that were finished are kept.")

    with options.open_store() as store:
        season = competitions.named(store, name)
        number = None if every else fixtures.pick(season, fixture).number
        if week and season.terms.mine is None:
            raise DiceSportsError(f"--week is for a team of your own, and {season.name} has none.")
        if managed := season.is_managed and not every and fixture is None:
            last = my_team.before_mine
            wait(fixtures.auto_play(store, season.id, last=last, seed=seed, on_stored=tell))
            season = store.competitions.load(season.id)
            number = season.mine[0].number if season.mine else None
        at_table = not auto and (options.can_ask() or computer or real_dice or changed)
        if number and at_table:
            due = season.fixtures[number - 1]
            if computer is None and season.terms.mine in due.seeds:
                computer = "away" if season.terms.mine == due.home else "home"
                real_dice = real_dice or season.terms.real_dice
            level = level.casefold() or season.terms.level
            home, away = (level if computer in (s, "both") else None for s in ("home", "away"))
            game_id = fixtures.start(
                store,
                season.id,
                number,
                computers=(home, away),
                real_dice=real_dice,
                seed=seed,
                changes=_changes(store, season, due, orders, starters, swaps) if changed else (),
            )
            played += [game_id] * play_saved(store, game_id).finished
        elif number and managed and auto:
            number = my_team.end_of_week(season).number if week else number
            wait(my_team.hand_over(store, season.id, number, seed, tell))
        else:
            wait(fixtures.auto_play(store, season.id, number=number, seed=seed, on_stored=tell))
        season = store.competitions.load(season.id)
        if not asked_json.get():
            print_report(_standings(store, season))
            say(f"{standings_report.progress(season)}.", "bold")
        for begun in season.in_progress:
            assert begun.game
            line(f"Fixture {begun.number} is under way: dicesports resume {begun.game.id}")
    return _about(season) | {"games": played}


def _standings(store: "Store", season: "Season") -> Report:
    from dicesports.club.competitions import standings_report, title
    from dicesports.club.real_figures import beside_real

    chances = wait_with_bar(title.LABEL, title.job(store, season).steps())
    return beside_real(store, season.id, [standings_report.standings(season, chances)])[0]


def _changes(
    store: "Store", season: "Season", fixture: "Fixture", *given: list[str] | None
) -> "list[Changes]":
    """To the line-ups of a fixture, home first."""
    from dicesports.club.competitions import card_entrants

    if not (copies := card_entrants.kept(store, season)):
        raise options.needs_cards(season.rules, "Changes to a fixture's line-up are")
    teams = [copies[seed or 0].teams[0] for seed in (fixture.home, fixture.away)]
    return options.line_up_changes(teams, *given)


@app.command()
def table(name: Name, csv: CsvFile = None, force: Force = False) -> Json:
    """Show the table, with each team's chance of the title."""
    from dicesports.club.competitions import competitions, standings_report

    with options.open_store() as store:
        season = competitions.named(store, name)
        report = _standings(store, season)
    if csv:
        write_csv([report], csv, force)
    else:
        print_report(report._replace(title=f"{season.name}: {season.rules.title}, {season.form}"))
        if season.bracket:
            listed = standings_report.fixtures(season)
            print_report(listed._replace(title="Knockout", rows=listed.rows[len(season.regular) :]))
        say(f"{standings_report.progress(season)}.", "bold")
    return _about(season) | {"table": report.rows, "notes": report.notes}


@app.command()
def fixtures(name: Name, csv: CsvFile = None, force: Force = False) -> Json:
    """List the fixtures and their results."""
    from dicesports.club.competitions import competitions, standings_report

    with options.open_store() as store:
        season = competitions.named(store, name)
    report = standings_report.fixtures(season)
    if csv:
        write_csv([report], csv, force)
    else:
        for row in report.rows:
            game = f" (game {row['game_id']})" if row["game_id"] else ""
            words = f"{row['stage']}, {row['home']} v {row['away']}: {row['result']}{game}."
            say(words, first=f"{row['number']:>4}  ")
    return _about(season) | {"fixtures": report.rows}


@app.command("list")
def list_competitions() -> Json:
    """List the competitions."""
    from dicesports.club.competitions import standings_report

    with options.open_store() as store:
        seasons = store.competitions.everything()
    if seasons:
        rows = [(s.name, s.rules.name, s.form.kind, standings_report.progress(s)) for s in seasons]
        print_report(tabulate("", ("Competition", "Game", "Kind", ""), rows, words=range(4)))
    else:
        game = next(iter(SPORTS))
        say(f"No competitions yet. Try: dicesports league new Summer {game} Lions Tigers Bears")
    return {"competitions": list(map(_about, seasons))}


@app.command()
def rename(name: Name, to: Annotated[str, typer.Argument(metavar="NEW")]) -> Json:
    """Give a competition another name."""
    from dicesports.club.competitions import competitions

    with options.open_store() as store:
        competitions.rename(store, competitions.named(store, name).id, to)
        season = competitions.named(store, to)
    say(f"It is now called {season.name}.")
    return _about(season)


@app.command()
def delete(
    name: Name,
    games: Annotated[bool, typer.Option("--games", help="Delete its games too.")] = False,
    yes: Yes = False,
) -> Json:
    """Delete a competition. Its games stay in the history unless you say otherwise."""
    from dicesports.club.competitions import competitions

    with options.open_store() as store:
        season = competitions.named(store, name)
        options.confirm(f"Delete {season.name}{' and its games' * games}?", yes)
        deleting = competitions.deleting(store, season.id, games)
        count = wait_with_bar("Deleting", deleting, "Its latest games have been deleted.")
    say(f"Deleted {season.name}, {'with' if games else 'and kept'} its {plural(count, 'game')}.")
    return {"deleted": season.name, "games_deleted": count * games}
