"""A hundred games at a roll a second on loopback, and the weight of the pages."""

import gzip
import json
import re
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import urljoin

from benchmarks._serving import Client, Served, serving
from benchmarks.harness import Figure, command
from dicesports.club.storage.store import Store

GAMES = ("cricket", "owzthat", "baseball", "baseball-even-odd")
TABLES, SECONDS = 100, 30
_LINKED = re.compile(r"""(?:href=|src=|from |import |url\()["']?([\w./-]+\.(?:css|js|svg|ttf))""")


class Player:
    """Does what a browser does: opens the page, listens for moves and sends its own."""

    def __init__(self, served: Served, name: str) -> None:
        self.served, self.name = served, name
        self.waits: list[float] = []
        # The moves that this player was told of, by game.
        self.told: dict[int, int] = {}
        self._begin(Client(served))

    def _begin(self, client: Client) -> None:
        kind = {"content-type": "application/x-www-form-urlencoded"}
        begun = client.open("/games", f"game={self.name}", **kind)
        begun.read()
        self.url = begun.headers["location"]
        self.id = int(self.url.rpartition("/")[2])
        self.told[self.id] = 0
        client.text(self.url)
        self.state = json.loads(client.text(f"{self.url}/state"))["state"]
        threading.Thread(target=self._listen, args=(self.url,), daemon=True).start()

    def _listen(self, url: str) -> None:
        with suppress(OSError, HTTPException):
            for _ in Client(self.served).open(f"{url}/events"):
                pass

    def play(self, first_at: float) -> None:
        client = Client(self.served)
        for second in range(SECONDS):
            # Timed from when the roll was due, so that a stall counts against every roll it delays.
            due = first_at + second
            time.sleep(max(0, due - time.perf_counter()))
            move = {"action": "roll", "revision": self.state["revision"]}
            if self.state["turn"]["kind"] == "life":
                move |= {"action": "decide", "option": self.state["turn"]["usual"]}
            answer = client.ask(f"{self.url}/moves", move)
            self.waits.append(time.perf_counter() - due)
            self.state = answer["state"]
            self.told[self.id] += len(answer["frames"])
            if second % 10 == 0:
                client.ask(f"{self.url}/moves", move)  # A double tap.
            if self.state["finished"]:
                self._begin(client)


def _weight(client: Client, page: str) -> float:
    """In KB as sent: the page and all the styles, scripts, pictures and fonts that it names."""
    paths, sent = [page], 0
    for path in paths:
        response = client.open(path, **{"accept-encoding": "gzip"})
        body = response.read()
        sent += len(body)
        if response.headers["content-encoding"]:
            body = gzip.decompress(body)
        linked = {urljoin(path, each) for each in _LINKED.findall(body.decode(errors="ignore"))}
        paths += linked - set(paths)
    return sent / 1000


def run() -> Iterator[Figure]:
    command("solve", "owzthat")
    with serving() as served:
        yield Figure("The home page", _weight(Client(served), "/"), "KB", at_most=150)
        players = [Player(served, GAMES[table % len(GAMES)]) for table in range(TABLES)]
        yield Figure("The table", _weight(Client(served), players[0].url), "KB")
        began = time.perf_counter() + 0.5
        with ThreadPoolExecutor(TABLES) as pool:
            list(pool.map(Player.play, players, [began + n / TABLES for n in range(TABLES)]))
        memory = served.peak_memory()
    waits = [wait * 1000 for player in players for wait in player.waits]
    with Store() as store:
        astray = sum(
            abs(len(store.load(game_id).game.log) - moves)
            for player in players
            for game_id, moves in player.told.items()
        )
    yield Figure(f"{len(waits):,} rolls at {TABLES} tables: median", statistics.median(waits), "ms")
    yield Figure("  95th percentile", statistics.quantiles(waits, n=20)[-1], "ms", at_most=50)
    yield Figure("  moves lost or doubled", astray, "", at_most=0)
    yield Figure("  the server's peak memory, solver's tables and all", memory, "MB", at_most=300)
