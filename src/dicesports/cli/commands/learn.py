from random import Random
from typing import Annotated

import typer

from dicesports.cli.options import Seed, Settings, rules_from
from dicesports.cli.output import Json, heading, say, wait_with_bar
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS
from dicesports.text import percent, quoted, suggestion

app = typer.Typer()


@app.command()
def learn(
    sport: Annotated[str, typer.Argument(metavar="|".join(SPORTS))],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same questions.")
    ] = None,
) -> Json:
    """List a sport's course, with questions and answers for a parent or teacher."""
    from dicesports.learn.course import stages
    from dicesports.learn.sitting import in_words

    if (sport := sport.casefold()) not in SPORTS:
        raise DiceSportsError(f"There is no sport {quoted(sport)}. {suggestion(sport, SPORTS)}")
    rng = Random(seed)
    found = [in_words(stage, rng) for stage in stages(sport)]
    for number, stage in enumerate(found, 1):
        heading(f"{number}. {stage['name']}")
        for fact in stage["facts"]:
            say(fact["text"], first="  - ")
        for at, asked in enumerate(stage["questions"], 1):
            say(f"{asked['prompt']} ({' / '.join(asked['options'])})", first=f"  {at}) ")
            say(f"Answer: {asked['answer']}. {asked['why']}", first="     ")
        say(f"At a real game: {stage['try']}", first="  ")
    return {"stages": found}


@app.command()
def puzzle(
    game: Annotated[str, typer.Argument(help="With none, it is the puzzle of the day.")] = "",
    seed: Seed = None,
    level: Annotated[int, typer.Option(metavar="N", min=0, max=5, help="1 is the easiest.")] = 0,
    settings: Settings = None,
) -> Json:
    """Set a puzzle from exact best play, with each option's chance and the reason."""
    from dicesports.learn.puzzles import finding, of_the_day
    from dicesports.wording.scorer import state

    game, usual = (game, Random().randrange(1_000_000)) if game else of_the_day()
    seed = usual if seed is None else seed
    search = finding(rules_from(game, settings), seed, level, as_given=bool(settings))
    found = wait_with_bar("Finding a puzzle", search)
    told, played = found.told(), found.game
    say(told["prompt"])
    for each in told["options"]:
        say(f"{each['label']}: {percent(each['chance'])} to win", first="  ")
    best = next(each for each in told["options"] if each["good"])
    say(f"Best: {best['label']}. {best['why']}")
    about = {"game": game, "seed": seed, "settings": dict(played.rules.settings)}
    position = {"rolls": played.log_text, "state": state(played)}
    return about | position | told | {"options": found.chances, "why": best["why"]}
