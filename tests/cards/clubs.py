"""Small tables of averages to make sets from."""

from pathlib import Path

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


def import_club(run, name="club", more="", **teams):
    ran = run(f"cards import {write_table(**teams)} --name {name} {more}")
    assert ran.status == 0, ran.err
    return ran
