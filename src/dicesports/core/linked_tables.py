"""Tables that lead to other tables: what they come to in the end."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from dicesports.core.tables import Play, RollAgain, Table


class Settled(NamedTuple):
    """The chance of each final play from one table, and the mean rolls taken to reach it."""

    plays: dict[Play, float]
    rolls: float


def settle(tables: Mapping[str, Table]) -> dict[str, Settled]:
    """Follow every table to its final plays, by eliminating one table at a time."""
    plays: dict[str, dict[Play, float]] = {}
    links: dict[str, dict[str, float]] = {}
    rolls = dict.fromkeys(tables, 1.0)
    for name, table in tables.items():
        plays[name], links[name] = defaultdict(float), defaultdict(float)
        for _, weight, play in table.outcomes:
            if isinstance(play, RollAgain):
                links[name][play.table] += weight / table.cup.ways
            else:
                plays[name][play] += weight / table.cup.ways
    for name in tables:
        links[name].pop(name, None)
        # Summing what leaves stays exact where subtracting what returns would not.
        leaving = sum(plays[name].values()) + sum(links[name].values())
        rolls[name] /= leaving
        for play in plays[name]:
            plays[name][play] /= leaving
        for link in links[name]:
            links[name][link] /= leaving
        for other in tables:
            if share := links[other].pop(name, 0.0):
                rolls[other] += share * rolls[name]
                for play, chance in plays[name].items():
                    plays[other][play] += share * chance
                for link, chance in links[name].items():
                    links[other][link] += share * chance
    return {name: Settled(dict(plays[name]), rolls[name]) for name in tables}
