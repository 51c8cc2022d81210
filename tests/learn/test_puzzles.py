"""Puzzles, against the commands that a teacher would check them with."""

import json
import re
from collections import Counter
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from random import Random
from statistics import mean

import pytest

import dicesports
from dicesports.analysis import winning
from dicesports.club.storage.people import Progress
from dicesports.core.game import Game
from dicesports.jobs import finish
from dicesports.learn import puzzles
from dicesports.learn.progress import Rating
from dicesports.learn.puzzles import GAMES, finding, weighing
from dicesports.rulefile.loading import load
from dicesports.wording.scorer import state

shipped = cache(load)


@cache
def found(name, seed, level=0):
    return finish(finding(shipped(name), seed, level))


def remember(monkeypatch, name, known):
    """Have this part of the search go through each of its games once."""
    search = getattr(puzzles, name)

    def remembered(rules, seed, answer):
        if (key := (rules.text, seed, answer)) not in known:
            known[key] = list(search(rules, seed, answer))
        return known[key]

    monkeypatch.setattr(puzzles, name, remembered)


_searched = {}


@pytest.fixture
def searched_once(monkeypatch):
    """Every level of a seed looks through the same games, and so does the command."""
    remember(monkeypatch, "_clear_choices", _searched)


def sample(name):
    return [found(name, seed) for seed in range(30)]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_command_agrees_with_odds_after_its_own_rolls(run, name, seed, searched_once):
    given = json.loads(run(f"puzzle {name} --seed {seed} --json").out)
    settings = " ".join(f"--set {key}={value}" for key, value in given["settings"].items())
    assert list(given["options"]) == given["state"]["options"]
    for option, chance in given["options"].items():
        odds = run(f"odds {name} {settings} --after - --json", typed=f"{given['rolls']} {option}")
        chances = json.loads(odds.out)["chance"]
        assert chances[given["state"]["to_move"]] == pytest.approx(chance, abs=1e-5)
    best = given["options"].pop(given["best"])
    assert best - max(given["options"].values()) >= 0.02
    if not given["state"]["rolled"]:
        game = dicesports.Game(name, settings=given["settings"])
        game.enter(given["rolls"])
        assert game.state == given["state"]
    assert given["why"] in " ".join(run(f"puzzle {name} --seed {seed}").out.split())


@pytest.mark.parametrize("name", GAMES)
def test_the_best_leads_by_two_points_and_no_answer_or_button_fits_them_all(name, searched_once):
    for puzzle in sample(name):
        best, second, *_ = sorted(puzzle.chances.values(), reverse=True)
        assert best - second >= 0.02
    answers = Counter(each.ranked[0] for each in sample(name))
    buttons = Counter(each.game.options.index(each.ranked[0]) for each in sample(name))
    assert len(answers) >= 3 and max(answers.values()) <= 20 and max(buttons.values()) <= 24


@pytest.mark.parametrize("name", GAMES)
def test_the_top_level_has_closer_calls(name, searched_once):
    easy, hard = ([found(name, seed, level).lead for seed in range(4)] for level in (1, 5))
    assert mean(easy) > 1.3 * mean(hard) and min(hard) >= 0.02


@pytest.mark.parametrize("name", GAMES)
def test_what_a_puzzle_says_is_true_of_its_position(name, searched_once):
    for puzzle in sample(name):
        told, now = puzzle.told(), state(puzzle.game)
        whys = [each["why"] for each in told["options"]]
        words, batting = " ".join([told["prompt"], *whys]), now["to_move"] == now["batting"]
        behind, on = -now["lead"], len(now.get("bases", ()))
        claims = {
            r"(\d+) from \d+ ball": now["need"],
            r"\d+ from (\d+) ball": now.get("balls_left"),
            r"(\d+) wickets? left": now.get("wickets_left"),
            r"You trail by (\d+)": behind if batting else -behind,
            r"You lead by (\d+)": -behind if batting else behind,
            r"need (\d+) runs just to tie": behind,
            r"would be (\d) run": (now["rolled"] or [0])[0],
        }
        for pattern, true in claims.items():
            assert set(re.findall(pattern, words)) <= {str(true)}, words
        facts = {
            "You need": batting,
            "They need": not batting,
            "the six that wins": now["need"] in (5, 6),
            "there is time": now.get("balls_left", 0) > 1,
            "Save the life": now.get("balls_left", 0) > 1,
            "the tying run": behind == on + 1,
            "the winning run": now["need"] == on + 1,
            "the go-ahead run": behind == on and not now["need"],
            "that runner scores": behind > on,
            "One run wins": now["need"] == 1,
            "can't score a run": 3 not in now.get("bases", ()),
            "Top of": now["batting"] == 0,
        }
        assert [claim for claim, true in facts.items() if claim in words and not true] == [], words
        assert ("House rule" in words) == (puzzle.game.rules.settings.get("outs", 3) != 3)
        assert not any("counting every way" in why for why in whys)


def test_the_day_and_its_puzzle_depend_on_no_time_zone_and_no_rounding(monkeypatch):
    class Clock:
        moment = datetime(2027, 3, 1, 23, 30, tzinfo=UTC)

        @classmethod
        def now(cls, zone=timezone(timedelta(hours=13))):
            return cls.moment.astimezone(zone)

    def logs(days):
        for day in range(days):
            Clock.moment = datetime(2027, 3, 1, 23, 30, tzinfo=UTC) + timedelta(day)
            name, seed = puzzles.of_the_day()
            yield name, finish(finding(shipped(name), seed)).game.log_text

    monkeypatch.setattr(puzzles, "datetime", Clock)
    # The games are played at the easy level, which reads no chances. They are weighed both times.
    remember(monkeypatch, "_choices", {})
    assert puzzles.of_the_day()[1] == 20270301
    exact, options, noise = list(logs(15)), winning.Evaluator.options, Random(0)
    assert len(set(exact)) == 15 and {name for name, _ in exact} == set(GAMES)

    def noisy(self, position):
        return {k: v + noise.uniform(-4e-6, 4e-6) for k, v in options(self, position).items()}

    monkeypatch.setattr(winning.Evaluator, "options", noisy)
    assert list(logs(15)) == exact


def test_a_real_game_may_have_two_good_answers_and_a_house_rule_gets_no_false_reason():
    rules = load("baseball-manager", {"innings": 1})
    log = "1/6 1/6 1/6 1/3"
    game = Game(rules)
    game.play_words(log.split())
    told = finish(weighing(game)).told()
    assert told["best"] == "steal"
    assert [each["good"] for each in told["options"]] == [True, True, False]
    own = dicesports.Game({"extends": "cricket-captain", "settings": {"overs": 2}}).rules
    assert "counting every way" in finish(finding(own, 1)).told()["options"][0]["why"]


@pytest.mark.parametrize(
    ("line", "said"),
    [("cricket", "has no choices"), ("baseball-cards", "exact best play"), ("nope", "nope")],
)
def test_a_game_without_puzzles_is_refused(run, line, said):
    ran = run(f"puzzle {line}")
    assert ran.status == 2 and said in ran.err


def test_a_rating_follows_first_answers_and_survives_a_damaged_backup(store):
    person = store.people.load(0).id

    def rating():
        return Rating(store, person, "owzthat")

    levels = []
    for seed, right in enumerate([False] + [True] * 16 + [False] * 2, 1):
        rating().answer(seed, right)
        rating().answer(seed, True)
        levels.append(rating().level)
    assert levels == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 4]
    assert Rating(store, person, "cricket-captain").level == 1
    for latest in ("x", [99, 1], [3, -1], [1.5, 2]):
        store.people.note_progress(person, "puzzles/owzthat", Progress(0, latest))
        assert (rating().level, rating().next) == (1, 1)


@pytest.mark.parametrize(
    ("log", "said"),
    [("", "has a life"), ("bowler=6" + " 4 keep" * 5 + " owzthat keep not-out", "not enough")],
)
def test_a_reason_fits_a_choice_that_only_a_real_game_would_put(log, said):
    game = Game.from_log(load("owzthat", {"overs": 1}), (), log)
    assert re.search(said, finish(weighing(game)).told()["options"][0]["why"])
