import json

import pytest

from dicesports.export.sealing import seal

VIEWS = [
    "history",
    "games",
    "team list",
    "league list",
    "league table Cup",
    "league fixtures Cup",
    "records batting",
    "records teams",
    "records --league Cup",
    "records --team Kings --player Aisha",
]


def views(run):
    def stable(value):
        if isinstance(value, dict):
            return {k: stable(v) for k, v in value.items() if k not in ("updated", "player_id")}
        return [stable(each) for each in value] if isinstance(value, list) else value

    return [stable(run(view, "--json").json) for view in VIEWS]


@pytest.fixture
def club(run, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "cricket"\n[settings]\novers = 2')
    for command in (
        "check ours.toml --save ours",
        "team new Lions --players Asha,Ben --colour gold",
        "league new Cup ours Lions Tigers Bears --play-offs 2",
        "league play Cup --all --seed 1",
        "team edit Lions --rename Kings --player Asha=Aisha --order Ben",
        "team delete Bears",
        "score baseball --save",
        "backup -o all.json",
    ):
        assert run(command, typed="1/1").status == 0
    return views(run)


def test_everything_comes_back_on_another_machine_and_only_once(run, club, monkeypatch, tmp_path):
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "other"))
    said = "Restored 5 games, 2 teams, 1 competition and 1 house rules file.\n"
    assert run("import all.json").out == said
    assert run("import all.json").out.startswith("Nothing in that backup is new")
    assert views(run) == club


def test_what_was_deleted_comes_back(run, club):
    for command in ("league delete Cup", "delete 4", "team delete Kings"):
        run(command)
    run("import all.json")
    assert run("league table Cup --json").json == club[VIEWS.index("league table Cup")]
    assert run("team list --json").json == club[VIEWS.index("team list")]


def test_namesakes_on_the_other_machine_are_kept_apart(run, club, monkeypatch, tmp_path):
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "other"))
    run("league new Cup cricket Kings Queens")
    run("import all.json")
    found = run("league list --json").json["competitions"]
    assert [(each["name"], each["teams"][0], each["played"]) for each in found] == [
        ("Cup (2)", "Kings (2)", 4),
        ("Cup", "Kings", 0),
    ]


def test_one_bad_game_refuses_the_whole_backup(run, club, monkeypatch, tmp_path):
    document = json.loads((tmp_path / "all.json").read_text())
    document["games"][-1]["log"] = "9/9"
    content = {key: value for key, value in document.items() if key != "checksum"}
    (tmp_path / "bad.json").write_bytes(seal("dicesports-backup", content))
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "other"))
    assert "does not replay" in run("import bad.json").err
    assert (run("history --json").json["total"], run("team list --json").json) == (0, {"teams": []})
    assert not (tmp_path / "other" / "rules").exists()
