"""A class, through its routes. Every server is the test's own, on loopback."""

import csv
import html
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from restores import backup_of, bring_in

from dicesports import limits
from dicesports.club.storage.database import Database
from dicesports.club.storage.store import Store


def begin(site, client, **fields):
    """The address that pupils join by."""
    site.share()
    page = client.post("/classes", data={"game": "cricket"} | fields, follow_redirects=True)
    return re.search(r"/join/\w+", page.text)[0]


def joined(site, link, name):
    pupil = site.guest()
    pupil.get(link)
    assert pupil.post(link, data={"name": name}).status_code == 303
    return pupil


def send(device, address, once, **fields):
    return device.post(f"{address}/scores", json={"once": once, **fields})


def rows(client):
    text = client.get("/classes/1/scores?csv").content.decode("utf-8-sig")
    return [(row["Name"], int(row["Runs"])) for row in csv.DictReader(io.StringIO(text))]


def test_forty_devices_at_one_address_load_join_and_roll_at_once(site, client, monkeypatch):
    # With no refill, and an allowance that fits one device, only separate allowances will do.
    monkeypatch.setattr(limits, "GUEST_REQUESTS", (0.001, 40))
    site.stop()
    site.start()
    link, pupils = begin(site, client := site.client()), [site.guest() for _ in range(40)]

    def take_part(number):
        pupil = pupils[number]
        assert pupil.get(link).status_code == 200
        pupil.post(link, data={"name": f"Pupil {number}"})
        return f"Pupil {number}", send(pupil, link, "the same mark").json()["runs"]

    with ThreadPoolExecutor(40) as together:
        scores = list(together.map(take_part, range(40)))
    assert sorted(rows(client)) == sorted(scores)
    # Those forty first visits have used up what the address may ask without a cookie.
    assert site.guest().get(link).status_code == 429


def test_an_address_is_bounded_however_many_cookies_it_has(site, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_REQUESTS", (0.001, 3))
    site.stop()
    site.start()
    assert [site.guest().get("/static/icon.svg").status_code for _ in range(4)] == [200] * 3 + [429]


def test_a_score_sent_twice_counts_once(site, client):
    pupil = joined(site, link := begin(site, client), "Asha")
    with ThreadPoolExecutor(4) as together:
        answers = list(together.map(lambda _: send(pupil, link, "tap").json(), range(4)))
    (first,) = (each for each in answers if each["added"])
    faces = [roll["dice"][0] for roll in first["innings"]["rolls"]]
    runs = sum(face for face in faces if face < 5)
    for _ in range(2):
        send(client, "/classes/1", "tap", runs="77", name="asha")
    assert {each["runs"] for each in answers} == {runs}
    assert rows(client) == [("Asha", runs), ("Asha", 77)]


def test_a_pupil_adds_and_sees_only_their_own(site, client):
    link = begin(site, client)
    asha, ben = joined(site, link, "Asha"), joined(site, link, "Ben")
    send(asha, link, "a", runs=123)
    send(ben, link, "a", runs=45, name="Asha", pupil=1)
    ben.post(link, data={"name": "Someone else"})
    assert rows(client) == [("Asha", 123), ("Ben", 45)]
    assert ben.get(f"{link}/state").json() == {"state": {"closed": False, "runs": [45]}}
    assert not re.search("Asha|123", ben.get(link).text + ben.get("/lesson").text)
    for twin in (" ASHA ", "\uff21sha"):
        taken = site.guest().post(link, data={"name": twin})
        assert taken.status_code == 400 and "already called" in taken.text
    assert link not in site.guest().get("/lesson").text
    assert site.guest().get("/join/zzzzzzz").status_code == 404


def test_a_pupil_joins_under_the_name_that_the_teacher_typed(site, client):
    link = begin(site, client)
    send(client, "/classes/1", "a", runs=77, name="Asha")
    assert send(joined(site, link, "asha"), link, "a", runs=5).json()["state"]["runs"] == [77, 5]
    assert site.guest().post(link, data={"name": "Asha"}).status_code == 400


def test_names_stay_text(site, client):
    link = begin(site, client, name="<i>Year 5</i>")
    names = ["=HYPERLINK(1)", '</script><img src=x> "', "Zoë, 李"]
    for name in names:
        send(pupil := joined(site, link, name), link, "a", runs=50)
        assert not re.search("<img src=x|<i>Year", pupil.get(link).text)
    assert [name for name, _ in rows(client)] == ["'=HYPERLINK(1)", *names[1:]]
    for page in ("/lesson", "/classes/1", "/classes/1/scores"):
        assert not re.search("<img src=x|<i>Year", client.get(page).text)


def test_the_teacher_removes_closes_and_deletes(site, client):
    link = begin(site, client, **{"set-overs": 1})
    asha, ben = joined(site, link, "Asha"), joined(site, link, "Ben")
    for device, once, runs in ((asha, "a", 10), (asha, "b", 11), (ben, "a", 12)):
        send(device, link, once, runs=runs)
    assert "can't pass 24" in send(ben, link, "b", runs=25).json()["error"]
    client.post("/classes/1/remove", data={"score": 1})
    client.post("/classes/1/remove", data={"pupil": 2})
    assert send(ben, link, "c").status_code == 403
    client.post("/classes/1/close")
    assert "closed" in send(asha, link, "c").json()["error"]
    assert ben.post(link, data={"name": "Ben"}).status_code == 400
    send(client, "/classes/1", "a", runs=0)
    client.post("/classes/1/close", data={"reopen": ""})
    send(asha, link, "c", runs=13)
    assert rows(client) == [("Asha", 11), ("", 0), ("Asha", 13)]
    client.post("/classes/1/delete")
    assert asha.get(link).status_code == 404
    assert site.store.database.value("SELECT count(*) FROM pupils") == 0


def test_a_class_keeps_its_link_pupils_and_rules_through_a_restart(site, client, home):
    (home / "rules").mkdir()
    (ours := home / "rules" / "ours.toml").write_text('extends = "cricket"\nsettings.overs = 1')
    pupil = joined(site, link := begin(site, client, game="ours"), "Asha")
    send(pupil, link, "a", runs=9)
    ours.unlink()
    site.stop()
    site.start()
    site.share()
    assert send(pupil, link, "a", runs=9).json()["added"] is False
    assert send(pupil, link, "b", runs=25).status_code == 400
    assert send(pupil, link, "b", runs=20).json()["state"]["runs"] == [9, 20]
    assert link in site.client().get("/classes/1").text


def test_a_browser_that_drops_cookies_is_told_and_takes_no_name(site, client):
    link = begin(site, client)
    device = re.search(r'name="device" value="(\w+)"', site.guest().get(link).text)[1]
    assert "cookies" in site.guest().post(link, data={"name": "Asha", "device": device}).text
    joined(site, link, "Asha")


@pytest.mark.parametrize("limit", ["PUPILS", "SCORES_A_PUPIL", "SCORES_A_CLASS"])
def test_each_limit_is_named(limit, site, client, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    begin(site, client)
    for number in range(3):
        name = "Asha" if limit == "SCORES_A_PUPIL" else f"Pupil {number}"
        answer = send(client, "/classes/1", str(number), runs=90, name=name)
    assert re.search("limit (is|of) 2", answer.json()["error"]) and len(rows(client)) == 2


def test_a_backup_brings_a_class_back_once(site, client, tmp_path):
    send(joined(site, link := begin(site, client), "Asha"), link, "a", runs=88)
    send(client, "/classes/1", "a", runs=99)
    text, ours = backup_of(site.store), site.store.classes
    with Store(Database(tmp_path / "other.db")) as other:
        assert bring_in(other, text).words == "Restored 1 class."
        assert bring_in(other, text).words == "Nothing in that backup is new."
        theirs = other.classes
        assert (theirs.pupils(1), theirs.scores(1)) == (ours.pupils(1), ours.scores(1))
        assert theirs.with_code(link.split("/")[-1]).document == ours.load(1).document


def paste(client, text, once="form"):
    return client.post("/classes/1/paste", data={"scores": text, "once": once})


def test_a_pasted_list_counts_once_and_another_from_the_same_form_counts_too(site, client):
    begin(site, client)
    with ThreadPoolExecutor(3) as together:
        answers = list(together.map(lambda _: paste(client, "Asha\t31\r\n\t31\r\n"), range(3)))
    assert [each.status_code for each in answers] == [303] * 3
    paste(client, "asha 31\n40")
    assert rows(client) == [("Asha", 31), ("", 31), ("Asha", 31), ("", 40)]


def test_the_teacher_is_told_what_was_skipped(site, client):
    begin(site, client)
    page = paste(client, "Year 5\nAsha 31\n<b>Ben abs").text
    assert "no score: <bdi>&lt;b&gt;Ben<" in page and "title: <bdi>Year 5<" in page
    assert rows(client) == [("Asha", 31)]


def test_a_refused_list_adds_nothing_and_stays_in_its_box(site, client, monkeypatch):
    begin(site, client)
    monkeypatch.setattr(limits, "PUPILS", 1)
    for text, said in ("Asha 31\n<b>Ben 4O", "Line 2"), ("Asha 31\nBen 40", "class is full"):
        page = paste(client, text)
        assert page.status_code == 400 and said in page.text and "<b>Ben" not in page.text
        assert f"\n{html.escape(text)}</textarea>" in page.text
        assert rows(client) == site.store.classes.pupils(1) == []


def test_the_curve_reaches_no_page_until_the_teacher_shows_it(site, client):
    pupil = joined(site, link := begin(site, client), "Asha")

    def means():
        pages = client.get("/classes/1"), pupil.get("/experiment?game=cricket&set-innings=2")
        setups = (re.search(r'id="setup">(.*)</script>', page.text)[1] for page in pages)
        curves = [json.loads(each)["curve"] for each in setups]
        assert all((each["chances"] is None) == (each["mean"] is None) for each in curves)
        return [each["mean"] and round(each["mean"], 6) for each in curves]

    assert means() == [None, None]
    assert '"chances"' not in pupil.get(link).text
    assert '"chances": [' not in pupil.get("/experiment?game=cricket-book").text
    assert '"chances": [' in pupil.get("/experiment?game=baseball").text
    assert '"chances": [' in client.get("/experiment?game=cricket").text
    for shown, mean in (True, 100), (False, None):
        client.post("/classes/1/curve", json={"shown": shown})
        assert means() == [mean, mean]


def test_a_class_removes_only_its_own_scores_and_pupils(site, client):
    for name in ("Year 5", "Year 6"):
        begin(site, client, name=name)
    send(client, "/classes/1", "a", runs=77, name="Asha")
    for what in ("score", "pupil"):
        client.post("/classes/2/remove", data={what: 1})
    assert rows(client) == [("Asha", 77)]


def test_the_projector_hears_of_every_change(site, client):
    link = begin(site, client)
    changes = [
        lambda: joined(site, link, "Asha"),
        lambda: send(client, "/classes/1", "a", runs=77, name="Asha"),
        lambda: client.post("/classes/1/remove", data={"score": 1}),
        lambda: client.post("/classes/1/remove", data={"pupil": 1}),
        lambda: client.post("/classes/1/close"),
    ]
    for number, change in enumerate(changes):
        since = {"since": client.get("/classes/1/state").json()["state"]["revision"]}
        assert client.get("/classes/1/state", params=since).json()["state"] is None
        change()
        assert client.get("/classes/1/state", params=since).json()["state"], number


def test_the_projector_lists_the_latest_scores_with_the_newest_first(site, client):
    begin(site, client)
    for runs in range(50, 65):
        state = send(client, "/classes/1", str(runs), runs=runs).json()["state"]
    assert [each["runs"] for each in state["latest"]] == list(range(64, 52, -1))


def test_a_code_may_be_typed_in_capitals(site, client):
    link = begin(site, client)
    pupil = joined(site, f"/join/{link.split('/')[-1].upper()}", "Asha")
    assert send(pupil, link, "a", runs=77).json()["added"]


def test_the_teacher_is_told_how_each_score_was_made(site, client):
    pupil = joined(site, link := begin(site, client), "Asha")
    send(pupil, link, "a")
    send(pupil, link, "b", runs=77)
    send(client, "/classes/1", "c", runs=88)
    sheet = csv.DictReader(io.StringIO(client.get("/classes/1/scores?csv").text))
    how = ["rolled on screen", "typed by the pupil", "typed by the teacher"]
    assert [row["How"] for row in sheet] == how
