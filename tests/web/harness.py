"""A real server and a real Chromium, for the tests and for the script that takes screenshots."""

import os
import shutil
import threading
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import Error
from starlette.responses import FileResponse, HTMLResponse

from dicesports.club.storage.store import Store
from dicesports.core.notation import enter
from dicesports.hosts.server.server import PortBusy, Server, open_port
from dicesports.play.new_game import new_transcript
from dicesports.rulefile.loading import load

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# Stands for the computer's address on the Wi-Fi. The browser is told that it means loopback.
SHARED_NAME = "table.test"
# An empty page that every test's server has, whatever its root and whoever asks.
BLANK = "/blank-for-tests"
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
USUAL = {"viewport": PHONE, "reduced_motion": "reduce"}
ADD_SCRIPT = """(src) => new Promise((loaded, onerror) => document.head.append(
    Object.assign(document.createElement("script"), { src, onload: () => loaded(), onerror })))"""


def begun(name, rolls="", settings=None, **how):
    """A game's transcript and the game, with seeded dice or, given rolls, real ones."""
    how = {"seed": 1, "real_dice": bool(rolls)} | how
    transcript = new_transcript(load(name, settings), **how)
    game = transcript.replay()
    enter(game, rolls)
    return replace(transcript, log=game.log_text), game


class _ReadOnce:
    """A page has dozens of static files, and reading each takes four turns on another thread."""

    kept: ClassVar = {}

    def __init__(self, files):
        self._files = files

    async def __call__(self, scope, receive, send):
        asked = dict(scope["headers"])
        key = (scope["method"], scope["path"], asked.get(b"if-none-match"), asked.get(b"range"))
        if key not in self.kept:
            messages = []

            async def note(message):
                messages.append(message)

            await self._files(scope, receive, note)
            self.kept[key] = messages
        for message in self.kept[key]:
            await send(deepcopy(message))


def _cached_by_browsers(app):
    """Chromium may keep the static files, which no test changes, and has two more to fetch."""
    lasting = (b"cache-control", b"max-age=3600")

    async def serve(scope, receive, send):
        async def send_to_keep(message):
            if message.get("status") == 200:
                others = [each for each in message["headers"] if each[0] != lasting[0]]
                message = message | {"headers": [*others, lasting]}
            await send(message)

        is_browser = b"Chrome" in dict(scope.get("headers", ())).get(b"user-agent", b"")
        if is_browser and scope["path"] == f"/{AXE.name}":
            await FileResponse(AXE)(scope, receive, send_to_keep)
        elif is_browser and scope["path"] == BLANK:
            await HTMLResponse('<link rel="icon" href="data:,">')(scope, receive, send_to_keep)
        else:
            is_kept = is_browser and "/static/" in scope["path"]
            await app(scope, receive, send_to_keep if is_kept else send)

    return serve


class Site:
    """The server, on a thread of its own and a free loopback port."""

    # Each takes the port of the one before if it can, so that a browser's cache still serves.
    last_port = 0

    def __init__(self, root=""):
        self.port, self.root = Site.last_port, root
        self._clients = []
        try:
            self.start()
        except PortBusy:
            self.port = 0
            self.start()
        Site.last_port = Site.last_port or self.port

    def start(self):
        listener = open_port(self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.guest_url = f"http://{SHARED_NAME}:{self.port}"
        self.store = Store()
        ready = threading.Event()
        self.server = Server(self.store, listener, False, lambda _: ready.set(), root=self.root)
        for mount in self.server.host.routes:
            mount.app = _ReadOnce(mount.app)
        self.server.config.app = _cached_by_browsers(self.server.config.app)
        self._thread = threading.Thread(target=self.server.run_until_stopped, daemon=True)
        self._thread.start()
        assert ready.wait(30), "The server didn't start."

    def stop(self):
        self.server.should_exit = True
        self._thread.join(30)
        self.store.database.close()

    def close(self):
        for client in self._clients:
            client.close()
        self.stop()

    def prepare(self, page):
        """A page needs nothing before it can use a server."""

    def begin(self, *arguments, **how):
        """The address of a new game, as `begun` makes it."""
        return f"/games/{self.store.add(*begun(*arguments, **how))}"

    def game(self, game_id=1):
        return self.store.load(game_id).game

    def share(self):
        self.server.network.addresses = [SHARED_NAME]

    def client(self, **headers):
        # With no certificates to load, a client is made in a fraction of the time.
        made = httpx.Client(
            base_url=self.url, headers=headers, trust_env=False, timeout=60, verify=False
        )
        self._clients.append(made)
        return made

    def guest(self):
        """Another device, with cookies of its own."""
        self.share()
        return self.client(host=f"{SHARED_NAME}:{self.port}")


def chromium_options():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("DICESPORTS_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    rules = f"MAP {SHARED_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu"]
    return {"executable_path": found, "args": flags}


def light_options(whole=False):
    """For short tests: it draws no toolbar for each context, and optimises no code.

    It is Chromium's headless shell, where there is one, unless the `whole` browser is asked for.
    Only the whole browser can take screenshots.
    """
    unwanted = (
        "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"
        "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
        # This list replaces Playwright's, so it repeats what is needed of that.
        "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,PaintHolding,"
        "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,"
        "ThirdPartyStoragePartitioning,LensOverlay,OptimizationHints,AimEnabled,PreconnectToSearch,"
        # With these, each page that is opened gets a new frame or a new process.
        "RenderDocument,ProactivelySwapBrowsingInstance,OriginAgentClusterDefaultEnabled"
    )
    engine = (
        "--liftoff-only --no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=32"
    )
    options = chromium_options()
    options["args"] += [f"--disable-features={unwanted}", f"--js-flags={engine}"]
    options["args"] += ["--disable-site-isolation-trials", "--renderer-process-limit=1"]
    options["args"] += ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
    if whole:
        return options
    # With no memory for tiles, a page is laid out and can be tapped, but never becomes pixels.
    options["args"] += ["--force-gpu-mem-available-mb=0"]
    shell = shutil.which("chromium-headless-shell")
    if shell and not os.environ.get("DICESPORTS_CHROMIUM"):
        options["executable_path"] = shell
    return options


def launch(playwright, whole=False):
    return playwright.chromium.launch(**light_options(whole))


def until(page, function, arg=None):
    """Gives what a function in the page returns, once that is true.

    Playwright's own waits put 330 KB of script into each page, and have frames drawn meanwhile.
    """
    waiting = f"""async (arg) => {{
        for (const end = performance.now() + 90_000; performance.now() < end; ) {{
            const found = ({function})(arg);
            if (found) return found;
            await new Promise((resume) => setTimeout(resume, 15));
        }}
        throw new Error(`It never came: ${{arg}}`);
    }}"""
    while True:
        try:
            return page.evaluate(waiting, arg)
        except Error as error:
            # The wait goes on in the page that has taken this one's place.
            if "navigation" not in error.message:
                raise


def appears(page, selector):
    is_shown = "(it) => document.querySelector(it)?.checkVisibility({ visibilityProperty: true })"
    until(page, is_shown, selector)


def settled(page):
    """Wait until the table has shown everything that it knows of, and give that revision."""
    return int(until(page, "() => document.body?.dataset.revision"))


def roll(page):
    """Roll, and give the faces once they are shown."""
    before = settled(page)
    # A click would wait for this too, but it has the page drawn again and again meanwhile.
    appears(page, "#roll[aria-disabled=false]")
    page.click("#roll")
    appears(page, f"body[data-revision='{before + 1}']")
    return page.get_attribute("#dice", "data-faces")


def check_page(page):
    """No axe-core violations, and no sideways scroll at 360 px."""
    if getattr(page, "is_checked_on_the_server", False):
        return
    assert AXE.exists(), "axe-core is missing. Run 'npm install'."
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    if not page.evaluate("'axe' in window"):
        if urlsplit(page.url).port == Site.last_port:
            page.evaluate(ADD_SCRIPT, f"/{AXE.name}")
        else:
            page.evaluate(AXE.read_text(encoding="utf-8"))
    run = "axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)"
    found = page.evaluate(run)
    faults = [
        f"{each['id']}: {node['html'][:200]} {node['failureSummary']}"
        for each in found
        for node in each["nodes"]
    ]
    assert not faults, "\n".join(faults)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    page.set_viewport_size(size)
