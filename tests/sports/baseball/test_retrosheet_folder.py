"""Several games in one folder, read back by chadwickpy's tools."""

import csv
from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pytest
from chadwick import read_with
from seeded import play, rules_of

from dicesports.core.teams import Team
from dicesports.core.transcript import Transcript
from dicesports.errors import DiceSportsError
from dicesports.sports.baseball.export import retrosheet
from dicesports.sports.baseball.export.retrosheet import FORMAT, add, game_id, game_number


def saved(store, teams, seed=1, day=1, name="baseball"):
    game = play(rules_of(name, innings=2), seed, teams)
    return store.add(replace(Transcript.of(game), created=f"2026-06-{day:02}T12:00:00"), game)


def boxes(folder):
    return ElementTree.fromstring(f"<all>{read_with('cwbox', folder, '-X')}</all>")


def ids(folder):
    return [row[0] for row in csv.reader(read_with("cwgame", folder, "-f", "0").splitlines())]


def test_a_days_games_are_numbered_for_each_home_team(store):
    games = [
        saved(store, ["Reds", "Blues"]),
        saved(store, ["Blues", "Reds"]),
        saved(store, ["Reds", "Blues"], name="cricket"),
        saved(store, ["Greens", "Blue Jays"]),
        saved(store, ["Reds", "Blues"], day=2),
    ]
    assert [game_number(store, each) for each in games] == [1, 0, 0, 2, 0]
    events = FORMAT.write(store, store.load(games[3]), "a4").content["2026BLU.EVN"]
    assert events.startswith(b"id,BLU202606012\r\n") and b"info,number,2\r\n" in events


def test_a_folder_takes_a_whole_days_games_between_teams_with_like_names(store, tmp_path):
    pairs = [("Reds", "Blues")] * 11 + [("Red Sox", "Blue Jays"), ("Red Sox", "Reds")]
    games = [saved(store, pair, seed) for seed, pair in enumerate(pairs)]
    for each in games:
        add(store, each, tmp_path)
    assert len(set(ids(tmp_path))) == 13
    assert {len(each) for each in ids(tmp_path)} == {12}
    assert {"BLU202606019", "BLU20260601A", "BLU20260601B"} <= set(ids(tmp_path))
    read = [
        (
            *(box.get(f"{side}_name") for side in ("visitor", "home")),
            *(int(box.find("linescore").get(f"{side}_runs")) for side in ("away", "home")),
        )
        for box in boxes(tmp_path)
    ]
    played = [store.load(each).game for each in games]
    assert sorted(read) == sorted(
        (*(team.name.split()[-1] for team in game.teams), *game.position.totals) for game in played
    )
    assert len((tmp_path / "TEAM2026").read_text().splitlines()) == 4
    assert len((tmp_path / "BLU2026.ROS").read_text().splitlines()) == 9


def test_ids_have_twelve_characters_and_differ_however_many_games_a_day_has():
    made = {game_id("BLU", date(2026, 6, day), n) for day in (1, 2) for n in range(2_000)}
    assert len(made) == 4_000
    assert {len(each) for each in made} == {12}


def test_games_are_in_date_order_whatever_order_they_were_added_in(store, tmp_path, monkeypatch):
    for day in (3, 1, 2, 1):
        saved(store, ["Reds", "Blues"], day=day)
    for each in (1, 4, 3, 2):
        add(store, each, tmp_path)
    add(store, 3, tmp_path, replace=True)
    in_order = ["BLU202606011", "BLU202606012", "BLU202606020", "BLU202606030"]
    monkeypatch.setattr(retrosheet, "game_number", lambda *_: 81)
    add(store, saved(store, ["Reds", "Blues"], day=3), tmp_path)
    assert ids(tmp_path) == [*in_order, "BLUAB2606039"]
    assert [box.get("date")[-2:] for box in boxes(tmp_path)] == ["01", "01", "02", "03", "03"]


def test_a_game_comes_in_once_and_never_over_another(store, tmp_path):
    first, second = (saved(store, ["Reds", "Blues"]) for _ in range(2))
    add(store, first, tmp_path)
    add(store, second, tmp_path)
    with pytest.raises(DiceSportsError, match="Game 2 already exists"):
        add(store, second, tmp_path)
    add(store, second, tmp_path, replace=True)
    store.delete(first)
    add(store, saved(store, ["Reds", "Blues"]), tmp_path)
    assert ids(tmp_path) == ["BLU202606011", "BLU202606012", "BLU202606013"]


def test_files_from_elsewhere_are_left_alone(store, tmp_path):
    (tmp_path / "TEAM2026").write_text("BOS,A,Boston,Red Sox")
    with pytest.raises(DiceSportsError, match="TEAM2026 already exists"):
        add(store, saved(store, ["Reds", "Blues"]), tmp_path)
    assert (tmp_path / "TEAM2026").read_text() == "BOS,A,Boston,Red Sox"


@pytest.mark.parametrize("name", ["cwbox", "cwevent", "cwgame", "cwdaily"])
def test_every_tool_reads_names_from_any_script(store, tmp_path, name):
    players = ("Łukasz Żak", "Иван Петров", "Søren Weiß", "大谷 翔平", "علی", "🐯", "翔" * 60)
    add(store, saved(store, [Team("Зенит", players), Team("阪神", ("翔" * 60,) * 9)]), tmp_path)
    assert "ZEN" in read_with(name, tmp_path).upper()
    read = [(each.get("fname"), each.get("lname")) for each in boxes(tmp_path).iter("player")]
    assert read[:3] == [("Lukasz", "Zak"), ("Ivan", "Petrov"), ("Soren", "Weiss")]


def test_the_command_adds_each_game_to_the_folder(run, store, tmp_path):
    for seed in range(2):
        saved(store, ["Reds", "Blues"], seed)
    statuses = [run(f"export {each} --format retrosheet -o day").status for each in (1, 2, 2)]
    assert statuses == [0, 0, 2]
    assert ids(tmp_path / "day") == ["BLU202606011", "BLU202606012"]


def test_punctuation_in_names_leaves_cwboxs_xml_sound(store, tmp_path):
    add(store, saved(store, [Team("Mum & Dad", ("Al <3",)), "Blues"]), tmp_path)
    (box,) = boxes(tmp_path)
    assert (box.get("visitor_city"), box.get("visitor_name")) == ("Mum and", "Dad")
