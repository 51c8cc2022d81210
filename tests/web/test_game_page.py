"""Playing in a real browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from web.harness import LAPTOP, appears, begun, check_page, roll, settled, until

from dicesports.play.active_game import ActiveGame
from dicesports.wording.narrator import call, headline

HTML = "<img src=x onerror=alert(1)>\"'&"
SKIP_ONCE_MORE = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].find((each) =>
        each.checkVisibility({ visibilityProperty: true }) && each.ariaDisabled !== "true");
    if (!document.body.dataset.revision) return false;
    if (shown("#ending")) {
        // A tap on Skip may have come just before the last answer.
        document.querySelector("#skip").close();
        return true;
    }
    const next = shown("#decision.life") ? "#options .gold" : "[data-until=game]";
    (shown(next) ?? shown("#open-skip"))?.click();
}"""


def skip_to_the_end(page):
    """Owzthat stops at every wicket to ask about a life, so the page does its own tapping."""
    until(page, SKIP_ONCE_MORE)


def tap(page, *faces):
    for at, face in enumerate(faces):
        page.locator("#pad [role=group]").nth(at).get_by_label(str(face), exact=True).click()
    settled(page)


@pytest.mark.parametrize(
    "button",
    [
        "Play Dice Cricket",
        "5 overs of Owzthat",
        "Play Tabletop Dice Baseball",
        "Play Even-Odd Dice Baseball",
    ],
)
@pytest.mark.both_hosts
def test_two_taps_to_the_first_roll_and_on_to_the_result(page, site, button):
    page.goto("/new")
    page.get_by_label(button, exact=True).click()
    roll(page)
    first = next(move for move in site.game().log if not isinstance(move, str))
    expect(page.locator("#dice")).to_have_attribute("data-faces", "/".join(map(str, first)))
    expect(page.locator("#chart [aria-current]")).to_have_count(1)
    check_page(page)
    assert "overs" not in button or site.game().rules.overs == 5
    skip_to_the_end(page)
    expect(page.locator("#needed")).to_have_text(headline(site.game()))
    check_page(page)
    page.get_by_role("link", name="Review").click()
    # A review of Owzthat waits for best play to be solved.
    expect(page.locator("#graph[data-line] .line")).to_be_attached(timeout=90_000)
    check_page(page)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="See the result").click()
    page.get_by_role("button", name="Play again").click()
    expect(page).to_have_url(re.compile("/games/2$"))


def test_with_everything_moving_the_computer_plays_a_game_by_itself(new_page, site):
    page = new_page(reduced_motion="no-preference", viewport=LAPTOP, color_scheme="dark")
    page.add_init_script(
        "localStorage['dicesports.pace'] = '\"fast\"'; localStorage['dicesports.sound'] = true"
    )
    devtools = page.context.new_cdp_session(page)
    for number, (name, settings) in enumerate(
        [("baseball", {"innings": 1}), ("owzthat", {"overs": 1})], 1
    ):
        page.goto(site.begin(name, settings=settings, computers=("medium", "perfect"), seed=2))
        # Every animation still runs from its start to its end, in fewer frames.
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 8})
        page.click("#needed")
        expect(page.locator("#ending")).to_be_visible(timeout=90_000)
        expect(page.locator("#needed")).to_have_text(headline(site.game(number)))
    check_page(page)


@pytest.mark.both_hosts
def test_a_double_tap_rolls_once(page, site):
    page.goto(site.begin("cricket"))
    settled(page)
    page.evaluate("""async () => {
        const roll = document.querySelector("#roll");
        roll.click();
        roll.click();
        await new Promise((done) => setTimeout(done, 120));
        roll.click();
    }""")
    appears(page, "body[data-revision='1']")
    roll(page)
    assert site.game().rolls == 2


def test_the_dice_roll_on_by_themselves_until_the_big_button_stops_them(page, site):
    page.add_init_script("localStorage['dicesports.pace'] = '\"fast\"'")
    page.goto(site.begin("baseball"))
    expect(page.locator("#odds")).to_be_hidden()
    page.click("#open-skip")
    page.get_by_role("button", name="Keep rolling while I watch").click()
    until(page, "() => document.body.dataset.revision > 2")
    page.get_by_role("button", name="Stop", exact=True).dblclick()
    stopped = settled(page)
    appears(page, "#roll[aria-disabled=false]")
    assert site.game().rolls == stopped == settled(page)


def test_a_tap_counts_while_the_graph_is_still_on_its_way(page, site):
    held = []
    page.add_init_script("localStorage['dicesports.graph'] = true")
    page.route("**/chances*", lambda route: held.append(route))
    with page.expect_request("**/chances*"):
        page.goto(site.begin("cricket", "4", real_dice=False))
    page.keyboard.press("Space")
    expect(page.locator("#spoken")).to_contain_text("Rolled")
    assert site.game().rolls == 2
    held[0].abort("aborted")


def test_a_lost_answer_is_asked_for_again_and_rolls_once(page, site, allowed_errors):
    allowed_errors.append("ERR_FAILED")
    page.goto(site.begin("cricket"))
    settled(page)
    page.route("**/moves?*", lambda route: (route.fetch(), route.abort()), times=1)
    roll(page)
    assert site.game().rolls == 1


def test_a_restart_and_a_reload_return_to_the_same_position(page, site, allowed_errors):
    allowed_errors.append("net::ERR_")
    page.goto(site.begin("baseball"))
    settled(page)
    roll(page)
    site.stop()
    page.click("#roll")
    expect(page.locator("#link")).to_be_visible()
    site.start()
    appears(page, "body[data-revision='2']")
    shown = page.locator("#call, #plates, #sides").all_inner_texts()
    page.reload()
    settled(page)
    assert page.locator("#call, #plates, #sides").all_inner_texts() == shown
    assert site.game().rolls == 2


def test_a_roll_made_in_the_terminal_shows_here(page, site, store):
    page.goto(site.begin("cricket", "4"))
    settled(page)
    ActiveGame(store, 1, call).enter("3")
    expect(page.locator(".score").first).to_have_text("7/0")


@pytest.mark.both_hosts
def test_real_dice_with_undo_and_why(page, site):
    page.goto("/new/baseball")
    page.get_by_label("Our own real dice").check()
    check_page(page)
    page.get_by_role("button", name="Start the game").click()
    tap(page, 2, 1)
    before = page.locator("#plates, #sides").all_inner_texts()
    tap(page, 1, 1)
    expect(page.locator(".score").first).to_have_text("2")
    expect(page.locator("#banner")).to_have_text("Home run!")
    page.click("#undo")
    expect(page.locator(".score").first).to_have_text("0")
    assert page.locator("#plates, #sides").all_inner_texts() == before
    tap(page, 1, 3)
    check_page(page)
    page.click("#open-why")
    expect(page.locator("#why")).to_contain_text("stayed on second")
    check_page(page)


def test_a_bowler_a_hint_and_a_life(page, site):
    page.goto(site.begin("owzthat", settings={"overs": 2}, real_dice=True))
    page.locator("#options").get_by_role("button", name="No. 9").click()
    tap(page, "owzthat")
    page.get_by_role("button", name="Keep this roll").click()
    tap(page, "bowled")
    check_page(page)
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name=re.compile(r"Roll again \(best\)")).click()
    tap(page, "not out")
    assert site.game().log_text == "bowler=9 owzthat keep bowled life not-out keep"


def test_i_will_keep_score(page, site):
    page.goto(site.begin("cricket", "4 4"))
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("I'll keep score").check()
    page.keyboard.press("Escape")
    page.locator("#pad").get_by_label("3").click()
    expect(page.locator("#sum-asked")).to_have_text("8 + 3 =")
    expect(page.locator(".score").first).to_have_text("8/0")
    page.keyboard.type("12\n")
    expect(page.locator("#sum-help")).to_contain_text("Start at 8 and count on 3")
    check_page(page)
    page.keyboard.type("11\n")
    expect(page.locator(".score").first).to_have_text("11/0")


def test_by_keyboard_alone_with_the_score_announced(page, site):
    page.goto(site.begin("cricket", toss=True))
    expect(page.locator("#decision")).to_be_focused()
    page.keyboard.press("Tab")
    # The table draws itself again, as it does each second while best play is being solved.
    page.dispatch_event("body", "change")
    page.keyboard.press("Enter")
    appears(page, "#roll[aria-disabled=false]:focus")
    page.keyboard.press("Space")
    expect(page.locator("#spoken")).to_contain_text(re.compile(r"Rolled \d\..*wickets left"))


def test_two_devices_and_a_spectator(new_page, site):
    host, guest, watcher = new_page(), new_page(guest=True), new_page(guest=True)
    host.goto("/new/cricket?who=devices&toss=no&set-overs=1&set-tie=stands")
    host.get_by_role("button", name="Start the game").click()
    host.locator("#seat-watch").get_by_role("button").click()
    expect(host.locator(".qr svg")).to_have_count(2)
    check_page(host)
    guest.goto(host.get_attribute("#seat-1 a", "href"))
    watcher.goto(host.get_attribute("#seat-watch a", "href"))
    host.get_by_role("link", name="To the table").click()
    expect(guest.locator("#roll")).to_have_text("Waiting for Reds")
    settled(host)
    roll(host)
    expect(guest.locator("#call")).to_have_text(host.inner_text("#call"))
    host.click("#open-skip")
    host.click("[data-until=game]")
    expect(host.locator("#roll")).to_have_text("Waiting for Blues")
    expect(watcher.locator("#roll")).to_have_text("Watching")
    skip_to_the_end(guest)
    for page in (host, watcher):
        expect(page.locator("#needed")).to_have_text(headline(site.game()))
    host.get_by_role("button", name="Play again").click()
    guest.get_by_role("link", name="Play again").click()
    expect(guest.locator("#roll")).to_have_text("RollBlues")


def test_an_extra_inning_with_a_count_fits_a_phone(page, site):
    page.goto(site.begin("baseball-national", "4/4 " * (3 * 19 + 2) + "2/2 2/2"))
    expect(page.locator(".stage-name")).to_contain_text("Bottom of the 10th, 0-2")
    check_page(page)


@pytest.mark.both_hosts
def test_a_replay_goes_roll_by_roll(page, site):
    page.goto(site.begin("cricket", "4 3 5 2") + "/replay")
    for control, score in (("next", "4/0"), ("next", "7/0"), ("back", "4/0"), ("run", "9/1")):
        appears(page, "body[data-place]")
        page.click(f"#{control}")
        expect(page.locator(".score").first).to_have_text(score)
    check_page(page)


def test_a_reviews_link_to_a_decision_opens_the_ball_that_it_was_for(page, site):
    transcript, game = begun("cricket-captain", "push 3 slog 6", {"overs": 1})
    game_id = site.store.add(replace(transcript, chosen=(game.log.index("slog"),)), game)
    page.goto(f"/games/{game_id}/review")
    page.get_by_text("Every decision").click()
    page.locator(".points li", has_text="play the slog").locator("a").first.click()
    expect(page.locator("#call")).to_contain_text("slog")


def test_a_team_named_with_html_or_right_to_left_stays_text(page, site):
    page.on("dialog", lambda dialog: pytest.fail("A name ran as a script."))
    page.goto("/new/owzthat?set-overs=1")
    page.get_by_label("First team", exact=True).fill(HTML)
    page.get_by_label("Second team", exact=True).fill("فريق " * 11)
    page.get_by_text("Batting order").first.click()
    page.get_by_label("Batter 2", exact=True).first.fill("</script>" + "W" * 50)
    page.get_by_label("Move batter 2 up").first.click()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".side").first).to_have_attribute("title", HTML)
    expect(page.locator(".plate.up")).to_contain_text("</script>W")
    check_page(page)
    skip_to_the_end(page)
    page.click("#open-card")
    expect(page.locator("#card")).to_contain_text(HTML)
    for url in ("/games/1/card", "/games/1/review", "/history", "/records", "/teams/1"):
        page.goto(url)
        expect(page.locator("main")).to_contain_text(HTML)
        expect(page.locator("main img")).to_have_count(0)
        check_page(page)
