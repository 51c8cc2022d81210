"""The app away from its usual place: under a prefix, and on a host with no threads or network."""

import ast
import asyncio
import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from playwright.sync_api import expect
from web.harness import Site, settled, until

import dicesports.web
from dicesports.club.competitions import competitions
from dicesports.club.storage.passes import issue
from dicesports.jobs import Queue
from dicesports.play import fixtures
from dicesports.rulefile.loading import load
from dicesports.web.app import create_app
from dicesports.web.host import Host

ROOT = "/play/dice"
ROLL = {"action": "roll", "revision": 0}
ATTRIBUTE = r'\b(?:href|src|action|formaction|data-(?:upload|reloads))="([^"]*)"'
# A path in JSON or in a style sheet.
QUOTED_PATH = r'(?:": ?|url\()"((?:\.\.)?/[a-z][^"]*)"'


@pytest.fixture
def site(home):
    running = Site(ROOT)
    yield running
    running.close()


def test_a_browser_never_leaves_the_prefix(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    def go_to(name):
        page.get_by_role("navigation", name="Main").get_by_role("link", name="More").click()
        expect(page.locator("#menu [aria-current]")).to_have_text("More")
        page.get_by_role("link", name=name).first.click()

    page.goto(ROOT)
    page.get_by_role("button", name="Play Dice Cricket", exact=True).click()
    page.wait_for_url(f"{ROOT}/games/1")
    assert settled(page) == 0
    page.locator("#roll").click()
    until(page, "() => document.body.dataset.revision === '1'")
    # A move made elsewhere arrives by the event stream.
    site.client().post(f"{ROOT}/games/1/moves", json=ROLL | {"revision": 1})
    until(page, "() => document.body.dataset.revision === '2'")

    page.goto(f"{ROOT}/new/cricket?toss=no&favoured=1")
    expect(page.get_by_label("Runs for the second team")).to_have_value("26")
    go_to("History")
    expect(page.get_by_role("link", name="Carry on with game 1")).to_be_visible()

    site.client().post(f"{ROOT}/competitions", data={"game": "cricket", "name": "Cup", "invent": 3})
    go_to("Competitions")
    page.get_by_role("link", name="Cup").click()
    page.get_by_role("button", name="All the rest").click()
    expect(page.locator(".champions")).to_be_visible()

    go_to("Workshop")
    page.locator(f"a[href='{ROOT}/workshop/cricket']").click()
    page.click("#cell-0-0")
    page.locator("#plays").get_by_role("button", name="4 runs", exact=True).click()
    expect(page.locator("#cell-0-0")).to_contain_text("4 runs")
    page.click("#save")
    expect(page.locator("#saved")).to_contain_text("Saved as")
    assert page.url.startswith(f"{site.url}{ROOT}/workshop/")
    assert any("/fonts/" in url for url in asked)
    assert [url for url in asked if not url.startswith(site.url + ROOT)] == []


def test_no_link_form_or_script_points_outside_the_prefix(site, client, home):
    (home / "rules").mkdir()
    (home / "rules" / "ours.toml").write_text('extends = "cricket"')
    site.share()
    site.begin("cricket", "4 5 1 5", {"wickets": 1})
    site.begin("baseball", "1/1")
    issue(site.store, 1, 0)
    competitions.create(site.store, "Cup", load("cricket"), ["Lions", "Tigers", "Bears"])
    list(fixtures.auto_play(site.store, 1, seed=1))
    client.post(f"{ROOT}/classes", data={"game": "cricket"})
    # The first link to a team may be to a part of its record, which offers no changes.
    waiting, kinds = [f"{ROOT}/teams/{site.store.teams.saved()[0].id}", f"{ROOT}/"], set()
    while waiting:
        here = waiting.pop()
        text = client.get(here).text
        for found in re.findall(ATTRIBUTE, text) + re.findall(QUOTED_PATH, text):
            url = urlsplit(urljoin(here, html.unescape(found)))
            assert url.path.startswith(f"{ROOT}/"), (here, found)
            # One page of each kind is enough, but both a finished game and one in play.
            kind = re.sub(r"(?<!games/)\d+|(?<=new/|les/|ads/).+", "", url.path)
            if kind not in kinds and not re.search(r"/downloads/|sheet$", url.path):
                kinds.add(kind)
                waiting.append(f"{url.path}?{url.query}")
    for kind in ("games/1/invite", "games/2/review", "players/", "teams//edit", "workshop/ours"):
        assert f"{ROOT}/{kind}" in kinds
    assert client.get("/history").status_code == 404


def test_redirects_and_addresses_in_json_stay_in_the_prefix(site, client):
    game = site.begin("cricket", "4 5 1 5", {"wickets": 1})
    seat = issue(site.store, 1, 0).token
    forms = {
        "/games": {"game": "cricket", "who": "devices"},
        f"{game}/invite": {"give": "1"},
        f"{game}/rematch": {},
        "/games/2/delete": {},
        "/share": {"share": "off"},
        "/competitions": {"game": "cricket", "name": "Cup", "invent": 2},
        "/competitions/1/play": {"table": 1},
        "/competitions/1/delete": {},
        "/teams": {"name": "Otters", "sport": "cricket"},
    }
    urls = [client.post(ROOT + path, data=sent).headers["location"] for path, sent in forms.items()]
    roster = client.post(f"{ROOT}/teams/upload?sport=cricket&name=Owls", content="Asha")
    backup = client.get(f"{ROOT}/backup/download").content + b" " * 2**20
    urls += [roster.json()["url"], client.post(f"{ROOT}/import", content=backup).json()["url"]]
    urls.append(client.get(f"{ROOT}{game}/state?pass={seat}").json()["state"]["rematch"])
    for url in urls:
        assert url.startswith(f"{ROOT}/") and url.count(ROOT) == 1
    assert f"Path={ROOT}/;" in site.guest().get(f"{ROOT}/").headers["set-cookie"]


class InlineHost(Host):
    root = ROOT

    def __init__(self):
        self.jobs = Queue()


@pytest.fixture
def inline(store, monkeypatch):
    """Calls `visit(client, host)`. Meanwhile, starting a thread raises."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    async def serve(visit):
        host = InlineHost()
        transport = httpx.ASGITransport(create_app(store, host))
        with monkeypatch.context() as patch:
            patch.setattr(threading.Thread, "start", refuse)
            async with httpx.AsyncClient(transport=transport, base_url=f"http://app{ROOT}") as app:
                await visit(app, host)

    def run(visit):
        # Playwright may be holding this thread's event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, serve(visit)).result()

    return run


def test_a_host_without_threads_serves_pages_and_moves(inline, store):
    pages = "/ /history /teams /competitions /records /workshop /workshop/cricket /print /backup"
    parts = "state card review replay frames chances hint rules downloads downloads/json"

    async def visit(app, host):
        await app.post("/games", data={"game": "baseball"})
        assert (await app.post("/games/1/moves", json=ROLL)).json()["made"]
        for path in pages.split() + [f"/games/1/{part}" for part in parts.split()]:
            assert (await app.get(path)).status_code == 200, path
        assert (await app.get("/games/1/events")).status_code == 204
        missing = await app.get("/games/2", headers={"accept": "text/html"})
        assert missing.status_code == 404 and "There is no such game here." in missing.text
        too_big = await app.post("/games", content=b" " * (2**20 + 1))
        assert too_big.json() == {"error": "This request is past the limit of 1 MB."}

    inline(visit)
    assert store.load(1).game.rolls == 1


def test_the_solver_runs_only_when_the_host_runs_it(inline):
    async def visit(app, host):
        # No other test solves these rules, so the solution is not in memory.
        await app.post("/games", data={"game": "owzthat", "set-overs": 1, "set-wickets": 7})
        state = (await app.get("/games/1/state")).json()["state"]
        assert state["solving"] is not None and state["chance"] is None
        host.jobs.work(60)
        state = (await app.get("/games/1/state")).json()["state"]
        assert state["solving"] is None and 0 < state["chance"]["first"] < 1

    inline(visit)


def test_a_host_without_a_network_hides_sharing(inline):
    async def visit(app, host):
        begun = await app.post("/games", data={"game": "cricket", "who": "devices"})
        assert begun.headers["location"] == f"{ROOT}/games/1"
        for path in ("/", "/new/cricket", "/games/1"):
            answer = await app.get(path)
            assert answer.status_code == 200
            assert not re.search("/share|/invite|Two devices", answer.text), path
        for path in ("/share", "/games/1/invite"):
            assert (await app.get(path)).status_code == 404

    inline(visit)


def test_the_app_imports_no_server_thread_or_network_code():
    barred = r"(uvicorn|threading|socket|ifaddr|multiprocessing|sqlite3|dicesports\.hosts)\b"
    for path in Path(dicesports.web.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not re.search(barred, ast.unparse(node)), path.name


def test_a_host_without_a_network_sets_no_timer(inline):
    """Pyodide's timers can't be cancelled, so each would outlast its request."""

    async def visit(app, host):
        asyncio.get_running_loop().call_at = lambda *_, **__: pytest.fail("It set a timer.")
        assert (await app.post("/games", data={"game": "cricket"})).status_code == 303

    inline(visit)
