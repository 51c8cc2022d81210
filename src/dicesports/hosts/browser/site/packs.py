"""Packs: the app's files in a few gzipped bundles, so that no host need compress anything.

Unzipped, a pack is a line of JSON that lists each file's path and size, and then the files.
"""

import gzip
import json
import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata
from io import BytesIO
from pathlib import Path, PurePosixPath

Files = dict[str, bytes]

# Nothing on a phone runs these, or reads them.
_UNUSED_FOLDERS = {"__pycache__", "tests", "include", "f2py", "_pyinstaller", "sboms", ".."}
_UNUSED_ENDINGS = (".pyi", ".a", ".h", ".pxd", ".c", ".pyx", "RECORD", "direct_url.json")
# An installed package's compiled speed-ups are for this computer. Each has a plain twin.
_NATIVE_ENDINGS = (".so", ".pyd", ".dylib")


def pack(files: Mapping[str, bytes]) -> bytes:
    paths = sorted(files)
    index = json.dumps([(path, len(files[path])) for path in paths])
    return gzip.compress(b"".join([index.encode(), b"\n", *(files[p] for p in paths)]), 6, mtime=0)


def in_folder(folder: Path, under: str = "") -> Files:
    found = {f"{under}{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*")}
    return {
        name: path.read_bytes() for name, path in found.items() if path.is_file() and _used(name)
    }


def in_zip(archive: Path | bytes) -> Files:
    with zipfile.ZipFile(BytesIO(archive) if isinstance(archive, bytes) else archive) as opened:
        names = (each.filename for each in opened.infolist() if not each.is_dir())
        return {name: opened.read(name) for name in names if _used(name)}


def installed(distributions: Iterable[str]) -> Files:
    """The very versions that this computer's server runs on, with their licences."""
    found = (path for name in distributions for path in metadata.files(name) or ())
    return {
        path.as_posix(): path.read_binary()
        for path in found
        if _used(path.as_posix()) and path.suffix not in _NATIVE_ENDINGS
    }


def as_zip(files: Mapping[str, bytes]) -> bytes:
    """Not compressed, since its pack is. Python then imports from it more quickly."""
    with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path])
    return stream.getvalue()


def _used(path: str) -> bool:
    return not (
        _UNUSED_FOLDERS.intersection(PurePosixPath(path).parts) or path.endswith(_UNUSED_ENDINGS)
    )
