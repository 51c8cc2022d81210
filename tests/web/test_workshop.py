"""The workshop keeps what was typed, and says only what is so."""

import re

import pytest
from playwright.sync_api import expect
from web.harness import appears, check_page

from dicesports.home import house_rules_folder
from dicesports.rulefile.catalogue import own_games
from dicesports.rulefile.loading import load

GARDEN = """# Agreed at Easter.
extends = "cricket"
title = "Garden"

[chart]
6 = "6 runs"  # Over the fence.
"""


@pytest.fixture
def garden(home):
    house_rules_folder().mkdir(parents=True, exist_ok=True)
    (path := house_rules_folder() / "garden.toml").write_text(GARDEN)
    return path


def editor(page, game):
    page.goto(f"/workshop/{game}")
    appears(page, ".cell")
    return page


def change(page, face, play):
    page.click(f"#cell-0-{face - 1}")
    page.locator("#plays").get_by_role("button", name=play, exact=True).click()
    expect(page.locator(f"#cell-0-{face - 1}")).to_contain_text(play)


def save(page, *answers, says="Saved as"):
    page.click("#save")
    for answer in answers:
        page.locator("#question").get_by_role("button", name=answer).click()
    expect(page.locator("#saved")).to_contain_text(says)


def runs(game):
    return [cell.play.runs for cell in load(game).chart.cells.values()]


def tune(page, mean):
    page.get_by_text("Tune the chart for me").click()
    page.get_by_label("A mean score of").fill(mean)
    page.get_by_role("button", name="Tune", exact=True).click()
    expect(page.locator("#tuned")).to_contain_text("Result")


def test_a_second_tab_asks_before_it_replaces_the_first(page, garden):
    first, second = editor(page, "garden"), editor(page.context.new_page(), "garden")
    change(first, 1, "4 runs")
    save(first)
    change(second, 2, "6 runs")
    save(second, "Close", says="Not saved")
    assert runs("garden") == [4, 2, 3, 4, 0, 6]
    save(second, "Replace it")
    assert runs("garden") == [1, 6, 3, 4, 0, 6]


def test_a_file_changed_on_disk_can_be_opened_and_the_draft_is_kept(page, garden):
    change(editor(page, "garden"), 1, "4 runs")
    garden.write_text(GARDEN + '2 = "dot"\n')
    page.click("#save")
    page.get_by_role("button", name="Open the saved one").click()
    expect(page.locator("#mean b")).to_have_text("140.0")
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator("#mean b")).to_have_text("190.0")
    save(page, "Close", says="Not saved")
    assert runs("garden") == [1, 0, 3, 4, 0, 6]


def test_each_tab_keeps_its_draft_and_an_old_one_is_only_offered(page):
    change(editor(page, "cricket"), 6, "6 runs")
    second = editor(page.context.new_page(), "cricket")
    expect(second.locator("#mean b")).to_have_text("100.0")
    expect(second.locator("#drafts")).to_contain_text("not saved")
    check_page(second)
    change(second, 6, "4 runs")
    page.reload()
    expect(page.locator("#mean b")).to_have_text("160.0")
    expect(page.locator("#drafts")).to_contain_text("These are the changes")
    page.get_by_role("button", name="Discard").click()
    save(page)
    expect(editor(page, "cricket").locator("#drafts")).to_be_empty()


def test_a_draft_from_the_first_release_is_offered(page):
    old = {"from": "", "text": GARDEN}
    editor(page, "cricket").evaluate(
        "old => localStorage.setItem('dicesports.draft.cricket', JSON.stringify(old))", old
    )
    page.reload()
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator("#title")).to_have_value("Garden")


def test_comments_outlast_taps_and_tuning(page, garden):
    change(editor(page, "garden"), 6, "4 runs")
    assert page.input_value("#text") == GARDEN.replace("6 runs", "4 runs")
    tune(page, "80")
    save(page)
    assert all(
        words in garden.read_text() for words in ("# Agreed at Easter.", "# Over the fence.")
    )


def test_a_name_being_typed_outlasts_an_answer_and_a_broken_file(page):
    editor(page, "cricket").get_by_text("The rules file", exact=True).click()
    page.fill("#text", "extends = cricket")
    page.fill("#title", "Beach")
    expect(page.locator("#problems")).to_contain_text("Line 1")
    page.fill("#text", GARDEN)
    expect(page.locator("#mean b")).to_have_text("160.0")
    assert page.input_value("#title") == "Beach"
    save(page)
    assert load("beach").title == "Beach"


def test_locks_are_kept_with_the_game_and_on_other_dice(page, new_page):
    editor(page, "cricket").click("#cell-0-0")
    page.check("#lock")
    page.keyboard.press("Escape")
    expect(page.locator("#cell-0-0")).to_contain_text("locked")
    save(page)
    other = editor(new_page(), "our-dice-cricket")
    expect(other.locator("#cell-0-0")).to_contain_text("locked")
    other.select_option("[name=dice]", "d8", force=True)
    tune(other, "300")
    expect(other.locator("#cell-0-0")).to_have_text("1 1 run 1 in 8, locked")
    other.click("#cell-0-0")
    other.uncheck("#lock")
    expect(other.locator("#cell-0-0")).not_to_contain_text("locked")


def test_a_new_name_renames_or_copies_as_asked(page, garden):
    editor(page, "garden").fill("#title", "Beach")
    save(page, "Rename it")
    assert list(own_games()) == ["beach"]
    editor(page, "beach").fill("#title", "Park")
    save(page, "Keep both")
    assert list(own_games()) == ["beach", "park"]
    assert runs("beach") == runs("park") == [1, 2, 3, 4, 0, 6]


def test_a_file_that_another_extends_is_not_renamed(client, garden):
    garden.with_name("short.toml").write_text('extends = "garden"')
    asked = {"game": "garden", "text": GARDEN.replace("Garden", "Beach"), "rename": True}
    assert "short" in client.post("/workshop/save", json=asked).json()["error"]
    assert list(own_games()) == ["garden", "short"]


def test_a_lock_that_other_dice_cannot_keep_is_named(client):
    text = client.post("/workshop/edit", json={"text": GARDEN, "lock": "1", "on": True}).json()
    asked = {"text": text["text"], "mean": 90, "dice": "2 sum"}
    assert "'1' is locked" in client.post("/workshop/tune", json=asked).json()["error"]


@pytest.mark.parametrize(("field", "value"), [("#title", " "), ("#set-wickets", "11")])
def test_a_refusal_is_not_called_saved(page, allowed_errors, field, value):
    allowed_errors.append("status of 400")
    editor(page, "cricket").get_by_text("Settings", exact=True).click()
    page.fill(field, value)
    page.click("#save")
    expect(page.locator("#saved")).not_to_be_empty()
    assert page.inner_text("#saved").startswith("Not saved")
    assert not own_games()
    expect(page.locator("#set-wickets")).to_have_value("10")


def test_a_tune_report_goes_when_its_chart_does(page):
    tune(editor(page, "cricket"), "150")
    page.fill("#title", "Long")
    save(page)
    expect(page.locator("#tuned")).to_contain_text("150")
    page.get_by_text("Settings", exact=True).click()
    page.fill("#set-wickets", "5")
    page.keyboard.press("Tab")
    expect(page.locator("#mean b")).to_have_text("75.0")
    assert page.inner_text("#tuned") == ""


def test_a_file_with_no_title_keeps_its_name_and_its_words_are_queried_after_a_change(page, garden):
    garden.write_text('about = "A six is six."\n' + GARDEN.replace('title = "Garden"', ""))
    expect(editor(page, "garden").locator("#doubts")).to_be_hidden()
    change(page, 6, "4 runs")
    expect(page.locator("#doubts")).to_contain_text("A six is six.")
    save(page, says="Saved as garden")


def test_on_a_phone_a_problem_is_beside_its_numbered_line(new_page):
    page = editor(new_page(viewport={"width": 360, "height": 560}), "cricket")
    page.get_by_text("The rules file", exact=True).click()
    page.fill("#text", GARDEN + '1 = "bowld"\n2 = two\n')
    expect(page.locator("#problems")).to_contain_text("Line 7")
    text, problems = (page.locator(each).bounding_box() for each in ("#text", "#problems"))
    assert 0 < text["y"] < text["y"] + text["height"] <= problems["y"] < 500
    expect(page.locator("#numbers .bad")).to_have_text(["7", "8"])
    page.get_by_role("button", name="Line 7").click()
    chosen = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert page.locator("#text").evaluate(chosen) == '1 = "bowld"'
    check_page(page)


def test_a_sport_with_no_rates_or_tuning_has_the_plain_figures(skittles, page, allowed_errors):
    change(editor(page, "skittles"), 1, "five")
    # With no foul there are always three throws, of 14/6 each.
    expect(page.locator("#mean")).to_contain_text("7.00")
    expect(page.locator("#figures table")).to_have_count(1)
    allowed_errors.append("status of 400")
    page.get_by_text("Tune the chart for me").click()
    page.fill("[name=mean]", "5")
    page.get_by_role("button", name="Tune", exact=True).click()
    expect(page.locator("#tuned")).to_contain_text("can't be tuned")


def test_a_broken_upload_leaves_the_draft_alone_until_it_is_asked_for(page):
    change(editor(page, "cricket"), 6, "6 runs")
    broken = {"name": "a.toml", "mimeType": "text/plain", "buffer": b"extends = cricket"}
    page.set_input_files("#upload", broken)
    expect(page.locator("#saved")).to_contain_text("a.toml has problems")
    assert "6 runs" in page.input_value("#text")
    page.get_by_role("button", name="Open it instead").click()
    expect(page.locator("#text")).to_have_value("extends = cricket")


def test_what_is_typed_while_the_server_is_down_is_kept(page, allowed_errors):
    allowed_errors.append("ERR_FAILED")
    editor(page, "cricket").get_by_text("The rules file", exact=True).click()
    page.get_by_text("Settings", exact=True).click()
    page.route("**/workshop/edit", lambda route: route.abort())
    page.fill("#text", GARDEN)
    page.fill("#set-wickets", "5")
    page.fill("#title", "Beach")
    expect(page.locator("#toast")).to_contain_text("can't be reached")
    page.reload()
    page.unroute("**/workshop/edit")
    expect(page.locator("#mean b")).to_have_text("80.0")
    save(page, says="Saved as beach")


def test_a_late_refusal_leaves_newer_typing_alone(page):
    editor(page, "cricket").get_by_text("Settings", exact=True).click()
    held = []
    page.route("**/workshop/edit", lambda route: held.append(route), times=1)
    page.fill("#set-wickets", "11")
    page.keyboard.press("Tab")
    page.fill("#set-overs", "2")
    held[0].continue_()
    expect(page.locator("#toast")).to_contain_text("11")
    page.keyboard.type("5")
    page.keyboard.press("Tab")
    expect(page.locator("#text")).to_have_value(re.compile("overs = 25"))
    expect(page.locator("#set-wickets")).to_have_value("10")


def test_save_and_play_twice_begins_one_game(page):
    begun = []
    page.route("**/games", lambda route: (begun.append(route), route.fulfill(status=204)))
    editor(page, "cricket").dblclick("#play")
    # Changes are made in turn, so this one comes after both taps.
    change(page, 6, "6 runs")
    assert len(begun) == 1


def test_the_rates_fit_a_small_phone_and_a_laptop(new_page):
    page = editor(new_page(viewport={"width": 320, "height": 568}), "baseball")
    assert page.locator("#figures").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.set_viewport_size({"width": 1280, "height": 700})
    assert page.locator("#figures").bounding_box()["height"] < 500
