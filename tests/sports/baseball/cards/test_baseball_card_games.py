"""baseball-cards in the engine: the printed cards, substitutions, the book and the records."""

import copy
import re
from collections import Counter
from functools import cache
from itertools import product

import pytest
from risks import option_risk
from seeded import play

from dicesports.cards import library
from dicesports.cards.games import Changes, set_up
from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.core.notation import enter
from dicesports.core.teams import with_cards_swapped
from dicesports.errors import DiceSportsError, RulesError
from dicesports.rulefile.loading import from_mapping, load
from dicesports.sports.baseball.cards import charts, line_ups, manager
from dicesports.wording.scorer import scorebook

YANKEES, PIRATES = "mlb-1927/NYA", "mlb-1927/PIT"


@cache
def series():
    return set_up(load("baseball-cards"), [YANKEES, PIRATES])[0]


def team(code):
    return next(each for each in library.load("mlb-1927").teams if each.id == code)


def roll(game, *results):
    """Take the usual options, and roll each of these results in turn."""
    for result in results:
        while game.options:
            game.play(game.options[0])
        table = table_in_play(game.rules, game.position)
        game.play(next(each.roll for each in table.outcomes if each.play.name == result))
    return game


def outs(count):
    return ["fly out"] * count


HOMER = "long drive", "home run"


def test_the_screen_plays_the_printed_cards_and_never_a_third_roll():
    game = Game(series())
    combs, meadows = team("NYA").by_id["combsea01"], team("PIT").by_id["meadole01"]
    printed = {"": combs.cards["batting"], "pitcher's card": meadows.cards["pitching"]}
    printed["long drive"] = {
        rolls[6:]: row for rolls, row in printed[""].items() if rolls.startswith("drive")
    }
    for first, card in printed.items():
        now = roll(Game(series()), first) if first else game
        table = table_in_play(now.rules, now.position)
        for throw in product(range(1, 7), repeat=3):
            number = "".join(map(str, throw))
            rows = [row for rolls, row in card.items() if rolls[:3] <= number <= rolls[-3:]]
            assert rows == [table.cell(throw).play.name]
            assert not first or rows[0] not in printed


def test_usual_line_ups_have_the_real_regulars_and_a_rotation():
    rules = series()
    order = {each.role: each.name for each in rules.cards[0].batters[:9]}
    assert (order["CF"], order["RF"], order["1B"]) == ("Earle Combs", "Babe Ruth", "Lou Gehrig")
    assert [each.name for each in rules.cards[0].batters[::8]][:2] == ["Earle Combs", "Waite Hoyt"]
    season = library.load("mlb-1927")
    starters = [line_ups.usual(season, team("NYA"), game).defence[0] for game in range(10)]
    assert len(set(starters[:5])) == 5 and starters[5:] == starters[:5]
    for card_set in map(library.load, ("mlb-1927", "mlb-2025")):
        for each in card_set.teams:
            batters, staff, bench = line_ups.usual(card_set, each)
            assert len({*batters, *bench}) == 9 + len(bench) and len(set(staff)) == len(staff)


def test_a_chosen_starter_bats_in_the_pitchers_place_and_cards_follow_their_team():
    rules, teams = set_up(series(), changes=[Changes(order=["Ruth"], defence=["Pennock"])])
    assert (teams[0].players[0], teams[0].players[8]) == ("Babe Ruth", "Herb Pennock")
    turned = roll(Game(with_cards_swapped(rules)), "pitcher's card")
    assert table_in_play(turned.rules, turned.position).title == "Herb Pennock's card"
    with pytest.raises(DiceSportsError, match="Lou Gehrig has no pitching card"):
        set_up(series(), changes=[Changes(defence=["Gehrig"])])


def test_an_inherited_runner_is_charged_to_the_pitcher_who_put_him_on():
    game = roll(Game(series()), "walk")
    before = option_risk(game.rules.for_side(0), game.position.situation, "pitcher=1")
    assert before != option_risk(game.rules.for_side(0), game.position.situation, "pitcher=2")
    game.play("pitcher=2")
    roll(game, "pitcher's card")
    assert table_in_play(game.rules, game.position).title == "Johnny Morrison's card"
    roll(game, "strikeout", *HOMER)
    lines = [
        (each["name"], each["runs"], each["inherited"]) for each in scorebook(game)["pitchers"][1]
    ]
    assert lines == [("Lee Meadows", 1, 0), ("Johnny Morrison", 1, 1)]
    assert "pitcher=1" not in game.options


def test_a_pitcher_who_is_batted_for_leaves_and_the_reliever_takes_the_place():
    game = roll(Game(series()), *outs(14))
    enter(game, "batter=10")
    roll(game, *HOMER, *outs(1))
    assert game.options and "pitcher=1" not in game.options
    game.play("pitcher=3")
    ninth = [each for each in scorebook(game)["batters"][0] if each["place"] == 9]
    staff, bench = series().cards[0].staff, series().cards[0].batters[9]
    assert [each["name"] for each in ninth] == ["Waite Hoyt", bench.name, staff[2].name]
    assert [each["home_runs"] for each in ninth] == [0, 1, 0]


def test_a_steal_is_rolled_against_the_runners_own_number():
    number = team("NYA").by_id["combsea01"].cards["batting"]
    needed = int(next(re.match(r"steal (\d+)", key)[1] for key in number if "steal" in key))
    for total, bases in ((needed, [2]), (needed - 1, [])):
        game = roll(Game(series()), "single")
        enter(game, f"steal {total // 2}/{total - total // 2}")
        assert scorebook(game)["bases"] == bases


def test_a_steal_numbers_chance_counts_the_number_itself():
    ways = [36 * charts.steal_chance(number) for number in range(4, 10)]
    assert ways == pytest.approx([33, 30, 26, 21, 15, 10])


def test_the_chance_of_reaching_base_is_that_of_the_rolls_that_make_no_out():
    def safe(*results):
        game = roll(Game(series()), *results)
        table = table_in_play(game.rules, game.position)
        if game.position.situation.matchup.batter == 2:
            return game.position.situation.outs == 0
        ways = Counter()
        for each in table.outcomes:
            ways[each.play.name] += each.weight
        return sum(count * safe(*results, name) for name, count in ways.items()) / 216

    visitors, home = series().cards
    assert charts.reaches_base(visitors.batters[0], home.staff[0]) == pytest.approx(safe())


def test_the_computer_walks_a_batter_only_with_the_winning_run_on_third():
    every = product((False, True), range(8), range(-3, 4))
    walked = [each for each in every if manager.walks(*each)]
    assert walked == [(True, bases, 0) for bases in (4, 5, 6, 7)]


def test_someone_who_only_rolls_has_their_pitchers_changed_for_them():
    rules = load("baseball-cards")
    game = roll(Game(rules), *HOMER, *outs(51))
    # Yamamoto usually went six, and gets one more on a good day. The last inning is a save chance.
    home, visitors = scorebook(game)["pitchers"][::-1]
    assert [each["outs"] for each in home] == [21, 3, 3]
    roll(game, *outs(3))
    visitors = scorebook(game)["pitchers"][0]
    assert (visitors[-1]["name"], visitors[-1]["decision"]) == ("Daniel Palencia", "S")
    shelled = roll(Game(rules), *HOMER * 6, *outs(1))
    assert [each["runs"] for each in scorebook(shelled)["pitchers"][1]] == [6, 0]


def test_the_records_have_each_pitcher_and_substitute(run, tmp_path):
    game = play(series(), 5)
    (tmp_path / "rolls").write_text(game.log_text)
    book = run(f"score baseball-cards rolls --team {YANKEES} --team {PIRATES} --save --json").json
    found = run("records bowling --json").json
    rows = [row for report in found["records"] for row in report["rows"] if "saves" in row]
    stored = {row["player"]: row for row in rows if row["games_pitched"]}
    for line in (each for side in book["pitchers"] for each in side):
        row = stored[line["name"]]
        assert (row["outs_pitched"], row["struck_out"]) == (line["outs"], line["strikeouts"])
        assert row["wins"] == (line["decision"] == "W")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda side: side["batters"][0].update(batting="1 2 3"), "11 whole numbers that add up"),
        (lambda side: side["staff"][1].update(bats=3), "'bats' can't be '3'"),
        (lambda side: side.update(staff=[]), "from 1 to 9 pitchers"),
        (lambda side: side["batters"][9].pop("name"), "has no name"),
        (
            lambda side: [each.update(batting="216" + " 0" * 10) for each in side["batters"]],
            "nearly always reach base",
        ),
    ],
)
def test_damaged_cards_in_a_games_rules_are_refused(change, words):
    document = copy.deepcopy(series().document)
    change(document["cards"]["sides"][0])
    with pytest.raises(RulesError, match=words):
        from_mapping(document)
