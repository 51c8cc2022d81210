"""The phone app on a plain static host, for the tests and the benchmark."""

import io
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from contextlib import suppress
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import metadata
from pathlib import Path

from playwright.sync_api import Error
from web.harness import PHONE, begun, chromium_options, roll, settled

import dicesports
from dicesports.export import game_file
from dicesports.hosts.browser.site.build import in_folder
from dicesports.jobs import finish
from dicesports.rulefile.loading import from_json

READY = "✓ Ready to go offline"
PLAY = "Play Dice Cricket"
# Calls a function with what is cached under a part of an address, the cache, and the whole address.
WITH_CACHED = """async (part, call) => {
    const cache = await caches.open((await caches.keys())[0]);
    const key = (await cache.keys()).find(({ url }) => url.includes(part));
    return key && call(await cache.match(key), cache, key);
}"""


def build(folder):
    """The runtime is kept with the checkout's other tools, so that it is fetched only once."""
    home = {"DICESPORTS_HOME": str(Path(sys.prefix, "phone-runtime"))}
    command = [sys.executable, "-m", "dicesports", "site", "-o", str(folder)]
    built = subprocess.run(command, env=os.environ | home, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr


def build_if_changed(folder):
    """Build, unless the folder was built from this very source and these libraries."""
    source = in_folder(Path(dicesports.__file__).parent)
    libraries = {f"{each.name} {each.version}" for each in metadata.distributions()}
    digest = sha256(repr((sorted(source.items()), sorted(libraries))).encode()).hexdigest()
    stamp = folder.with_suffix(".source")
    if not (folder.exists() and stamp.exists() and stamp.read_text() == digest):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        build(folder)
        stamp.write_text(digest)


def install(page, host):
    """Visit once, and then take the network away."""
    page.goto(host.url)
    page.get_by_text(READY).wait_for(timeout=120_000)
    host.online = False


def play(page, label=PLAY):
    page.goto("./" if label == PLAY else "new")
    page.get_by_label(label, exact=True).click()
    settled(page)


def eventually(page, look):
    for _ in range(300):
        if found := look():
            return found
        page.wait_for_timeout(200)
    raise AssertionError("It never came.")


def with_cached(page, part, call):
    return page.evaluate(f"({WITH_CACHED})({json.dumps(part)}, {call})")


def stored_games(page, host):
    """Every game on the phone, by its number, as its backup has them."""
    text = page.evaluate("async (url) => (await fetch(url)).text()", f"{host.url}backup/download")
    backup = json.loads(text)
    rules = {each["id"]: from_json(each["document"]) for each in backup["rules"]}
    return {
        each["id"]: finish(game_file.replaying(each, rules[each["rules"]])).game
        for each in backup["games"]
    }


class Browser:
    """A Chromium whose storage outlives it, so that it can be closed or killed and opened again."""

    def __init__(self, playwright, profile, host, options=None):
        self._playwright, self._profile, self._host = playwright, profile, host
        self._options = options or chromium_options()

    def open(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self._profile,
            base_url=self._host.url,
            viewport=PHONE,
            reduced_motion="reduce",
            **self._options,
        )
        self._session = self.context.browser.new_browser_cdp_session()
        return self.context.pages[0]

    def processes(self):
        return self._session.send("SystemInfo.getProcessInfo")["processInfo"]

    def kill(self, processes):
        for each in processes:
            with suppress(OSError):
                os.kill(each["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
        with suppress(Error):
            self.context.close()


def ask_for_a_hint(page):
    """Gives a function that keeps the hint's job going, and gives its share done."""
    get = "async (url) => (await fetch(url, { headers: { prefer: 'respond-async' } })).json()"
    job = page.evaluate(get, f"{page.url}/hint").get("job")
    return lambda: page.evaluate(get, f"{job}/progress")["share"] if job else 1


def stop_the_worker(page):
    session = page.context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")


def kill_while_rolling(browser, host, kills, seed=0):
    """Kill the browser soon after a tap, so many times. Gives the rolls lost, and those doubled."""
    chance, page = random.Random(seed), browser.open()
    install(page, host)
    page.goto("new/cricket-series?toss=no")
    page.get_by_role("button", name="Start the game").click()
    shown, lost, doubled = [], 0, 0
    for _ in range(kills):
        shown += [roll(page) for _ in range(chance.randrange(3))]
        processes, before = browser.processes(), settled(page)
        page.click("#roll")
        page.wait_for_timeout(chance.uniform(0, 40))
        revision, faces = page.evaluate(
            "[document.body.dataset.revision, document.querySelector('#dice').dataset.faces]"
        )
        browser.kill(processes)
        in_flight = revision != str(before + 1)
        shown += [] if in_flight else [faces]
        page = browser.open()
        page.goto("games/1")
        settled(page)
        stored = stored_games(page, host)[1].log_text.split()
        lost += stored[: len(shown)] != shown
        doubled += len(stored) > len(shown) + in_flight
        shown = stored
    browser.context.close()
    return lost, doubled


class PhoneSite:
    """Stands in for the server's `Site`, so that one test can run against both hosts."""

    def __init__(self, host):
        self._host, self.url = host, host.url

    def close(self):
        """The host stays up for the next test."""

    def prepare(self, page):
        self._page = page
        self._host.online = not page.context.service_workers
        if self._host.online or not page.url.startswith(self.url):
            install(page, self._host)

    def game(self, game_id=1):
        return stored_games(self._page, self._host)[game_id]

    def begin(self, *arguments, **how):
        """As `Site.begin`, but the game comes in as a file, and so has dice of its own."""
        file = game_file.write(*begun(*arguments, **how)).decode()
        send = "async (body) => (await fetch('/import', { method: 'POST', body })).json()"
        answer = self._page.evaluate(send, file)
        assert "url" in answer, answer
        return answer["url"]


class StaticHost:
    """Serves a built site under a sub-path, on loopback, with no compression or special headers."""

    def __init__(self, folder, path="/play/dice/"):
        self.folder, self.path = Path(folder), path
        # Every path asked for.
        self.asked = []
        # While this is False, every connection is dropped.
        self.online = True
        # Paths that contain this are cut off halfway through what is left, and never reach the end.
        self.cut_off = None
        # The bytes sent of each path, and whether a range of one may be asked for.
        self.sent, self.does_ranges = Counter(), True
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}{path}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def translate_path(self, path):
        inside = path.startswith(self.host.path)
        return super().translate_path(path[len(self.host.path) - 1 :] if inside else "/nothing")

    def send_head(self):
        if not self.host.online:
            raise ConnectionError
        self.host.asked.append(self.path)
        # Two builds within a second have the same date, which must not pass for "not modified".
        del self.headers["if-modified-since"]
        if f"{self.path}/" == self.host.path:
            self.send_response(301)
            self.send_header("location", self.host.path)
            return self.end_headers()
        if self.host.does_ranges and (wanted := self.headers["range"]):
            start = int(wanted.removeprefix("bytes=").removesuffix("-"))
            self.send_response(206)
            self.end_headers()
            return io.BytesIO(Path(self.translate_path(self.path)).read_bytes()[start:])
        return super().send_head()

    def send_header(self, name, value):
        # Told of a short answer, a browser drops what it has yet to read, which is most of it here.
        if name != "Content-Length" or not (self.host.cut_off and self.host.does_ranges):
            super().send_header(name, value)

    def send_error(self, code, *_):
        page = (self.host.folder / "404.html").read_bytes()
        self.send_response(code)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else page)

    def copyfile(self, source, target):
        content, cut = source.read(), self.host.cut_off
        if cut and cut in self.path:
            content = content[: len(content) // 2 if len(content) > 2e6 else 1]
        self.host.sent[self.path] += len(content)
        target.write(content)

    def log_message(self, *_):
        pass
