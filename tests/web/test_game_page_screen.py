"""What the table shows is true, whole, and stays to be read."""

import pytest
from playwright.sync_api import expect
from web.harness import LAPTOP, appears, check_page, settled

from dicesports.core.teams import Team

SMALL = {"width": 360, "height": 560}


@pytest.mark.parametrize("screen", [SMALL, LAPTOP], ids=str)
def test_no_button_takes_the_place_of_roll_when_the_game_ends(new_page, site, screen):
    page = new_page(viewport=screen)
    page.goto(site.begin("cricket", "1 5", {"wickets": 1}, real_dice=False))
    settled(page)
    box = page.locator("#roll").bounding_box()
    page.click("#open-skip")
    page.click("[data-until=game]")
    expect(page.locator("#ending")).to_be_visible()
    for across in (0.02, 0.5, 0.98):
        for down in (0.05, 0.5, 0.95):
            spot = [box["x"] + across * box["width"], box["y"] + down * box["height"]]
            under = "(spot) => document.elementFromPoint(...spot).closest('a, button')?.innerText"
            assert page.evaluate(under, spot) is None


def test_why_opens_at_its_top(new_page, site):
    page = new_page(viewport=SMALL)
    page.goto(site.begin("cricket", "1 2 3 4 " * 8))
    page.click("#open-why")
    page.locator("#why summary").last.click()
    assert page.evaluate("document.querySelector('#why').scrollTop") > 0
    page.keyboard.press("Escape")
    page.click("#open-why")
    assert page.evaluate("document.querySelector('#why').scrollTop") == 0


def test_during_a_life_question_why_is_about_the_roll_in_question(page, site):
    page.goto(site.begin("owzthat", "4 keep owzthat keep", {"overs": 2}))
    page.locator("#pad").get_by_label("bowled").click()
    for _ in ("as it happens", "after a reload"):
        expect(page.locator("#decision.life")).to_be_visible()
        expect(page.locator("#call")).to_have_text("Wait! A life could still change that.")
        page.click("#open-why")
        expect(page.locator("#why-body > p").nth(1)).to_contain_text("bowled")
        page.reload()
    page.get_by_role("button", name="Keep this roll").click()
    expect(page.locator(".score").first).to_contain_text("4/1")
    expect(page.locator(".table")).not_to_contain_text("Wait!")


def test_bowlers_with_like_names_can_be_told_apart(new_page, site):
    page = new_page(viewport=SMALL)
    bowlers = ["Christopher", "Christophe", "Bartholomew", "Alexander Smith", "Alexandra Smith"]
    team = Team("Blues", (*"ABCDEF", *bowlers))
    page.goto(site.begin("owzthat", teams=["Reds", team], real_dice=True))
    expect(page.locator("#options bdi")).to_have_count(5)
    clipped = """(nodes) => nodes.filter((node) => node.clientWidth
        && (node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 2))
        .map((node) => node.innerText)"""
    assert page.locator("#decision, #options *").evaluate_all(clipped) == []


def test_a_name_too_long_for_its_plate_keeps_as_much_as_fits(new_page, site):
    page = new_page(viewport=SMALL)
    team = Team("Reds", (f"Max {'M' * 40} Rao (c)", "W" * 60, *"ABCDEFGHI"))
    page.goto(site.begin("cricket-t20", teams=[team, "Blues"]))
    settled(page)
    worded, lettered = page.locator(".plate .who bdi").all()
    assert worded.inner_text() == "Rao"
    spills = """(name, more) => {
        name.append(more);
        return name.parentNode.scrollWidth > name.parentNode.clientWidth;
    }"""
    assert [lettered.evaluate(spills, more) for more in ("", "W")] == [False, True]


def test_the_big_scores_have_a_tie_breaks_runs(page, site):
    page.goto(site.begin("cricket", "4 5 4 5  1 2 3 4 1 2  3 3 3 3 3", {"wickets": 1}))
    scores = page.locator(".score")
    expect(scores).to_have_text([f"{runs} in the tie-break, after 4" for runs in (13, 15)])
    page.locator("#pad").get_by_label("2").click()
    expect(page.locator("#ending")).to_be_visible()
    expect(scores).to_have_text([f"{runs} in the tie-break, after 4" for runs in (13, 17)])
    appears(page, "#ending:not(.arriving)")
    check_page(page)


def test_the_words_suit_a_side_that_is_one_person(page, site):
    page.goto(site.begin("cricket", settings={"wickets": 1}, teams=["Asha", "Ben"], real_dice=True))
    expect(page.locator("#call")).to_have_text("Asha to bat first.")
    page.keyboard.type("455")
    expect(page.locator("#banner")).to_have_text("Asha won!")


def test_even_odd_dots_a_hitless_inning(page, site):
    page.goto(site.begin("baseball-even-odd", "1/2  1/3 1/2"))
    expect(page.locator(".line-score td:first-of-type")).to_have_text(["", "•", "0"])


def test_long_team_names_get_short_forms_that_differ(page):
    page.goto("/")
    shorten = """async (pairs) => {
        const { brief, setNames } = await import("/static/game/names.js");
        return pairs.map((names) => (setNames(names), brief(names.join(" v "))));
    }"""
    cases = {
        ("Lions", "1927 New York Yankees"): "Lions v Yankees",
        ("Chennai Super Kings", "Punjab Super Kings"): "Chennai v Punjab",
        ("Oak Lane Primary School", "Oak Lane"): "OLPS v Oak Lane",
        ("The Wanderers First XI", "The Wanderers Second XI"): "First v Second",
        ("W" * 60, "W" * 59): "WWWWWW 1 v WWWWWW 2",
    }
    assert page.evaluate(shorten, [*map(list, cases)]) == [*cases.values()]


def test_only_a_backup_may_be_over_a_megabyte(page):
    page.route("**/import?*", lambda route: route.fulfill(json={"words": "sent"}))
    page.goto("/")
    send = """async ([url, size]) => {
        const { ask } = await import("/static/tools.js");
        const file = Object.defineProperty(new File(["{}"], "big"), "size", { value: size });
        return ask(url, file).then(({ words }) => words, ({ message }) => message);
    }"""
    assert page.evaluate(send, ["/import?name=big", 250 * 2**20]) == "sent"
    assert "limit of 250 MB" in page.evaluate(send, ["/import?name=big", 250 * 2**20 + 1])
    assert "limit of 1 MB" in page.evaluate(send, ["/teams/import?name=big", 2**20 + 1])
