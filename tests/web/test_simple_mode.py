"""Simple mode: a game played by a child who can't read, and who taps everything."""

import re

import pytest
from playwright.sync_api import expect
from web.harness import appears, check_page, settled, until
from web.test_game_page_third_sport import PINS
from web.test_sound import LIKE_IOS

from dicesports.club.storage.passes import issue

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
# Notes each picture that the field shows, and waits a twentieth as long for the computer.
WATCH = """
window.pictures = [];
new MutationObserver((changes) => changes.forEach(({ target, addedNodes: [scene] }) => {
    if (target.id !== "scene" || !scene) return;
    pictures.push([...scene.querySelectorAll("svg")].map((each) => each.dataset.picture).join(" "));
})).observe(document, { childList: true, subtree: true });
const later = setTimeout;
window.setTimeout = (work, time) => later(work, time <= 400 ? time / 20 : time);
"""
# A finger that never stops, on the die and then on somewhere else.
DRUM = """
window.beat = 0;
setInterval(() => {
    beat += 1;
    const [x, y] = [beat * 37 % innerWidth, beat * 53 % innerHeight];
    for (const hit of [document.querySelector("#big-die"), document.elementFromPoint(x, y)]) {
        for (const kind of ["pointerdown", "pointerup", "click"]) {
            hit.dispatchEvent(new PointerEvent(kind, { bubbles: true, isPrimary: true }));
        }
    }
}, 15);
"""


def simple(page, url, rate=200, from_the_menu=False):
    page.add_init_script(LIKE_IOS + WATCH)
    if not from_the_menu:
        assert page.request.post("/people/0/helps", data={"simple": True}).ok
    page.goto(url)
    settled(page)
    if from_the_menu:
        page.get_by_role("button", name="Menu").click()
        page.get_by_label("Simple mode").click()
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": rate})
    return page


def roll(page):
    appears(page, "[data-now=tap]")
    before = settled(page)
    page.click("#big-die")
    until(page, "(had) => document.body.dataset.revision > had", before)


def asked(page):
    return [str(NUMBERS.index(word) + 1) for word in page.inner_text("#gate-words").split(", ")]


def test_a_sport_with_no_pictures_is_counted_spoken_and_crowned(page, site, skittles):
    simple(page, site.begin("skittles", settings={"tie": "stands"}), from_the_menu=True)
    check_page(page)
    totals = [0, 0]
    while not site.game().finished:
        side = int(page.get_attribute("#big-die", "class") == "side-1")
        page.evaluate("spoken.length = 0")
        roll(page)
        pins = PINS["chart"][int(page.get_attribute("#dice", "data-faces")) - 1] or 0
        totals[side] += pins
        assert page.locator("#tally b").all_inner_texts() == [str(each) for each in totals]
        assert page.locator(f"#tally > .side-{side} .one").count() == totals[side]
        assert (f"That makes {totals[side]}." if pins else "No runs.") in page.evaluate("spoken[0]")
    assert totals[0] != totals[1]
    name, face = ("Reds", "bear") if totals[0] > totals[1] else ("Blues", "cat")
    assert (
        page.evaluate("spoken.at(-1)")
        == f"{name} won! Hooray! Reds {totals[0]}, Blues {totals[1]}."
    )
    # The sides bat in the order A B B A.
    assert [each for each in page.evaluate("pictures") if re.search("bear|cat", each)] == [
        "bear arrow cat",
        "again cat",
        "cat arrow bear",
        f"crown {face} cup",
    ]
    check_page(page)


@pytest.mark.parametrize(
    ("name", "settings"),
    [("owzthat", {"overs": 1}), ("baseball", {"innings": 1}), ("skittles-bold", {"innings": 1})],
)
def test_drumming_plays_a_whole_game_chooses_nothing_and_stays_at_the_end(
    page, site, skittles, name, settings
):
    url = site.begin(name, settings=settings, toss=True, computers=(None, "easy"))
    simple(page, url).evaluate(DRUM)
    appears(page, ".scene.ending")
    until(page, "() => (window.beats ??= beat) + 40 < beat")
    saved = site.store.load(1)
    assert saved.game.finished and saved.transcript.chosen == ()
    assert any(isinstance(move, str) for move in saved.game.log) == (name != "baseball")
    assert page.url.endswith(url) and page.is_visible(".scene.ending")
    assert page.locator("dialog[open], #gate:visible").count() == 0
    totals = saved.game.position.totals
    if totals[0] != totals[1]:
        assert page.locator("#tally b").all_inner_texts() == [str(each) for each in totals]
    drawn = set(page.evaluate("[...document.querySelectorAll('symbol')].map((each) => each.id)"))
    assert {f"picture-{each}" for each in " ".join(page.evaluate("pictures")).split()} <= drawn


def test_choices_are_taken_with_the_roll_and_as_defaults(page, site):
    simple(page, site.begin("cricket-captain", settings={"overs": 1})).click("#big-die")
    appears(page, "body[data-revision='1']")
    saved = site.store.load(1)
    assert (saved.game.log[:-1], saved.transcript.chosen) == (["field=deep", "push"], ())


def test_taps_do_not_cut_a_picture_short_and_a_smeared_press_rolls(page, site):
    simple(page, site.begin("cricket"), rate=0)
    page.hover("#big-die")
    page.mouse.down()
    page.mouse.move(40, 600)
    page.mouse.up()
    appears(page, ".scene.roll")
    for _ in range(3):
        page.dblclick("#big-die", force=True)
        page.dblclick("#tally")
        page.keyboard.press("Space")
    assert site.game().rolls == 1 and page.evaluate("String(getSelection())") == ""
    pulled = "!document.body.dispatchEvent(new Event('touchmove', {bubbles: 1, cancelable: 1}))"
    assert page.evaluate(pulled)


def test_only_a_reader_gets_out_by_touch_or_by_keyboard(page, site):
    simple(page, site.begin("cricket"), from_the_menu=True).reload()
    expect(page.locator(":is(a, button, input):visible")).to_have_text(["", "For grown-ups"])
    page.click("#padlock")
    expect(page.locator("#gate")).to_be_hidden()
    page.hover("#padlock")
    page.mouse.down()
    expect(page.locator("#gate")).to_be_visible()
    page.mouse.up()
    check_page(page)
    page.click(f"#gate [value='{asked(page)[1]}']")
    expect(page.locator("#gate, #grown-ups").locator("visible=true")).to_have_count(0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.type("".join(asked(page)))
    page.get_by_role("button", name="Leave simple mode").press("Enter")
    expect(page.locator("#roll")).to_be_focused()
    expect(page.locator(".stage #dice")).to_be_visible()
    page.reload()
    expect(page.locator("#roll")).to_be_visible()


def test_back_stays_in_simple_mode_and_works_again_after_it(page, site):
    page.goto("/history")
    simple(page, url := site.begin("cricket"), from_the_menu=True)
    for _ in range(3):
        until(page, "() => history.state?.simple")
        page.evaluate("new Promise((done) => { onpopstate = done; history.back(); }).then(() => 0)")
        roll(page)
    assert page.url.endswith(url) and site.game().rolls == 3
    page.evaluate("document.querySelector('#leave-simple').click()")
    until(page, "() => !history.state")
    page.go_back()
    assert page.url.endswith("/history")


def test_a_child_who_plays_only_one_side_is_shown_the_way_to_send_the_game(page, site):
    url = site.begin("cricket-captain")
    site.client().post(f"{url}/away", data={"away": "Reds"})
    simple(page, url)
    expect(page.locator("#big-die[data-now=send]")).to_be_visible()
    expect(page.locator("#send-due")).to_be_visible()
    check_page(page)
    page.locator("#open-gate").press("Enter")
    page.keyboard.type("".join(asked(page)))
    page.locator("#grown-ups").get_by_role("link", name="Send to Reds").click()
    page.wait_for_url(f"{url}/send*")


def test_a_seat_waits_its_turn_and_a_spectator_only_watches(page, site):
    url = site.begin("cricket")
    simple(page, url)
    for player, now in ((1, "wait"), (None, "watch")):
        address = f"{url}?pass={issue(site.store, 1, player).token}"
        page.goto(address)
        page.click(f"#big-die[data-now={now}]", force=True)
        assert page.get_attribute("#grown-ups [data-send]", "href") == address.replace(
            "?", "/send?"
        )
    assert site.game().rolls == 0
    site.client().post(f"{url}/moves", json={"action": "roll", "revision": 0})
    expect(page.locator(".scene.roll")).to_be_visible()


def test_real_dice_and_replays_keep_the_full_page(page, site):
    url = site.begin("cricket")
    simple(page, url)
    for address, control in ((site.begin("cricket", "4"), "#pad"), (f"{url}/replay", "#next")):
        page.goto(address)
        expect(page.locator(control)).to_be_visible()
