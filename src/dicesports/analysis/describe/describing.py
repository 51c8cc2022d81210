# mypy: ignore-errors
"""What a game is like to play: its scores, its length and its rates."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from dicesports.analysis.cache import Shelf
from dicesports.analysis.describe.forecast import Forecast, added_up, forecast, percentile
from dicesports.analysis.describe.rates import RATES, competitions, counted
from dicesports.analysis.describe.tally import tally
from dicesports.analysis.exact.markov_chain import Floats
from dicesports.core.rules import Rules
from dicesports.core.tables import RollAgain
from dicesports.text import percent, plural, quoted

# Rolling real dice, reading the chart and writing the result down. It fits the published times:
# 45 to 60 minutes for a Test's 224 rolls, and 15 to 30 for baseball's 80.
SECONDS_A_ROLL = 14


class Description(NamedTuple):
    """A score is one innings in cricket, and all a side's scheduled innings in baseball.

    Either is played out with no target, and leaves out any head start.
    """

    rules: Rules
    forecast: Forecast
    # The chance of each score.
    scores: Floats
    rates: Mapping[str, float | None]

    @property
    def mean(self) -> float:
        return self.forecast.mean * innings_in_a_score(self.rules)

    @property
    def spread(self) -> float:
        return float(self.forecast.spread * innings_in_a_score(self.rules) ** 0.5)

    @property
    def usual(self) -> tuple[int, int]:
        """The scores between which at least eight in ten fall."""
        return percentile(self.scores, 0.1), percentile(self.scores, 0.9)

    @property
    def rolls(self) -> float:
        return self.forecast.rolls_a_game

    @property
    def minutes(self) -> float:
        return self.rolls * SECONDS_A_ROLL / 60


_described: Shelf[Description] = Shelf(lambda found: len(found.scores), most=16)


def describe(rules: Rules) -> Description:
    return _described.get(rules.text, lambda: _describe(rules))


def _describe(rules: Rules) -> Description:
    outlook, counts = forecast(rules), counted(tally(rules))
    scores = added_up(outlook.distribution, innings_in_a_score(rules))
    rates = {rate.key: rate.value(counts) for rate in RATES[rules.sport]}
    return Description(rules, outlook, scores, rates)


def innings_in_a_score(rules: Rules) -> int:
    return rules.innings if rules.sport == "baseball" else 1


def score_words(rules: Rules) -> str:
    if rules.sport == "cricket":
        return "runs in an innings"
    return f"a side's runs in {plural(rules.innings, 'inning')}"


def figures(found: Description) -> dict[str, str]:
    """The main figures in words, by their labels."""
    low, high = found.usual
    minutes = round(found.minutes)
    return {
        "Mean score": runs_words(found.mean),
        "Spread (s.d.)": runs_words(found.spread),
        "8 in 10 scores": f"{low:,} to {high:,}",
        "Rolls a game": f"{found.rolls:,.0f}",
        "Minutes, roughly": f"{minutes:,}" if minutes else "under 1",
        "Level at the end": percent(found.forecast.level, 1),
    }


def runs_words(runs: float) -> str:
    return f"{runs:,.{2 if runs < 20 else 1}f}"


def caveat(found: Description) -> str:
    """Says so when the figures are not exact."""
    outlook = found.forecast
    if not outlook.simulated:
        return ""
    why = (
        "with lives spent by rule of thumb"
        if found.rules.has_decisions
        else "as it is too big to solve"
    )
    error = runs_words(outlook.mean_error * innings_in_a_score(found.rules))
    return (
        f"{found.rules.title} is simulated, {why}:"
        f" its mean is good to ±{error}, and its rates to a few parts in a hundred."
    )


def idle_parts(rules: Rules) -> Iterator[str]:
    """What a sound file says to no effect, which is often a slip."""
    reached = list(dict.fromkeys(["chart", *(batter.table for batter in rules.batters)]))
    for name in reached:
        plays = [outcome.play for outcome in rules.tables[name].outcomes]
        links = [play.table for play in plays if isinstance(play, RollAgain)]
        reached += [link for link in dict.fromkeys(links) if link not in reached]
    for name, table in rules.tables.items():
        if name not in reached:
            yield f'Nothing leads to the table {quoted(name)}. A row would say "roll {name}".'
        for row in table.rows:
            if not row.weight:
                yield f"No roll is left for the row {quoted(row.rolls)} of [{name}]."
    used = {row.result for table in rules.tables.values() for row in table.rows}
    for name in rules.document.get("plays", ()):
        if name not in used:
            yield f"No row gives the play {quoted(name)}."


def as_json(found: Description) -> dict[str, Any]:
    rules, outlook = found.rules, found.forecast
    return {
        "game": rules.name,
        "title": rules.title,
        "sport": rules.sport,
        "settings": dict(rules.settings),
        "exact": not outlook.simulated,
        "innings_mean": outlook.mean,
        "innings_mean_error": outlook.mean_error,
        "score": {
            "mean": found.mean,
            "spread": found.spread,
            "usual": list(found.usual),
            "distribution": found.scores.tolist(),
        },
        "level": outlook.level,
        "rolls": found.rolls,
        "minutes": found.minutes,
        "rates": dict(found.rates),
        "real": {each.key: dict(each.rates) for each in competitions(rules.sport)},
    }
