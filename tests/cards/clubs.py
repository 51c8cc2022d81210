"""Small tables of averages to make sets from."""

from functools import cache
from pathlib import Path

from dicesports.cards import importing, library
from dicesports.cards.sources import from_bytes

NAMES = "Asha Ben Chen Dara Eli Farah Gita Hugo Ida Jack Kai José"


def averages(team, runs=200):
    """Twelve cricketers who each faced 200 balls. The last six bowl."""
    return "".join(
        f"{team},{name} {team[:-1]},10,1,{runs - 5 * at},200,{30 * (at > 5)},{180 * (at > 5)},"
        f"{9 * (at > 5)}\n"
        for at, name in enumerate(NAMES.split())
    )


def write_table(file="club.csv", **teams):
    head = "Team,Player,Inns,NO,Runs,Balls,Overs,Conceded,Wkts\n"
    rows = (averages(team, runs) for team, runs in (teams or {"Lions": 200, "Bears": 200}).items())
    Path(file).write_text(head + "".join(rows), encoding="utf-8")
    return file


def import_club(run):
    ran = run(f"cards import {write_table()} --name club")
    assert ran.status == 0, ran.err


@cache
def _made(table):
    return importing.make_set(from_bytes(table, "club.csv"), "club")


def save_club(**teams):
    """Saves the set `club`, in place of any other. Each table's cards are made only once."""
    library.save(_made(Path(write_table(**teams)).read_bytes()), replace=True)
