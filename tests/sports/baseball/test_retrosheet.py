"""Chadwick's cwbox, in chadwickpy's port, is the independent reader of our event files."""

import re
from datetime import date, timedelta
from xml.etree import ElementTree

import pytest
from chadwick import read_with
from seeded import EVERY_BASEBALL_PLAY, never_rolled, play, rules_of
from substitutes import play_with_changes, with_changes

from dicesports.cards.games import Changes, set_up
from dicesports.core.game import Game
from dicesports.core.notation import enter
from dicesports.core.teams import Team
from dicesports.errors import DiceSportsError
from dicesports.export.formats import format_for
from dicesports.rulefile.loading import from_text
from dicesports.sports.baseball.export import retrosheet
from dicesports.wording.scorer import scorebook

DAY = date(2026, 6, 1)
BATTING = {
    "ab": "at_bats",
    "r": "runs",
    "h": "hits",
    "bi": "rbi",
    "bb": "walks",
    "so": "strikeouts",
    "d": "doubles",
    "t": "triples",
    "hr": "home_runs",
    "hp": "hit_by_pitch",
    "sf": "sacrifice_flies",
    "sh": "sacrifice_bunts",
    "ibb": "intentional_walks",
    "sb": "stolen_bases",
    "cs": "caught_stealing",
}
FIELDING = {"po": "putouts", "a": "assists", "e": "errors"}
PITCHING = {
    "outs": "outs",
    "h": "hits",
    "r": "runs",
    "er": "earned_runs",
    "bb": "walks",
    "so": "strikeouts",
    "hr": "home_runs",
}


def cwbox(folder, games, *flags):
    """Run the games through cwbox as one home team's season."""
    for number, game in enumerate(games):
        for name, data in retrosheet.files(game, date(2026, 1, 1) + timedelta(number)).items():
            with (folder / name).open("ab" if name.endswith(".EVN") else "wb") as file:
                file.write(data)
    return read_with("cwbox", folder, *flags)


def figures(element, names):
    return {ours: int(element.get(theirs)) for theirs, ours in names.items()}


def assert_same_box(box, book):
    for side, word in enumerate(("away", "home")):
        line = [inning.get(word) for inning in box.iter("inning_line_score")]
        assert [int(runs) for runs in line if runs != "x"] == book["line"][side]
        for key, ours in (("runs", "totals"), ("hits", "hits"), ("errors", "errors")):
            assert int(box.find("linescore").get(f"{word}_{key}")) == book[ours][side]
        players = box.findall("players")[side]
        assert int(players.get("lob")) == book["left_on"][side]
        for theirs, ours in zip(players.iter("batting"), book["batters"][side], strict=True):
            assert figures(theirs, BATTING).items() <= ours.items()
        for ours in book["fielding"][side]:
            lines = players.findall(f".//fielding[@pos='{ours['position']}']")
            for theirs, key in FIELDING.items():
                assert sum(int(line.get(theirs)) for line in lines) == ours[key]
        for theirs, ours in zip(box.findall("pitching")[side], book["pitchers"][side], strict=True):
            assert figures(theirs, PITCHING | {"bf": "batters_faced"}).items() <= ours.items()
            assert theirs.get("dec") == ours["decision"]
        given = {each["decision"] for each in book["pitchers"][side]} - {None, "S"}
        assert given == {"W" if side == book["winner"] else "L"}
        for key in PITCHING.values():
            added_up = sum(each[key] for each in book["pitchers"][side])
            assert added_up == book["pitching"][side][key] or key == "earned_runs"


@pytest.mark.parametrize(
    ("name", "settings", "count"),
    [
        ("baseball", {}, 120),
        ("baseball", {"advance": "bases", "innings": 2}, 300),
        ("baseball-national", {"innings": 3}, 100),
        ("baseball-three-dice", {"innings": 3}, 100),
        ("baseball-major", {"innings": 2}, 40),
        ("baseball-quick", {}, 20),
        ("baseball-real", {"innings": 2}, 60),
        ("baseball-sum", {"innings": 2}, 40),
        ("everything-baseball", {"innings": 2}, 300),
        ("baseball-manager", {"innings": 2, "extra_runner": "yes"}, 40),
        ("baseball-manager", {"innings": 4, "mercy": 2}, 15),
        ("everything-managed", {"innings": 2, "extra_runner": "yes"}, 60),
    ],
)
def test_cwbox_gives_our_box_score(tmp_path, name, settings, count):
    rules = rules_of(name, **settings)
    games = [play(rules, seed) for seed in range(count)]
    books = [scorebook(game) for game in games]
    boxes = ElementTree.fromstring(f"<all>{cwbox(tmp_path, games, '-X')}</all>")
    for box, book in zip(boxes, books, strict=True):
        assert_same_box(box, book)
    assert not never_rolled(games)
    assert any(book["walk_off"] or book["mercy"] for book in books)
    if any(any(book["errors"]) for book in books):
        assert any(book["earned_runs"] != book["totals"] for book in books)


def test_cwbox_agrees_on_relievers_and_pinch_hitters_who_come_in_at_any_time(tmp_path):
    text = EVERY_BASEBALL_PLAY + "[[pitchers]]\n" * 4
    rules = with_changes(from_text(text, "changes", {"innings": 2, "extra_runner": "yes"}))
    games = [play_with_changes(rules, seed) for seed in range(60)]
    books = [scorebook(game) for game in games]
    boxes = ElementTree.fromstring(f"<all>{cwbox(tmp_path, games, '-X')}</all>")
    for box, book in zip(boxes, books, strict=True):
        assert_same_box(box, book)
    assert any(each["inherited_scored"] for book in books for each in book["pitchers"][0])
    assert any(len(book["batters"][0]) > 9 for book in books)
    assert any("(TUR)" in play[6] for game in games for play in plays_of(game))


def plays_of(game):
    (events,) = (data for name, data in retrosheet.files(game, DAY).items() if "EVN" in name)
    return [line.split(",") for line in events.decode().split("\r\n") if line.startswith("play")]


def scored(rolls, name="baseball", **settings):
    game = Game(rules_of(name, **settings))
    enter(game, rolls)
    return game


def test_events_as_worked_by_hand():
    top = "5/5 1/3 1/5 1/1 2/3"
    bottom = "4/4 4/4 4/4 5/5 6/6"
    assert [each[6] for each in plays_of(scored(f"{top} {bottom}", innings=1))] == [
        "E6",
        "S.1-2",
        "64(1)3/GDP",
        # Without the error the double play would have ended the inning.
        "HR.2-H(UR);B-H(UR)",
        "6/P",
        "W",
        "W.1-2",
        "W.2-3;1-2",
        "E6.3-H(NR);2-3;1-2",
        # The winning run came from second, so the triple is a double.
        "D.3-H;2-H;1-3",
    ]


def test_batters_come_up_in_turn_which_cwbox_does_not_check():
    game = play(rules_of("baseball"), 7)
    (events,) = (data for name, data in retrosheet.files(game, DAY).items() if "EVN" in name)
    for side in "01":
        order = re.findall(rf'start,(\S{{8}}),".*",{side},', events.decode())
        batters = [each[3] for each in plays_of(game) if each[2] == side]
        assert len(order) == 9
        assert batters == (order * 20)[: len(batters)]


def test_the_count_is_given_where_the_dice_pitch():
    rolls = "2/2 2/2 2/2 2/2 6/6 4/4 4/4 4/4 4/4 4/4"
    plays = plays_of(scored(rolls, "baseball-national", innings=1))
    assert [(each[4], each[6]) for each in plays[:3]] == [("02", "K"), ("01", "HR"), ("00", "7/F")]


def test_awkward_names_make_sound_files(tmp_path):
    players = ("José Ruiz", "Ann", "Ann", "大谷 翔平", 'Al "Ace" Li, Jr', ",", "علی")
    teams = [Team('Réds, the "A"', players), Team("Reds", players)]
    game = play(rules_of("baseball"), 1, teams)
    files = retrosheet.files(game, DAY)
    assert set(files) == {"2026RE2.EVN", "TEAM2026", "RED2026.ROS", "RE22026.ROS"}
    rosters = (files["RED2026.ROS"] + files["RE22026.ROS"]).decode().splitlines()
    assert all(re.fullmatch(r"[a-z-]{5}\d{3}(,[^,\"]+){6}", line) for line in rosters)
    assert len({line[:8] for line in rosters}) == 18
    box = cwbox(tmp_path, [game])
    assert "Ruiz J, cf" in box
    assert "XiangPing D" in box


def test_a_team_with_no_latin_letters_has_a_code():
    game = play(rules_of("baseball"), 1, ["阪神", "巨人"])
    assert re.fullmatch(r"([A-Z]{3},N,.+\r\n){2}", retrosheet.files(game, DAY)["TEAM2026"].decode())


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (play(rules_of("baseball-even-odd"), 1), "three outs"),
        (play(rules_of("baseball", outs=4, innings=1), 1), "four outs to a half-inning"),
        (play(rules_of("cricket"), 1), "for baseball"),
        (play(rules_of("baseball", head_start_first=2), 1), "head start"),
        (play(rules_of("baseball", innings=50), 1), "49 innings"),
        (scored("1/1"), "unfinished"),
        (scored("1/1 concede"), "conceded"),
    ],
)
def test_refuses_what_it_cannot_tell_truthfully(game, reason):
    with pytest.raises(DiceSportsError, match=reason):
        format_for(game, "retrosheet")


@pytest.mark.parametrize(
    "teams", [("mlb-1927/NYA", "mlb-1927/PIT"), ("mlb-1927/KCM", "mlb-2025/LAN")]
)
def test_cwbox_agrees_on_real_players_whether_or_not_their_pitchers_bat(tmp_path, teams):
    changes = [Changes(), Changes(defence=["Ohtani"] * ("LAN" in teams[1]))]
    rules = set_up(rules_of("baseball-cards", innings=4, extra_runner="yes"), teams, changes)[0]
    games = [play(rules, seed) for seed in range(12)]
    boxes = ElementTree.fromstring(f"<all>{cwbox(tmp_path, games, '-X')}</all>")
    for box, game in zip(boxes, games, strict=True):
        assert_same_box(box, scorebook(game))
    events = next(tmp_path.glob("*.EVN")).read_text()
    assert re.search(r'start,\S+,"(Babe Ruth",0,\d,9|Shohei Ohtani",1,1,10)', events)
