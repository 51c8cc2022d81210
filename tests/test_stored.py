"""What each format's version stored must open for ever. Add samples, and never edit one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("sample", ["database-3.sql", "backup-1.json"])
def test_a_club(sample, run, home):
    if sample.endswith(".sql"):
        home.mkdir()
        with closing(sqlite3.connect(home / "dicesports.db")) as db:
            db.executescript((STORED / sample).read_text(encoding="utf-8"))
    else:
        assert run("import", STORED / sample).status == 0
    assert run("show 1 --json").json["result"] == "Lions won by 9 runs"
    assert run("resume 2 --json", typed="6/6\n").json["totals"] == [2, 0]
    top = run("league table Summer --json").json["table"][0]
    assert (top["team"], top["won"], top["runs_for"], top["runs_against"]) == ("Lions", 1, 3, 2)
    assert "Asha" in run("team show Lions").out


def test_a_game_file(run):
    assert run("import", STORED / "game-1.json").status == 0
    assert run("show 1 --json").json["totals"] == [10, 1]


def test_a_rules_file(run):
    assert run("score --json", STORED / "rules-1.toml", typed="6 4 5 1 5").json["totals"] == [10, 1]
