"""The commands that score games, and that list, show and delete saved ones."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from dicesports.cli import options
from dicesports.cli.options import GameId, GameName, LineUps, Settings, TeamNames, Yes, confirm
from dicesports.cli.output import Json, asked_json, line, say, warn
from dicesports.cli.reports import print_blocks
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS
from dicesports.text import plural

if TYPE_CHECKING:
    from dicesports.core.game import Game

app = typer.Typer()
_A_SCREENFUL = 20


@app.command()
def score(
    game: GameName,
    file: Annotated[
        str, typer.Argument(metavar="[FILE]", help="Rolls to score, or - for standard input.")
    ] = "-",
    settings: Settings = None,
    teams: TeamNames = None,
    players: LineUps = None,
    orders: options.Orders = None,
    starters: options.Starters = None,
    swaps: options.Swaps = None,
    save: Annotated[bool, typer.Option("--save", help="Keep the game in the history.")] = False,
) -> Json:
    """Score a game from its written rolls.

    Spaces, commas, semicolons and line ends separate rolls, and # starts a comment.
    """
    from dicesports.core.game import Game

    played = Game(*options.game_from(game, settings, teams, players, orders, starters, swaps))
    options.enter_rolls(played, file)
    kept = {}
    if save:
        from dicesports.core.transcript import Transcript

        with options.open_store() as store:
            kept["id"] = store.add(Transcript.of(played), played)
    keys = kept | _show_card(played)
    if kept:
        say(f"Saved as game {kept['id']}.")
    return keys


@app.command()
def history(
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit", "-n", min=1, max=10**9, metavar="N", help="Default: 20, or all with --json."
        ),
    ] = None,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Only games in progress.")
    ] = False,
) -> Json:
    """List saved games, the newest first."""
    finished, usual = False if unfinished else None, -1 if asked_json.get() else _A_SCREENFUL
    with options.open_store() as store:
        listed = store.history(limit or usual, finished=finished)
        total = store.count(finished=finished)
    if not listed:
        which = "in progress" if unfinished else "yet"
        say(f"No games {which}. Try: dicesports play {next(iter(SPORTS))}")
    room = len(str(max((game.id for game in listed), default=0)))
    for game in listed:
        day = datetime.fromisoformat(game.created).astimezone().date()
        scores = ", ".join(map(" ".join, zip(game.teams, game.scores, strict=True)))
        title = f"{game.competition}, {game.title}" if game.competition else game.title
        say(f"{day}  {title}: {scores}", first=f"{game.id:>{room}}  ")
        state = "" if game.finished else "In progress: "
        say(f"{state}{game.result}.", "dim" if game.finished else "yellow", " " * (room + 14))
    if total > len(listed):
        say(f"And {plural(total - len(listed), 'older game')}: see them with --limit {total}.")
    return {"total": total, "games": [game._asdict() for game in listed]}


@app.command()
def show(
    game_id: GameId,
    rolls: Annotated[
        bool, typer.Option("--rolls", help="Write its rolls, as 'score' and 'odds' read them.")
    ] = False,
) -> Json:
    """Show a saved game's scorecard."""
    from dicesports.core.notation import written_rolls

    with options.open_store() as store:
        game = store.load(game_id).game
    if rolls and not asked_json.get():
        line(written_rolls(game))
        return {}
    return {"id": game_id} | _show_card(game) | ({"log": written_rolls(game)} if rolls else {})


def _show_card(game: "Game") -> Json:
    """Only the form that was asked for is made, since a long game takes a while."""
    from dicesports.wording.scorer import scorebook, whole_card

    if asked_json.get():
        return scorebook(game)
    print_blocks(whole_card(game, plays=True))
    return {}


@app.command()
def delete(game_id: GameId, yes: Yes = False) -> Json:
    """Delete a saved game for good."""
    from dicesports.club.competitions.competitions import later_games, resting_on

    with options.open_store() as store:
        store.revision(game_id)
        undone = resting_on(store, game_id)
        asked = not yes and options.can_ask()
        if not (yes or asked) and later_games(store, game_id):
            raise DiceSportsError(f"{undone} To delete it all the same, add --yes.")
        if undone and not asked:
            warn(undone)
        confirm(f"{undone} Delete game {game_id} for good?".lstrip(), yes)
        store.delete(game_id)
    say(f"Deleted game {game_id}.")
    return {"deleted": game_id}
