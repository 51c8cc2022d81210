import json
import shutil

import pytest
from restores import bring_in

from dicesports import limits
from dicesports.errors import DiceSportsError
from dicesports.export import envelope
from dicesports.export.envelope import seal_backup
from dicesports.jobs import finish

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
            return {k: stable(v) for k, v in value.items() if k != "player_id"}
        return [stable(each) for each in value] if isinstance(value, list) else value

    return [stable(run(view, "--json").json) for view in VIEWS]


def make_club(run, tmp_path, monkeypatch):
    monkeypatch.setattr("dicesports.club.storage.store.now", lambda: "2020-02-02T20:20:20+00:00")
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


@pytest.fixture
def backed_up(run, tmp_path, tmp_path_factory, monkeypatch):
    """The first test makes the club and its backup, and the others have copies."""
    made = tmp_path_factory.getbasetemp() / "backed-up club"
    if made.exists():
        shutil.copytree(made, tmp_path, dirs_exist_ok=True)
    else:
        make_club(run, tmp_path, monkeypatch)
        shutil.copytree(tmp_path, made)
    monkeypatch.setattr("dicesports.club.storage.store.now", lambda: "2030-03-03T03:30:30+00:00")


@pytest.fixture
def club(run, backed_up):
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


def test_namesakes_on_the_other_machine_are_kept_apart(run, backed_up, monkeypatch, tmp_path):
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "other"))
    run("league new Cup cricket Kings Queens")
    run("import all.json")
    found = run("league list --json").json["competitions"]
    assert [(each["name"], each["teams"][0], each["played"]) for each in found] == [
        ("Cup (2)", "Kings (2)", 4),
        ("Cup", "Kings", 0),
    ]


def resealed(document):
    content = {key: value for key, value in document.items() if not key.startswith("checksum")}
    return finish(seal_backup(content))


@pytest.fixture
def document(backed_up, monkeypatch, tmp_path):
    """The club's backup, on another machine."""
    monkeypatch.setenv("DICESPORTS_HOME", str(tmp_path / "other"))
    return json.loads((tmp_path / "all.json").read_text())


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"log": "9/9"}, "it does not replay. Move 1"),
        ({"log": "1/1 " * 1_000_001}, "it is past the limit of 1,000,000 moves"),
        ({"uid": {}}, "a part of it is missing, or is not what it should be"),
    ],
)
def test_one_bad_game_is_named_and_the_rest_come_back(change, reason, run, document, tmp_path):
    document["games"][-1] |= change
    (tmp_path / "bad.json").write_bytes(resealed(document))
    found = run("import bad.json --json").json
    (problem,) = found["problems"]
    assert problem.startswith("Game 5, 'Reds' v 'Blues' of 20") and reason in problem
    assert (found["games"], found["competitions"], found["house_rules"]) == (4, 1, 1)
    assert "Game 5" in run("import bad.json").err


def test_a_game_changed_on_the_disk_costs_only_that_game(run, document, tmp_path):
    document["games"][-1]["log"] = "6/6"
    (tmp_path / "bad.json").write_text(json.dumps(document))
    found = run("import bad.json --json").json
    assert found["games"] == 4 and "checksum fails" in found["problems"][0]
    document["teams"][0]["name"] = "Changed"
    (tmp_path / "bad.json").write_text(json.dumps(document))
    assert "Nothing was imported" in run("import bad.json").err


def test_a_backup_says_which_games_it_could_not_hold(run, backed_up, store, monkeypatch):
    with store.database.writing() as db:
        db.execute("UPDATE games SET setup = '{' WHERE id = 2")
        db.execute("UPDATE games SET log = ? WHERE id = 5", ("1/1 " * 99 + "1/1",))
    monkeypatch.setattr(limits, "MOVES_A_SAVED_GAME", 99)
    assert run("backup -o some.json --json").json["problems"] == [
        "Game 2 is damaged, and is not in the backup.",
        "Game 5 is too long, and is not in the backup.",
    ]


def test_a_big_backup_is_read_in_pieces_to_the_same_end(run, club, document, monkeypatch):
    monkeypatch.setattr(envelope, "_READ_AT_ONCE", 7)
    run("import all.json")
    assert views(run) == club


def places(value, path=()):
    """The path to everything in a document, looking only into the first of each list."""
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 1)):
            yield from places(value[key], (*path, key))


def test_no_misshapen_part_gives_a_traceback(document, request):
    store, refused = request.getfixturevalue("store"), 0
    # Only the first game is harmed, so the others and the baseball teams needn't come in each time.
    document["games"], document["teams"] = document["games"][:1], document["teams"][:3]
    sound = json.dumps(document)
    for *path, last in filter(None, places(document)):
        for wrong in ({}, [], None, 10**30, "\ud800"):
            part = harmed = json.loads(sound)
            for key in path:
                part = part[key]
            part[last] = wrong
            # Each import is undone, so that the next one also starts from nothing.
            with pytest.raises(DiceSportsError), store.database.writing():
                refused += 1
                refused -= not bring_in(store, resealed(harmed)).problems
                raise DiceSportsError
    assert refused > 200
