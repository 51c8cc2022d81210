"""Making, keeping, showing and replaying sets."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
from cards.clubs import save_club, write_table

from dicesports.cards import library
from dicesports.cards.importing import _distinct_names


def own(run):
    return [each["name"] for each in run("cards list --json").json["sets"] if each["own"]]


def rewrite(path, change):
    document = json.loads(gzip.decompress(path.read_bytes()))
    change(document)
    path.write_bytes(gzip.compress(json.dumps(document).encode()))


def test_a_set_is_made_shown_and_deleted(run, tmp_path):
    said = run("cards import --name 'Our Club'", tmp_path / write_table()).out
    assert "2 teams and 24 players" in said and "'Inns'" in said and str(tmp_path) not in said
    assert own(run) == ["our-club"]
    assert [t["name"] for t in run("cards show our-club --json").json["teams"]] == [
        "Lions",
        "Bears",
    ]
    assert len(run("cards show our-club/lions --json").json["line_up"]["batters"]) == 11
    (jose,) = run("cards show our-club --team bears --player jose --json").json["players"]
    assert (jose["name"], jose["figures"]["runs"]) == ("José Bear", 145)
    assert jose["cards"]["batting"][0]["rolls"] in run("cards show our-club --player 'jose b'").out
    assert run("cards delete our-club").status == 0
    assert own(run) == []


def test_a_set_is_replaced_only_when_asked_and_only_by_a_good_one(run, home):
    save_club()
    before = (file := home / "cards/club.json.gz").read_bytes()
    write_table(Owls=150)
    assert "--force" in run("cards import club.csv --name CLUB").err
    Path("bad.csv").write_text(Path("club.csv").read_text("utf-8")[:-8], "utf-8")
    assert "cut off" in run("cards import bad.csv --name club --force").err
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert run("cards import club.csv --name club --force").status == 0
    assert [team.name for team in library.load("club").teams] == ["Owls"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("import club.csv --name mlb-2025 --force", "comes with dicesports"),
        ("delete mlb-2025", "can't be deleted"),
        ("import club.csv --name ../up", "can't be called"),
        ("import club.csv --name nul", "can't be called"),
        ("import club.csv --name x --sport golf", "not 'golf'"),
        ("import nothing.zip --name x", "Can't read nothing.zip"),
        ("import words.txt --name x", "no players' figures"),
        ("import empty --name x", "is empty"),
        ("show mlb-1972", "Did you mean 'mlb-1927'"),
        ("show ipl-2025 --team kings", "could be Chennai Super Kings or Punjab Kings"),
        ("show ipl-2025 --player kohly", "Did you mean 'V Kohli'"),
    ],
)
def test_what_is_refused(line, message, run, home):
    write_table()
    Path("words.txt").write_text("Dear all,\nsee you on Sunday.\n", "utf-8")
    Path("empty").mkdir()
    ran = run(f"cards {line}")
    assert (ran.status, message in ran.err, home.exists()) == (2, True, False), ran.err


def test_a_sets_file_can_be_shared(run, home):
    save_club()
    assert run("cards import --name copy", home / "cards/club.json.gz").status == 0
    assert library.load("copy").teams == library.load("club").teams


def test_a_set_that_another_program_changes_is_read_afresh(run, home):
    save_club()
    assert library.load("club").title != "Changed"
    rewrite(home / "cards/club.json.gz", lambda document: document.update(title="Changed"))
    assert library.load("club").title == "Changed"


def test_a_users_set_keeps_its_name_when_a_release_ships_another_by_it(run, home):
    save_club()
    (home / "cards/club.json.gz").rename(home / "cards/ipl-2025.json.gz")
    assert [team.name for team in library.load("ipl-2025").teams] == ["Lions", "Bears"]


def first_player(document):
    return document["teams"][0]["players"][0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(version=2), "newer dicesports"),
        (lambda d: d.pop("teams"), "damaged"),
        (lambda d: d["teams"][0]["players"].append(first_player(d) | {"name": "Twin"}), "damaged"),
        (lambda d: first_player(d)["figures"].update(runs="many"), "damaged"),
        (lambda d: first_player(d)["details"].update(use=[1, 2]), "damaged"),
        (lambda d: first_player(d)["details"].update(use=[1, 2, True]), "damaged"),
        (lambda d: first_player(d)["details"].update(replayed={"runs": -1}), "damaged"),
        (lambda d: d["details"].update(overs=0), "damaged"),
        (lambda d: d["details"].update(fixtures=[["Lions", "Bears"]]), "damaged"),
        (lambda d: d["details"].update(fixtures=[["Lions", "Bears", 1]]), "damaged"),
        (lambda d: first_player(d)["cards"]["batting"].popitem(), "club.json.gz"),
    ],
)
def test_a_newer_or_damaged_set_is_refused_untouched(change, message, run, home):
    save_club()
    rewrite(file := home / "cards/club.json.gz", change)
    before = file.read_bytes()
    ran = run("cards show club")
    assert (ran.status, message in ran.err) == (2, True)
    assert message in run("cards import --name other", file).err
    assert message in run("cards list --json").json["problems"][0]
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("mlb-2025/lan", "Los Angeles Dodgers"),
        ("MLB 2025/st louis", "St. Louis Cardinals"),
        ("white sox", "Chicago White Sox"),
        ("robins", "Brooklyn Robins"),
        ("ipl-2025/RCB", "Royal Challengers Bengaluru"),
        ("ipl-2025/mum", "Mumbai Indians"),
    ],
)
def test_a_team_is_found_as_people_name_it(typed, name):
    sport = "cricket" if "ipl" in typed else "baseball"
    assert library.find_team(typed, sport, "mlb-2025")[1].name == name


def test_team_mates_who_share_a_name_are_told_apart():
    assert _distinct_names(["Bob Jones", "bob  jones", "Al"]) == [
        "Bob Jones",
        "bob jones (2)",
        "Al",
    ]


def test_a_replays_report_agrees_with_its_rows(run):
    found = run("cards replay wt20-2023 -n 2 --seed 1 --json").json
    teams = found["teams"]
    assert {"id", "name", "games", "won", "runs_for", "runs_against"} <= teams[0].keys()
    assert {"id", "team", "name", "balls", "runs", "outs"} <= found["players"][0].keys()
    replayed, real = ([t["runs_for"] for t in rows] for rows in (teams, [t["real"] for t in teams]))
    (runs,) = (c for c in found["correlations"] if (c["of"], c["key"]) == ("teams", "runs_for"))
    assert runs["correlation"] == pytest.approx(np.corrcoef(real, replayed)[0, 1])
    assert found["league"][0]["off"] == pytest.approx(sum(replayed) / sum(real) - 1)
    shown = run("cards replay wt20-2023 -n 2 --seed 1 --team india").out
    assert f"{runs['correlation']:.3f}" in shown and "forecast" in shown
    assert "Mandhana" in shown and "Healy" not in shown
