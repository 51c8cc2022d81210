"""The table after a toss, which may swap the sides, and after a script's fault."""

import re

import pytest
from playwright.sync_api import expect
from web.harness import check_page, settled, until

from dicesports.play import fixtures
from dicesports.play.active_game import ActiveGame

TABLES = "import('/static/game/setup.js').then(({setup}) => setup.tables)"


def toss(page, site, first):
    """Choose so that the team named first (0) or second (1) bats first."""
    winner = site.store.load(1).transcript.toss.winner
    before = settled(page)
    page.locator("#options button").nth(int(winner != first)).click()
    until(page, f"() => document.body.dataset.revision > {before}")
    assert site.store.load(1).transcript.swapped == bool(first)


def check_cards(page, site):
    """The page is as it would be if it had been opened after the toss."""
    batting, fielding = site.game().teams
    expect(page).to_have_title(f"{batting.name} v {fielding.name} · dicesports")
    expect(page.locator("#chart-title")).to_contain_text(batting.players[0])
    held = page.evaluate(TABLES)
    page.reload()
    assert held == page.evaluate(TABLES)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("name", ["cricket-cards", "baseball-cards"])
def test_each_side_has_its_own_cards_whichever_bats_first(page, site, name, first):
    page.goto(site.begin(name, toss=True))
    toss(page, site, first)
    check_cards(page, site)


def test_a_fixture_is_played_and_counted_with_the_sides_swapped(page, site, client):
    form = client.get("/competitions/new", params={"game": "cricket-cards", "team": "wt20-2023"})
    teams = re.findall(r'name="team" value="([^"]*)" checked', form.text)[:3]
    asked = {"game": "cricket-cards", "name": "Cup", "team": teams, "set-overs": 2}
    client.post("/competitions", data=asked)
    page.goto(f"/games/{fixtures.start(site.store, 1, seed=1)}")
    toss(page, site, 1)
    check_cards(page, site)
    active = ActiveGame(site.store, 1, lambda *_: None)
    while not active.game.finished:
        active.roll("game", take_defaults=True)
    season = site.store.competitions.load(1)
    outcome = season.fixtures[0].game.outcome
    winner = active.game.teams[active.game.position.result.winner]
    assert season.entrants[outcome.winner].name.endswith(winner.name)


def test_a_game_says_that_a_script_failed_and_starts_again(page, site, allowed_errors):
    allowed_errors.append("undefined")
    page.clock.install()
    page.goto(site.begin("cricket"))
    settled(page)
    page.evaluate(f"{TABLES}.then((tables) => delete tables.chart)")
    page.locator("#roll").click()
    expect(page.locator("#fault")).to_contain_text("Something went wrong")
    with page.expect_navigation():
        page.clock.fast_forward(3000)
    settled(page)
    expect(page.locator("#fault")).to_be_hidden()
    assert page.locator("#dice").get_attribute("data-faces") == str(site.game().log[0][0])


def test_any_page_says_that_a_script_is_missing_and_offers_to_reload(page, allowed_errors):
    allowed_errors.append("Failed to load")
    page.route("**/tools.js", lambda route: route.abort(), times=1)
    page.goto("/teams")
    expect(page.locator("#fault")).to_contain_text("could not be fetched")
    check_page(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    expect(page.locator("#fault")).to_be_hidden()
