# mypy: ignore-errors
"""The odds in the terminal."""

from dicesports.analysis.describe.forecast import percentile
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.analysis.exact.runs import mean_and_spread
from dicesports.analysis.odds import Odds
from dicesports.cli.charts import bar, print_distribution
from dicesports.cli.output import heading, line, print_table, say
from dicesports.core.game import Game
from dicesports.sports.baseball.analysis.pitching import Expectancy
from dicesports.sports.baseball.wording.play_by_play import BASE_NAMES
from dicesports.text import listed, percent, plural, sentence
from dicesports.wording.moments import choice
from dicesports.wording.result import full_score, headline

_BAR = 24


def print_odds(game: Game, odds: Odds) -> None:
    if game.log:
        scores = (f"{team.name} {full_score(game, side)}" for side, team in enumerate(game.teams))
        say(f"{game.rules.title}: {', '.join(scores)}", "bold")
        say(f"{headline(game)}.")
    else:
        say(f"{game.rules.title}, before the first roll", "bold")
    _chances(game, odds)
    innings = "innings" if game.rules.sport == "cricket" else "half-inning"
    if odds.heading_for is not None:
        heading(f"This {innings}, if it is played out")
        _totals(odds.heading_for)
    _whole_innings(odds, innings, game.rules.has_decisions)
    if not game.log:
        _how_often(game, odds)
    if odds.run_expectancy and not game.finished:
        _run_expectancy(odds.run_expectancy)


def _chances(game: Game, odds: Odds) -> None:
    rules, error = game.rules, odds.chance.error
    how = "simulated" if error else "with best play" if rules.has_decisions else "exact"
    heading("Result" if game.finished else f"Chance of winning ({how})")
    rows = [
        (
            f"{team.name} (batting {('first', 'second')[side]})",
            percent(odds.chance.of(side), 2) + (f" ± {percent(error, 2)}" if error else ""),
            bar(odds.chance.of(side), _BAR),
        )
        for side, team in enumerate(game.teams)
    ]
    print_table(("", "", ""), rows)
    if game.finished:
        return
    if odds.level is not None:
        margin = f" ± {percent(odds.level_error, 2)}" if error else ""
        say(f"Level scores {_end_of_play(game)}: {percent(odds.level, 2)}{margin}.")
    if rules.tie_stands:
        say("A tie stands, and counts half to each side.")
    if odds.too_big:
        level = ", with decisions made at the medium level" if rules.has_decisions else ""
        say(f"{odds.too_big} These figures are from {odds.simulated:,} simulated games{level}.")
        say("Each ± is a 95% confidence interval.")
    if odds.options:
        heading(f"The choice for {game.teams[game.position.mover].name}")
        ranked = sorted(odds.options.items(), key=lambda each: -each[1])
        words = [(sentence(choice(game, game.position, o)), percent(c, 2)) for o, c in ranked]
        print_table(("", ""), words)


def _end_of_play(game: Game) -> str:
    rules, position = game.rules, game.position
    if position.tiebreak:
        return "after this tie-break"
    if rules.sport == "cricket":
        return "at the end" if rules.tie_stands else "at the end, bringing a tie-break"
    return f"after {plural(max(rules.innings, position.turn // 2 + 1), 'inning')}"


def _totals(distribution: Floats, error: float = 0.0, chart: bool = True) -> None:
    mean, spread = mean_and_spread(distribution)
    low, middle, high = (percentile(distribution, share) for share in (0.05, 0.5, 0.95))
    margin = f" ± {error:,.2f}" if error else ""
    say(f"Mean {mean:,.2f}{margin} runs, median {middle:,}, standard deviation {spread:,.2f}.")
    if low < high:
        say(f"At least nine times in ten it is from {low:,} to {high:,}.")
    if chart:
        line()
        print_distribution(distribution.tolist(), rough=bool(error))


def _whole_innings(odds: Odds, innings: str, decisions: bool) -> None:
    whole = odds.whole
    level = " at the medium level" if decisions else ""
    how = f" ({whole.simulated:,} simulated{level})" if whole.simulated else ""
    heading(f"A whole {innings}, with no target{how}")
    _totals(whole.distribution, whole.mean_error, chart=odds.heading_for is None)
    if odds.heading_for is None:
        line()
    about = f"about {whole.rolls_a_game:,.0f}" if whole.simulated else f"{whole.rolls_a_game:,.1f}"
    say(f"A game takes {about} rolls on average.")


def _one_in(chance: float) -> str:
    if not 1e-12 < chance < 0.5:
        return ""
    return f"1 in {float(f'{1 / chance:.2g}'):,.{0 if chance < 0.1 else 1}f}".removesuffix(".0")


def _how_often(game: Game, odds: Odds) -> None:
    chances = {}
    if odds.batters:
        duck, fifty, century = odds.batters.opener
        chances["The opener is out for a duck"] = duck
        chances["The opener makes 50 or more"] = fifty
        chances["The opener makes a century"] = century
    if odds.all_out is not None:
        chances["A side makes 100 or more"] = float(odds.whole.distribution[100:].sum())
        if game.rules.overs:
            chances["A side is all out"] = odds.all_out
    for feat, pair in (("a shutout", odds.shutouts), ("a no-hitter", odds.no_hitters)):
        for side, chance in enumerate(pair or ()):
            chances[f"The {('visitors pitch', 'home side pitches')[side]} {feat}"] = chance
    if not chances:
        return
    heading(f"How often, in {'an innings' if game.rules.sport == 'cricket' else 'a game'}")
    print_table(
        ("", "", ""),
        [(what, percent(c, 2 if c > 0.001 else 4), _one_in(c)) for what, c in chances.items()],
    )
    if odds.batters:
        names = zip(("duck", "fifty", "century"), ("ducks", "fifties", "centuries"), strict=True)
        rates = [_rate(n, *name) for n, name in zip(odds.batters.an_innings, names, strict=True)]
        say(f"Over the whole side, expect {listed(rates)}.")
    elif game.rules.sport == "cricket":
        say("Following each batter's own score is too big to solve, so those chances are left out.")


def _rate(mean: float, one: str, many: str) -> str:
    if mean < 1e-12:
        return f"no {many}"
    if mean >= 0.5:
        return f"{mean:.1f} {many} an innings"
    return f"a {one} every {_one_in(mean).removeprefix('1 in ')} innings"


def _run_expectancy(table: list[Expectancy]) -> None:
    heading("Runs to expect in the rest of a half-inning (and the chance of any)")
    outs = sorted({each.outs for each in table})
    rows: dict[tuple[int, ...], dict[int, str]] = {}
    for each in sorted(table, key=lambda each: (len(each.bases), each.bases)):
        cell = f"{each.runs:.3f} ({percent(each.chance_to_score, 0):>3})"
        rows.setdefault(tuple(each.bases), {})[each.outs] = cell
    print_table(
        ("Runners", *(f"{n} out" for n in outs)),
        [(_runners(bases), *(row.get(n, "-") for n in outs)) for bases, row in rows.items()],
    )


def _runners(bases: tuple[int, ...]) -> str:
    if len(bases) == 3:
        return "Bases full"
    return sentence(listed(BASE_NAMES[base] for base in bases)) or "None"
