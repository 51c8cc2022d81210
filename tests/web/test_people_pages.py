"""Adding people, playing as them, and what a guest can't see."""

import pytest
from web.harness import appears, check_page, settled, until

LOOKS = {"face": "fox", "colour": "green"}


def add(client, name, **helps):
    return client.post("/people/new", data={"name": name} | LOOKS | helps)


def begin(client, **form):
    return client.post("/games", data={"game": "cricket"} | form).headers["location"]


def test_the_first_to_be_named_keeps_what_was_set_without_a_name(site, client):
    assert client.post("/people/0/helps", json={"scoring": 2}).json()["scoring"] == 2
    assert 'name="scoring" value="2" checked' in client.get("/people/new").text
    add(client, "Asha", scoring=2)
    assert [each[:2] for each in site.store.people.all()] == [(1, "Asha")]
    for twin in (" asha", "\uff21sha", "Asha."):
        assert "already called" in add(client, twin).text
    assert "must be 0, 1, 2 or 3" in client.post("/people/1/helps", json={"scoring": 4}).text


def test_people_take_their_sides_names_and_head_starts(site, client):
    add(client, "Dad")
    add(client, "Asha", head_start=20)
    begin(client, people="1 2")
    begin(client, people="2 1", who="computer-first", **{"team-1": "Lions"})
    begin(client, people="1 2", who="watch")
    sides = [{k: v.name for k, v in site.store.people.sides(n).items()} for n in (1, 2, 3)]
    assert sides == [{"Dad": "Dad", "Asha": "Asha"}, {"Lions": "Asha"}, {}]
    sized = client.get("/new/cricket/head-start?side=1&chance=70%25").json()["settings"]
    runs = sized["head_start_second"]
    assert [site.game(n).position.totals for n in (1, 2, 3)] == [(0, runs), (0, runs), (0, 0)]
    assert runs > 0


@pytest.mark.both_hosts
def test_a_head_start_that_takes_a_solve_leads_on_to_the_game(site, page):
    page.goto("people/new")
    page.get_by_label("Name").fill("Asha")
    page.get_by_text("Help for a young player").click()
    page.get_by_label("Huge").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Done").click()
    page.get_by_role("link", name="More ways to play").click()
    page.get_by_label("5 overs of Owzthat").click()
    page.wait_for_url("**/games/1", timeout=90_000)
    settled(page)
    page.click("#roll")
    appears(page, "body[data-revision='1']")
    game = site.game()
    assert game.teams[0].name == "Asha" and game.rules.head_start[0] > 0


def test_a_guest_reaches_nobody_but_themselves(site, client):
    add(client, "Asha")
    guest = site.guest()
    guest.get("/")
    assert [guest.get(each).status_code for each in ("/people", "/people/1")] == [403, 403]
    assert guest.post("/people/1/helps", json={"simple": True}).status_code == 404
    assert guest.post("/people/0/helps", json={"simple": True}).json()["simple"] is True
    assert [each.helps.simple for each in site.store.people.all()] == [False]
    for address in ("/", "/new/cricket", begin(guest, people="1")):
        assert "Asha" not in guest.get(address).text


def test_a_game_is_kept_once_it_is_rolled_or_shared(site, client):
    site.share()
    unrolled, rolled, _ = begin(client), begin(client), begin(client, who="devices")
    client.post(f"{rolled}/moves", json={"action": "roll", "revision": 0})
    assert [each.id for each in site.store.history()] == [3, 2]
    assert (site.store.backups.game_ids(), client.get(unrolled).status_code) == ([2, 3], 200)
    site.store.database.change("UPDATE games SET created = '2020-01-01T00:00:00+00:00'")
    begin(client)
    assert [site.store.owner_of(n) for n in (1, 2, 3, 4)] == [None, "", "", ""]


def test_adding_two_people_in_a_browser_that_had_its_own_helps(site, page):
    page.goto("/")
    page.evaluate("localStorage['dicesports.aloud'] = 'true'")
    page.reload()
    until(page, "() => localStorage['dicesports.aloud'] === 'null'")
    page.goto("/people")
    check_page(page)
    for name in ("Asha", "Dad"):
        page.get_by_label("Name").fill(name)
        page.get_by_role("button", name="Save").click()
        page.get_by_role("heading", name="Who is playing?").wait_for()
        check_page(page)
        page.get_by_role("link", name="Add a person").click()
    asha, dad = site.store.people.all()
    assert (asha.helps.aloud, dad.helps.aloud) == (True, False)
    assert asha.face != dad.face and asha.colour != dad.colour
