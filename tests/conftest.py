import gc
import io
import json
import os
import shlex
import sys
from functools import cache
from typing import NamedTuple

import pytest
import typer.main
from hypothesis import HealthCheck, settings

from dicesports import registry
from dicesports.cli.main import build, main
from dicesports.club.storage import database
from dicesports.club.storage.database import Database
from dicesports.club.storage.store import Store

# The tests keep every core busy, and then OpenBLAS's threads spin while they wait for one another.
# It reads this when NumPy is first imported, which nothing above does.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # What has been imported by now stays to the end, so the collector needn't keep looking at it.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def migrated_once(tmp_path_factory):
    """Nearly every test makes a database. An empty one is a copy of the first that was migrated."""
    first, migrate = Database(tmp_path_factory.mktemp("empty") / "empty.db"), Database._migrate

    def copy_or_migrate(self):
        if self._version() or not os.access(self.path, os.W_OK):
            migrate(self)
        else:
            with first._lock:
                first._connection.backup(self._connection)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "_migrate", copy_or_migrate)
        yield
    first.close()


@pytest.fixture(scope="session", autouse=True)
def no_wait_for_the_disk():
    """No test cuts the power, and a commit that isn't flushed still outlasts a killed process."""
    connect = database._connect

    def unflushed(path):
        (connection := connect(path)).execute("PRAGMA synchronous = OFF")
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_connect", unflushed)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DICESPORTS_HOME", str(folder))
    return folder


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


_command_for = cache(typer.main.get_command)


@cache
def _built(sports, command):
    """Building the parser takes longer than most commands. Its help names the sports."""
    return build(command)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command, in this process and an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(typer.main, "get_command", _command_for)
    monkeypatch.setattr(
        "dicesports.cli.main.build", lambda command="": _built(tuple(registry.SPORTS), command)
    )

    def command(line, *more, typed=""):
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        monkeypatch.setattr(sys, "argv", ["dicesports", *shlex.split(line), *map(str, more)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code or 0, *capsys.readouterr())

    return command


@pytest.fixture
def store(home):
    with Store() as opened:
        yield opened


@pytest.fixture
def skittles(monkeypatch):
    """Registers the third sport in tests/skittles."""
    monkeypatch.setitem(registry.SPORTS, "skittles", "skittles")


@pytest.fixture(autouse=True)
def no_solve_left_running():
    """Opening a game of Owzthat starts a long solve, which would go on through later tests."""
    yield
    if threads := sys.modules.get("dicesports.hosts.threads"):
        for job in list(threads.BACKGROUND._jobs):
            job.stop()
