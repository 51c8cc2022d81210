"""Choosing a game from a list."""

from dicesports.cli.commands.games import catalogue
from dicesports.cli.output import line, say
from dicesports.cli.playing import keyboard
from dicesports.errors import DiceSportsError
from dicesports.text import quoted, suggestion


def choose_game(may_ask: bool) -> str | None:
    """The name chosen, or None for none. With nobody to ask, the error lists the games."""
    games = [(title, game) for title, game in catalogue() if "problem" not in game]
    names = [game["name"] for _, game in games]
    if not (may_ask and keyboard.is_interactive()):
        listed = "\n".join(f"  {name}" for name in names)
        raise DiceSportsError(f"Name a game, as in: dicesports play {names[0]}\n{listed}")
    room = min(max(map(len, names)), 24)
    for at, (title, game) in enumerate(games):
        if not at or title != games[at - 1][0]:
            say(title, "bold")
        say(game["title"], first=f"{at + 1:>3}  {game['name']:<{room}}  ")
    answers: dict[str, str] = {name.casefold(): name for name in names}
    answers |= {str(at): name for at, name in enumerate(names, 1)}
    while True:
        print(f"Which game? Its number or name · Enter {names[0]} · q quit > ", end="", flush=True)
        typed = keyboard.read_line()
        line()
        if typed is None or typed.casefold() in ("q", "quit"):
            return None
        if name := answers.get(typed.casefold() or "1"):
            return name
        say(f"{quoted(typed)} is not on the list. {suggestion(typed, names)}", "yellow")
