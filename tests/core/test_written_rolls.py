"""What `show --rolls` writes scores as the game did."""

from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from seeded import play

from dicesports.core.game import Game
from dicesports.core.notation import enter, written_rolls
from dicesports.errors import RulesError
from dicesports.rulefile.loading import from_mapping, load
from dicesports.wording.scorer import scorebook

PIECES = ("run", "out", "life", "bowler", "concede", "a1", "2", '"', "\u200b", "ı", "I", "ß", "²")
NAMES = st.builds(
    str.join,
    st.sampled_from([" ", "-", "_", "–", ""]),
    st.lists(st.sampled_from([*PIECES, ""]), min_size=1, max_size=3),
)


def rules_with(faces, dice=1):
    return from_mapping(
        {
            "extends": "cricket",
            "settings": {"overs": 3},
            "dice": {"words": [1, 2, *faces]},
            "chart": {"dice": ["words"] * dice, "/".join("1" * dice): "4 runs", "rest": "1 run"},
            "batters": [{"positions": "1-2", "lives": 2}],
        }
    )


@cache
def is_a_face(name):
    try:
        rules_with([name])
    except RulesError:
        return False
    return True


def scored(rules, text):
    game = Game(rules)
    enter(game, text)
    return game


@settings(max_examples=150)
@given(st.lists(NAMES.filter(is_a_face), min_size=1, max_size=5), st.integers(1, 2), st.integers())
@example(["run", "out", "run out"], 1, 0)
@example(["run", "run life", "life 1"], 1, 0)
@example(["a1-2", 'the "big" one', '"'], 2, 0)
def test_any_faces_are_read_back_as_rolled(faces, dice, seed):
    rules = rules_with(faces, dice)
    game = play(rules, seed)
    assert scored(rules, written_rolls(game)).log == game.log


def test_commas_come_only_where_spaces_would_mislead():
    rules = rules_with(["run", "out", "run out"])
    assert written_rolls(scored(rules, "out, run, run out")) == "out run run-out"
    assert written_rolls(scored(rules, "run, out")) == "run, out"


@pytest.mark.parametrize("ending", [[], ["concede"]])
def test_a_roll_that_never_stood_is_not_scored(ending):
    moves = ["bowler=10", (4,), "keep", "keep", (6,), *ending]
    game = Game(load("owzthat"), moves=moves)
    text = written_rolls(game)
    assert scorebook(scored(game.rules, text)) | {"rolls": game.rolls} == scorebook(game)
    assert "# 6 was rolled" in text
