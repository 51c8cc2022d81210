"""The phone app in Chromium: its downloads, its start, a roll, a solve and its memory."""

import gzip
import re
import sys
import tarfile
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from benchmarks.harness import Figure, command
from dicesports.hosts.browser.site import runtime

# The browser and the static host are driven just as the tests drive them.
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
phone: Any = __import__("web.phone").phone

_STARTS, _ROLLS, _KILLS = 5, 100, 30
_BARE = """<script type="module">import { loadPyodide } from "./package/pyodide.mjs";
(await loadPyodide()).runPython("1"); document.body.id = "started";</script><body>Bare"""
# Notes the time from each click to the answer to its move, which comes once the move is stored.
_STOPWATCH = """window.waits = [];
let tapped;
addEventListener("click", (event) => (tapped = event.timeStamp), true);
const send = fetch;
window.fetch = async (url, how) => {
  const answer = await send(url, how);
  if (String(url).includes("/moves")) waits.push(performance.now() - tapped);
  return answer;
};"""


def _compressed(host: Any, paths: list[str]) -> int:
    files = {host.folder / (path.removeprefix(host.path) or "index.html") for path in paths}
    return sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())


def _first_roll(page: Page) -> None:
    page.goto("./")
    page.get_by_label("Play Dice Cricket", exact=True).click()
    phone.roll(page)


def _first_visit(browser: Any, host: Any) -> Iterator[Figure]:
    page = browser.open()
    host.cut_off = "packs/analysis"
    _first_roll(page)
    needed = [path for path in host.asked if host.cut_off not in path]
    home = [path for path in needed if not re.search(r"packs/|worker-|sw\.js", path)]
    yield Figure("A first visit: the home page", _compressed(host, home) / 1e3, "KB", at_most=300)
    yield Figure("  to the first roll", _compressed(host, needed) / 1e6, "MB", at_most=8)
    host.cut_off = None
    phone.install(page, host)
    browser.context.close()


def _later_start(browser: Any, bare: Any) -> Iterator[Figure]:
    def bare_start(page: Page) -> None:
        page.goto(bare.url)
        page.wait_for_selector("#started")

    def timed(start: Any) -> float:
        page, began = browser.open(), time.perf_counter()
        start(page)
        seconds = time.perf_counter() - began
        browser.context.close()
        return seconds

    timed(bare_start)  # This fills the browser's cache, as the first visit did ours.
    pairs = [(timed(bare_start), timed(_first_roll)) for _ in range(_STARTS)]
    theirs, ours = map(median, zip(*pairs, strict=True))
    yield Figure("A bare start of Pyodide", theirs, "s")
    yield Figure("A later start, two taps and the first roll", ours, "s")
    yield Figure("  as long", ours / theirs, "times", at_most=1.5)


def _begin(page: Page, game: str) -> None:
    page.goto(f"new/{game}?toss=no")
    page.get_by_role("button", name="Start the game").click()
    phone.settled(page)


def _slow_roll(page: Page) -> float:
    """The milliseconds within which 95% of rolls are stored."""
    _begin(page, "cricket-series")
    page.locator("#chance").get_by_text("%").first.wait_for()
    for _ in range(_ROLLS):
        phone.roll(page)
    return float(quantiles(page.evaluate("waits"), n=20)[-1])


def _memory(browser: Any) -> float:
    """The MB private to the process that runs the page and the worker (Linux only)."""
    renderers = [each["id"] for each in browser.processes() if each["type"] == "renderer"]
    # The other renderers are the browser's own: its toolbar, and an empty spare.
    statuses = [Path(f"/proc/{each}/status").read_text() for each in renderers]
    private = re.compile(r"(?:RssAnon|VmSwap):\s+(\d+)")
    return max(sum(map(int, private.findall(status))) for status in statuses) / 1024


def _rolls(browser: Any, backup: Path) -> Iterator[Figure]:
    command("league", "new", "Season", "baseball", "--invent", 33, "--double")
    command("league", "play", "Season", "--all", "--seed", 1)
    command("backup", "-o", backup)
    page = browser.open()
    page.add_init_script(_STOPWATCH)
    empty = _slow_roll(page)
    page.goto("backup")
    page.set_input_files("[type=file]", backup)
    page.get_by_text("Restored 1,056 games").wait_for(timeout=600_000)
    full = _slow_roll(page)
    yield Figure("95% of rolls, from tap to stored", empty, "ms")
    yield Figure("  with 1,056 games saved", full, "ms", at_most=50)
    yield Figure("  as long", full / empty, "times", at_most=2)
    yield Figure("  the memory", _memory(browser), "MB", at_most=300)
    browser.context.close()


def _solve(browser: Any, name: str, at_most: float | None = None) -> Generator[Figure, None, str]:
    """Plays a move a second until the game has its chances, and gives that game's address."""
    native, _ = command("solve", name)
    page, memory = browser.open(), [0.0]
    page.add_init_script(_STOPWATCH)
    page.goto("teams")
    began = time.perf_counter()
    _begin(page, name)
    chance = page.locator("#chance").get_by_text("of winning")
    while not chance.count():
        asked = page.locator("#options button:visible")
        (asked.first if asked.count() else page.locator("#roll")).click()
        with suppress(PlaywrightTimeout):
            chance.first.wait_for(timeout=1000)
        memory.append(_memory(browser))
    seconds, waits, game = time.perf_counter() - began, page.evaluate("waits"), page.url
    yield Figure(f"solve {name} in CPython", native, "s")
    yield Figure("The same in the background of a game", seconds, "s")
    yield Figure("  as long", seconds / native, "times", at_most=at_most)
    yield Figure(f"  the slowest of {len(waits)} moves meanwhile", max(waits, default=0), "ms")
    yield Figure("  the most memory", max(memory), "MB", at_most=300)
    page.wait_for_timeout(2000)
    browser.context.close()
    return str(game)


def _kept_solve(browser: Any, game: str) -> Iterator[Figure]:
    page, began = browser.open(), time.perf_counter()
    page.goto(game)
    page.locator("#chance").get_by_text("of winning").wait_for()
    yield Figure("  from a new start to its chance, once kept", time.perf_counter() - began, "s")
    browser.context.close()


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        phone.build(folder / "site")
        with tarfile.open(runtime.fetch(runtime.PYODIDE, lambda _: None)) as archive:
            archive.extractall(folder / "bare", filter="data")
        (folder / "bare" / "index.html").write_text(_BARE)
        host, bare = phone.StaticHost(folder / "site"), phone.StaticHost(folder / "bare")
        browser = phone.Browser(playwright, folder / "profile", host)
        yield from _first_visit(browser, host)
        yield from _later_start(browser, bare)
        yield from _rolls(browser, folder / "backup.json")
        game = yield from _solve(browser, "owzthat", at_most=5)
        yield from _kept_solve(browser, game)
        for choices in ("cricket-captain", "baseball-manager"):
            yield from _solve(browser, choices)
        host.online = True
        browser = phone.Browser(playwright, folder / "killed", host)
        lost, doubled = phone.kill_while_rolling(browser, host, _KILLS)
        yield Figure(f"Rolls lost or doubled in {_KILLS} kills", lost + doubled, "", at_most=0)
