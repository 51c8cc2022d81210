"""Chadwick's tools, in chadwickpy's port. They are the independent readers of our event files."""

from chadwickpy.tools.cli import IO, TOOLS, main


def read_with(tool, folder, *flags):
    """What the tool prints for a folder's games of 2026. Any complaint from it is a failure."""
    out, err = [], []
    events = sorted(map(str, folder.glob("*.EVN")))
    line = [tool, "-Q", "-j", "1", *flags, "-D", str(folder), "-y", "2026", *events]
    assert (main(TOOLS[tool], line, IO(out.append, err.append)), err) == (0, [])
    # The tools cut and pad by the byte, so nothing but ASCII is safe.
    assert all(map(str.isascii, out))
    return "".join(out)
