"""The table knows its people: their faces, their helps and how they stand."""

from playwright.sync_api import expect
from web.harness import appears, begun, check_page, settled

from dicesports.club.people import Helps, Person
from dicesports.club.storage.passes import issue
from dicesports.views.frames import best_play

ASHA = Person(name="Asha", face="fox", helps=Helps(scoring=1))
DAD = Person(name="Dad", face="owl", colour="#1f66bd")


def between(site, rolls=""):
    url = site.begin("cricket", rolls, {"wickets": 1}, teams=["Asha", "Dad"], real_dice=True)
    for person in (ASHA, DAD):
        site.store.people.give_side(1, person.name, site.store.people.add(person))
    return url


def test_each_person_has_their_face_and_helps_and_the_ending_has_the_tally(page, site):
    page.goto(between(site))
    settled(page)
    faces = page.locator(".side svg").evaluate_all("all => all.map((each) => each.dataset.picture)")
    assert faces == ["fox", "owl"]
    page.keyboard.type("4")
    expect(page.locator("#sum-asked")).to_have_text("0 + 4 =")
    page.get_by_role("button", name="Tell me").click()
    # Dad's runs are added up for him.
    page.keyboard.type("525")
    expect(page.locator("#record")).to_have_text("Asha leads 1 to 0")
    expect(page.locator("#last-words")).to_contain_text("Play of the game")
    expect(page.locator("#banner [data-picture=fox]")).to_be_visible()
    appears(page, "#ending:not(.arriving)")
    check_page(page)
    page.get_by_role("button", name="Menu").click()
    with page.expect_response("**/helps"):
        page.get_by_label("I'll keep score (Dad)").check()
    assert [each.helps.scoring for each in site.store.people.all()] == [1, 1]


def test_a_help_ticked_at_the_table_is_one_persons_own(page, site):
    page.goto(site.begin("cricket", teams=["Dad", "Asha"]))
    for person in (DAD._replace(helps=Helps(aloud=True)), ASHA):
        site.store.people.give_side(1, person.name, site.store.people.add(person))
    page.reload()
    settled(page)
    page.get_by_role("button", name="Scores").click()
    page.get_by_role("button", name="Let me do the scoring").click()
    for label in ("aloud (Asha)", "aloud (Dad)", "Simple mode (Asha)"):
        with page.expect_response("**/helps"):
            page.get_by_label(label).click()
    expect(page.locator("#big-die")).to_be_visible()
    helps = {each.name: each.helps for each in site.store.people.all()}
    assert helps == {"Dad": Helps(), "Asha": Helps(simple=True, aloud=True, scoring=1)}


def test_a_guest_sees_no_faces_helps_or_tally(site):
    url, guest = between(site, "4 5 2 5"), site.guest()
    query = f"?pass={issue(site.store, 1, 1).token}"
    assert '"fox"' in site.client().get(url).text and '"fox"' not in guest.get(url + query).text
    assert guest.get(f"{url}/chances{query}").json()["tally"] == ""


def test_the_play_of_the_game_is_the_one_that_did_most_for_the_winner():
    _, game = begun("cricket", "4 2 5  1 4 2", {"wickets": 1})
    assert "four" in best_play(game, None)
    assert "is out" in best_play(game, [0.5, 0.8, 0.9, 0.4, 0.4, 0.2, 0])
    assert best_play(begun("cricket", "6")[1], None) is None


def test_the_play_of_the_game_is_never_a_dot_ball_or_the_losers_single():
    for last in ("6", "1"):
        _, game = begun("cricket", f"4 6 6 6 6 6  6 6 6 6 6 {last}", {"overs": 1})
        assert "hits a four" in best_play(game, [0.5, *[0.6] * 11, 1])
