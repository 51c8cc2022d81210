"""A sport with no field, script or style of its own gets a plain game page."""

import pytest
from playwright.sync_api import expect
from web.harness import appears, check_page, settled

pytestmark = pytest.mark.usefixtures("skittles")
# The pins for each face, from the rules files. None is a foul.
PINS = {
    "chart": (None, 0, 1, 1, 2, 5),
    "bold": (None, None, None, 5, 5, 5),
    "second": (0, 1, 2, 2, 2, 5),
}


def press(page, button):
    before = settled(page)
    page.click(button)
    appears(page, f"body[data-revision='{before + 1}']")


@pytest.mark.parametrize("name", ["skittles", "skittles-bold", "skittles-handicap"])
def test_a_game_is_rolled_to_its_result(page, site, name):
    page.goto(site.begin(name, settings={"tie": "stands"}))
    settled(page)
    check_page(page)
    totals = [0, 0]
    while not page.is_visible("#ending"):
        side = int("side-1" in page.get_attribute(".side.batting", "class"))
        table = "second" if side and name == "skittles-handicap" else "chart"
        if name == "skittles-bold":
            expect(page.locator("#main-choice bdi")).to_have_text(["Steady", "Bold"])
            if side:
                page.click("#main-choice [value=bold]")
                table = "bold"
        press(page, "#roll")
        pins = PINS[table][int(page.get_attribute("#dice", "data-faces")) - 1]
        totals[side] += pins or 0
        play = {None: "foul", 0: "miss", 1: "one", 2: "two", 5: "five"}[pins]
        expect(page.locator("#chart [aria-current]")).to_contain_text(play)
        expect(page.locator(".score")).to_have_text([str(total) for total in totals])
        assert page.inner_text("#call").strip()
    assert site.game().position.totals == tuple(totals)
    expect(page.locator("#banner")).to_contain_text("tie" if len(set(totals)) == 1 else "won")
    expect(page.locator("main")).not_to_contain_text("Wait!")


def test_a_hint_can_be_taken_and_skip_takes_the_first_options(page, site):
    page.goto(site.begin("skittles-bold"))
    page.get_by_role("button", name="Hint").click()
    page.click("#hint-body button:last-of-type")
    page.click("#open-skip")
    expect(page.locator("[data-until]")).to_have_text(
        ["To the end of the turn", "To the end of the game"]
    )
    press(page, "[data-until=game]")
    decisions = [move for move in site.game().log if isinstance(move, str)]
    assert site.game().finished and decisions[0] == "bold" and set(decisions[1:]) == {"steady"}
