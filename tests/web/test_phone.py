"""The phone app, from a plain static host under a sub-path, and mostly with no network."""

import gzip
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web import first_packs, phone
from web.harness import PHONE, appears, begun, check_page, launch, light_options, settled
from web.phone import (
    PLAY,
    StaticHost,
    eventually,
    install,
    play,
    roll,
    stop_the_worker,
    stored_games,
    with_cached,
)

from dicesports.export.link import game_fragment
from dicesports.hosts.browser.site.build import with_templates

STORED = Path(__file__).parents[1] / "stored"
FIRST_PACKS = ("python", "app", "static")
# The bytes of the first packs and the worker's gzipped scripts, as they were first released.
RELEASE_SIZE = 7_075_043
LIKE_AN_IPHONE = """
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
navigator.standalone = Boolean(localStorage.installed);
navigator.canShare = () => true;
navigator.share = async ({ files }) => navigator.userActivation.isActive && ([shared] = files);
"""


@pytest.fixture
def host(built_site):
    serving = StaticHost(built_site)
    yield serving
    serving.close()


@pytest.fixture
def page(host, browser):
    context = browser.new_context(base_url=host.url, viewport=PHONE, reduced_motion="reduce")
    context.set_default_timeout(60_000)
    thrown = []
    context.on("weberror", lambda error: thrown.append(str(error.error)))
    yield context.new_page()
    context.close()
    assert thrown == []


def test_whole_games_need_only_the_first_packs(built_site, home):
    home.mkdir(exist_ok=True)
    command = [sys.executable, first_packs.__file__, built_site]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.stderr == "", "Import it later, or else reach it in hosts/browser/rehearsal.py."
    assert {"cricket", "owzthat", "cricket-captain", "baseball-manager"} <= set(ran.stdout.split())


def test_the_first_download_is_no_larger_than_the_first_release_with_a_phone_app(built_site):
    packs = [file for name in FIRST_PACKS for file in built_site.glob(f"packs/{name}-*")]
    scripts = [gzip.compress(file.read_bytes()) for file in built_site.glob("worker-*/*")]
    assert sum(file.stat().st_size for file in packs) + sum(map(len, scripts)) <= RELEASE_SIZE


def test_cards_lessons_paper_and_the_club_come_later(built_site):
    first = [*first_packs.files_in(built_site, "app"), *first_packs.files_in(built_site, "static")]
    # Every form may ask for a size of paper, and that module imports nothing.
    later = r"\.json\.gz|/cards/|views/card_|lesson.*\.pyc|routes/teams|workshop|paper/(?!_|sizes)"
    later += "|learn|course"
    assert [name for name in first if re.search(later, name)] == []


def test_a_file_does_not_come_first_for_sharing_its_name_with_one_that_does():
    templates = "dicesports/web/templates"
    wanted = {
        f"{templates}/home.html": b'{% import "parts.html" %}',
        f"{templates}/parts.html": b'{% include sport ~ "/field.svg" %}',
        "dicesports/sports/cricket/web/templates/field.svg": b"",
        "dicesports/web/routes/starting.py": b'render(request, "home.html")',
    }
    namesakes = [f"{templates}/quiz/parts.html", f"{templates}/quiz/field.svg"]
    sources = wanted | dict.fromkeys(namesakes, b"")
    first = with_templates(sources, ["dicesports/web/routes/starting.pyc"])
    assert first & set(sources) == {name for name in wanted if "/templates/" in name}


def test_a_first_visit_recovers_from_a_broken_download_and_rolls_before_numpy_comes(page, host):
    host.cut_off, host.does_ranges = "packs/python", False
    page.goto("./")
    page.get_by_label(PLAY, exact=True).click()
    expect(page.locator("#app-status")).to_contain_text("The download stopped")
    check_page(page)
    host.cut_off = "packs/analysis"
    page.wait_for_url("games/1")
    faces = roll(page)
    packs = set(re.findall(r"packs/([\w-]+)-", " ".join(host.asked)))
    assert packs - {"analysis", "later-static"} == set(FIRST_PACKS)
    assert all(f"{path}/".startswith(host.path) for path in host.asked)

    refused = []
    page.on("response", lambda got: got.status >= 400 and refused.append(got.url))
    for name in ("cricket-captain?set-overs=2", "baseball-manager?set-innings=1"):
        page.goto(f"new/{name}&who=computer&toss=no")
        page.get_by_role("button", name="Start the game").click()
        roll(page)
    assert refused == []

    page.goto("new?only=players")
    page.get_by_label("Pick teams for Cricket Cards").click()
    expect(page.locator("main")).to_contain_text("still to be fetched")
    page.goto("./")
    expect(page.locator("#app-status")).to_contain_text("The download stopped")
    expect(page.locator("#app-status")).not_to_contain_text("%")
    page.goto("teams")
    expect(page.locator("main")).to_contain_text("still to be fetched")
    host.cut_off = None
    page.evaluate("localStorage['dicesports.graph'] = true")
    page.goto("games/1")
    expect(page.locator("#chance")).to_contain_text("%")
    assert stored_games(page, host)[1].log_text == faces
    page.goto("games/2")
    expect(page.locator("#chance")).to_contain_text("%", timeout=60_000)
    page.goto("new/cricket-cards?toss=no")
    page.get_by_role("button", name="Start the game").click()
    roll(page)


def test_a_sent_game_opens_on_a_first_visit_and_the_host_never_sees_it(page, host):
    host.cut_off = "packs/analysis"
    page.goto(f"./{game_fragment(begun('cricket', '4 6 1')[0])}")
    page.wait_for_url("**/arrived*")
    assert not any("dice1" in path for path in host.asked)
    page.goto("games/1")
    frames = page.evaluate("fetch('1/frames').then((answer) => answer.json())")["frames"]
    assert [each["rolled"]["faces"] for each in frames] == [[4], [6], [1]]


def test_a_deep_link_opens_what_version_1_stored_and_what_a_later_one_stored_is_left(
    page, host, tmp_path
):
    with closing(sqlite3.connect(tmp_path / "sample.db")) as database:
        database.executescript((STORED / "database-4.sql").read_text("utf-8"))
        logs = dict(database.execute("SELECT id, log FROM games"))
    files = {
        "dicesports.db": (tmp_path / "sample.db").read_bytes(),
        "rules/ours.toml": 'extends = "cricket"\ntitle = "Zoë\'s"\n[chart]\n6 = 6'.encode(),
    }
    files = {name: b64encode(content).decode() for name, content in files.items()}
    page.goto("static/phone/phone.css")
    page.evaluate((STORED / "phone-storage-1.js").read_text(), {"scope": host.url, "files": files})

    # The app is not yet installed, and saved house rules need only the first packs.
    host.cut_off = "packs/analysis"
    page.goto("rules/ours")
    expect(page.locator("h1")).to_contain_text("Zoë's", timeout=60_000)
    assert page.url == f"{host.url}rules/ours"
    host.online = False
    play(page, "Play Zoë's")
    faces = roll(page)

    host.online, host.cut_off = True, None
    install(page, host)
    assert logs
    logs[max(logs) + 1] = faces
    assert {key: game.log_text for key, game in stored_games(page, host).items()} == logs

    page.goto("static/phone/phone.css")
    stop_the_worker(page)
    later = """(name) => new Promise((resolve) => {
        indexedDB.open(name, 2).onsuccess = ({ target }) => resolve(target.result.close());
    })"""
    page.evaluate(later, f"dicesports {host.url}")
    page.goto("history")
    expect(page.locator("main")).to_contain_text("A newer dicesports stored")


def test_chromium_offers_to_install_it(playwright, host):
    host.cut_off = "packs/python"
    # The headless shell doesn't know whether an app can be installed.
    with launch(playwright, whole=True) as browser:
        (page := browser.new_page()).goto(host.url)
        faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in faults["installabilityErrors"]} <= {"in-incognito"}


def test_offline_it_behaves_as_a_site_and_as_an_app(page, host):
    install(page, host)
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"] == host.url

    play(page)
    faces = roll(page)
    assert page.locator("a[href*=invite], a[href$=share]").count() == 0
    page.goto("history")
    page.go_back()
    page.reload()
    assert (page.url, settled(page)) == (f"{host.url}games/1", 1)
    stop_the_worker(page)
    page.evaluate("""new MutationObserver(() => (window.said ||= warming.textContent)).observe(
        window.warming = document.querySelector("#app-starting"), { childList: true })""")
    faces += f" {roll(page)}"
    assert (page.evaluate("said"), page.inner_text("#app-starting")) == ("Warming up…", "")
    assert stored_games(page, host)[1].log_text == faces
    assert page.goto(host.url.removesuffix("/")).url == host.url
    # A review that has to wait reloads itself.
    page.goto("games/1/review")
    page.locator("#graph[data-line]").wait_for()
    for path in ("games/1/replay", "records", "teams", "print", "workshop"):
        assert page.goto(path).status == 200
    assert page.goto("share").status == 404

    refusal = "navigator.storage.persisted = navigator.storage.persist = async () => false"
    page.add_init_script(refusal)
    page.goto("./")
    expect(page.locator("#app-status")).to_contain_text("keep a backup")
    check_page(page)
    a_pdf_asks_before_it_fetches_the_printer_and_then_works_offline(page, host)


def test_no_roll_is_lost_to_a_second_tab_a_mishap_or_an_update(page, host, tmp_path):
    install(page, host)
    play(page)
    faces = two_tabs_share_one_roll(page, host)
    faces = with_no_room_a_roll_is_refused_in_words(page, host, faces)
    faces = what_a_neighbour_deletes_is_put_back(page, host, faces)
    faces = after_a_fatal_error_python_starts_again(page, host, faces)
    a_launch_shows_something_while_python_starts(page)
    an_update_waits_for_the_game_and_keeps_the_data(page, host, faces, tmp_path)


def two_tabs_share_one_roll(page, host):
    other = page.context.new_page()
    other.goto("games/1")
    both = """() => fetch("1/moves", {method: "POST", body: '{"action": "roll", "revision": 0}'})"""
    for tab in (page, other):
        tab.evaluate(f"() => {{ window.sent = ({both})().then((answer) => answer.json()) }}")
    assert sorted(tab.evaluate("sent")["made"] for tab in (page, other)) == [False, True]
    for tab in (page, other):
        appears(tab, "body[data-revision='1']")
    faces = stored_games(page, host)[1].log_text
    assert len(faces.split()) == 1
    other.close()
    return faces


def with_no_room_a_roll_is_refused_in_words(page, host, faces):
    (worker,) = page.context.service_workers
    worker.evaluate("""() => {
        self.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    page.wait_for_timeout(450)
    page.click("#roll")
    expect(page.locator("#toast")).to_contain_text("no room left")
    assert (settled(page), stored_games(page, host)[1].log_text) == (1, faces)
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    return f"{faces} {roll(page)}"


def after_a_fatal_error_python_starts_again(page, host, faces):
    """It starts from what is stored, and so shows that everything is."""
    # An error that is thrown through Python's C code is fatal, as a stack overflow there is.
    page.context.service_workers[0].evaluate("""() => {
        const { now } = Date;
        Date.now = () => {
            if (!new Error().stack.includes("wasm")) return now();
            Date.now = now;
            throw new RangeError("Maximum call stack size exceeded");
        };
    }""")
    page.wait_for_timeout(450)
    page.click("#roll")
    expect(page.locator("#toast")).to_contain_text("that was not done")
    page.wait_for_timeout(450)
    faces += f" {roll(page)}"
    assert stored_games(page, host)[1].log_text == faces
    # With a snapshot to restore, the next start is quick.
    eventually(page, lambda: with_cached(page, "/snapshot", "() => true"))
    return faces


def what_a_neighbour_deletes_is_put_back(page, host, faces):
    host.online = True
    page.evaluate("""async () => {
        for (const name of await caches.keys()) await caches.delete(name);
        for (const { name } of await indexedDB.databases()) {
            await new Promise((resolve) => (indexedDB.deleteDatabase(name).onsuccess = resolve));
        }
    }""")
    faces += f" {roll(page)}"
    install(page, host)
    page.goto("games/1")
    settled(page)
    return faces


def an_update_waits_for_the_game_and_keeps_the_data(page, host, faces, tmp_path):
    # The next release differs in one sentence, which only its worker can say.
    host.folder = shutil.copytree(host.folder, tmp_path / "next", ignore=lambda *_: ["fonts"])
    (old,) = host.folder.glob("worker-*")
    new = old.rename(host.folder / "worker-next")
    first = '    if (path === "index.html")'
    said = f'if (path === "release") return new Response("next");\n{first}'
    (new / "worker.js").write_text((new / "worker.js").read_text().replace(first, said))
    (host.folder / "sw.js").write_text('import "./worker-next/worker.js";')
    host.online = True

    home = page.context.new_page()
    home.goto("./")
    home.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => {})")
    home.get_by_role("button", name="Update now").click()
    expect(home.locator("#app-status")).to_contain_text("other tabs first")
    host.online = False
    faces += f" {roll(page)}"
    release = "fetch('/play/dice/release').then((answer) => answer.status)"
    assert page.evaluate(release) == 404
    page.close()
    with home.expect_navigation():
        home.get_by_role("button", name="Update now").click()
    assert home.evaluate(release) == 200
    assert stored_games(home, host)[1].log_text == faces


def test_a_browser_that_refuses_storage_is_told_so(page, host):
    refusal = "Promise.reject(new DOMException('', 'SecurityError'))"
    page.add_init_script(f"navigator.serviceWorker.register = () => {refusal}")
    page.goto("./")
    expect(page.locator("#app-status")).to_contain_text("won't let dicesports keep")


def test_a_chrome_older_than_pyodide_supports_is_told_so_and_fetches_nothing(browser, host):
    with browser.new_context(user_agent="Mozilla/5.0 Chrome/111.0.0.0 Mobile") as context:
        (page := context.new_page()).goto(host.url)
        expect(page.locator("#app-status")).to_contain_text("Chrome 112")
    assert not any("sw.js" in path for path in host.asked)


def test_an_iphone_is_asked_to_install_first_and_the_app_shares_its_files(page, host):
    page.context.add_init_script(LIKE_AN_IPHONE)
    page.goto("./")
    expect(page.locator("#app-status")).to_contain_text("Install it first")
    check_page(page)
    assert not any("sw.js" in path for path in host.asked)
    page.get_by_label(PLAY, exact=True).click()
    faces = roll(page)
    page.goto("./")
    page.get_by_role("link", name="Back up my games").click()
    with page.expect_download():
        page.get_by_role("link", name="Download a backup").click()

    page.evaluate("localStorage.installed = 'yes'")
    page.reload()
    page.get_by_role("link", name="Download a backup").click(no_wait_after=True)
    page.get_by_role("button", name="Save, print or send").wait_for()
    check_page(page)
    page.get_by_role("button", name="Save, print or send").click()
    name, text = page.evaluate("async () => [shared.name, await shared.text()]")
    assert name.endswith(".json") and json.loads(text)["games"][0]["log"] == faces
    page.goto("experiment?game=cricket")
    page.evaluate("import('./static/tools.js').then((tools) => tools.saveFile('1', 'runs.csv'))")
    page.get_by_role("button", name="Save, print or send").click()
    assert page.evaluate("shared.name") == "runs.csv"


def a_launch_shows_something_while_python_starts(page):
    stop_the_worker(page)
    page.goto("about:blank")
    pages = []
    page.on("response", lambda got: got.request.is_navigation_request() and pages.append(got))
    page.goto("games/1#top")
    settled(page)
    # Only a page from Python has this header.
    assert ["content-security-policy" in got.headers for got in pages] == [False, True]
    assert page.url.endswith("games/1#top")


def test_killing_the_browser_loses_and_doubles_no_roll(playwright, host, tmp_path):
    browser = phone.Browser(playwright, tmp_path / "profile", host, light_options())
    assert phone.kill_while_rolling(browser, host, 1) == (0, 0)


def a_pdf_asks_before_it_fetches_the_printer_and_then_works_offline(page, host):
    """It shares another test's app, since installing one is slow."""
    page.goto("print/sheet?game=baseball")
    expect(page.locator("main")).to_contain_text("25 MB")
    check_page(page)
    page.get_by_role("button", name="Fetch it").click()
    expect(page.locator("#printer-fault")).to_be_visible()
    assert not any("printer" in path for path in host.asked)
    host.online, host.cut_off = True, "packs/printer"
    page.get_by_role("button", name="Fetch it").click()
    expect(page.locator("#printer-fault")).to_be_visible()
    stop_the_worker(page)
    host.cut_off = None
    with page.expect_response(lambda got: got.headers.get("content-type") == "application/pdf"):
        page.get_by_role("button", name="Fetch it").click()
    host.online = False
    (pack,) = host.folder.glob("packs/printer-*")
    assert host.sent[f"{host.path}packs/{pack.name}"] < 1.2 * pack.stat().st_size
    page = page.context.new_page()
    page.goto("./")
    fetched = "fetch('print/sheet?game=cricket').then((answer) => answer.text())"
    assert page.evaluate(fetched).startswith("%PDF")
    cards = fetched.replace("print/sheet?game=cricket", "cards/wt20-2023/print?team=India")
    assert page.evaluate(cards).startswith("%PDF")
    # With no font for them, these names would bring a page of warnings and no PDF.
    named = page.evaluate(fetched.replace("=cricket", "=cricket&team-0=北京&team-1=சென்னை 🏏"))
    assert named.startswith("%PDF") and "/Subtype/Image" in named.replace(" ", "")


def test_the_site_names_no_other_host_and_no_path_of_this_machine(built_site):
    pages = [built_site / name for name in ("index.html", "404.html", "sw.js")]
    for file in (*pages, *built_site.glob("static/**/*.[cj]s*"), *built_site.glob("*/release.js")):
        addresses = set(re.findall(r"https?://[\w.-]+", file.read_text("utf-8")))
        assert addresses <= {"http://www.w3.org"}, file
    assert not re.search(r'(href|src|action)="/', pages[0].read_text("utf-8"))
    assert json.loads((built_site / "static/phone/manifest.webmanifest").read_text())["icons"]
