"""The workshop, leagues, teams and paper, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from web.harness import appears, check_page, settled


def test_edit_a_chart_save_it_and_play_it(page, site, run):
    page.goto("/workshop")
    page.get_by_role("link", name=re.compile("^Dice Cricket One die")).click()
    expect(page.locator("#mean b")).to_have_text("100.0")
    page.get_by_role("button", name="6 no run").click()
    page.get_by_role("button", name="6 runs").click()
    expect(page.locator("#mean")).to_have_text("Mean score 160.0 (was 100.0)")
    check_page(page)
    page.get_by_role("button", name="5 out").click()
    page.get_by_role("button", name="dot").click()
    expect(page.locator("#problems")).to_be_visible()
    expect(page.locator("#play")).to_be_disabled()
    page.click("#undo")
    expect(page.locator("#problems")).to_be_hidden()
    page.reload()
    expect(page.locator("#mean b")).to_have_text("160.0")
    page.get_by_label("Its name").fill("Garden Cricket")
    page.get_by_role("button", name="Save and play").click()
    expect(page.locator("#chart li").last).to_have_text("6 6 runs")
    page.click("#roll")
    appears(page, "body[data-revision='1']")
    assert run("score garden-cricket --json", typed="6").json["totals"] == [6, 0]
    page.goto("/new")
    expect(page.get_by_label("Play Garden Cricket")).to_be_visible()


@pytest.mark.both_hosts
def test_upload_tune_and_download(page, tmp_path):
    def upload(text):
        page.set_input_files(
            "#upload", {"name": "a.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        )

    (secret := tmp_path / "secret.toml").write_text('extends = "cricket"')
    page.goto("/workshop/baseball")
    upload(f"extends = '{secret}'")
    expect(page.locator("#problems")).to_contain_text("Line 1")
    upload('extends = "cricket"\r\ntitle = "Five"\r\n[settings]\r\nwickets = 5')
    expect(page.locator("#mean b")).to_have_text("50.0")
    page.get_by_text("Tune the chart for me").click()
    page.get_by_label("A mean score of").fill("70")
    page.get_by_role("button", name="Tune", exact=True).click()
    expect(page.locator("#mean b")).to_have_text("70.0")
    check_page(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert 'extends = "cricket"' in download.value.path().read_text()


@pytest.mark.both_hosts
def test_create_a_league_play_one_fixture_by_hand_and_the_rest_by_computer(page, site):
    page.goto("/competitions/new")
    page.get_by_label("Name", exact=True).fill("Spring")
    page.locator("[name=game]").select_option("baseball")
    page.wait_for_url(re.compile("game=baseball"))
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("Scheduled innings").fill("1")
    page.get_by_label("Teams, one to a line").fill("Cubs\nSox\nMets\nJays")
    check_page(page)
    page.get_by_role("button", name="Draw up the fixtures").click()
    page.get_by_label("When we play one").select_option("real")
    page.get_by_label("Play fixture 1").click()
    for faces in ["16"] * 3 + ["11"]:
        for at, face in enumerate(faces):
            page.locator("#pad [role=group]").nth(at).get_by_label(face).click()
        settled(page)
    page.get_by_role("link", name="Next game").click()
    winner = site.game().teams[1].name
    expect(page.locator(".report tbody tr").first).to_contain_text(re.compile(rf"{winner}\s*110"))
    expect(page.locator("main")).to_contain_text("simulated")
    check_page(page)
    page.get_by_role("button", name="All the rest").click()
    expect(page.locator(".champions")).to_contain_text("are the champions")
    expect(page.locator(".champions")).to_be_in_viewport()
    rows = [row.locator("td").all_inner_texts() for row in page.locator(".report tbody tr").all()]
    assert [row[0] for row in rows] == ["3"] * 4
    wins = [int(row[1]) for row in rows]
    assert sum(wins) == 6 and wins == sorted(wins, reverse=True)


@pytest.mark.both_hosts
def test_a_team_from_a_file_is_changed_and_takes_the_field(page, allowed_errors):
    allowed_errors.append("status of 400")
    page.goto("/teams")
    for text, where, said in (
        ("Ng,Zoë\nAli,Ben", "#uploaded", "could be one player"),
        ("Team;Player\nLions;Zoë\n;Ben", "#read", "Lions"),
    ):
        page.set_input_files(
            "[type=file]",
            {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")},
        )
        expect(page.locator(where)).to_contain_text(said)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("link", name="Change").click()
    page.get_by_label("Move player 2 up").click()
    page.get_by_label("purple").check()
    check_page(page)
    page.get_by_role("button", name="Save", exact=True).click()
    page.locator("main").get_by_role("link", name="Play", exact=True).click()
    page.get_by_label("The first team", exact=True).check()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".plate .who")).to_have_text(["Ben", "Zoë"])
    expect(page.locator(".side.side-0 svg")).to_have_css("color", "rgb(124, 70, 196)")


def test_sheets_downloads_and_imports(site, client):
    assert client.get("/print/sheet?game=owzthat&team-0=Lions").content.startswith(b"%PDF")
    assert "No installed font" in client.get("/print/sheet", params={"team-0": "\U0010fffd"}).text
    url = site.begin("baseball", "1/6 1/6 1/6 1/1", {"innings": 1})
    assert client.get(f"{url}/downloads/retrosheet").content.startswith(b"PK")
    assert client.get(f"{url}/downloads/cricsheet").status_code == 400
    file = client.get(f"{url}/downloads/json").content
    client.post(f"{url}/delete")
    assert client.post("/import", content=file).json()["words"] == "Imported as game 2."


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_other_page_is_accessible_and_fits_a_phone(new_page, run, allowed_errors, scheme):
    allowed_errors.append("status of 404")
    run("league new Cup cricket --invent 3 --play-offs 2")
    run("league play Cup --auto")
    run("score baseball --save", typed="1/1")
    page = new_page(color_scheme=scheme)
    pages = {
        "light": "/ /rules/owzthat /share /print /backup /workshop /teams /teams/1?against=2"
        " /players/1 /competitions /competitions/1/fixtures /games/1/downloads /nowhere",
        "dark": "/ /games/2 /games/2/card /games/1/review /history /new/cricket /competitions/1"
        " /records?sport=cricket&part=leaders /workshop/baseball",
    }
    for url in pages[scheme].split():
        assert page.goto(url).status == (404 if url == "/nowhere" else 200)
        check_page(page)
