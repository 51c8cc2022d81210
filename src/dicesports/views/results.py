"""Odds, simulations, comparisons, tunings and reviews, laid out for the terminal and notebooks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING

from dicesports.analysis import describing
from dicesports.analysis.describing import percentile
from dicesports.analysis.exact.runs import mean_and_spread
from dicesports.analysis.review import GRADES
from dicesports.analysis.simulate.sampling import Estimate, share
from dicesports.core.tables import CHART
from dicesports.reports import Block, ChanceChart, Paragraph, Report, ScoresChart, bar, tabulate
from dicesports.text import percent, plural, sentence
from dicesports.wording.charts import charts
from dicesports.wording.narrator import choice, headline, scores_title

if TYPE_CHECKING:
    from dicesports.analysis.arrays import Floats
    from dicesports.analysis.describing import Description
    from dicesports.analysis.odds import Odds
    from dicesports.analysis.review import DieCheck, Review
    from dicesports.analysis.simulate.simulation import Expected, Simulation
    from dicesports.analysis.tuning.tuner import Tuned
    from dicesports.core.game import Game
    from dicesports.core.rules import Rules

_SIDES = ("First side", "Second side")
_MOST_FACES = 20
_BLANK = Paragraph()


def _standing(game: Game) -> list[Block]:
    return [Paragraph(scores_title(game), "bold"), Paragraph(f"{headline(game)}.")]


def odds(game: Game, found: Odds) -> Iterator[Block]:
    if game.log:
        yield from _standing(game)
    else:
        yield Paragraph(f"{game.rules.title}, before the first roll", "bold")
    yield from _chances(game, found)
    turn, whole, under_way = found.figures.turn_name, found.whole, found.heading_for
    if under_way is not None:
        yield Paragraph(f"This {turn}, if it is played out", "heading")
        yield from _totals(under_way)
        yield ScoresChart({"": under_way.tolist()})
    level = " at the medium level" if game.rules.has_decisions else ""
    how = f" ({whole.simulated:,} simulated{level})" if whole.simulated else ""
    yield Paragraph(f"A whole {turn}, with no target{how}", "heading")
    yield from _totals(whole.distribution, whole.mean_error)
    if under_way is None:
        yield ScoresChart({"": whole.distribution.tolist()}, rough=bool(whole.mean_error))
        yield _BLANK
    rolls = f"about {whole.rolls_a_game:,.0f}" if whole.simulated else f"{whole.rolls_a_game:,.1f}"
    yield Paragraph(f"A game takes {rolls} rolls on average.")
    yield from found.figures.sections(game)


def _chances(game: Game, found: Odds) -> Iterator[Block]:
    rules, error = game.rules, found.chance.error
    how = "simulated" if error else "with best play" if rules.has_decisions else "exact"
    rows = [
        (
            f"{team.name} (batting {('first', 'second')[side]})",
            percent(found.chance.of(side), 2) + (f" ± {percent(error, 2)}" if error else ""),
            bar(found.chance.of(side)),
        )
        for side, team in enumerate(game.teams)
    ]
    yield tabulate("Result" if game.finished else f"Chance of winning ({how})", ("", "", ""), rows)
    if game.finished:
        return
    if found.level is not None:
        margin = f" ± {percent(found.level_error, 2)}" if error else ""
        yield Paragraph(f"Level scores {_end_of_play(game)}: {percent(found.level, 2)}{margin}.")
    if rules.tie_stands:
        yield Paragraph("A tie stands, and counts half to each side.")
    if found.too_big:
        level = ", with decisions made at the medium level" if rules.has_decisions else ""
        games = f"{found.simulated:,} simulated games{level}"
        yield Paragraph(f"{found.too_big} These figures are from {games}.")
        yield Paragraph("Each ± is a 95% confidence interval.")
    if found.options:
        ranked = sorted(found.options.items(), key=lambda each: -each[1])
        options = [(sentence(choice(game, game.position, o)), percent(c, 2)) for o, c in ranked]
        yield tabulate(f"The choice for {game.teams[game.position.mover].name}", ("", ""), options)


def _end_of_play(game: Game) -> str:
    rules, position = game.rules, game.position
    if position.tiebreak:
        return "after this tie-break"
    if rules.schedule.tie != "extra":
        return "at the end" if rules.tie_stands else "at the end, bringing a tie-break"
    return f"after {plural((rules.schedule.last_turn(position.turn) + 1) // 2, 'inning')}"


def _totals(distribution: Floats, error: float = 0.0) -> Iterator[Block]:
    mean, spread = mean_and_spread(distribution)
    low, middle, high = (percentile(distribution, part) for part in (0.05, 0.5, 0.95))
    margin = f" ± {max(error, 0.01):,.2f}" if error else ""
    yield Paragraph(
        f"Mean {mean:,.2f}{margin} runs, median {middle:,}, standard deviation {spread:,.2f}."
    )
    if low < high:
        yield Paragraph(f"At least nine times in ten it is from {low:,} to {high:,}.")


def simulation(
    rules: Rules, found: Simulation, exact: Expected, seed: int, levels: Sequence[str] | None
) -> Iterator[Block]:
    yield Paragraph(f"{rules.title}: {plural(found.games, 'game')}, seed {seed}", "bold")
    if levels:
        yield Paragraph(f"Levels: {levels[0]} batting first, {levels[1]} batting second.")
    head = ("", "Simulated", "95% interval", "Exact")
    yield from (_BLANK, tabulate("", head, _simulated_rows(rules, found, exact)), _BLANK)


def _simulated_rows(rules: Rules, found: Simulation, exact: Expected) -> Iterator[tuple[str, ...]]:
    games = found.games
    # Enough places to see the interval.
    places = 1 + (games >= 10**4) + (games >= 10**6) + (games >= 10**8)

    def chance(what: str, estimate: Estimate, known: float | None) -> tuple[str, ...]:
        value, low, high = (percent(each, places) for each in estimate)
        return what, value, f"{low} to {high}", "-" if known is None else percent(known, places)

    for side, name in enumerate(_SIDES):
        yield chance(
            f"{name} wins", share(found.wins[side], games), exact.wins and exact.wins[side]
        )
    first = found.chance(0), exact.chance and exact.chance[0]
    if rules.tie_stands or found.ties:
        yield chance(
            "Tied" if rules.innings_alike else "Neither wins", share(found.ties, games), exact.ties
        )
        yield chance(f"First side, {'ties' if rules.innings_alike else 'those'} as half", *first)
    elif exact.chance and not exact.wins:
        yield chance("First side's chance", *first)
    for side, name in enumerate(_SIDES):
        value, low, high = (f"{max(each, 0):,.{places}f}" for each in found.mean_total(side))
        known = f"{exact.mean_totals[side]:,.{places}f}" if exact.mean_totals else "-"
        yield f"{name}'s mean total", value, f"{low} to {high}" if games > 1 else "", known
    known = f"{exact.rolls_a_game:,.2f}" if exact.rolls_a_game else "-"
    yield "Rolls a game", f"{found.rolls / games:,.2f}", "", known


def descriptions(games: Sequence[Description], names: Sequence[str]) -> Iterator[Block]:
    """What one game is like, or several side by side."""
    named = dict(zip(names, games, strict=True))
    figures = [describing.figures(game) for game in games]
    rows = [(label, *(each[label] for each in figures)) for label in figures[0]]
    scores = dict.fromkeys(game.measures.score_words() for game in games)
    note = (
        f"A score is {' or '.join(scores)}, played out with no target. Minutes allow"
        f" {describing.SECONDS_A_ROLL} seconds a roll, with real dice."
    )
    yield from (_BLANK, tabulate("", ("", *names), rows, [note]))
    yield Paragraph("The chance of each score", "heading")
    rough = any(game.forecast.simulated for game in games)
    yield ScoresChart({name: game.scores.tolist() for name, game in named.items()}, rough)
    for sport in dict.fromkeys(game.rules.sport for game in games if game.rates):
        yield _rates({name: game for name, game in named.items() if game.rules.sport == sport})
    for caveat in filter(None, map(describing.caveat, games)):
        yield Paragraph(caveat, "yellow")


def _rates(games: dict[str, Description]) -> Report:
    """Games of one sport, beside the real one."""
    measures = [*games.values()][-1].measures
    columns = [measures.words(game.rates.values()) for game in games.values()]
    columns += [measures.words(real.values) for real in measures.real]
    sources = "; ".join(f"{real.heading} is {real.title}" for real in measures.real)
    return tabulate(
        f"Beside real {measures.rules.sport}" if measures.real else "Rates",
        ("", *games, *(real.heading for real in measures.real)),
        zip((rate.label for rate in measures.rates), *columns, strict=True),
        [f"{measures.shares_note} {sources and sources + '.'}"],
    )


def tuning(tuned: Tuned, before: Description, locked: Sequence[str]) -> Iterator[Block]:
    for chart in charts(tuned.draft.rules):
        if chart.name in tuned.tables:
            yield chart.report(chart.how if chart.name == CHART else f"{chart.title}. {chart.how}")
    if locked:
        yield Paragraph(f"Locked in the workshop: {', '.join(locked)}.", "dim")
    head = ("", "Before", "Target", "Result", "")
    yield from (_BLANK, tabulate("", head, tuned.outcome_rows(before), words=(0, 4)))
    yield Paragraph(f"{tuned.verdict} {describing.caveat(tuned.found)}")


def review(game: Game, found: Review, every_decision: bool) -> Iterator[Block]:
    names = [team.name for team in game.teams]
    points = dict(zip(ascii_uppercase, found.turning_points, strict=False))
    yield from _standing(game)
    if game.log:
        how = f" (estimated, ± {percent(found.error)} at most)" if found.error else ""
        yield Paragraph(f"Chance of winning{how}", "heading")
        stages = {stage.move: stage.label for stage in found.stages}
        pins = {point.move: pin for pin, point in points.items()}
        yield ChanceChart(found.chances, names, stages, pins)
    if points:
        yield Paragraph("Turning points", "heading")
    for pin, point in points.items():
        before, after = (percent(1 - c if point.side else c) for c in (point.before, point.after))
        yield Paragraph(f"{point.when}: {point.what}.", lead=f"{pin}  ")
        yield Paragraph(f"{names[point.side]} from {before} to {after}.", "dim", "   ")
    if found.graded:
        yield from _decisions(found, names, every_decision)
    yield ledger(game, found)
    yield Paragraph(found.summary)
    for die in found.dice:
        yield from _faces(die, names)


def ledger(game: Game, found: Review) -> Report:
    """How the side that is winning got there. The rows add up to the result as they are printed."""
    side = int(found.result < 0.5)
    sign = -1 if side else 1
    start, result = (round(side + sign * each, 4) for each in (found.start, found.result))
    skill, defaults = (round(sign * each, 4) for each in (found.skill, found.defaults))
    # Luck is found by subtraction, so that the rounded rows still add up.
    changes = {"Luck of the dice": result - start - skill - defaults, "Skill in decisions": skill}
    if found.too_big:
        changes = {"Dice and decisions together": result - start}
    if defaults:
        changes["Choices made by default"] = defaults
    rows = [("Chance at the start", f"{_points(start)}%")]
    rows += [(cause, f"{_points(change, '+')}%") for cause, change in changes.items()]
    label = "Now"
    if ended := game.position.result:
        label = "Result" if ended.winner is not None else f"Result: a {ended.by} counts half"
    foot = [(label, f"{_points(result)}%")]
    return tabulate(f"Luck and skill, for {game.teams[side].name}", ("", ""), rows, foot=foot)


def grades_by_side(game: Game, found: Review) -> Report:
    """A column for each side, which fits a phone."""
    sides = sorted({each.side for each in found.graded})
    counts = Counter((each.side, each.grade) for each in found.graded)
    rows = [(sentence(grade), *(counts[side, grade] for side in sides)) for grade in GRADES]
    foot = [("Chance given away", *(f"{_points(found.cost_by_side[side])}%" for side in sides))]
    head = ("Grade", *(game.teams[side].name for side in sides))
    return tabulate("Decisions", head, rows, foot=foot)


def _points(chance: float, sign: str = "") -> str:
    return f"{100 * chance:{sign}z.2f}"


def _decisions(found: Review, names: list[str], every: bool) -> Iterator[Block]:
    graded = found.graded
    grades = Counter((each.side, each.grade) for each in graded)
    rows = [
        (name, *(grades[side, grade] for grade in GRADES), _points(found.cost_by_side[side]))
        for side, name in enumerate(names)
        if any(each.side == side for each in graded)
    ]
    title = "Decisions, and their cost in points of winning chance"
    yield tabulate(title, ("", *map(sentence, GRADES), "Cost"), rows)
    if shown := graded if every else found.costliest:
        yield _BLANK
    for each in shown:
        words = f"{each.when}: {names[each.side]} {each.told}"
        yield Paragraph(words, lead=f"{sentence(each.grade):<10} {_points(each.cost):>5}  ")
    if len(shown) < len(graded):
        yield Paragraph(f"--all lists all {len(graded):,}.", "hint")


def _faces(die: DieCheck, names: list[str]) -> Iterator[Block]:
    faces, notes = die.faces, []
    if len(faces) > _MOST_FACES:
        furthest = sorted(faces, key=lambda each: -abs(each.rolled - each.expected))
        faces = furthest[: _MOST_FACES // 2]
        notes = [f"These are the {len(faces)} faces furthest from fair, of {len(die.faces):,}."]
    most = max(each.rolled for each in faces) or 1
    rows = [
        (
            *(each.face.replace("-", " "), *each.by_side, each.rolled, f"{each.expected:.1f}"),
            bar(each.rolled / most, 16).rstrip("░"),
        )
        for each in faces
    ]
    title = f"Faces rolled: {die.name}, {plural(die.throws, 'throw')}"
    yield tabulate(title, ("Face", *names, "Both", "Fair", ""), rows, notes, words=(0, 5))
    yield Paragraph(die.verdict)
