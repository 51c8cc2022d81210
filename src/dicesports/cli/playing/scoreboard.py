"""What the terminal shows of a game: commentary, the scoreboard, the win chance and hints."""

from dicesports.analysis.winning import evaluator
from dicesports.cli.output import say, wait_for_solver, wait_with_bar, width
from dicesports.cli.playing.display import big_dice, short, small_dice
from dicesports.cli.reports import print_report
from dicesports.core.events import Rolled, Step
from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.hosts.threads import BACKGROUND
from dicesports.play.screen import Screen, TerminalView
from dicesports.reports import Paragraph, bar, tabulate
from dicesports.text import percent
from dicesports.views.choices import hint_rows
from dicesports.views.frames import board
from dicesports.wording.narrator import call, full_score

_NEWS = " " * 6


def view_of(game: Game) -> TerminalView:
    return Screen.of(game.rules.sport).terminal()


def tell(game: Game, step: Step) -> list[Paragraph]:
    """A step's commentary, and then any news that it led to."""
    said, own = call(game, step), view_of(game)
    when, score = ("TB", "") if step.before.tiebreak else own.when_and_score(game, step)
    lead = f"{when:>5} {score:>6}  {small_dice(said.roll)} "
    lines = [Paragraph(said.text, own.styles.get(said.moment, ""), lead)] if said.text else []
    # A decision made before a roll is routine, so its news doesn't stand out.
    style = "bold" if said.roll or game.finished else ""
    return lines + [Paragraph(news, style, _NEWS) for news in said.after]


def scores(game: Game) -> list[Paragraph]:
    each = (f"{short(team.name)} {full_score(game, at)}" for at, team in enumerate(game.teams))
    return [Paragraph("─" * width(), "dim"), Paragraph("   ".join(each), "bold")]


def scoreboard(game: Game, with_dice: bool, with_chance: bool) -> list[Paragraph]:
    shown, dice = board(game), [_dice(game)] if with_dice else []
    rows = [f"{shown['needed']}.", *view_of(game).pictures(game, shown, dice)]
    chance = [Paragraph(chance_line(game), "cyan")] if with_chance else []
    return [*scores(game), *map(Paragraph, rows), *chance]


def _dice(game: Game) -> list[str]:
    for step in game.last_steps():
        if rolled := step.event(Rolled):
            return big_dice(table_in_play(game.rules, step.before).cup, rolled.roll)
    return big_dice(game.rules.chart.cup, None)


def chance_line(game: Game) -> str:
    chances = evaluator(game.rules)
    done = chances.start(BACKGROUND).solving
    if (chance := chances.live_chance(game.position)) is None:
        if done is None and not chances.status().too_big:
            return "Win chance: shown once a hint has been asked for."
        if done is None:
            return "Win chance: left out, as it is too slow to work out between rolls."
        return f"Win chance: still being worked out, {done:.0%} done. Play on."
    first, second = (short(team.name) for team in game.teams)
    drawn = bar(chance.first)
    label = f" (estimated, ±{chance.error:.0%})" if chance.error else ""
    return f"{first} {percent(chance.of(0), 0)} {drawn} {percent(chance.of(1), 0)} {second}{label}"


def print_hint(game: Game) -> None:
    """`game` stands at the choice."""
    wait_for_solver(game.rules)
    chances = evaluator(game.rules)
    weighed = wait_with_bar("Weighing the options", chances.weighing(game.position))
    own = view_of(game)
    rows = [
        (own.option_line(game, row["option"]), percent(row["chance"], 2), "best" * row["best"])
        for row in hint_rows(game, weighed)
    ]
    head = (f"Hint for {short(game.teams[game.position.mover].name)}", "Win chance", "")
    print_report(tabulate("", head, rows, words=(0, 2)))
    if error := chances.chance(game.position).error:
        say(f"These rules are too big to solve, so those are estimates, to about ±{error:.1%}.")
