"""Fetching Pyodide and the WebAssembly wheels, through the user's own npm and pip."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dicesports import saving
from dicesports.errors import DiceSportsError
from dicesports.home import cache_folder

# The wheels must be built for the Python and the Emscripten that this Pyodide has.
_WHEELS_FOR = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


class Pinned(NamedTuple):
    name: str
    version: str
    sha256: str


PYODIDE = Pinned(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
NUMPY = Pinned(
    "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
TYPST = Pinned(
    "typst", "0.15.2", "39f9320f7a07623e90b0a53cc5e913649cf381d2ff7e9293a5bc327831811a36"
)


def node_tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise DiceSportsError(
        f"Building the site needs Node.js 20 or later with npm, and {name} was not found."
        " Install it from nodejs.org or, on Debian or Ubuntu, with: sudo apt install npm"
    )


def fetch(pinned: Pinned, say: Callable[[str], None]) -> Path:
    """The archive, from the cache if it is there and sound."""
    kept = cache_folder() / "runtime" / f"{pinned.name}-{pinned.version}"
    if kept.is_file() and sha256(kept.read_bytes()).hexdigest() == pinned.sha256:
        return kept
    say(f"Fetching {pinned.name} {pinned.version}.")
    with TemporaryDirectory() as folder:
        run(_command(pinned, folder), f"{pinned.name} {pinned.version} could not be fetched")
        content = b"".join(path.read_bytes() for path in Path(folder).iterdir())
    if sha256(content).hexdigest() != pinned.sha256:
        raise DiceSportsError(
            f"The copy of {pinned.name} {pinned.version} that was fetched is not the one that"
            " dicesports was tested with: its hash differs. Check npm's and pip's settings."
        )
    saving.make_folder(kept.parent)
    saving.save(kept, content, replace=True)
    return kept


def run(command: list[str], failure: str) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_words = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise DiceSportsError(f"{failure}:\n{last_words}")


def _command(pinned: Pinned, folder: str) -> list[str]:
    if pinned == PYODIDE:
        return [node_tool("npm"), "pack", f"pyodide@{pinned.version}", "--pack-destination", folder]
    wanted = ("--no-deps", "--only-binary=:all:", *_WHEELS_FOR, f"{pinned.name}=={pinned.version}")
    return [*_pip(), "download", "--disable-pip-version-check", "--dest", folder, *wanted]


def _pip() -> list[str]:
    """An environment made by uv or pipx has no pip of its own, but Python carries a spare."""
    from importlib.util import find_spec

    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip") or shutil.which("pip3"):
        return [found]
    if (spec := find_spec("ensurepip")) and spec.origin:
        for wheel in Path(spec.origin).parent.glob("_bundled/pip-*.whl"):
            return [sys.executable, str(wheel / "pip")]
    raise DiceSportsError(
        "Building the site needs pip. On Debian or Ubuntu: sudo apt install python3-pip"
    )
