"""Work that is left undone until somebody wants it, or is done a little at a time."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from web.harness import appears, begun, settled

from dicesports.analysis import winning
from dicesports.club.competitions import competitions
from dicesports.jobs import finish
from dicesports.play import fixtures
from dicesports.rulefile.loading import load
from dicesports.web.app import LIGHT_ROUTES, static_folders


def test_the_light_routes_load_without_numpy():
    modules = ", ".join(f"dicesports.web.routes.{name}" for name in LIGHT_ROUTES)
    code = f"import sys; sys.modules['numpy'] = None; import {modules}"
    assert not subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


def test_a_league_is_deleted_a_few_games_at_a_time_from_the_last(store):
    competitions.create(store, "Cup", load("cricket", {"overs": 1}), list("ABCDEFGH"))
    finish(fixtures.auto_play(store, 1))
    played, deleting = [game.id for game in store.history()], competitions.deleting(store, 1, True)
    assert [next(deleting), next(deleting)] == [0, 20 / 28]
    assert [game.id for game in store.history()] == played[20:]
    assert store.competitions.load(1).played == 8
    assert finish(deleting) == 28
    assert not (store.history() or store.database.rows("SELECT * FROM competitions"))


@pytest.fixture
def evaluated(monkeypatch):
    """The rules whose chances anything has asked about."""
    asked, make = [], winning.Evaluator.__init__
    monkeypatch.setattr(
        winning.Evaluator, "__init__", lambda self, rules: asked.append(rules) or make(self, rules)
    )
    return asked


def test_a_game_of_luck_has_no_chance_worked_out_until_one_is_shown(site, page, evaluated):
    page.goto(f"{site.url}/games/{site.store.add(*begun('cricket'))}")
    settled(page)
    page.click("#roll")
    appears(page, "body[data-revision='1']")
    assert not evaluated
    page.locator("#open-concede").dispatch_event("click")
    expect(page.locator("#concede-odds")).to_contain_text("the chance is")
    page.keyboard.press("Escape")
    page.reload()
    settled(page)
    expect(page.locator("#chance")).to_be_empty()
    page.locator("[data-pref=graph]").evaluate("(box) => box.click()")
    expect(page.locator("#chance")).to_contain_text("%")
    page.click("#roll")
    appears(page, "body[data-revision='2']")
    assert len(page.get_attribute("#graph .line", "points").split()) == 3


def test_one_viewers_chance_costs_the_other_nothing(site, client, evaluated):
    game = f"/games/{site.store.add(*begun('cricket'))}"
    roll = {"action": "roll", "revision": 0}
    assert client.post(f"{game}/moves?chance=no", json=roll).json()["state"]["chance"] is None
    assert not evaluated
    shown, played = client.get(f"{game}/state").json()["state"]["chance"], site.game()
    assert shown == winning.evaluator(played.rules).chance(played.position)._asdict()


def test_owzthat_is_solved_for_the_top_computer_and_not_for_two_people(site, client, evaluated):
    for levels, is_needed in (((None, None), False), ((None, "perfect"), True)):
        game = site.begin("owzthat", settings={"overs": 1}, computers=levels)
        assert client.get(game).status_code == 200
        assert client.get(f"{game}/state?chance=no").status_code == 200
        assert bool(evaluated) == is_needed


def test_the_ending_does_not_wait_for_its_last_words(site, page):
    held = []
    page.route("**/chances*", lambda route: held.append(route))
    page.goto(site.begin("cricket", settings={"overs": 1}))
    page.click("#open-skip")
    with page.expect_request("**/chances*"):
        page.click("[data-until=game]")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    expect(page.locator("#last-words")).to_be_empty()
    held[0].continue_()
    expect(page.locator("#last-words")).to_contain_text("Play of the game")


def test_no_style_makes_every_change_restyle_the_whole_page():
    """Chromium does that once any rule goes on from `:has()` to elements that it doesn't name."""
    unnamed = re.compile(r":has\([^{]*\) *[> ] *(\*|:not\([^{]*\)) *[,{]")
    styles = (path for folder in static_folders().values() for path in folder.rglob("*.css"))
    assert [path.name for path in styles if unnamed.search(path.read_text("utf-8"))] == []
