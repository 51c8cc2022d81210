# mypy: ignore-errors
"""What the player is asked, and which key or word does what."""

from dicesports.cli.playing.pictures import small_dice
from dicesports.cli.playing.scoreboard import bowler_line, short
from dicesports.core.dice import written
from dicesports.core.game import Game
from dicesports.core.moves import KEEP
from dicesports.core.position import table_in_play
from dicesports.core.tables import look_up
from dicesports.play.active_game import ActiveGame
from dicesports.play.due import Due
from dicesports.sports.cricket.engine.choices import BOWLER_LIFE, LIFE, Actor, picked
from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.text import listed
from dicesports.wording.charts import face_words, result_words

# Each command's key. Typed on a line, the key or the word will do.
KEYS = {
    "over": "o",
    "innings": "i",
    "game": "g",
    "rota": "a",
    "life": "l",
    "keep": "k",
    "bat": "b",
    "field": "f",
    "hint": "h",
    "card": "c",
    "win": "w",
    "undo": "u",
    "concede": "x",
    "rematch": "m",
    "help": "?",
    "quit": "q",
}
_ALSO = {"y": "life", "yes": "life", "n": "keep", "no": "keep", "r": "roll", "": "roll"}
_COMMANDS = {word: word for word in (*KEYS, "roll")} | _ALSO | {v: k for k, v in KEYS.items()}


def command_for(typed: str) -> str | None:
    return _COMMANDS.get(typed.strip().casefold())


def choices(turn: Due) -> dict[str, str]:
    """The bowlers on offer, by the key that picks each: the last digit of their position."""
    positions = {option: picked(option) or 0 for option in turn.options if turn.kind == "bowler"}
    keys = {str(position % 10): option for option, position in positions.items()}
    if len(keys) < len(positions):
        keys = {"e" if at == 11 else str(at % 10): option for option, at in positions.items()}
    return keys


def option_words(game: Game, option: str) -> str:
    if position := picked(option):
        return bowler_line(game, position)
    return "Let it stand" if option == KEEP else "Spend a life"


def question(active: ActiveGame[object], turn: Due, by_key: bool) -> list[str]:
    game = active.game
    name = short(game.teams[turn.side].name)
    if turn.kind == "toss":
        return [f"{name}, bat or field?  b bat · f field · Enter bats"]
    if turn.kind == "life":
        usual = "lets it stand" if turn.usual == KEEP else "spends it"
        return [_life_question(game), f"y spend it · n let it stand · h hint · Enter {usual}"]
    asked = []
    if turn.kind == "bowler":
        asked.append(f"{name}, who bowls? Roll to take the first.")
        for key, option in choices(turn).items():
            typed = key if by_key else f"bowler={picked(option)}"
            asked.append(f"  {typed}  {option_words(game, option)}")
    return [*asked, _keys(active, by_key)]


def ending(active: ActiveGame[object], friendly: bool) -> str:
    keys = ["c scorecard", *["m rematch"] * friendly, *["u undo"] * active.can_undo(), "q quit"]
    return " · ".join(keys)


def _life_question(game: Game) -> str:
    now, side = game.position.situation, game.position.mover
    assert isinstance(now, Situation) and now.rolled
    who = now.striker if now.actor is Actor.STRIKER else bowler_of(game.rules, now) or 0
    play = look_up(table_in_play(game.rules, game.position), now.rolled).play
    team = game.teams[side]
    return (
        f"{small_dice(now.rolled)} means {result_words(game.rules, play)}. {short(team.name)}:"
        f" does {short(team.player(who))} spend a life to roll again?"
    )


def _keys(active: ActiveGame[object], by_key: bool) -> str:
    game = active.game
    if active.typing:
        keys = [f"{short(game.teams[game.position.batting].name)}, type your roll ({_like(game)})"]
    else:
        spells = ["o over", "i innings"] if game.rules.sport == "cricket" else ["i half-inning"]
        keys = [f"{'Space' if by_key else 'Enter'} roll", *spells, "g game"]
    lives = active.late_options()
    keys += ["l spend a life"] * bool(lives) + ["L bowler's life"] * (lives == [LIFE, BOWLER_LIFE])
    keys += ["u undo"] * active.can_undo()
    return " · ".join([*keys, "? more"])


def _like(game: Game) -> str:
    cup = table_in_play(game.rules, game.position).cup
    if len(cup.dice) == 1 and not cup.numeric and len(cup.faces) <= 6:
        return listed(map(face_words, cup.faces), "or")
    return f"such as {written(cup.throw(cup.ways // 4))}"


def help_rows(active: ActiveGame[object], by_key: bool) -> list[tuple[str, str]]:
    rules = active.game.rules
    rows = [("Space" if by_key else "Enter", "Roll the on-screen dice")]
    if rules.sport == "cricket":
        rows += [("o", "Play to the end of the over"), ("i", "Play to the end of the innings")]
    else:
        rows.append(("i", "Play to the end of the half-inning"))
    rows.append(("g", "Play to the end of the game, stopping for your decisions"))
    if active.transcript.real_dice:
        rows = [("4 1 2", "Enter one roll or several"), *rows * any(active.transcript.computers)]
        rows.append(("u", "Undo the last thing entered"))
    if rules.has_decisions:
        rows.append(("l", "Spend a life on the roll just made (L for the bowler's)"))
        rows.append(("h", "Hint: each option's chance of winning"))
    if rules.bowlers and not active.transcript.real_dice:
        rows.append(("a", "Leave the bowling to the rota while playing on, or stop doing so"))
    return [
        *rows,
        ("c", "Show the scorecard"),
        ("w", "Hide or show the win chance"),
        ("x", "Concede, for the side batting"),
        ("q", "Stop for now. The game is saved after every roll"),
    ]
