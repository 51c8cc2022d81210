"""A season played again with its cards, many thousands of games at a time.

Playing time is shared out as the real season shared it. Players are laid end to end along a line,
each as long as their playing time. One number from 0 to 1 for each game then says where on the
line to look, so that everyone's share comes out right and nobody is picked twice.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from dicesports.analysis.arrays import Floats, Ints
from dicesports.analysis.simulate.matches import TIE
from dicesports.cards.sets import BATTING, CardSet, CardTeam, Player, Side
from dicesports.cards.sport import Replay, Row
from dicesports.core.rules import Rules
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.sports.baseball.analysis.playouts import CardSimulator
from dicesports.sports.baseball.cards import charts, line_ups
from dicesports.sports.baseball.cards.batch import STOLEN, SWING, Batch, Deck, Half, can_steal
from dicesports.sports.baseball.cards.charts import ON_CARDS, PLAYED
from dicesports.sports.baseball.cards.rules import without_teams
from dicesports.sports.baseball.engine.plays import PLAYERS
from dicesports.sports.baseball.sport import Baseball

# The points along each line at which a pick is worked out.
POINTS = 2_000
INNINGS = 9
# Each place in the order comes up about this much less often than the one before.
_LESS_OFTEN = 0.0255


def batting_orders(players: Sequence[Player]) -> Ints:
    """By [point, place], as indexes into the players. Those with most turns a game bat first."""
    turns = np.array([each.figure("plate_appearances") for each in players]) + 1e-6
    games = np.array([max(each.figure("games"), 1) for each in players])
    sizes = 1 - _LESS_OFTEN * (np.arange(PLAYERS) - PLAYERS // 2)
    edges = np.concatenate([[0], np.cumsum(sizes)])
    line = np.argsort(-turns / games, kind="stable")
    most = np.full(len(line), sizes[0])
    # Nobody can have more than one place's turns, and which place that is depends on the rest.
    for _ in range(6):
        ends = np.interp(
            np.cumsum(_capped(turns[line], most, edges[-1])), edges, range(PLAYERS + 1)
        )
        most = sizes[np.minimum(ends - np.diff(ends, prepend=0) / 2, PLAYERS - 1).astype(np.intp)]
    ends = np.cumsum(_capped(np.diff(ends, prepend=0), np.ones(len(line)), PLAYERS))
    points = (np.arange(POINTS)[:, None] + 0.5) / POINTS + np.arange(PLAYERS)
    return np.asarray(line[np.minimum(np.searchsorted(ends, points), len(line) - 1)])


def _capped(weights: Floats, most: Floats, total: float) -> Floats:
    """Shares of the total in proportion to the weights, with none above its most."""
    full = np.zeros(len(weights), bool)
    while not full.all():
        shares = np.where(full, most, weights * (total - most[full].sum()) / weights[~full].sum())
        if not (over := shares > most + 1e-12).any():
            return shares
        full |= over
    return most


def pitching_plans(players: Sequence[Player], rng: np.random.Generator) -> Ints:
    """By [point, inning], as indexes into the players. The last goes on into extra innings."""
    outs, starts, saves, games = (
        np.array([each.figure(key) for each in players], float)
        for key in ("outs", "starts", "saves", "games_pitched")
    )
    length = np.array([each.figure("innings_a_start") for each in players], float)
    if not (starts * length).any():
        starts, length = outs + 1e-6, np.full(len(players), float(INNINGS))
    # Left to the relievers are the innings that the starters didn't pitch.
    relief = np.maximum(outs / 3 - starts * length, 0) + 1e-6
    points = (np.arange(POINTS) + 0.5) / POINTS
    starter = _picked(starts, points)
    goes = np.maximum(np.floor(length[starter] + rng.permutation(points)), 1)[:, None]
    line = np.argsort(saves / np.maximum(games, 1), kind="stable")
    inning = np.arange(INNINGS)
    along = (inning - goes + rng.permutation(points)[:, None]) / np.maximum(INNINGS - goes, 1)
    plans = np.where(inning < goes, starter[:, None], line[_picked(relief[line], along)])
    for at in range(1, INNINGS):
        # A starter who has left can't come back.
        plans[:, at] = np.where(plans[:, at] == starter, plans[:, at - 1], plans[:, at])
    return plans


def _picked(weights: Floats, points: Floats) -> Ints:
    found = np.searchsorted(np.cumsum(weights) / weights.sum(), points, side="right")
    return np.asarray(np.minimum(found, len(weights) - 1))


def meetings(games: Sequence[float]) -> tuple[Ints, Floats]:
    """Each pair of a league's teams, and their games in a season, so that each plays its own total.

    Where the teams played as many games as each other, every pair meets equally often.
    """
    pairs = np.array(list(combinations(range(len(games)), 2)))
    wanted, met = np.array(games, float), np.ones(len(pairs))
    for _ in range(200):
        played = np.bincount(pairs.ravel(), np.repeat(met, 2), len(wanted))
        met *= np.sqrt((wanted / played)[pairs].prod(axis=1))
    return pairs, met


BATCH_SIZE = 10_000
_TURNS_A_GAME = 38
_RECORD = ("games", "won", "runs_for", "runs_against")
_HITS = ("single", "long single", "double", "triple", "home run")
# A batter's deep fly is counted apart if it scores a run, since it is then no at-bat.
_COUNTED = (*PLAYED, "sacrifice fly")
_DEEP_FLY, _SACRIFICE_FLY = map(_COUNTED.index, ("deep fly", "sacrifice fly"))
_BATTING = {
    "plate_appearances": (*ON_CARDS, "sacrifice fly"),
    "at_bats": tuple(each for each in ON_CARDS if each not in ("walk", "hit by pitch")),
    "hits": _HITS,
    "doubles": ("double",),
    "triples": ("triple",),
    "home_runs": ("home run",),
    "walks": ("walk",),
    "strikeouts": ("strikeout",),
    "stolen_bases": ("stolen base",),
}
_PITCHING = {
    "batters_faced": ON_CARDS,
    "hits_allowed": _HITS,
    "home_runs_allowed": ("home run",),
    "walks_allowed": ("walk",),
    "struck_out": ("strikeout",),
}
NOTES = (
    "Each team plays as many games as it really did, shared evenly among the others in its league.",
    "Batters and pitchers play as much as they really did, and runners try to steal as often.",
    "The cards were made from this same season, so this shows how well they fit it."
    " It is no forecast.",
)


class Season:
    """A set's teams as arrays, and the sums of all that has been played."""

    def __init__(self, card_set: CardSet, rng: np.random.Generator) -> None:
        self.rng, self.rules = rng, without_teams(card_set.details.get("extra_runner", False))
        leagues = defaultdict(list)
        for team in card_set.teams:
            if team.details.get("replayed", True):
                leagues[team.league].append(team)
        rivals = [teams for teams in leagues.values() if len(teams) > 1]
        if not rivals:
            raise DiceSportsError(
                f"{card_set.title} has no season to replay: that takes two teams in one league."
            )
        self.teams = [team for teams in rivals for team in teams]
        self.batters: list[tuple[CardTeam, Player]] = []
        self.pitchers: list[tuple[CardTeam, Player]] = []
        orders, plans = [], []
        for team in self.teams:
            own = team.holders(BATTING)
            orders.append(len(self.batters) + batting_orders(own))
            self.batters += [(team, each) for each in own]
            own = team.holders(charts.PITCHING)
            plans.append(len(self.pitchers) + pitching_plans(own, rng))
            self.pitchers += [(team, each) for each in own]
        self.orders, self.plans = np.array(orders), np.array(plans)
        self.deck = Deck(
            [charts.batter(each) for _, each in self.batters],
            [charts.pitching(each) for _, each in self.pitchers],
        )
        found = [meetings([_games(team) for team in teams]) for teams in rivals]
        firsts = np.cumsum([0, *map(len, rivals)])
        self.pairs = np.concatenate([at + each[0] for at, each in zip(firsts, found, strict=False)])
        # The games that each pair plays in a season, which needn't be a whole number.
        self.met = np.concatenate([met for _, met in found])
        # By [card, play].
        self.batting = np.zeros((len(self.batters), len(_COUNTED)), np.int64)
        self.pitching = np.zeros((len(self.pitchers), len(_COUNTED)), np.int64)

    def fixtures(self, seasons: int) -> Iterator[tuple[float, Ints]]:
        """Teams by [side, game], some at a time, with the share of all games that they complete."""
        ends = np.rint(np.cumsum(self.met) * seasons)
        total = int(ends[-1])
        for first in range(0, total, BATCH_SIZE):
            games = np.arange(first, min(first + BATCH_SIZE, total))
            one, other = self.pairs[np.searchsorted(ends, games, side="right")].T
            yield (games[-1] + 1) / total, np.where(games % 2, [one, other], [other, one])


class SeasonBatch(Batch):
    """Games of a season, in which each team's order and pitchers are picked by playing time."""

    def __init__(self, season: Season, teams: Ints) -> None:
        rng, self.season = season.rng, season
        order = season.orders[teams, _spread(teams, rng)]
        plans = season.plans[teams, _spread(teams, rng)]
        super().__init__(season.rules, season.deck, order, plans, rng)

    def call(self, half: Half) -> Ints:
        plays = np.full(len(half.games), SWING)
        able = np.flatnonzero(can_steal(half.state))
        going = able[self.rng.integers(0, 100, len(able)) < self.deck.steal_rate[half.runner[able]]]
        plays[going] = self.steal(half, going)
        return plays

    def record(self, half: Half, batters: Ints, plays: Ints, runs: Ints) -> None:
        players = np.where(plays == STOLEN, half.runner, batters)
        counted = np.where((plays == _DEEP_FLY) & (runs > 0), _SACRIFICE_FLY, plays)
        pitchers = self.pitcher[1 - half.side][half.games]
        np.add.at(self.season.batting.reshape(-1), players * len(_COUNTED) + counted, 1)
        np.add.at(self.season.pitching.reshape(-1), pitchers * len(_COUNTED) + plays, 1)


def play_pairings(
    rules: Rules, pairings: Sequence[Sequence[Side]], games: int, rng: np.random.Generator
) -> Ints | None:
    """With no tactics. Each pitcher goes a usual outing."""
    assert isinstance(rules, Baseball)
    if not (rules.has_cards and rules.uses_only(CardSimulator.implements)):
        return None
    sides = [side for column in zip(*pairings, strict=True) for side in column]
    batters = [side.team.by_id[each] for side in sides for each in side.line_up.batters]
    pitchers = [each for side in sides for each in _pitcher_by_inning(side, rules.innings)]
    deck = Deck(list(map(charts.batter, batters)), list(map(charts.pitching, pitchers)))
    # Each side's number, by [side, game].
    numbers = np.arange(len(sides)).reshape(2, -1, 1).repeat(games, axis=1)
    order, plans = (numbers * size + np.arange(size) for size in (PLAYERS, rules.innings))
    batch = Batch(rules, deck, order, plans, rng)
    batch.play()
    first, second = batch.totals.reshape(2, -1, games)
    return np.where(first == second, TIE, first < second)


def _pitcher_by_inning(side: Side, innings: int) -> list[Player]:
    """The starter, and then a reliever for each inning, with the closer last."""
    starter, *relievers = (side.team.by_id[each] for each in side.line_up.defence)
    outing = line_ups.innings(starter, starting=True) if relievers else innings
    return [
        starter if inning < outing else relievers[min(innings - inning, len(relievers)) - 1]
        for inning in range(innings)
    ]


def _spread(teams: Ints, rng: np.random.Generator) -> Ints:
    """A point for each team in each game, in no order, and spread evenly over each team's games."""
    flat = teams.ravel()
    shuffled = np.argsort(flat + rng.random(len(flat)))
    sizes = np.bincount(flat)
    ranks = np.empty_like(flat)
    ranks[shuffled] = np.arange(len(flat)) - (np.cumsum(sizes) - sizes)[flat[shuffled]]
    points = (ranks + rng.random(len(sizes))[flat]) / sizes[flat]
    return np.asarray(points * POINTS, np.intp).reshape(teams.shape)


def _games(team: CardTeam) -> float:
    """A club's table has no record, so its games are judged from its players' figures."""
    most = max(each.figure("games") for each in team.players)
    turns = max(
        sum(each.figure(key) for each in team.players)
        for key in ("plate_appearances", "batters_faced")
    )
    return team.record.get("games") or most or max(round(turns / _TURNS_A_GAME), 1)


def replay(card_set: CardSet, seasons: int, seed: int) -> Steps[Replay]:
    season = Season(card_set, np.random.default_rng([int(seed < 0), abs(seed)]))
    sums = {key: np.zeros(len(season.teams)) for key in _RECORD}
    for done, teams in season.fixtures(seasons):
        batch = SeasonBatch(season, teams)
        batch.play()
        runs, against = batch.totals.ravel(), batch.totals[::-1].ravel()
        for total, values in zip(sums.values(), (None, runs > against, runs, against), strict=True):
            total += np.bincount(teams.ravel(), values, len(total))
        yield done
    rows: list[Row] = [
        {"id": team.id, "name": team.name, "league": team.league}
        | {key: float(total[at]) / seasons for key, total in sums.items()}
        | {"real": dict(team.record)}
        for at, team in enumerate(season.teams)
    ]
    return Replay(rows, player_rows(season, seasons), NOTES)


def player_rows(season: Season, seasons: int) -> list[Row]:
    rows: dict[tuple[str, str], Row] = {
        (team.id, each.id): {"id": each.id, "team": team.id, "name": each.name}
        | dict.fromkeys((*_BATTING, *_PITCHING), 0.0)
        | {"real": dict(each.figures)}
        for team in season.teams
        for each in team.players
    }
    for players, counts, figures in (
        (season.batters, season.batting, _BATTING),
        (season.pitchers, season.pitching, _PITCHING),
    ):
        for key, plays in figures.items():
            means = counts[:, np.isin(_COUNTED, plays)].sum(axis=1) / seasons
            for (team, each), mean in zip(players, means.tolist(), strict=True):
                rows[team.id, each.id][key] = mean
    return list(rows.values())
