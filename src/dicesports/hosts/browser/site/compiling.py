"""Running compile.mjs. Libraries take most of its time and seldom change, so they are kept."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

from dicesports import saving
from dicesports.home import cache_folder
from dicesports.hosts.browser.site import packs, runtime
from dicesports.hosts.browser.site.packs import Files

_SCRIPT = Path(__file__).with_name("compile.mjs")


def compiled(
    scratch: Path, node: str, engine: Files, run: dict[str, Files], libraries: dict[str, Files]
) -> dict[str, Files]:
    """Each group's files, compiled. The rehearsal imports those that are `run`, and no others."""
    kept = {group: _place(group, files) for group, files in libraries.items()}
    found = {}
    for group, path in kept.items():
        with suppress(OSError, BadZipFile):
            found[group] = packs.in_zip(path)
    groups = run | {group: files for group, files in libraries.items() if group not in found}
    for group, files in {"pyodide": engine, **{f"build/{g}": f for g, f in groups.items()}}.items():
        for name, content in files.items():
            (scratch / group / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / group / name).write_bytes(content)
    command = [node, str(_SCRIPT), str(scratch / "pyodide"), str(scratch / "build")]
    runtime.run(
        command, "Pyodide, which needs Node.js 20 or later, could not compile and try the app"
    )
    made = {group: packs.in_folder(scratch / "build" / group) for group in groups}
    for group in made.keys() & kept.keys():
        for old in kept[group].parent.glob(f"compiled-{group}-*"):
            old.unlink(missing_ok=True)
        saving.save(kept[group], packs.as_zip(made[group]), replace=True)
    return found | made


def _place(group: str, files: Files) -> Path:
    """It is named for all that goes into it."""
    digest = sha256(runtime.PYODIDE.sha256.encode() + _SCRIPT.read_bytes() + packs.as_zip(files))
    return cache_folder() / "runtime" / f"compiled-{group}-{digest.hexdigest()[:12]}"
