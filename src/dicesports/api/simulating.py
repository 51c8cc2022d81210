"""Many games from Python, played by the computer's levels or by a caller's bots."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, SupportsInt

from dicesports import limits
from dicesports.analysis.best_play.computer import check_level, decide
from dicesports.analysis.review import GRADES
from dicesports.analysis.simulate import simulation
from dicesports.analysis.winning import evaluator
from dicesports.api.game import Game, Named, Rows, Settings, sides_of, whole
from dicesports.api.results import Result, as_in_json
from dicesports.core.game import Game as Match
from dicesports.core.rules import Rules
from dicesports.core.seeded_dice import next_roll
from dicesports.core.teams import Team, Teams
from dicesports.errors import DiceSportsError, IllegalMove
from dicesports.reports import Block, tabulate
from dicesports.text import percent, quoted

Player = str | Callable[[Game], str]
_POSITIONS_HELD = 10_000


@dataclass(frozen=True, repr=False, eq=False)
class Simulation(Result):
    """The keys of `dicesports simulate --json`, rows, and bots' mistakes. Lists are by side."""

    game: str
    seed: int
    # Each side's level, or its bot's name. None in a game without decisions.
    levels: list[str] | None
    games: int
    wins: list[int]
    ties: int
    # The share of the games won, a tie or a draw counting half.
    chance: list[float]
    mean_totals: list[float]
    rolls_a_game: float
    # The 95% intervals of `chance`, `wins`, `ties` and `mean_totals`, and their exact values.
    intervals: dict[str, Any] = field(repr=False)
    exact: dict[str, Any] = field(repr=False)
    # The chance of winning that a bot gave away in a game, and its decisions that each gave away
    # 0.5% or more, on average. None for a level, and in rules too big to solve.
    cost: list[float | None]
    mistakes: list[float | None]
    # NumPy arrays `runs_0`, `runs_1` and `winner`, and `cost_0` or `cost_1` for a bot.
    rows: Rows = field(repr=False)
    _found: tuple[Rules, simulation.Simulation, simulation.Expected] = field(repr=False)

    def report(self) -> Iterator[Block]:
        from dicesports.views import results

        yield from results.simulation(*self._found, self.seed, self.levels)
        bots = zip(self.levels or (), self.cost, self.mistakes, strict=False)
        rows = [(name, percent(cost), f"{n:.1f}") for name, cost, n in bots if cost is not None]
        if rows:
            yield tabulate("", ("Bot", "Given away a game", "Mistakes a game"), rows)


def simulate(
    game: Named,
    n: SupportsInt = 100_000,
    *,
    settings: Settings = None,
    seed: SupportsInt | None = None,
    players: Sequence[Player] | None = None,
    teams: Sequence[Team | str] = (),
    rows: bool = True,
    cores: SupportsInt | None = None,
    progress: Callable[[int], None] | None = None,
) -> Simulation:
    """Play `n` whole games roll by roll. The same seed gives the same games on any number of cores.

    Each of the two `players` is a level's name, or a function that is given the `Game` and returns
    one of its `options`. `progress` is told the number of games played so far.
    """
    games, most = whole(n, "n"), limits.SIMULATED_ROWS if rows else limits.SIMULATED_GAMES
    if not 1 <= games <= most:
        too_many = rows and games > 0
        hint = " That is the limit for a row each; more can be played without rows." * too_many
        raise DiceSportsError(f"Simulate from 1 to {most:,} games, not {games:,}.{hint}")
    rules, sides = sides_of(game, settings, teams)
    seed = secrets.randbelow(10**6) if seed is None else whole(seed, "seed")
    both, kept = _players(rules, players), simulation.empty_rows(games if rows else 0)
    names = [each if isinstance(each, str) else getattr(each, "__name__", "bot") for each in both]
    costs: dict[str, Any] = {"cost": [None, None], "mistakes": [None, None]}
    if all(isinstance(each, str) for each in both) or not rules.has_decisions:
        levels = [each if isinstance(each, str) else "perfect" for each in both]
        usable = simulation.all_cores()
        usable = usable if cores is None else min(max(whole(cores, "cores"), 1), usable)
        found = simulation.simulate(
            rules, games, seed, levels, usable, progress, kept if rows else None
        )
        exact = simulation.expected(rules, levels)
    else:
        bots, exact = _BotGames(rules, sides, both, kept), simulation.Expected()
        for number in range(games):
            # The dice depend only on the seed and the game's number, so two bots can face the same.
            bots.play(f"{seed}/{number}")
            if progress:
                progress(number + 1)
        found = bots.found
        for side in bots.judged:
            costs["cost"][side] = bots.costs[side] / games
            costs["mistakes"][side] = bots.mistakes[side] / games
    about = {"game": rules.name, "seed": seed, "levels": names if rules.has_decisions else None}
    keys = as_in_json(about | simulation.as_json(found) | {"exact": exact._asdict()})
    return Simulation(**keys, **costs, rows=kept, _json=keys, _found=(rules, found, exact))


def _players(rules: Rules, given: Sequence[Player] | None) -> list[Player]:
    if given is not None and (not isinstance(given, list | tuple) or len(given) != 2):
        raise DiceSportsError(
            'players is a list of two, one for each side, such as [bot, "medium"].'
        )
    players: list[Player] = [
        each.strip().casefold() if isinstance(each, str) else each for each in given or ()
    ]
    for each in players:
        if isinstance(each, str):
            check_level(each)
        elif not callable(each):
            raise DiceSportsError(f"A player is a level's name or a function, not {quoted(each)}.")
    wanted = rules.has_decisions and (not players or "perfect" in players)
    why = evaluator(rules).status(wait=True).too_big if wanted else None
    if why and players:
        raise DiceSportsError(f"{why} Use the level medium or easy.")
    usual = "medium" if why else "perfect"
    return players or [usual, usual]


class _BotGames:
    """Games played one at a time, and their sums. It fills in `rows` if they have room."""

    def __init__(self, rules: Rules, teams: Teams, players: Sequence[Player], rows: Rows) -> None:
        self.first, self.players, self.rows = Match(rules, teams, keep_book=False), players, rows
        chances, self.found = evaluator(rules), simulation.Simulation()
        is_solved = not chances.status(wait=True).too_big
        # The same positions come up in game after game.
        self.decide = lru_cache(_POSITIONS_HELD)(partial(decide, rules))
        self.option_values = lru_cache(_POSITIONS_HELD)(chances.options)
        self.judged = [side for side in (0, 1) if callable(players[side]) and is_solved]
        rows |= {f"cost_{side}": rows["winner"].astype(float) for side in self.judged}
        # By side: the chance of winning given away, and the decisions that a review would fault.
        self.costs, self.mistakes = [0.0, 0.0], [0, 0]

    def play(self, dice: str) -> None:
        match, costs = self.first.copy(), [0.0, 0.0]
        while not (result := (position := match.position).result):
            if not position.choice:
                match.play(next_roll(match, dice))
            elif isinstance(player := self.players[position.mover], str):
                match.play(self.decide(position, player))
            else:
                match.play(option := _ask(player, match, dice))
                if self.judged:
                    values = self.option_values(position)
                    cost = max(values.values()) - values[option]
                    costs[position.mover] += cost
                    self.mistakes[position.mover] += cost >= GRADES["inaccuracy"]
        totals, winner = position.totals, -1 if result.winner is None else result.winner
        if len(self.rows["winner"]):
            row = (*totals, winner, *(costs[side] for side in self.judged))
            for column, value in zip(self.rows.values(), row, strict=True):
                column[self.found.games] = value
        squares, wins = (totals[0] ** 2, totals[1] ** 2), (int(winner == 0), int(winner == 1))
        self.found = self.found.plus(simulation.Simulation(1, match.rolls, wins, totals, squares))
        self.costs = [sum(each) for each in zip(self.costs, costs, strict=True)]


def _ask(bot: Callable[[Game], str], match: Match, dice: str) -> str:
    if len(offered := match.options) == 1:
        return offered[0]
    # A bot gets a copy, so it may try moves, and can't see the dice to come.
    option = bot(Game._of(match.copy(), f"{dice}/bot/{len(match.log)}"))
    if not isinstance(option, str) or option not in offered:
        name = getattr(bot, "__name__", "The bot")
        raise IllegalMove(
            f"{name} returned {option!r} for side {match.position.mover} at move"
            f" {len(match.log) + 1}, but the options were {offered}."
        )
    return str(option)
