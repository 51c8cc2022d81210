"""The server on loopback: a roll's cost, rolls beside slow work, many tables, and page weights."""

import asyncio
import gzip
import itertools
import json
import re
import resource
import statistics
import time
from collections.abc import AsyncIterator, Collection, Coroutine, Iterator
from typing import Any
from urllib.parse import urljoin

from benchmarks._serving import Client, Served, serving
from benchmarks.harness import Figure
from dicesports.club.storage.store import Store

PUBLISHED = ("cricket", "owzthat", "baseball", "baseball-even-odd")
GAMES = (*PUBLISHED, "cricket-cards", "baseball-cards")
WITH_GRAPH = ("cricket", "cricket-cards", "baseball-cards")
PARTS = ("slow-work", "cost", "tables")
# The numbers of tables to try in turn, each with its seconds.
LOADS = {100: 10, 200: 6, 300: 6, 400: 6, 500: 6, 750: 6}
AT_A_TABLE, BESIDE_WORK = 50, 100
_LINKED = re.compile(r"""(?:(?:href=|src=|from |import )"|url\("?)([\w./-]+\.(?:css|js|svg|ttf))""")
# The event loop itself would let a task be collected.
_listening: set[asyncio.Task[None]] = set()


class Line:
    """A kept-alive connection. Hundreds share one thread, so as to leave the server its core."""

    def __init__(self, served: Served) -> None:
        self._port, self._used = served.port, 0.0
        self._writer: asyncio.StreamWriter | None = None
        self.head = ""

    async def send(self, path: str, body: bytes | None = None, more: str = "") -> None:
        # The server closes a connection that has been idle for half a minute.
        if not self._writer or time.monotonic() > self._used + 25:
            self.close()
            self.reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._used = time.monotonic()
        self._writer.write(
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nhost: localhost\r\n{more}"
            f"accept-encoding: gzip\r\ncontent-length: {len(body or b'')}\r\n\r\n".encode()
            + (body or b"")
        )
        self.head = (await self.reader.readuntil(b"\r\n\r\n")).decode()

    async def fetch(self, path: str, body: bytes | None = None, more: str = "") -> bytes:
        await self.send(path, body, more)
        found = await self.reader.readexactly(int(self.header("content-length")))
        if int(self.head.split()[1]) >= 400:
            raise RuntimeError(f"{path}: {found[:300]!r}")
        return gzip.decompress(found) if self.header("content-encoding") else found

    async def follow(self, path: str, body: bytes | None = None) -> bytes:
        """Ask for slow work as a page does, and watch its progress until it is done."""
        found = await self.fetch(path, body, "prefer: respond-async\r\n")
        if self.head.split()[1] != "202":
            return found
        job = json.loads(found)["job"]
        while not json.loads(await self.fetch(f"{job}/progress"))["done"]:
            await asyncio.sleep(0.3)
        return await self.fetch(f"{job}?anyway")

    def header(self, name: str) -> str:
        return "".join(re.findall(rf"\n{name}: (.*)\r", self.head))

    def close(self) -> None:
        if self._writer:
            self._writer.close()


class Table:
    """Does what a browser does: opens the page, listens for moves and sends its own."""

    def __init__(self, served: Served, name: str, graph: bool = False) -> None:
        self.served, self.name, self.line = served, name, Line(served)
        # All these games begin with the graph of the chances off.
        self.query = "" if graph else "chance=no"
        self.state: dict[str, Any] = {"finished": True}
        self.listening: asyncio.Task[None] | None = None
        # The moves that this table was told of, by game.
        self.told: dict[int, int] = {}

    async def sit(self) -> None:
        """Begin a game, unless one is under way."""
        if not self.state["finished"]:
            return
        await self.line.fetch("/games", f"game={self.name}".encode())
        self.url = self.line.header("location")
        self.id = int(self.url.rpartition("/")[2])
        await self.line.fetch(self.url)
        self.state = json.loads(await self.line.fetch(f"{self.url}/state?{self.query}"))["state"]
        self.told[self.id] = 0
        if self.listening:
            self.listening.cancel()
        await (stream := Line(self.served)).send(f"{self.url}/events?since=0&{self.query}")
        self.listening = asyncio.create_task(self._listen(stream))
        _listening.add(self.listening)

    async def _listen(self, stream: Line) -> None:
        try:
            while await stream.reader.read(1 << 16):
                pass
        finally:
            stream.close()

    async def roll(self) -> None:
        move, turn = {"action": "roll", "revision": self.state["revision"]}, self.state["turn"]
        if turn["shown"] == "outright":
            move |= {"action": "decide", "option": turn["usual"]}
        self.move = json.dumps(move).encode()
        answer = json.loads(await self.line.fetch(f"{self.url}/moves?{self.query}", self.move))
        self.state = answer["state"]
        self.told[self.id] += len(answer["frames"])

    async def play(self, first_at: float, seconds: int) -> list[float]:
        """A roll a second. Each is timed from when it was due, so a stall counts against all."""
        waits = []
        for second in range(seconds):
            await asyncio.sleep((due := first_at + second) - time.perf_counter())
            await self.roll()
            waits.append(1000 * (time.perf_counter() - due))
            if self.state["revision"] % 10 == self.id % 10:
                await self.line.fetch(f"{self.url}/moves?{self.query}", self.move)  # A double tap.
            await self.sit()
        return waits


async def slowest_roll(table: Table, work: Coroutine[Any, Any, bytes]) -> tuple[float, bytes]:
    """In ms, of rolls made 50 ms apart until the work is done. It also gives the work's answer."""
    working, waits = asyncio.create_task(work), []
    while not working.done():
        await table.sit()
        began = time.perf_counter()
        await table.roll()
        waits.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(0.05)
    return max(waits), working.result()


def _averages(teams: int) -> bytes:
    rows = (
        f"Team {team},Player {team} {at},10,1,{200 - 5 * at - team},200"
        + (",30,180,9" if at > 5 else ",0,0,0")
        for team, at in itertools.product(range(teams), range(12))
    )
    return "\n".join(["Team,Player,Inns,NO,Runs,Balls,Overs,Conceded,Wkts", *rows]).encode()


async def beside_slow_work(served: Served) -> AsyncIterator[Figure]:
    """It leaves Owzthat solved."""
    table, owzthat, line = Table(served, "cricket"), Table(served, "owzthat"), Line(served)
    answers = {}

    async def during(what: str, path: str, body: bytes | None = None, times: int = 1) -> Figure:
        began, slowest = time.perf_counter(), 0.0
        for _ in range(times):
            waited, answers[what] = await slowest_roll(table, line.follow(path, body))
            slowest = max(slowest, waited)
        words = f"The slowest roll during {what} ({time.perf_counter() - began:.1f} s)"
        return Figure(words, slowest, "ms", at_most=BESIDE_WORK)

    await table.sit()
    await owzthat.sit()
    yield await during("Owzthat's solve", f"{owzthat.url}/solve")
    await line.fetch("/competitions", b"game=baseball&name=Cup&invent=24&legs=2")
    yield await during("a league of 552 games", "/competitions/1/play-on", b"")
    yield await during("five backups", "/backup/download", times=5)
    yield await during("deleting that league", "/competitions/1/delete", b"games=all")
    yield await during("a restore", "/import", answers["five backups"])
    yield await during("an import of 720 players", "/cards/import?name=a&file=a.csv", _averages(60))


async def cost_of_a_roll(served: Served, bare: Served) -> AsyncIterator[Figure]:
    """One request at a time, so that no two share a commit. The servers take turns."""
    line, tables = Line(bare), {name: Table(served, name) for name in GAMES}
    tables |= {f"{name}, with the graph,": Table(served, name, graph=True) for name in WITH_GRAPH}
    seconds, rounds, rolls = dict.fromkeys(("bare", *tables), 0.0), 15, 10
    for counted in (False, *[True] * rounds):
        for name, table in tables.items():
            began = bare.cpu_seconds()
            for _ in range(rolls):
                await line.fetch("/", b"{}")
            seconds["bare"] += counted * (bare.cpu_seconds() - began) / len(tables)
            began = served.cpu_seconds()
            for _ in range(rolls):
                if table.state["finished"]:
                    # Beginning the next game is no part of a roll.
                    began -= served.cpu_seconds()
                    await table.sit()
                    began += served.cpu_seconds()
                await table.roll()
                # A player leaves time for the estimate, which would otherwise be skipped.
                await asyncio.sleep(0.04 * (table.state["estimating"] and not table.query))
            await asyncio.sleep(0.01)
            seconds[name] += counted * (served.cpu_seconds() - began)
    ms = {name: 1000 * each / (rounds * rolls) for name, each in seconds.items()}
    ours = statistics.mean(ms[name] for name in PUBLISHED)
    yield Figure("The CPU of a bare route that commits one row", ms["bare"], "ms")
    yield Figure("  of a roll and its event, in the published games", ours, "ms")
    yield Figure("  their ratio", ours / ms["bare"], "times", at_most=3)
    for name in tables:
        yield Figure(f"  {name} alone", ms[name] / ms["bare"], "times")


async def many_tables(served: Served) -> AsyncIterator[Figure]:
    """More and more tables are seated, until the server gives way."""
    tables, held = list[Table](), 0
    for count, seconds in LOADS.items():
        while len(tables) < count:
            tables.append(Table(served, GAMES[len(tables) % len(GAMES)]))
            await tables[-1].sit()
        began = time.perf_counter() + 0.5
        plays = (table.play(began + at / count, seconds) for at, table in enumerate(tables))
        waits = list(itertools.chain(*await asyncio.gather(*plays)))
        most = statistics.quantiles(waits, n=20)[-1]
        yield Figure(f"{count} tables: the median roll", statistics.median(waits), "ms")
        yield Figure("  95th percentile", most, "ms", at_most=None if held else AT_A_TABLE)
        if most > AT_A_TABLE:
            yield Figure("The server gives way at", count, "tables")
            break
        held = count
    yield Figure(f"The most tables that stayed within {AT_A_TABLE} ms", held, "tables")
    with Store() as store:
        astray = sum(
            abs(len(store.transcript(game_id).log.split()) - moves)
            for table in tables
            for game_id, moves in table.told.items()
        )
    yield Figure("Moves lost or doubled", astray, "", at_most=0)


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


def run(parts: Collection[str] = PARTS) -> Iterator[Figure]:
    # Each table has two connections.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4_096), most_files))
    with serving() as served, serving("benchmarks._bare") as bare, asyncio.Runner() as runner:
        client = Client(served)
        yield Figure("The home page", _weight(client, "/"), "KB", at_most=150)
        client.open("/games", "game=cricket").read()
        yield Figure("The game page", _weight(client, "/games/1"), "KB", at_most=150)
        work = beside_slow_work(served), cost_of_a_roll(served, bare), many_tables(served)
        for part in (each for name, each in zip(PARTS, work, strict=True) if name in parts):
            while figure := runner.get_loop().run_until_complete(anext(part, None)):
                yield figure
        yield Figure("The server's peak memory", served.peak_memory(), "MB", at_most=300)
