"""Playing a season's full matches again, with the cards as they are printed."""

from collections.abc import Iterator, Sequence

import numpy as np

from dicesports.analysis.arrays import Ints
from dicesports.cards.sets import CardSet, Player
from dicesports.cards.sport import Replay, Row
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.sports.cricket.cards import charts, simulator
from dicesports.sports.cricket.cards.elevens import (
    FEWEST_BOWLERS,
    PHASES,
    SIDE,
    batting_card,
    bowling_card,
    phase_of,
)
from dicesports.sports.cricket.cards.simulator import RESULTS, Deck, Dice, Laws, Tallies
from dicesports.sports.cricket.engine.innings import barred
from dicesports.sports.cricket.engine.rules import fifth_of

_FACED = [row for row in RESULTS if row != "wide"]
# What each result adds to a figure: the batter's first, then the bowler's.
_BATTING = {
    "balls": dict.fromkeys(_FACED, 1),
    "runs": charts.RUNS,
    "outs": dict.fromkeys(charts.WICKETS, 1),
    "fours": {"4 runs": 1},
    "sixes": {"6 runs": 1},
}
_BOWLING = {
    "balls_bowled": {row: 1 for row in RESULTS if row not in charts.BOWLED_AGAIN},
    "conceded": charts.RUNS | dict.fromkeys(charts.BOWLED_AGAIN, 1),
    "wickets": dict.fromkeys(charts.BOWLERS_WICKETS, 1),
}
PLAYERS_FIGURES = (*_BATTING, *_BOWLING)
# The balls in one batch of matches: few enough to report progress often, and to stay in the cache.
_BATCH = 2_000_000
_NOTES = (
    "The matches are those that were played to a result over their full overs, with the same side"
    " batting first. A tie counts as half a win.",
    "Each player bats in each place as often as they really did, and bowls their real share of the"
    " opening, middle and last overs. Every card is played as it is printed.",
)
# One of the two innings in many matches: the batting orders, and the bowler of each over. Players
# are numbered as in `Season.players`.
LineUps = tuple[Ints, Ints]


class Season:
    def __init__(self, card_set: CardSet) -> None:
        self.card_set, details = card_set, card_set.details
        if not details.get("fixtures") or len(card_set.teams) < 2:
            why = "no match that was played to a result over its full overs"
            why = why if "fixtures" in details else "averages but no matches"
            raise DiceSportsError(f"{card_set.title} can't be replayed: it has {why}.")
        self.laws = Laws(details["overs"], details["balls"], SIDE - 1, free_hits=True)
        self.players = [(team, player) for team in card_set.teams for player in team.players]
        self.batting = [batting_card(player) for _, player in self.players]
        self.bowling = [bowling_card(card_set, player) for _, player in self.players]
        self.deck = Deck(self.batting, self.bowling)
        number = {team.id: at for at, team in enumerate(card_set.teams)}
        pairs = [
            (number[a], number[b]) for a, b, count in details["fixtures"] for _ in range(count)
        ]
        # The teams by [innings, match].
        self.fixtures = np.array(pairs).T
        self.games = np.bincount(self.fixtures.ravel(), minlength=len(number))
        orders, plans, first = [], [], 0
        for team, games in zip(card_set.teams, self.games.tolist(), strict=True):
            if games:
                places = [each.details.get("places", [0] * SIDE) for each in team.players]
                orders.append(first + np.array(batting_orders(places)))
                plans.append(first + self._plans(team.players, games))
            first += len(team.players)
        self._orders, self._plans_by_match = np.concatenate(orders), np.concatenate(plans)

    def line_ups(self, seasons: int, rng: np.random.Generator) -> tuple[LineUps, LineUps]:
        """In each season, every team uses each of its orders and plans once, in any match."""

        def dealt(rows: Ints) -> Ints:
            # The rows are in the order of the teams, so sorting by team pairs them with matches.
            shuffled = self.fixtures.ravel() + rng.random((seasons, self.fixtures.size))
            chosen = shuffled.argsort(axis=1).argsort(axis=1).reshape(seasons, 2, -1)
            return np.asarray(rows[chosen.transpose(1, 0, 2).reshape(2, -1)])

        orders, plans = dealt(self._orders), dealt(self._plans_by_match)
        return (orders[0], plans[1]), (orders[1], plans[0])

    def play(self, sides: Sequence[LineUps], dice: Dice, tallies: Tallies | None = None) -> Ints:
        """The runs, by [innings, match]."""
        needs, totals = np.full(len(sides[0][0]), simulator.NO_TARGET), []
        for orders, bowlers in sides:
            runs, _ = simulator.play(
                self.deck, self.laws, orders, bowlers, needs, dice, tallies=tallies
            )
            totals.append(runs)
            needs = runs + 1
        return np.array(totals)

    def seasons(self, count: int, seed: int, tallies: Tallies | None = None) -> Iterator[Ints]:
        """Play this many, a batch at a time. Gives the runs by [innings, season, match]."""
        rng = np.random.default_rng([int(seed < 0), abs(seed)])
        balls = self.fixtures.size * self.laws.overs * self.laws.balls_an_over
        size = max(_BATCH // balls, 1)
        for done in range(0, count, size):
            batch = min(size, count - done)
            runs = self.play(self.line_ups(batch, rng), simulator.fair_dice(rng), tallies)
            yield runs.reshape(2, batch, -1)

    def _plans(self, players: tuple[Player, ...], games: int) -> Ints:
        phases = [each.details.get("phases", [0] * PHASES) for each in players]
        # Those who never bowled come last, and are used only if the others can't cover the overs.
        ranked = sorted(range(len(players)), key=lambda at: (not any(phases[at]), -at))
        attack = ranked[: max(sum(map(any, phases)), FEWEST_BOWLERS)]
        plans = bowling_plans([phases[at] for at in attack], games, self.laws.overs)
        return np.array([[attack[each] for each in plan] for plan in plans])


def league_runs(card_set: CardSet, matches: int) -> Steps[float]:
    """The mean runs in a whole season, from about this many matches."""
    season = Season(card_set)
    count = max(matches // season.fixtures.shape[1], 1)
    total, done = 0, 0
    yield 0
    for runs in season.seasons(count, seed=0):
        total, done = total + int(runs.sum()), done + runs.shape[1]
        yield done / count
    return total / count


def replay(season: Season, count: int, seed: int) -> Steps[Replay]:
    card_set, tallies, done = season.card_set, Tallies(season.deck), 0
    sums = {key: np.zeros(len(card_set.teams)) for key in ("won", "runs_for", "runs_against")}
    for runs in season.seasons(count, seed, tallies):
        won = (1 + np.sign(runs - runs[::-1])) / 2
        for total, values in zip(sums.values(), (won, runs, runs[::-1]), strict=True):
            total += np.bincount(season.fixtures.ravel(), values.sum(axis=1).ravel(), len(total))
        done += runs.shape[1]
        yield done / count

    teams: list[Row] = [
        {"id": team.id, "name": team.name, "games": int(season.games[at])}
        | {key: float(total[at]) / count for key, total in sums.items()}
        | {"real": dict(team.details.get("replayed", team.record))}
        for at, team in enumerate(card_set.teams)
        if season.games[at]
    ]
    figures = {
        key: counts @ np.array([worth.get(row, 0) for row in RESULTS]) / count
        for counts, kind in ((tallies.batting, _BATTING), (tallies.bowling, _BOWLING))
        for key, worth in kind.items()
    }
    players: list[Row] = [
        {"id": player.id, "team": team.id, "name": player.name}
        | {key: float(means[at]) for key, means in figures.items()}
        | {"real": _real(player)}
        for at, (team, player) in enumerate(season.players)
        if player.details.keys() & {"places", "phases"}
    ]
    return Replay(teams, players, _NOTES)


def _real(player: Player) -> dict[str, float]:
    """The real figures in the matches that are replayed."""
    figures = {**player.figures, **player.details.get("replayed", {})}
    return {key: figures.get(key, 0) for key in PLAYERS_FIGURES}


def batting_orders(places: Sequence[Sequence[int]]) -> list[list[int]]:
    """An order for each match, given how often each player had each place.

    Every player gets exactly those places, and nobody two in one match. That can always be done
    (König's theorem), by treating the seats on the bench as places too.
    """
    matches = sum(each[0] for each in places)
    left = [[*each, *[0] * (len(places) - SIDE)] for each in places]
    benched = (player for player, each in enumerate(places) for _ in range(matches - sum(each)))
    for count, player in enumerate(benched):
        left[player][SIDE + count // matches] += 1
    orders = []
    for _ in range(matches):
        holders: dict[int, int] = {}
        for player in range(len(left)):
            _seat(player, left, holders, set())
        for place, player in holders.items():
            left[player][place] -= 1
        orders.append([holders[place] for place in range(SIDE)])
    return orders


def _seat(player: int, left: list[list[int]], holders: dict[int, int], tried: set[int]) -> bool:
    """Find the player a place, moving others to another of theirs if need be."""
    own = [place for place, count in enumerate(left[player]) if count]
    for place in sorted(own, key=holders.__contains__):
        if place not in tried:
            tried.add(place)
            if place not in holders or _seat(holders[place], left, holders, tried):
                holders[place] = player
                return True
    return False


def bowling_plans(phases: Sequence[Sequence[int]], matches: int, overs: int) -> list[list[int]]:
    """Each match's bowler for each over, given the balls that each really bowled in each phase.

    An over goes to whoever is owed most of that phase and may bowl it.
    """
    shares = []
    for phase in range(PHASES):
        # A team may never have had to bowl the last overs.
        balls = [each[phase] for each in phases]
        balls = balls if any(balls) else [sum(each) for each in phases]
        shares.append([each / (sum(balls) or 1) for each in balls])
    owed, plans, cap = [[0.0] * len(phases) for _ in shares], [], fifth_of(overs)
    for _ in range(matches):
        plan: list[int] = []
        bowled = [0] * len(phases)
        for over in range(overs):
            phase, last = phase_of(over, overs), plan[-1] if plan else None
            due = owed[phase] = [a + b for a, b in zip(owed[phase], shares[phase], strict=True)]
            fit = set(plan) if len(set(plan)) == SIDE else range(len(phases))
            ranked = sorted(fit, key=lambda each: (not any(phases[each]), -due[each]))
            plan.append(next(each for each in ranked if not barred(bowled, last, each, cap, overs)))
            bowled[plan[-1]] += 1
            due[plan[-1]] -= 1
        plans.append(plan)
    return plans
