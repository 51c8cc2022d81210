"""The courses in a browser, and their routes."""

import json
import re

import pytest
from playwright.sync_api import expect
from web.harness import appears, check_page, settled
from web.test_simple_mode import roll, simple

from dicesports.club.people import Person
from dicesports.learn.course import Course, stages

SMALL = {"width": 320, "height": 568}


def setup_of(text):
    return json.loads(re.search(r'id="setup">(.*?)</script>', text)[1])


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.both_hosts
def test_a_child_with_no_name_plays_a_stage_and_a_miss_comes_back(new_page):
    page = new_page(viewport=SMALL)
    page.goto("learn")
    check_page(page)
    page.get_by_role("link", name="Start baseball").click()
    page.wait_for_url("**/learn/baseball/1")
    page.evaluate("() => { window.said = []; speechSynthesis.speak = (it) => said.push(it.text) }")
    cards, missed = setup_of(page.content())["cards"], None
    for card in cards:
        if "prompt" in card and not missed:
            missed, wrong = card, next(each for each in card["options"] if each != card["answer"])
            appears(page, ".target")
            check_page(page)
            page.get_by_role("button", name=wrong).press("Enter")
            expect(page.locator("#line")).to_have_text(f"Not quite. That is {wrong}.")
            tap(page, "Next")
            expect(page.locator("#line")).to_have_text(card["why"])
        elif "prompt" in card:
            tap(page, card["answer"])
        tap(page, "Next")
    tap(page, missed["answer"])
    tap(page, "Next")
    expect(page.locator("#line")).to_contain_text("3 stars!")
    assert {missed["prompt"], missed["why"], cards[1]["say"]} <= set(page.evaluate("said"))
    tap(page, "Next")
    tap(page, "Roll")
    expect(page.locator("#rolled .spots")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") <= SMALL["height"]
    assert page.locator(".bar").bounding_box()["height"] < 60

    page.get_by_role("link", name="Map").click()
    expect(page.get_by_role("link", name="1. Round the bases 3 stars")).to_be_visible()
    page.locator("#baseball").get_by_role("link", name="For grown-ups").click()
    expect(page.get_by_label("Round the bases")).to_contain_text("1 missed question will come back")
    check_page(page)
    page.goto("learn/baseball/8")
    expect(page.get_by_role("table", name="Line score")).to_be_visible()


@pytest.mark.parametrize("sport", ["baseball", "cricket"])
def test_every_picture_that_a_course_names_is_drawn(sport, client):
    named = set(Course.of(sport).pictures.values())
    for stage in stages(sport):
        page = client.get(f"/learn/{sport}/{stage.number}").text
        named.add(stage.picture)
        for card in setup_of(page)["cards"]:
            shown = [card["picture"], *(play for _, play in card.get("instead", {}).values())]
            named.update(each for each in shown if isinstance(each, str))
    assert named - {""} <= set(re.findall(r'<symbol id="picture-([\w-]+)"', page))


def test_each_person_has_their_own_stars_and_ten_stages_earn_a_certificate(site, client):
    asha, ben = (site.store.people.add(Person(name=name)) for name in ("<b>Asha", "Ben"))
    for number in range(1, 11):
        assert "Print the certificate" not in client.get(f"/learn/cricket?person={asha}").text
        client.post(
            f"/learn/cricket/{number}/stars?person={asha}", json={"slips": number // 10 * 2}
        )
    hers = client.get(f"/learn/cricket?person={asha}").text
    assert "29 stars out of 30" in hers and "&lt;b&gt;Asha" in hers and "<b>Asha" not in hers
    assert "Start cricket" in client.get(f"/learn?person={ben}").text
    guest = site.guest()
    assert guest.get(f"/learn/cricket?person={asha}").status_code == 404
    guest.post("/learn/baseball/1/stars", json={"slips": 0})
    assert "Go on with baseball" in guest.get("/learn").text
    assert "Start baseball" in client.get("/learn").text


@pytest.mark.parametrize(
    ("path", "body", "status", "said"),
    [
        ("hockey/1/stars", {"slips": 0}, 404, "no such course"),
        ("cricket/11/stars", {"slips": 0}, 404, "no such course"),
        ("cricket/1/stars", {"slips": -1}, 400, "The slips must be a number"),
        ("cricket/1/answers", {"topic": "fact 9", "seed": 1}, 400, "no topic 'fact 9'"),
        ("cricket/1/game", {"log": "1 9"}, 400, "Move 2 of its log"),
        ("cricket/1/game", {"log": "1", "option": "slog"}, 400, "slog"),
    ],
)
def test_bad_input_is_refused(client, path, body, status, said):
    answer = client.post(f"/learn/{path}", json=body)
    assert answer.status_code == status
    assert said in answer.json()["error"]


def test_simple_mode_offers_the_question_whose_page_leads_only_back(site, client, page):
    client.post("/learn/cricket/1/stars", json={"slips": 0})
    page.set_viewport_size(SMALL)
    simple(page, site.begin("cricket", settings={"overs": 1}))
    while not site.game().position.turn:
        roll(page)
    page.get_by_role("link", name="Question").click()
    expect(page.locator(".bar a")).to_have_text(["Back"])
    page.get_by_role("link", name="Back").click()
    expect(page.locator("#big-die")).to_be_visible()


def test_only_a_learner_is_offered_a_question_between_innings_and_only_one(site, client, page):
    game = site.begin("baseball", "2/2 1/6 1/6 1/6")
    client.post("/learn/cricket/1/stars", json={"slips": 0})
    client.post("/learn/baseball/2/answers", json={"topic": "swap", "seed": 1})
    assert "offer-question" not in client.get(game).text
    client.post("/learn/baseball/1/stars", json={"slips": 0})
    page.goto(game)
    page.get_by_role("link", name="Question").click()
    expect(page.locator("#line")).to_contain_text("The batter has hit the ball.")
    expect(page.locator("#scores")).to_contain_text(site.game().teams[0].name)
    tap(page, "first base")
    tap(page, "Next")
    page.wait_for_url(f"**{game}")
    settled(page)
    expect(page.locator("#offer-question")).to_be_hidden()
    dull = site.begin("baseball", "1/6 1/6 1/6")
    assert setup_of(client.get(f"{dull}/question").text)["teams"] == ["Reds", "Blues"]
