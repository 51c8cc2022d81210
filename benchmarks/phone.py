"""The phone app in Chromium: its downloads, its start, a roll, a solve and its memory."""

import gzip
import re
import sys
import tarfile
import time
from base64 import b64encode
from collections.abc import Collection, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from benchmarks.harness import Figure, command
from dicesports.home import database_file
from dicesports.hosts.browser.site import runtime

# The browser and the static host are driven just as the tests drive them.
_TESTS = Path(__file__).parent.parent / "tests"
sys.path.insert(0, str(_TESTS))
phone: Any = __import__("web.phone").phone

PARTS = ("starts", "rolls", "solves", "kills")
_STARTS, _ROLLS, _KILLS = 5, 40, 4
_BARE = """<script type="module">import { loadPyodide } from "./package/pyodide.mjs";
(await loadPyodide()).runPython("1"); console.log("bare", performance.now());</script>Bare"""
# Taps Play and then Roll as soon as each can be tapped, and logs the milliseconds since the launch.
# The page does this itself, so that the time that Playwright takes to drive it is not counted.
_PLAYER = """const now = () => performance.timeOrigin + performance.now() - sessionStorage.began;
sessionStorage.began ??= performance.timeOrigin;
addEventListener("load", () => requestAnimationFrame(() => setTimeout(() => {
  const play = document.querySelector(".sport button");
  if (play) console.log("home", now());
  play?.click();
})));
new MutationObserver((_, observer) => {
  observer.disconnect();
  document.querySelector("#roll").click();
}).observe(document, { subtree: true, attributeFilter: ["data-revision"] });
addEventListener("answered", () => console.log("roll", now()), { once: true });"""
# Notes the time from each click to the answer to its move, which comes once the move is stored.
_STOPWATCH = """window.waits = [];
let tapped;
addEventListener("click", (event) => (tapped = event.timeStamp), true);
const send = fetch;
window.fetch = async (url, how) => {
  const answer = await send(url, how);
  if (!String(url).includes("/moves")) return answer;
  waits.push(performance.now() - tapped);
  dispatchEvent(new Event("answered"));
  return answer;
};"""


_WITH_GRAPH = 'localStorage["dicesports.graph"] = true;'


def _compressed(host: Any, paths: list[str]) -> int:
    files = {host.folder / (path.removeprefix(host.path) or "index.html") for path in paths}
    return sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())


def _first_roll(page: Page) -> None:
    page.goto("./")
    page.locator(".sport button").first.click()
    phone.roll(page)


def _close_when_quiet(browser: Any, page: Page) -> None:
    """The app keeps its home page in the first lull. A request waits until that is done."""
    page.wait_for_timeout(1000)
    page.evaluate("fetch('/play/dice/').then(() => {})")
    browser.context.close()


def _first_visit(browser: Any, host: Any) -> Iterator[Figure]:
    page = browser.open()
    host.cut_off = "packs/analysis"
    _first_roll(page)
    needed = [path for path in host.asked if host.cut_off not in path]
    home = [path for path in needed if not re.search(r"packs/|worker-|sw\.js", path)]
    yield Figure("A first visit: the home page", _compressed(host, home) / 1e3, "KB", at_most=300)
    yield Figure("  to the first roll", _compressed(host, needed) / 1e6, "MB", at_most=7.1)
    host.cut_off = None
    phone.install(page, host)
    _close_when_quiet(browser, page)


def _wait_until_idle(browser: Any, page: Page) -> None:
    """A browser that has just been opened is busy with its own toolbar for a while."""
    before = -1.0
    while (used := sum(each["cpuTime"] for each in browser.processes())) - before > 0.02:
        before = used
        page.wait_for_timeout(300)


def _launch(browser: Any, url: str, last: str) -> tuple[Page, dict[str, float]]:
    """Open an address in a fresh browser, and give the times that are logged, up to the last."""
    page, times = browser.open(), {}
    _wait_until_idle(browser, page)
    page.add_init_script(_STOPWATCH + _PLAYER)
    page.on("console", lambda said: times.update([said.text.split(" ", 1)]))
    with page.expect_console_message(lambda said: said.text.startswith(last), timeout=120_000):
        page.goto(url, wait_until="commit")
    return page, {name: float(times[name]) for name in times.keys() & {"bare", "home", "roll"}}


def _starts(browser: Any, bare: Any) -> dict[str, float]:
    _, times = _launch(browser, bare.url, "bare")
    browser.context.close()
    page, ours = _launch(browser, "./", "roll")
    # These go on through the lull in which the rest of the app is unpacked.
    for rest in range(550, 850, 50):
        page.wait_for_timeout(rest)
        phone.roll(page)
    times["slowest"] = max(page.evaluate("waits.slice(1)"))
    phone.stop_the_worker(page)
    phone.roll(page)
    times |= ours | {"stopped": page.evaluate("waits.at(-1)")}
    _close_when_quiet(browser, page)
    return times


def _later_starts(browser: Any, bare: Any) -> Iterator[Figure]:
    _launch(
        browser, bare.url, "bare"
    )  # This fills the browser's cache, as the first visit did ours.
    browser.context.close()
    runs = [_starts(browser, bare) for _ in range(_STARTS)]
    seconds = {name: median(run[name] for run in runs) / 1000 for name in runs[0]}
    yield Figure("A bare start of Pyodide", seconds["bare"], "s")
    for name, what, at_most in (
        ("home", "A later start, until the home page can be tapped", 0.25),
        ("roll", "A later start, two taps and the first roll", 0.6),
        ("stopped", "A roll after the worker was stopped", 0.6),
    ):
        yield Figure(what, seconds[name], "s")
        yield Figure("  beside the bare start", seconds[name] / seconds["bare"], "times", at_most)
    yield Figure("The slowest of the next six rolls", 1000 * seconds["slowest"], "ms")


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


def _play_a_season() -> None:
    command("league", "new", "Season", "baseball", "--invent", 33, "--double")
    command("league", "play", "Season", "--all", "--seed", 1)


def _rolls(fresh: Any, browser: Any, host: Any) -> Iterator[Figure]:
    """The season's database is laid straight into `browser`, since a restore would be slow."""
    page = fresh.open()
    page.add_init_script(_STOPWATCH + _WITH_GRAPH)
    empty = _slow_roll(page)
    fresh.context.close()
    host.online, page = True, browser.open()
    page.goto("static/phone/phone.css")
    files = {"dicesports.db": b64encode(database_file().read_bytes()).decode()}
    lay_out = (_TESTS / "stored" / "phone-storage-1.js").read_text()
    page.evaluate(lay_out, {"scope": host.url, "files": files})
    phone.install(page, host)
    browser.context.close()
    page = browser.open()
    page.add_init_script(_STOPWATCH + _WITH_GRAPH)
    full = _slow_roll(page)
    assert page.url.endswith("games/1057")
    yield Figure("95% of rolls, from tap to stored", empty, "ms")
    yield Figure("  with 1,056 games saved", full, "ms", at_most=50)
    yield Figure("  as long", full / empty, "times", at_most=2)
    yield Figure("  the memory", _memory(browser), "MB", at_most=300)
    browser.context.close()


def _solve(browser: Any, name: str, at_most: float | None = None) -> Generator[Figure, None, str]:
    """Plays a move a second until the game has its chances, and gives that game's address."""
    native, _ = command("solve", name)
    page = browser.open()
    page.add_init_script(_STOPWATCH + _WITH_GRAPH)
    page.goto("teams")
    began = time.perf_counter()
    _begin(page, name)
    chance = page.locator("#chance").get_by_text("of winning")
    keep_asking, memory = phone.ask_for_a_hint(page), [_memory(browser)]
    while not chance.count():
        # A slow solve goes on only while it is asked for.
        keep_asking()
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
    _close_when_quiet(browser, page)
    return str(game)


def _kept_solve(browser: Any, game: str) -> Iterator[Figure]:
    page, began = browser.open(), time.perf_counter()
    page.goto(game)
    page.locator("#chance").get_by_text("of winning").wait_for()
    yield Figure("  from a new start to its chance, once kept", time.perf_counter() - began, "s")
    browser.context.close()


def run(parts: Collection[str] = PARTS) -> Iterator[Figure]:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        with ThreadPoolExecutor(1) as thread:
            building = thread.submit(phone.build, folder / "site")
            if "rolls" in parts:
                _play_a_season()
            building.result()
        with tarfile.open(runtime.fetch(runtime.PYODIDE, lambda _: None)) as archive:
            # Python has no filters before 3.11.4.
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder / "bare")
        (folder / "bare" / "index.html").write_text(_BARE)
        host, bare = phone.StaticHost(folder / "site"), phone.StaticHost(folder / "bare")
        browser = phone.Browser(playwright, folder / "profile", host)
        yield from _first_visit(browser, host)
        if "starts" in parts:
            yield from _later_starts(browser, bare)
        if "rolls" in parts:
            yield from _rolls(browser, phone.Browser(playwright, folder / "full", host), host)
        if "solves" in parts:
            # NumPy's own sums take 6 to 10 times as long in Pyodide, and a solve is little else.
            game = yield from _solve(browser, "owzthat", at_most=10)
            yield from _kept_solve(browser, game)
            for choices in ("cricket-captain", "baseball-manager"):
                yield from _solve(browser, choices)
        if "kills" in parts:
            host.online = True
            browser = phone.Browser(playwright, folder / "killed", host)
            astray = sum(phone.kill_while_rolling(browser, host, _KILLS))
            yield Figure(f"Rolls lost or doubled in {_KILLS} kills", astray, "", at_most=0)
