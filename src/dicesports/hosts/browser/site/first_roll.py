"""Which files a phone fetches before its first roll. All the others come with NumPy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from dicesports.hosts.browser.host import compiled_name

# These are imported only when something is misspelt, or a template fails.
_ON_A_FAULT = ("difflib", "_strptime", "jinja2/debug.pyc")
# The kinds of file that code, pages and scripts refer to by name.
_NAMED = (".html", ".svg", ".js", ".css")
_FILE_NAME = re.compile(rb"\w[\w/-]*\.(?:html|svg|js|css)\b")


def of_standard_library(files: Iterable[str], imported: Iterable[str]) -> set[str]:
    """Packages come whole, since they import their own parts late."""
    wanted = {*imported, *_ON_A_FAULT}
    return {name for name in files if re.split("[./]", name)[0] in wanted}


def of_app(sources: Mapping[str, bytes], opened: Iterable[str], pages: bytes) -> set[str]:
    """What the rehearsal opened, and then whatever its pages or any of those files name.

    Where a name fits several files, they all come.
    """
    by_ending = defaultdict(list)
    for name in sources:
        # A page uses these only with cards, whose code has then arrived with all the rest.
        if name.endswith(_NAMED) and "/cards/" not in name:
            parts = PurePosixPath(name).parts
            for at in range(len(parts)):
                by_ending["/".join(parts[at:]).encode()].append(name)
    first = {*opened, *_ON_A_FAULT}
    unread = [pages, *(sources.get(name.removesuffix("c"), b"") for name in first)]
    while unread:
        for ending in _FILE_NAME.findall(unread.pop()):
            new = set(by_ending[ending]) - first
            first |= new
            unread += (sources[name] for name in new)
    templates = (name for name in first if "/templates/" in name)
    return first | {
        f"dicesports/hosts/browser/compiled/{compiled_name(each)}" for each in templates
    }


def is_later_static(name: str, first: set[str]) -> bool:
    """Python serves these, and it looks only among the shared scripts and styles."""
    shared = not name.startswith(("static/phone/", "static/sports/"))
    return shared and name.endswith((".js", ".css")) and name not in first
