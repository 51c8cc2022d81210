"""The win chance and hints, as the terminal shows them."""

from dicesports.cli.output import print_table, say
from dicesports.cli.playing.prompts import option_words
from dicesports.cli.playing.scoreboard import short
from dicesports.cli.plots import bar
from dicesports.cli.solving import wait_for_solver
from dicesports.core.game import Game
from dicesports.text import percent

_BAR = 20


def chance_line(game: Game) -> str:
    from dicesports.analysis.winning import win_chance

    chance = win_chance(game.rules, game.position)
    if chance is None:
        from dicesports.sports.cricket.solver import progress

        return f"Win chance: working out best play, {progress(game.rules):.0%} done. Play on."
    first, second = (short(team.name) for team in game.teams)
    drawn = bar(chance.first, _BAR)
    label = f" (simulated, ±{chance.error:.0%})" if chance.error else ""
    return f"{first} {percent(chance.of(0), 0)} {drawn} {percent(chance.of(1), 0)} {second}{label}"


def chance_of(game: Game, side: int) -> str | None:
    from dicesports.analysis.winning import win_chance

    chance = win_chance(game.rules, game.position)
    return percent(chance.of(side)) if chance else None


def print_hint(game: Game) -> None:
    """`game` stands at the decision."""
    from dicesports.analysis.winning import hint, wait_for_chance

    wait_for_solver(game.rules)
    chances = hint(game.rules, game.position)
    best = max(chances.values())
    rows = [
        (option_words(game, option), percent(chance, 2), "best" * (chance > best - 1e-7))
        for option, chance in chances.items()
    ]
    head = (f"Hint for {short(game.teams[game.position.mover].name)}", "Win chance", "")
    print_table(head, rows, words=(0, 2))
    if error := wait_for_chance(game.rules, game.position).error:
        say(f"These rules are too big to solve, so those are simulated, to about ±{error:.1%}.")
