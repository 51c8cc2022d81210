"""Real leagues' runs, one team's way through the 1927 National League, and all of it stored."""

import time
from collections.abc import Collection, Iterator
from random import Random
from statistics import correlation, median

import numpy as np

from benchmarks._serving import Client, serving
from benchmarks.harness import Figure, command
from dicesports.analysis.simulate import sampling
from dicesports.cards import library
from dicesports.cards.games import with_sides
from dicesports.cards.sets import CardSet
from dicesports.cards.sport import Cards
from dicesports.club import records
from dicesports.club.competitions import card_entrants, competitions
from dicesports.club.season import Format, pairings
from dicesports.club.storage.figures import Scope
from dicesports.club.storage.store import Store
from dicesports.jobs import finish
from dicesports.play import my_team
from dicesports.rulefile.loading import load
from dicesports.sports.baseball.cards.making.lahman import OUTS_A_GAME

_LEAGUE = "baseball-cards", "mlb-1927/NL", "--meetings", 22
# One stored game in so many is played again in memory.
_SAMPLED = 4
PARTS = ("speed", "runs")


def _in_memory(store: Store, game_ids: list[int]) -> float:
    """The seconds that the same dice take, with the rules already read."""
    seconds = 0.0
    for game_id in game_ids[::_SAMPLED]:
        unplayed = store.transcript(game_id).rewound(0)
        began = time.perf_counter()
        finish(competitions.play_out(unplayed))
        seconds += time.perf_counter() - began
    return seconds * _SAMPLED


def _waits(store: Store, competition_id: int) -> Iterator[float]:
    """The seconds from the button at the end of a game to the page of the next."""
    with serving() as served:
        client = Client(served)
        for _ in range(14):
            began = time.perf_counter()
            with client.open(f"/competitions/{competition_id}/next", "") as answer:
                answer.read()
            client.text(answer.headers["location"])
            yield time.perf_counter() - began
            last = store.competitions.load(competition_id).mine[0].number
            finish(my_team.hand_over(store, competition_id, last))


def _error_in_runs(card_set: CardSet, league: card_entrants.RealLeague) -> float:
    """As a percentage of the real runs an inning, since some leagues' real games were shorter."""
    teams, rules, dice = league.teams, load("baseball-cards"), np.random.default_rng(1)
    sides = [Cards.of("baseball").season_sides(card_set, each) for each in teams]
    fixtures = pairings(Format(legs=league.meetings), len(teams))
    games = [[next(sides[seed]) for seed in seeds] for _, *seeds in fixtures]
    picked = Random(1).sample(games, min(len(games), 300))
    sampled = (with_sides(rules, one(), other()) for one, other in picked)
    runs = np.mean(
        [sampling.play(each, sampling.BOTH_MEDIUM, 100, dice).totals for each in sampled]
    )
    outs = sum(each.figures.get("outs", 0) for team in teams for each in team.players)
    real = sum(team.record["runs_for"] for team in teams) / outs * OUTS_A_GAME
    return float(100 * (runs / real - 1))


def _scoring() -> Iterator[Figure]:
    for card_set in map(library.load, ("mlb-1927", "mlb-2025")):
        for league in card_entrants.real_leagues(card_set):
            error = _error_in_runs(card_set, league)
            yield Figure(f"{league.name}: the error in runs", error, "%", at_most=4, at_least=-4)


def run(parts: Collection[str] = PARTS) -> Iterator[Figure]:
    if "speed" in parts:
        yield from _speed()
    if "runs" in parts:
        yield from _scoring()


def _speed() -> Iterator[Figure]:
    command("league", "new", "Whole", *_LEAGUE)
    seconds, megabytes = command("league", "play", "Whole", "--all", "--seed", 1, "--json")
    command("league", "new", "Mine", *_LEAGUE, "--mine", "Pirates")
    with Store() as store:
        season = competitions.named(store, "Whole")
        in_memory = _in_memory(store, [each.id for each in season.games.values()])
        yield Figure("616 games played and stored", seconds, "s")
        yield Figure("Beside the same games in memory", seconds / in_memory, "times", at_most=3)
        yield Figure("Peak memory", megabytes, "MB", at_most=300)
        waits = list(_waits(store, competitions.named(store, "Mine").id))[1:]
        yield Figure("From the end of my game to my next table, median", median(waits), "s")
        yield Figure("The longest of those waits", max(waits), "s", at_most=1)

        teams = [each.teams[0] for each in card_entrants.kept(store, season)]
        rows = records.players(store, Scope("baseball", season.id))
        turns = {(row["team_id"], row["player"]): row["plate_appearances"] for row in rows}
        pairs = [
            (each.figures["plate_appearances"], turns.get((entrant.id, each.name), 0))
            for entrant, team in zip(season.entrants, teams, strict=True)
            for each in team.players
        ]
        agreement = correlation(*zip(*pairs, strict=True))
        yield Figure("Plate appearances' correlation with the real", agreement, "", at_least=0.9)
