"""Which files a phone fetches before its first roll. All the others come with NumPy."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from dicesports.hosts.browser.host import compiled_name

# These are imported only when something is misspelt, or a template fails.
_ON_A_FAULT = ("difflib", "_strptime", "jinja2/debug.pyc")
# The kinds of file that code, pages and scripts refer to by name.
_NAMED = (".html", ".svg", ".js", ".css")
_FILE_NAME = re.compile(rb"(\.\.?/)*(\w[\w/-]*\.(?:html|svg|js|css))\b")
_SHARED_TEMPLATES = "dicesports/web/templates/"


def of_standard_library(files: Iterable[str], imported: Iterable[str]) -> set[str]:
    """Packages come whole, since they import their own parts late."""
    wanted = {*imported, *_ON_A_FAULT}
    return {name for name in files if re.split("[./]", name)[0] in wanted}


def of_app(sources: Mapping[str, bytes], opened: Iterable[str], pages: bytes) -> set[str]:
    """What the rehearsal opened, and then whatever its pages or any of those files name.

    A script's relative address means one file. Where any other name fits several, they all come.
    """
    # A page uses those under cards/ only with cards, whose code has then arrived with all the rest.
    named = {name for name in sources if name.endswith(_NAMED) and "/cards/" not in name}
    known_as = defaultdict(set)
    for name in named:
        for each in _names_for(name):
            known_as[each].add(name)
    first = {*opened, *_ON_A_FAULT}
    unread = [("", pages), *((name, sources.get(name.removesuffix("c"), b"")) for name in first)]
    while unread:
        reader, text = unread.pop()
        for found in _FILE_NAME.finditer(text):
            beside = posixpath.normpath(f"{posixpath.dirname(reader)}/{found[0].decode()}")
            exact = found[1] and beside in sources
            new = ({beside} & named if exact else known_as[found[2].decode()]) - first
            first |= new
            unread += ((name, sources[name]) for name in new)
    templates = (name for name in first if "/templates/" in name)
    return first | {
        f"dicesports/hosts/browser/compiled/{compiled_name(each)}" for each in templates
    }


def _names_for(path: str) -> list[str]:
    """A shared template goes by its whole name, and any other file by any ending of its path."""
    if path.startswith(_SHARED_TEMPLATES):
        return [path.removeprefix(_SHARED_TEMPLATES)]
    parts = PurePosixPath(path).parts
    return ["/".join(parts[at:]) for at in range(len(parts))]


def is_later_static(name: str, first: set[str]) -> bool:
    """Python serves these, and it looks only among the shared scripts and styles."""
    shared = not name.startswith(("static/phone/", "static/sports/"))
    return shared and name.endswith((".js", ".css")) and name not in first
