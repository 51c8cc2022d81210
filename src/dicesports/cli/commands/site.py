from pathlib import Path
from typing import Annotated

import typer

from dicesports.cli.options import AsJson
from dicesports.cli.output import print_json, say

app = typer.Typer()


@app.command()
def site(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write it.")
    ],
    as_json: AsJson = False,
) -> None:
    """Write the phone app as static files, for any web host.

    It needs Node.js with npm. The first time, it fetches about 37 MB through npm and pip.

    \b
    Example:
      dicesports site -o public
    """
    from dicesports.hosts.browser.site.build import build

    files = build(output, (lambda _: None) if as_json else say)
    size = sum(map(len, files.values()))
    if as_json:
        print_json({"folder": str(output), "files": sorted(files), "bytes": size})
    else:
        say(f"Wrote {len(files)} files, {size / 1e6:.0f} MB, to {output}.")
        say("Put them on any web host that has HTTPS, and open its address on a phone.")
