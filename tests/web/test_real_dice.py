"""The pad for real dice: every entry counts once, waits its turn, or is refused in words."""

import pytest
from playwright.sync_api import expect
from web.harness import appears, settled

from dicesports.play.active_game import ActiveGame
from dicesports.wording.narrator import call


def face(page, die, number):
    return page.locator("#pad [role=group]").nth(die).get_by_label(str(number), exact=True)


def at_once(page, *rolls):
    """Tap in rolls with no time between them."""
    page.evaluate(
        """(rolls) => rolls.forEach((roll) => roll.split("/").forEach((face, die) =>
            document.querySelector("#pad").children[die].children[face - 1].click()))""",
        rolls,
    )


def sit(page, site, name="baseball", rolls="", **how):
    page.goto(site.begin(name, rolls, real_dice=True, **how))
    settled(page)


def log(page, site):
    settled(page)
    return site.game().log_text


@pytest.mark.both_hosts
def test_a_double_tap_does_not_begin_the_next_roll(page, site):
    sit(page, site)
    face(page, 0, 1).click()
    face(page, 1, 6).dblclick()
    for roll in ((1, 1), (1, 3), (2, 4)):
        for die, number in enumerate(roll):
            face(page, die, number).click()
    assert log(page, site) == "1/6 1/1 1/3 2/4"


def test_doubles_count_however_quickly_they_are_tapped_or_typed(page, site):
    sit(page, site)
    at_once(page, "1/1", "6/6")
    page.keyboard.type("666611")
    assert log(page, site) == "1/1 6/6 6/6 6/6 1/1"


def test_a_double_tap_on_one_die_counts_once_and_says_so(page, site):
    sit(page, site, "cricket")
    at_once(page, "4", "4")
    expect(page.locator("#toast")).to_have_text("Two quick taps count as one.")
    face(page, 0, 4).click()
    assert log(page, site) == "4 4"


def test_rolls_entered_while_the_third_out_is_shown_count_for_the_next_side(new_page, site):
    page = new_page(reduced_motion="no-preference")
    sit(page, site, rolls="1/6 1/6")
    at_once(page, "2/4")
    appears(page, "#dice[data-faces='2/4']")
    at_once(page, "1/1", "1/3")
    assert log(page, site) == "1/6 1/6 2/4 1/1 1/3"
    expect(page.locator(".score")).to_have_text(["0", "1"])


@pytest.mark.parametrize(
    ("name", "rolls", "how", "reason"),
    [
        ("baseball", "1/6 1/6", {"computers": (None, "easy")}, "it is the turn of Blues"),
        ("baseball", "1/1 1/6 1/6 1/6 1/6 1/6", {"settings": {"innings": 1}}, "the game is over"),
    ],
)
def test_a_roll_that_comes_too_late_is_refused(page, site, name, rolls, how, reason):
    sit(page, site, name, rolls, **how)
    at_once(page, "2/4", "1/1")
    expect(page.locator("#toast")).to_have_text(f"1/1 didn't count: {reason}.")


def test_a_roll_does_not_answer_a_question_that_nobody_has_seen(page, site):
    sit(page, site, "owzthat", "1 1 1 1 1 keep", settings={"overs": 5})
    at_once(page, "2", "3")
    expect(page.locator("#toast")).to_have_text("3 didn't count: there is a choice to make first.")


def test_rolls_wait_in_sight_while_the_connection_is_down(page, site, allowed_errors):
    allowed_errors.append("net::ERR_")
    sit(page, site)
    site.stop()
    at_once(page, "1/1", "1/3", "2/4", "5/6")
    expect(page.locator("#link")).to_be_visible()
    page.click("#undo")
    expect(page.locator("#entries")).to_have_text("Not saved yet: 1/1, 1/3, 2/4")
    site.start()
    assert log(page, site) == "1/1 1/3 2/4"
    expect(page.locator("#toast")).to_be_empty()


@pytest.mark.parametrize("arrives", [False, True])
@pytest.mark.parametrize("closes", [False, True])
def test_rolls_left_unanswered_are_played_once_by_the_next_page(page, site, arrives, closes):
    sit(page, site, rolls="1/2")
    held = []
    page.route("**/moves?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/moves?*") as first:
        at_once(page, "1/1", "1/3", "2/4")
    if arrives:
        site.client().post("/games/1/moves", json=first.value.post_data_json)
    if closes:
        page.close()
    (later := page.context.new_page()).goto("/games/1")
    assert log(later, site) == "1/2 1/1 1/3 2/4"
    expect(later.locator("#toast")).to_be_empty()
    if not closes:
        held[0].continue_()
        settled(page)
    later.reload()
    assert log(later, site) == "1/2 1/1 1/3 2/4"


def test_rolls_left_behind_are_not_played_into_a_game_that_has_moved_on(page, site, store):
    sit(page, site)
    page.route("**/moves?*", lambda route: None)
    with page.expect_request("**/moves?*"):
        at_once(page, "1/1", "1/3")
    page.close()
    ActiveGame(store, 1, call).enter("5/6")
    (page := page.context.new_page()).goto("/games/1")
    expect(page.locator("#toast")).to_contain_text("1/1, 1/3 may not have counted")
    assert log(page, site) == "5/6"


def test_a_roll_overtaken_by_another_window_is_not_lost_in_silence(page, site, store):
    sit(page, site)
    page.route(
        "**/moves?*", lambda route: (ActiveGame(store, 1, call).enter("5/6"), route.fallback())
    )
    at_once(page, "1/1")
    expect(page.locator("#toast")).to_contain_text("1/1 may not have counted")
    assert log(page, site) == "5/6"


def test_undo_clears_half_a_roll_and_no_more(page, site):
    sit(page, site)
    # At first there is no roll to be undone by mistake, and then there is one.
    for expected in ("1/3", "1/3 1/3"):
        face(page, 0, 2).click()
        page.dblclick("#undo")
        expect(page.locator("#pad [aria-pressed=true]")).to_have_count(0)
        face(page, 1, 3).click()
        face(page, 0, 1).click()
        assert log(page, site) == expected


def test_an_undo_keeps_its_place_among_the_rolls(page, site):
    sit(page, site, rolls="1/1")
    held = []
    page.route("**/moves?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/moves?*"):
        at_once(page, "1/2")
    page.click("#undo")
    at_once(page, "1/3")
    held[0].continue_()
    assert log(page, site) == "1/1 1/3"


def test_undo_gets_past_a_bowler_who_was_picked_for_you(page, site):
    page.add_init_script("localStorage['dicesports.rota'] = true")
    page.clock.install()
    sit(page, site, "owzthat", "1 1 1 1 1 2 bowler=9", settings={"overs": 5})
    page.click("#undo")
    appears(page, "body[data-revision='1']")
    page.clock.run_for(5_000)
    page.click("#undo")
    assert log(page, site).split()[-3:] == ["1", "keep", "keep"]


def test_a_wrong_third_out_is_undone_while_the_computer_bats(page, site):
    sit(page, site, rolls="1/6 1/6", computers=(None, "easy"))
    at_once(page, "2/4")
    appears(page, "body[data-revision='2']")
    page.click("#undo")
    expect(page.locator("#toast")).to_contain_text("The computer's rolls")
    assert log(page, site) == "1/6 1/6"
