"""A game's review in the terminal."""

from collections import Counter
from string import ascii_uppercase

from dicesports.analysis.review.fairness import DieCheck
from dicesports.analysis.review.review import GRADES, Review, result_label
from dicesports.cli.output import heading, line, print_grid, say
from dicesports.cli.plots import bar, print_win_chance
from dicesports.core.game import Game
from dicesports.text import percent, plural, sentence
from dicesports.wording.result import headline, scores_title

_MOST_FACES = 20
_BAR = 20


def print_review(game: Game, review: Review, every_decision: bool) -> None:
    names = [team.name for team in game.teams]
    say(scores_title(game), "bold")
    say(f"{headline(game)}.")
    if game.log:
        how = f" (estimated, ± {percent(review.error)} at most)" if review.error else ""
        heading(f"Chance of winning{how}")
        stages = {stage.move: stage.label for stage in review.stages}
        pins = dict(zip((p.move for p in review.turning_points), ascii_uppercase, strict=False))
        print_win_chance(review.chances, names, stages, pins)
    _turning_points(review, names)
    _decisions(review, names, every_decision)
    _luck_and_skill(game, review, names)
    for die in review.dice:
        _faces(die, names)


def _turning_points(review: Review, names: list[str]) -> None:
    if review.turning_points:
        heading("Turning points")
    for pin, point in zip(ascii_uppercase, review.turning_points, strict=False):
        before, after = (percent(1 - c if point.side else c) for c in (point.before, point.after))
        say(f"{point.when}: {point.what}.", first=f"{pin}  ")
        say(f"{names[point.side]} from {before} to {after}.", "dim", first="   ")


def _points(chance: float, sign: str = "") -> str:
    return f"{round(100 * chance, 2) + 0:{sign}.2f}"


def _decisions(review: Review, names: list[str], every: bool) -> None:
    if not (graded := review.graded):
        return
    heading("Decisions, and their cost in points of winning chance")
    grades = Counter((each.side, each.grade) for each in graded)
    rows = [
        (name, *(grades[side, grade] for grade in GRADES), _points(review.cost_by_side[side]))
        for side, name in enumerate(names)
        if any(each.side == side for each in graded)
    ]
    print_grid(("", *map(sentence, GRADES), "Cost"), rows)
    shown = graded if every else review.costliest
    if shown:
        line()
    for each in shown:
        words = f"{each.when}: {names[each.side]} chose to {each.chosen_words}."
        if each.best != each.chosen:
            words += f" Better to {each.best_words}."
        say(words, first=f"{sentence(each.grade):<10} {_points(each.cost):>5}  ")
    if len(shown) < len(graded):
        say(f"--all lists all {len(graded):,}.", "dim")


def _luck_and_skill(game: Game, review: Review, names: list[str]) -> None:
    side, start, changes, result = review.ledger
    heading(f"Luck and skill, for {names[side]}")
    rows = [("Chance at the start", f"{_points(start)}%")]
    rows += [(cause, f"{_points(change, '+')} ") for cause, change in changes]
    print_grid(("", ""), rows, [(result_label(game), f"{_points(result)}%")])
    say(review.summary)


def _faces(die: DieCheck, names: list[str]) -> None:
    heading(f"Faces rolled: {die.name}, {plural(die.throws, 'throw')}")
    faces = die.faces
    if len(faces) > _MOST_FACES:
        furthest = sorted(faces, key=lambda each: -abs(each.rolled - each.expected))
        faces = furthest[: _MOST_FACES // 2]
        say(f"The {len(faces)} faces furthest from fair, of {len(die.faces):,}.")
    most = max(each.rolled for each in faces) or 1
    rows = [
        (
            *(each.face.replace("-", " "), *each.by_side, each.rolled, f"{each.expected:.1f}"),
            bar(each.rolled / most, _BAR).rstrip("░"),
        )
        for each in faces
    ]
    print_grid(("Face", *names, "Both", "Fair", ""), rows, words=(0, 5))
    say(die.verdict)
