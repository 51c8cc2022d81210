"""PDFs, read back by Poppler."""

import re
import subprocess
from functools import cache

import pytest
from seeded import play, rules_of

from dicesports import limits
from dicesports.core.game import Game
from dicesports.core.notation import enter
from dicesports.core.teams import Team
from dicesports.core.transcript import Transcript
from dicesports.export.exporter import too_long
from dicesports.export.paper.scorecard import scorecard
from dicesports.export.paper.sheet import chart, sheet
from dicesports.export.paper.sizes import usual_paper
from dicesports.rulefile.catalogue import shipped_games
from dicesports.wording.how_to_play import guide


def read(pdf, *program):
    command = program or ("pdftotext", "-layout", "-", "-")
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    return re.sub("[\u202a-\u202e\u2066-\u2069]", "", text)


@cache
def sheet_of(name, paper):
    return sheet(rules_of(name), paper=paper).pdf


@pytest.mark.parametrize("name", [*shipped_games(), "everything-cricket", "everything-baseball"])
def test_every_game_has_a_sheet_with_its_chart_and_rules(name):
    rules = rules_of(name)
    text = " ".join(read(sheet_of(name, "a4")).casefold().split())
    assert rules.title.casefold() in text
    assert "winning" in text
    if rules.sport == "baseball":
        assert all(
            outcome.play.name in text
            for outcome in rules.chart.outcomes
            if "roll" not in outcome.play.name
        )


@pytest.mark.parametrize(("paper", "size"), [("a4", "(A4)"), ("letter", "612 x 792")])
@pytest.mark.parametrize(
    ("name", "pages"), [("cricket", 1), ("owzthat", 3), ("baseball", 3), ("baseball-even-odd", 1)]
)
def test_pages_and_paper(name, pages, paper, size):
    about = read(sheet_of(name, paper), "pdfinfo", "-")
    assert re.search(rf"Pages: +{pages}\n", about)
    assert size in about


def test_names_are_printed_as_typed_and_a_missing_font_is_named():
    pdf, warnings = sheet(rules_of("owzthat"), [Team("#let *x* $y]", ("大谷翔平",))])
    assert "#let *x* $y]" in read(pdf) and "大谷翔平" in read(pdf)
    assert warnings == []
    (warning,) = sheet(rules_of("cricket"), [Team("Lions \U0010fffd"), Team("Tigers")]).warnings
    assert "Lions" in warning and "Tigers" not in warning


@pytest.mark.parametrize("drawn", [[("\U0010fffd", 1, 1, b"\0\0\0\xff")], []])
def test_a_phone_draws_what_the_fonts_lack_and_is_not_told_to_install_one(drawn, monkeypatch):
    monkeypatch.setattr("dicesports.export.paper.printing.draw_words", lambda *_: drawn)
    pdf, warnings = sheet(rules_of("cricket"), [Team("Lions \U0010fffd"), Team("Tigers")])
    assert (warnings, b"/Subtype/Image" in pdf.replace(b" ", b"")) == ([], bool(drawn))


@pytest.mark.parametrize(
    "name", ["cricket-test", "baseball", "baseball-even-odd", "everything-baseball"]
)
def test_a_scorecard_has_the_result_and_the_graph(name):
    game = play(rules_of(name), 3, ["Lions", "Tigers"])
    text = read(scorecard(Transcript.of(game), game).pdf)
    assert re.search(rf"{game.teams[game.position.result.winner].name} (won|beat)", text)
    assert "Lions winning" in text


def test_the_paper_follows_the_country():
    found = [usual_paper(each) for each in ("en_US.UTF-8", "en-GB,en-US;q=0.8", "fr-CA", "C")]
    assert found == ["letter", "a4", "letter", "a4"]


def test_every_kind_of_hit_is_bold_whatever_its_name():
    rules = rules_of("baseball-real")
    rows = [row for table in chart(rules, guide(rules)) for row in table["rows"]]
    bold = {row["result"] for row in rows if row["strong"]}
    assert bold == {"long single", "double", "long double", "triple", "home run"}


def test_a_scorecard_does_not_wait_for_a_slow_estimate():
    game = Game(rules_of("owzthat", match_overs=30))
    enter(game, "4 4")
    assert "too slow to work out" in " ".join(
        read(scorecard(Transcript.of(game), game).pdf).split()
    )


def test_a_phone_prints_no_game_that_would_keep_it_busy_for_long(monkeypatch):
    game = Game(rules_of("cricket"), moves=[(1,)] * (limits.PRINTED_ROLLS_ON_A_PHONE + 1))
    assert too_long(game) is None
    monkeypatch.setattr(limits, "on_phone", True)
    assert "past the limit of 2,000 for a PDF" in too_long(game)
