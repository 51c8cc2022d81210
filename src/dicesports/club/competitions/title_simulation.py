"""Playing out a competition's remaining fixtures thousands of times.

Without cards, no team is better than another, and who wins each fixture is drawn with the rules'
own odds. With cards, the odds lean to the stronger team. A fixture's scores, which the
tie-breakers need, come from a sample of real games.
"""

from functools import reduce
from itertools import count
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.budget import OverBudget
from dicesports.analysis.exact.chances import exact
from dicesports.analysis.simulate import sampling
from dicesports.analysis.simulate.matches import TIE
from dicesports.club.competitions.competitions import play_out
from dicesports.club.season import Season, bracket
from dicesports.club.statistician import Standing, Statistician, head_to_head, tally
from dicesports.club.storage.store import Store
from dicesports.core.game import Game
from dicesports.core.match import start
from dicesports.core.rules import Rules
from dicesports.core.teams import CARDS, make_teams
from dicesports.core.transcript import Transcript
from dicesports.jobs import Steps, part

Array = NDArray[Any]
Sample = dict[str, Any]

MOST, FEWEST = 10_000, 1_000
# Fixtures played, over all the seasons and in one step.
_WORK, _STEP = 1_000_000, 200_000
_SAMPLED_ROLLS, _SAMPLED_GAMES = 12_000, 200
# A roll on cards takes several times as long.
_SAMPLED_CARD_ROLLS = 2_500
# The games that measure real teams' strengths.
_GAMES_A_PAIRING, _FEWEST_PAIRINGS, _PAIRINGS_A_STEP = 600, 10, 5


def sample(store: Store, season: Season) -> Steps[Sample]:
    """The `odds` of a home win, a tie and an away win, and some `games` that ended in each.

    For real teams, `home_odds` has each seed's share of the wins at home to each other seed.
    """
    if CARDS in season.rules.document:
        home_odds, tie = yield from part(_real_odds(store, season), 0, 0.6)
        games = yield from part(_scores(season, _SAMPLED_CARD_ROLLS), 0.6, 1)
        even = [(1 - tie) / 2, tie, (1 - tie) / 2]
        return {"odds": even, "games": games, "home_odds": home_odds.tolist()}
    odds = _odds_with_draws if season.ranking.without_draws else _odds
    first, tie = yield from part(odds(season.rules), 0, 0.5)
    share = 0.5 if season.tosses else first if season.home_first else 1 - first
    games = yield from part(_scores(season, _SAMPLED_ROLLS), 0.5, 1)
    return {"odds": [share - tie / 2, tie, 1 - share - tie / 2], "games": games}


def _scores(season: Season, most_rolls: int) -> Steps[list[list[list[int]]]]:
    rules, home = season.rules, int(not season.home_first)
    games: list[list[list[int]]] = [[], [], []]
    rolls = 0
    for number in range(_SAMPLED_GAMES):
        transcript = Transcript(rules, make_teams(rules), seed=f"sample {number}")
        game, _ = yield from part(play_out(transcript), rolls / most_rolls, rolls / most_rolls)
        for side in (0, 1) if season.tosses else (home,):
            seen = Statistician[Game].of(rules.sport).team(game, side)
            scores = ("runs_for", "runs_against", "charged_for", "charged_against")
            games[1 - seen["won"] + seen["lost"]].append([seen.get(each, 0) for each in scores])
        rolls += game.rolls
        if rolls > most_rolls:
            break
    runs, _, charged, _ = next(each for each in games if each)[0]
    # A result too rare to have turned up is given level scores.
    return [each or [[runs, runs, charged, charged]] for each in games]


def _real_odds(store: Store, season: Season) -> Steps[tuple[Array, float]]:
    """Each seed's share of the wins at home to each, and the share of games that nobody wins.

    Every pairing would take too long, so each team meets a few others, and the Bradley-Terry model
    fills in the rest: the log-odds of a win are the difference between two strengths.
    """
    from dicesports.cards.games import with_sides
    from dicesports.cards.sport import Cards
    from dicesports.club.competitions.card_entrants import kept, side_of

    rules, size, copies = season.rules, season.size, kept(store, season)
    pairs = [
        (first, (first + 1 + lap * isqrt(size) % (size - 1)) % size)
        for lap in range(max(2, -(-_FEWEST_PAIRINGS // size)))
        for first in range(size)
    ]
    # Each team's regular starters take turns.
    turns, dice = [count() for _ in copies], np.random.default_rng(0)
    winners: list[Array] = []
    for at in range(0, len(pairs), _PAIRINGS_A_STEP):
        yield at / len(pairs)
        some = pairs[at : at + _PAIRINGS_A_STEP]
        pairings = [[side_of(copies[seed], next(turns[seed])) for seed in pair] for pair in some]
        found = Cards.of(rules.sport).play_pairings(rules, pairings, _GAMES_A_PAIRING, dice)
        if found is not None:
            winners.extend(found)
            continue
        for sides in pairings:
            share = len(winners) / len(pairs)
            paired = with_sides(rules, *sides)
            playing = sampling.playing(paired, _GAMES_A_PAIRING, start(paired), rng=dice)
            winners.append((yield from part(playing, share, share)).winners)
    ties = np.mean(np.equal(winners, TIE), axis=1)
    wins = (np.mean(np.equal(winners, 0), axis=1) + ties / 2) * _GAMES_A_PAIRING
    # Half a win each keeps the odds finite when one side never loses.
    log_odds = np.log((wins + 0.5) / (_GAMES_A_PAIRING - wins + 0.5))
    terms = [[(seed == a) - (seed == b) for seed in range(size)] + [1] for a, b in pairs]
    *strengths, batting_first = np.linalg.lstsq(np.array(terms), log_odds)[0].tolist()
    edge = 0 if season.tosses else batting_first if season.home_first else -batting_first
    return 1 / (1 + np.exp(-(np.subtract.outer(strengths, strengths) + edge))), float(np.mean(ties))


def _leaning(draws: Array, shares: Array, tie: float) -> Array:
    """Even 16-bit draws, moved so that each fixture's home side has its own share of the wins.

    The lowest draws are home wins, the highest are away wins, and the ties between stay as many.
    """
    half, unit = np.float32((1 - tie) / 2), (draws + np.float32(0.5)) / (1 << 16)
    home = (2 * half * shares).clip(1e-6, 2 * half - 1e-6).astype(np.float32)
    past = unit - home - np.float32(tie)
    others = half + tie + np.where(past < 0, past, past * half / (2 * half - home))
    moved: Array = np.where(unit < home, unit * half / home, others) * (1 << 16)
    return moved.clip(0, (1 << 16) - 1).astype(np.uint16)


def _odds(rules: Rules) -> Steps[tuple[float, float]]:
    """The chance of the side batting first, a tie counting half, and of a tie that stands."""
    if not rules.has_decisions:
        try:
            split = exact(rules).split(start(rules))
            return split.first, split.level * rules.tie_stands
        except OverBudget:
            pass
    simulated = yield from sampling.chances_job(rules, start(rules), sampling.QUICK).steps()
    return simulated.first.value, simulated.level.value * rules.tie_stands


def _odds_with_draws(rules: Rules) -> Steps[tuple[float, float]]:
    """The same, with draws counted among the ties: they are worth as many points."""
    most = sampling.affordable(rules, len(rules.schedule.order), sampling.CAREFUL)
    games = yield from sampling.playing(rules, min(FEWEST, most), start(rules))
    neither = float(np.mean(games.winners == TIE))
    return float(np.mean(games.winners == 0)) + neither / 2, neither


def titles(season: Season, games: Sample) -> Steps[tuple[list[float], int]]:
    """Each seed's share of the titles, and how many seasons were played."""
    left = sum(not each.outcome for each in season.fixtures)
    seasons = min(MOST, max(FEWEST, _WORK // left // FEWEST * FEWEST))
    dice, won = np.random.default_rng(left), np.zeros(season.size)
    batch = max(_STEP // left, 1)
    for done in range(0, seasons, batch):
        yield done / seasons
        won += _titles_won(season, games, dice, min(batch, seasons - done))
    return (won / seasons).tolist(), seasons


def _titles_won(season: Season, games: Sample, dice: np.random.Generator, seasons: int) -> Array:
    if season.form.kind == "knockout":
        order = np.tile(np.arange(season.size), (seasons, 1))
    elif all(each.outcome for each in season.regular):
        order = np.tile([row.seed for row in season.standings], (seasons, 1))
    else:
        order, won = _standings(season, games, dice, seasons)
        if season.form.kind == "series":
            first = np.sum(np.sign(won[:, 0] - won[:, 1]) + 1, dtype=float) / 2
            return np.array([first, seasons - first])
    winners = _bracket(season, games, dice, order) if season.bracket else order[:, 0]
    return np.bincount(winners, minlength=season.size)


def _standings(
    season: Season, games: Sample, dice: np.random.Generator, seasons: int
) -> tuple[Array, Array]:
    """For each season: the seeds in the order of its standings, and each seed's wins."""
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
    draws = dice.integers(1 << 16, size=(seasons, len(home)), dtype=np.uint16)
    if "home_odds" in games:
        draws = _leaning(draws, np.array(games["home_odds"])[home, away], games["odds"][1])
    drawn = np.minimum(marks, len(pool) - 1)[draws]
    at_home, visiting = (np.eye(season.size, dtype=np.float32)[each] for each in (home, away))
    rows = tally(season.size, played)

    def final(column: int, *names: str) -> list[Array]:
        """A figure and its opposite, such as runs for and against, at the end of each season."""
        before, against = (np.array([getattr(row, name) for row in rows], float) for name in names)
        if not pool[:, column : column + 2].any():
            return [np.tile(before, (seasons, 1)), np.tile(against, (seasons, 1))]
        own, other = pool[:, column].take(drawn), pool[:, column + 1].take(drawn)
        return [
            before + own @ at_home + other @ visiting,
            against + other @ at_home + own @ visiting,
        ]

    figures: list[Any] = [*final(0, "won", "lost"), *final(2, "runs_for", "runs_against")]
    figures += final(4, "charged_for", "charged_against")
    # By the end, every team has played as many games as any other.
    everyone = Standing(0, 2 * len(season.regular) // season.size, *figures)
    merits = season.ranking.merits(everyone, _divide)
    if after := season.ranking.head_to_head_after:
        # Whether each pair of teams ends level, by season. That order of axes is the quickest.
        leading = (np.ascontiguousarray(each.T, np.float32) for each in merits[:after])
        level = reduce(np.logical_and, (each[:, None] == each for each in leading))
        past = np.einsum("ijs,ij->si", level, np.array(head_to_head(season.size, played), np.int16))
        margins = level[home, away].T * (pool[:, 0] - pool[:, 1]).take(drawn)
        merits.insert(after, past + margins @ (at_home - visiting))
    return np.lexsort([-each for each in reversed(merits)]), figures[0]


def _divide(above: Array, below: Array, neither: float) -> Array:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.nan_to_num(above / below, nan=neither)


def _bracket(season: Season, games: Sample, dice: np.random.Generator, order: Array) -> Array:
    """The winner of each season. Teams go through it as places in `order`: the higher is home."""
    home_wins, tie, _ = games["odds"]
    seasons = len(order)
    winners: list[Array] = []
    ties = bracket(season.form.in_bracket(season.size))
    for each, fixture in zip(ties, season.bracket, strict=True):
        one, other = (
            np.full(seasons, slot.seed) if slot.winner_of is None else winners[slot.winner_of]
            for slot in each.slots
        )
        if outcome := fixture.outcome:
            winners.append(np.argmax(order == outcome.winner, axis=1))
        else:
            home, away = np.minimum(one, other), np.maximum(one, other)
            share = home_wins + tie / 2
            if "home_odds" in games:
                every = np.arange(seasons)
                share = np.array(games["home_odds"])[order[every, home], order[every, away]]
            winners.append(np.where(dice.random(seasons) < share, home, away))
    champions: Array = order[np.arange(seasons), winners[-1]]
    return champions
