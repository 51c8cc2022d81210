import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicesports.core.game import Game
from dicesports.core.notation import enter
from dicesports.errors import RollsError
from dicesports.rulefile.loading import load

RULES = {name: load(name) for name in ("cricket-test", "baseball", "owzthat")}
FACES = st.integers(1, 6)
GAPS = st.sampled_from([" ", "\t", ",", ";", "\n", " , ", "  # 4 5 life\n", "\n\n"])
WORDS = (
    "1 4 5 6 7 / + - 26 life bowler-life bowler=9 bowler= concede owzthat not out no ball L.B.W."
)


def log_of(name, text):
    game = Game(RULES[name])
    enter(game, text)
    return game.log


@given(st.lists(st.tuples(FACES, GAPS), max_size=30))
def test_any_separator_will_do(rolls):
    text = "".join(f"{face}{gap}" for face, gap in rolls)
    assert log_of("cricket-test", text) == [(face,) for face, _ in rolls]


@given(
    st.lists(st.tuples(FACES, st.sampled_from(["/", "+", "-", "", " "]), FACES, GAPS), max_size=30)
)
def test_two_dice_in_any_spelling(rolls):
    text = "".join("".join(map(str, roll)) for roll in rolls)
    assert list(map(sorted, log_of("baseball", text))) == [sorted((a, b)) for a, _, b, _ in rolls]


@given(
    st.sampled_from(list(RULES)),
    st.one_of(st.text(max_size=30), st.lists(st.sampled_from(WORDS.split())).map(" ".join)),
)
def test_any_text_is_played_or_refused_with_its_place(name, text):
    try:
        log = log_of(name, text)
    except RollsError as error:
        assert "Line " in str(error)
    else:
        assert Game(RULES[name], moves=log).log == log


def test_owzthat_as_people_write_it():
    clean = log_of("owzthat", "owzthat not-out owzthat no-ball owzthat lbw")
    assert log_of("owzthat", "Howzat NOT OUT, howzat no ball; OWZTHAT L.B.W.") == clean
    assert log_of("owzthat", "5 4 5 5 5 6") == clean


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("cricket-test", "1 2\n3 7", "Line 2, column 3"),
        ("owzthat", "owzthat bowlde", "'bowled'"),
        ("baseball", "1/2 3", "Line 1, column 5"),
    ],
)
def test_a_fault_names_its_place_or_the_right_spelling(name, text, words):
    with pytest.raises(RollsError, match=words):
        log_of(name, text)
