"""Choosing a game from a list."""

from dicesports.cli.commands.games import catalogue
from dicesports.cli.output import line, print_grid, say
from dicesports.cli.playing import keyboard
from dicesports.errors import DiceSportsError
from dicesports.text import quoted, suggestion


def choose_game(may_ask: bool) -> str | None:
    """The name chosen, or None for none. With nobody to ask, the error lists the games."""
    games = [game for game in catalogue() if "problem" not in game]
    names = [game["name"] for game in games]
    if not (may_ask and keyboard.is_interactive()):
        listed = "\n".join(f"  {name}" for name in names)
        raise DiceSportsError(f"Name a game, as in: dicesports play {names[0]}\n{listed}")
    rows = [(number, game["name"], game["title"]) for number, game in enumerate(games, 1)]
    print_grid(("", "", ""), rows, words=(1, 2))
    answers: dict[str, str] = {name.casefold(): name for name in names}
    answers |= {str(at): name for at, name, _ in rows}
    while True:
        print(f"Which game? Its number or name · Enter {names[0]} · q quit > ", end="", flush=True)
        typed = keyboard.read_line()
        line()
        if typed is None or typed.casefold() in ("q", "quit"):
            return None
        if name := answers.get(typed.casefold() or "1"):
            return name
        say(f"{quoted(typed)} is not on the list. {suggestion(typed, names)}", "yellow")
