"""A season played again with its cards, many thousands of games at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from dicesports.analysis.exact.markov_chain import Ints
from dicesports.cards.replays import Replay, Replaying, Row
from dicesports.cards.sets import BATTING, CardSet, CardTeam, Player
from dicesports.core.schedule import Schedule
from dicesports.errors import DiceSportsError
from dicesports.sports.baseball.cards import charts
from dicesports.sports.baseball.cards.playing import sharing
from dicesports.sports.baseball.cards.playing.batch import SWING, Batch, Deck, Half
from dicesports.sports.baseball.cards.playing.moves import ON_CARDS, STOLEN, can_steal, usual_moves
from dicesports.sports.baseball.cards.playing.sharing import INNINGS, STEPS

ABREAST = 10_000
_TURNS_A_GAME = 38
_HITS = ("single", "long single", "double", "triple", "home run")
_BATTING = {
    "plate_appearances": ON_CARDS,
    "at_bats": tuple(each for each in ON_CARDS if each not in ("walk", "hit by pitch")),
    "hits": _HITS,
    "doubles": ("double",),
    "triples": ("triple",),
    "home_runs": ("home run",),
    "walks": ("walk",),
    "strikeouts": ("strikeout",),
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
        self.rng, self.extra_runner = rng, bool(card_set.details.get("extra_runner"))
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
            own = [each for each in team.players if BATTING in each.cards]
            orders.append(len(self.batters) + sharing.batting_orders(own))
            self.batters += [(team, each) for each in own]
            own = [each for each in team.players if charts.PITCHING in each.cards]
            plans.append(len(self.pitchers) + sharing.pitching_plans(own, rng))
            self.pitchers += [(team, each) for each in own]
        self.orders, self.plans = np.array(orders), np.array(plans)
        self.deck = Deck(
            [charts.batter(each) for _, each in self.batters],
            [charts.pitching(each) for _, each in self.pitchers],
        )
        found = [sharing.meetings([_games(team) for team in teams]) for teams in rivals]
        firsts = np.cumsum([0, *map(len, rivals)])
        self.pairs = np.concatenate([at + each[0] for at, each in zip(firsts, found, strict=False)])
        self.met = np.concatenate([met for _, met in found])

        self.moves = usual_moves()
        # By [card, play]. A last column of the batters' counts sacrifice flies.
        self.batting = np.zeros((len(self.batters), len(self.moves.plays) + 1), np.int64)
        self.pitching = np.zeros((len(self.pitchers), self.batting.shape[1]), np.int64)
        self.figures = {
            key: np.zeros(len(self.teams)) for key in ("games", "won", "runs_for", "runs_against")
        }

    def fixtures(self, seasons: int) -> Iterator[tuple[float, Ints]]:
        """Teams by [side, game], some at a time, with the share of all games that they complete."""
        ends = np.rint(np.cumsum(self.met) * seasons)
        total = int(ends[-1])
        for first in range(0, total, ABREAST):
            games = np.arange(first, min(first + ABREAST, total))
            one, other = self.pairs[np.searchsorted(ends, games, side="right")].T
            yield (games[-1] + 1) / total, np.where(games % 2, [one, other], [other, one])

    def add(self, batch: "SeasonBatch") -> None:
        teams, totals = batch.teams.ravel(), batch.totals
        counts = None, totals > totals[::-1], totals, totals[::-1]
        for figure, each in zip(self.figures.values(), counts, strict=True):
            figure += np.bincount(teams, None if each is None else each.ravel(), len(figure))


class SeasonBatch(Batch):
    def __init__(self, season: Season, teams: Ints) -> None:
        rng, self.season, self.teams = season.rng, season, teams
        order = season.orders[teams, _spread(teams, rng)]
        schedule = Schedule((0, 1) * INNINGS, (0, 0), "extra")
        super().__init__(season.deck, season.moves, schedule, season.extra_runner, order, rng)
        # Pitchers' cards, by [side, game, inning].
        self.plans = season.plans[teams, _spread(teams, rng)]

    def take_field(self, half: Half) -> None:
        fielding, inning = 1 - half.side, min(half.turn // 2, INNINGS - 1)
        self.pitcher[fielding] = self.plans[fielding, :, inning]

    def call(self, half: Half) -> Ints:
        plays = np.full(len(half.games), SWING)
        able = np.flatnonzero(can_steal(half.state))
        going = able[self.rng.integers(0, 100, len(able)) < self.deck.runs[half.runner[able]]]
        plays[going] = self.steal(half, going)
        return plays

    def note(self, half: Half, batters: Ints, plays: Ints, runs: Ints) -> None:
        batting, pitching = self.season.batting, self.season.pitching
        width = batting.shape[1]
        players = np.where(plays == STOLEN, half.runner, batters) * width
        np.add.at(batting.reshape(-1), players + plays, 1)
        flies = players[(plays == ON_CARDS.index("deep fly")) & (runs > 0)]
        np.add.at(batting.reshape(-1), flies + width - 1, 1)
        np.add.at(pitching.reshape(-1), self.pitcher[1 - half.side][half.games] * width + plays, 1)


def _spread(teams: Ints, rng: np.random.Generator) -> Ints:
    """A step for each team in each game, in no order, and spread evenly over each team's games."""
    flat = teams.ravel()
    shuffled = np.argsort(flat + rng.random(len(flat)))
    sizes = np.bincount(flat)
    ranks = np.empty_like(flat)
    ranks[shuffled] = np.arange(len(flat)) - (np.cumsum(sizes) - sizes)[flat[shuffled]]
    points = (ranks + rng.random(len(sizes))[flat]) / sizes[flat]
    return np.asarray(points * STEPS, np.intp).reshape(teams.shape)


def _games(team: CardTeam) -> float:
    """A club's table has no record, so its games are judged from its players' figures."""
    most = max(each.figures.get("games", 0) for each in team.players)
    turns = max(
        sum(each.figures.get(key, 0) for each in team.players)
        for key in ("plate_appearances", "batters_faced")
    )
    return team.record.get("games") or most or max(round(turns / _TURNS_A_GAME), 1)


def replay(card_set: CardSet, seasons: int, seed: int) -> Replaying:
    season = Season(card_set, np.random.default_rng([int(seed < 0), abs(seed)]))
    for done, teams in season.fixtures(seasons):
        batch = SeasonBatch(season, teams)
        batch.play()
        season.add(batch)
        yield done
    rows: list[Row] = [
        {"id": team.id, "name": team.name, "league": team.league}
        | {key: float(figure[at]) / seasons for key, figure in season.figures.items()}
        | {"real": dict(team.record)}
        for at, team in enumerate(season.teams)
    ]
    return Replay(rows, player_rows(season, seasons), NOTES)


def player_rows(season: Season, seasons: int) -> list[Row]:
    def summed(counts: Ints, plays: Sequence[str]) -> Ints:
        return np.asarray(counts[:, [ON_CARDS.index(each) for each in plays]].sum(axis=1))

    batting = {key: summed(season.batting, plays) for key, plays in _BATTING.items()}
    batting["at_bats"] -= season.batting[:, -1]
    batting["stolen_bases"] = season.batting[:, STOLEN]
    pitching = {key: summed(season.pitching, plays) for key, plays in _PITCHING.items()}
    rows: dict[tuple[str, str], Row] = {
        (team.id, each.id): {"id": each.id, "team": team.id, "name": each.name}
        | dict.fromkeys((*batting, *pitching), 0.0)
        | {"real": dict(each.figures)}
        for team in season.teams
        for each in team.players
    }
    for players, figures in ((season.batters, batting), (season.pitchers, pitching)):
        for key, counts in figures.items():
            for (team, each), count in zip(players, counts.tolist(), strict=True):
                rows[team.id, each.id][key] = count / seasons
    return list(rows.values())
