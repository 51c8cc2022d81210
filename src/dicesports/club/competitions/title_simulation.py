"""Playing out a competition's remaining fixtures thousands of times.

Every team rolls the same dice, so one game is like any other. Who wins each is drawn with the
rules' own odds. Its scores, which the tie-breakers need, come from a sample of real games.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.exact.budget import OverBudget
from dicesports.analysis.exact.chances import exact
from dicesports.analysis.simulate import sampling
from dicesports.club.competitions import formats
from dicesports.club.competitions.autoplay import play_out
from dicesports.club.competitions.season import Season
from dicesports.club.competitions.standings import tally
from dicesports.club.records.figures import team_figures
from dicesports.core.position import start
from dicesports.core.rules import Rules
from dicesports.core.teams import make_teams
from dicesports.core.transcript import Transcript

Array = NDArray[Any]
Sample = dict[str, Any]

MOST, FEWEST = 10_000, 1_000
# Fixtures played, over all the endings.
_WORK = 1_000_000
_SAMPLED_ROLLS, _SAMPLED_GAMES = 12_000, 200


def sample(season: Season) -> Sample:
    """The chances of a home win, a tie and an away win, and some games that ended in each."""
    rules = season.rules
    home = int(not season.home_first)
    first, level = _odds(rules)
    tie = level if rules.tie_stands else 0.0
    share = 0.5 if season.tosses else 1 - first if home else first
    games: list[list[list[int]]] = [[], [], []]
    rolls = 0
    for number in range(_SAMPLED_GAMES):
        game, _ = play_out(Transcript(rules, make_teams(rules), seed=f"sample {number}"))
        for side in (0, 1) if season.tosses else (home,):
            seen = team_figures(game, side)
            scores = ("runs_for", "runs_against", "charged_for", "charged_against")
            games[1 - seen["won"] + seen["lost"]].append([seen[each] for each in scores])
        rolls += game.rolls
        if rolls > _SAMPLED_ROLLS:
            break
    runs, _, charged, _ = next(each for each in games if each)[0]
    # An ending too rare to have turned up is given level scores.
    games = [each or [[runs, runs, charged, charged]] for each in games]
    return {"odds": [share - tie / 2, tie, 1 - share - tie / 2], "games": games}


def _odds(rules: Rules) -> tuple[float, float]:
    """The chance of the side batting first, a tie counting half, and of level scores."""
    if not rules.has_decisions:
        try:
            split = exact(rules).split(start(rules))
            return split.first, split.level
        except OverBudget:
            pass
    simulated = sampling.chances(rules, start(rules))
    return simulated.first.value, simulated.level.value


def titles(season: Season, games: Sample) -> tuple[list[float], int]:
    """Each seed's share of the titles, and how many endings were played."""
    left = sum(not each.outcome for each in season.fixtures)
    endings = min(MOST, max(FEWEST, _WORK // left // FEWEST * FEWEST))
    dice = np.random.default_rng(left)
    if season.form.kind == "knockout":
        order = np.tile(np.arange(season.size), (endings, 1))
    elif all(each.outcome for each in season.regular):
        order = np.tile([row.seed for row in season.table], (endings, 1))
    else:
        order, won = _tables(season, games, dice, endings)
        if season.form.kind == "series":
            first = float(np.mean(np.sign(won[:, 0] - won[:, 1]) + 1) / 2)
            return [first, 1 - first], endings
    winners = _bracket(season, games, dice, order) if season.bracket else order[:, 0]
    return (np.bincount(winners, minlength=season.size) / endings).tolist(), endings


def _tables(
    season: Season, games: Sample, dice: np.random.Generator, endings: int
) -> tuple[Array, Array]:
    """By ending: the seeds in table order, as standings.rank has them, and each seed's wins."""
    played = [outcome for each in season.regular if (outcome := each.outcome)]
    home, away = np.array([(f.home, f.away) for f in season.regular if not f.outcome]).T
    pool = np.array(
        [
            [kind == 0, kind == 2, *game]
            for kind, some in enumerate(games["games"])
            for game in some
        ],
        np.float32,
    )
    weights = [
        odds / len(some)
        for odds, some in zip(games["odds"], games["games"], strict=True)
        for _ in some
    ]
    # Looking a 16-bit draw up is several times quicker than a weighted choice.
    marks = np.searchsorted(np.cumsum(weights), (np.arange(1 << 16) + 0.5) / (1 << 16))
    drawn = np.minimum(marks, len(pool) - 1)[
        dice.integers(1 << 16, size=(endings, len(home)), dtype=np.uint16)
    ]
    at_home, visiting = (np.eye(season.size, dtype=np.float32)[each] for each in (home, away))
    rows = tally(season.size, played)

    def added(column: int, names: tuple[str, str]) -> tuple[Array, Array]:
        """A figure and its opposite, such as runs for and against, at the end of the season."""
        own, other = pool[:, column].take(drawn), pool[:, column + 1].take(drawn)
        before, against = (np.array([getattr(row, name) for row in rows], float) for name in names)
        return before + own @ at_home + other @ visiting, against + other @ at_home + own @ visiting

    won, lost = added(0, ("won", "lost"))
    runs, let_in = added(2, ("runs_for", "runs_against"))
    if season.custom == "percentage":
        # All have played alike by now, so wins decide the percentage.
        meetings = np.array([(*o.teams, o.winner == o.teams[0]) for o in played], int).reshape(
            -1, 3
        )
        between = _between(won, home, away, pool[:, 0].take(drawn)) + _between(won, *meetings.T)
        keys = [won, between, runs - let_in, runs]
    else:
        used, took = added(4, ("charged_for", "charged_against"))
        with np.errstate(divide="ignore", invalid="ignore"):
            if season.custom == "net run rate":
                rate = np.nan_to_num(runs / used - let_in / took, posinf=0, neginf=0)
            else:
                rate = np.nan_to_num(runs * took / (used * let_in), nan=1)
        keys = [won - lost, rate, won, runs]
    return np.lexsort([-key for key in reversed(keys)]), won


def _between(won: Array, home: Array, away: Array, home_won: Array) -> Array:
    """Wins less losses in the games between teams that end level."""
    wins, teams = won.astype(np.int16), np.eye(won.shape[1], dtype=np.float32)
    level = wins.take(home, axis=1) == wins.take(away, axis=1)
    margins: Array = (level * (2 * home_won - 1).astype(np.float32)) @ (teams[home] - teams[away])
    return margins


def _bracket(season: Season, games: Sample, dice: np.random.Generator, order: Array) -> Array:
    """The winner of each ending. Teams go through it as places in `order`: the higher is home."""
    home_wins, tie, _ = games["odds"]
    endings = len(order)
    winners: list[Array] = []
    ties = formats.bracket(season.form.in_bracket(season.size))
    for each, fixture in zip(ties, season.bracket, strict=True):
        one, other = (
            np.full(endings, slot.seed) if slot.winner_of is None else winners[slot.winner_of]
            for slot in each.slots
        )
        if outcome := fixture.outcome:
            winners.append(np.argmax(order == outcome.winner, axis=1))
        else:
            held = dice.random(endings) < home_wins + tie / 2
            winners.append(np.where(held, np.minimum(one, other), np.maximum(one, other)))
    champions: Array = order[np.arange(endings), winners[-1]]
    return champions
